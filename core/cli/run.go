package cli

import (
	"encoding/json"
	"errors"
	"os"
	"runtime"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/report"
	"example.com/mixwell/core/run"
	"example.com/mixwell/core/scenario"
	"example.com/mixwell/core/study"
)

// Run is the command that analyses a scenario and runs its learners.
type Run struct {
	Scenario string `arg:"" help:"A file, - for standard input, an example's name or a shared link."`
	JSON     bool   `name:"json" help:"Print the whole report as JSON."`
	Trace    string `placeholder:"FILE" help:"Write the steps of the first run to FILE, as CSV."`
}

// Run prints nothing until all has succeeded.
func (c *Run) Run(t *Terminal) error {
	opened, err := t.Open(c.Scenario)
	if err != nil {
		return err
	}
	entrants, err := t.analyseEntrants(opened.Scenario)
	if err != nil {
		return err
	}
	if c.Trace != "" {
		if err := c.writeTrace(entrants[0]); err != nil {
			return err
		}
	}
	var whole *report.Report
	all := make([]*run.Results, len(entrants))
	for i, a := range entrants {
		var own *report.Report
		if all[i], own, err = t.reportOn(a); err != nil {
			return scenario.OfEntrant(i, err)
		}
		if i == 0 {
			whole = own
		} else {
			whole.AddRival(own)
		}
	}
	if c.JSON {
		return json.NewEncoder(t.Out).Encode(whole)
	}
	if err := writeSummary(t.Out, entrants[0], all[0], whole); err != nil {
		return err
	}
	return writeRace(t.Out, opened.Scenario, all, opened.View.Cost)
}

// analyseEntrants is Analyse, for the scenario and then for each of its rivals.
func (t *Terminal) analyseEntrants(s *scenario.Scenario) (all []*study.Analysis, err error) {
	for i, entrant := range append([]*scenario.Scenario{s}, s.Entrants()[1:]...) {
		a, err := t.Analyse(entrant)
		if err != nil {
			return nil, scenario.OfEntrant(i, err)
		}
		all = append(all, a)
	}
	return all, nil
}

func (t *Terminal) runAll(a *study.Analysis, what string) (*run.Results, error) {
	bar := t.progress(max(1, a.Budget*a.Scenario.Runs), what)
	defer bar.finish()
	return run.All(a, runtime.GOMAXPROCS(0), bar.add)
}

func (t *Terminal) reportOn(a *study.Analysis) (*run.Results, *report.Report, error) {
	results, err := t.runAll(a, "Running")
	if err != nil {
		return nil, nil, err
	}
	spinner := t.progress(-1, "Finding the mixing time")
	defer spinner.finish()
	whole, err := report.New(a, results, spinner.tick)
	return results, whole, err
}

func (c *Run) writeTrace(a *study.Analysis) error {
	if err := report.CheckTrace(a); err != nil {
		return err
	}
	source, sourceErr := os.Stat(c.Scenario)
	if target, err := os.Stat(c.Trace); err == nil && sourceErr == nil && os.SameFile(source, target) {
		return errors.New("--trace names the scenario's own file; choose another name")
	}
	file, err := os.Create(c.Trace)
	if err != nil {
		return err
	}
	return errors.Join(report.WriteTrace(a, file, mdp.Unpaced), file.Close())
}
