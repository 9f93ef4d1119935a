package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"example.com/mixwell/core/cli/safefile"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/report"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
)

// Run is the command that analyses a scenario and runs its learners.
type Run struct {
	Scenario string `arg:"" help:"A file, - for standard input, an example's name or a shared link."`
	JSON     bool   `name:"json" help:"Print the whole report as JSON."`
	Trace    string `placeholder:"FILE" help:"Write the steps of each exploration policy's first run to FILE, as CSV."`
}

// Run prints nothing, and replaces no file, until all has succeeded.
func (c *Run) Run(t *Terminal) error {
	opened, err := t.Open(c.Scenario)
	if err != nil {
		return err
	}
	all, whole, err := c.runAndTrace(t, opened.Scenario)
	if err != nil {
		return namingRival(opened.Scenario, err)
	}
	if c.JSON {
		return json.NewEncoder(t.Out).Encode(whole)
	}
	if err := writeSummary(t.Out, all[0].Analysis, &all[0].Results, whole); err != nil {
		return err
	}
	return writeRace(t.Out, all, opened.View.Cost)
}

// runAndTrace opens the trace's file before the runs, so that a bad name is refused at once.
func (c *Run) runAndTrace(t *Terminal, s *scenario.Scenario) (all report.Entrants, whole *report.Report, err error) {
	analyses, err := t.analyseEntrants(s)
	if err != nil {
		return nil, nil, err
	}
	all = report.NewEntrants(analyses...)
	if c.Trace == "" {
		whole, err = t.runEntrants(all)
		return all, whole, err
	}
	if err := cmp.Or(all.CheckTrace(), c.checkTraceName()); err != nil {
		return nil, nil, err
	}
	err = safefile.Write(c.Trace, func(out io.Writer) (err error) {
		if whole, err = t.runEntrants(all); err != nil {
			return err
		}
		return all.WriteTrace(out, mdp.Unpaced)
	})
	return all, whole, err
}

// analyseEntrants is Analyse, for the scenario and then for each of its rivals.
func (t *Terminal) analyseEntrants(s *scenario.Scenario) ([]*analysis.Analysis, error) {
	spinner := t.progress(-1, "Analysing")
	defer spinner.finish()
	return new(analysis.Analyser).Entrants(s, t.printingHost(s), spinner.tick)
}

func (c *Run) checkTraceName() error {
	source, sourceErr := os.Stat(c.Scenario)
	if target, err := os.Stat(c.Trace); err == nil && sourceErr == nil && os.SameFile(source, target) {
		return errors.New("--trace names the scenario's own file; choose another name")
	}
	return nil
}

// runEntrants gives each entrant its results, and reports on them.
func (t *Terminal) runEntrants(all report.Entrants) (*report.Report, error) {
	for i, e := range all {
		results, err := t.runAll(e.Analysis, "Running")
		if err != nil {
			return nil, scenario.OfEntrant(i, err)
		}
		all[i].Results = *results
	}
	spinner := t.progress(-1, "Finding the mixing time")
	defer spinner.finish()
	return all.Report(spinner.tick)
}

func (t *Terminal) runAll(a *analysis.Analysis, what string) (*run.Results, error) {
	bar := t.progress(max(1, a.Budget*a.Scenario.Runs), what)
	defer bar.finish()
	return run.All(a, runtime.GOMAXPROCS(0), bar.add)
}

// namingRival adds the name of the rival that a mistake is in, if it is in one.
func namingRival(s *scenario.Scenario, err error) error {
	mistake, isPlaced := errors.AsType[*fault.Error](err)
	for i, name := range s.EntrantNames()[1:] {
		if isPlaced && strings.HasPrefix(mistake.Path, fmt.Sprintf("rivals[%d]", i)) {
			return fmt.Errorf("the rival %s: %w", fault.Quote(name), err)
		}
	}
	return err
}
