package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/mixwell/core/mdp"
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
	a, err := t.Analyse(opened.Scenario)
	if err != nil {
		return err
	}
	if c.Trace != "" {
		if err := c.writeTrace(a); err != nil {
			return err
		}
	}
	bar := t.progress(max(1, a.Budget*a.Scenario.Runs), "Running")
	results, err := a.RunAll(runtime.GOMAXPROCS(0), bar.add)
	bar.finish()
	if err != nil {
		return err
	}
	spinner := t.progress(-1, "Finding the mixing time")
	report, err := a.Report(results, spinner.tick)
	spinner.finish()
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(t.Out).Encode(report)
	}
	return writeSummary(t.Out, a, results, report)
}

func (c *Run) writeTrace(a *study.Analysis) error {
	if err := a.CheckTrace(); err != nil {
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
	return errors.Join(a.WriteTrace(file, mdp.Unpaced), file.Close())
}

// page lines up tab-separated columns.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) { fmt.Fprintf(&p.Builder, format+"\n", args...) }

func (p *page) print(out io.Writer) error {
	columns := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	_, err := io.WriteString(columns, Printable(p.String()))
	return errors.Join(err, columns.Flush())
}

func writeSummary(out io.Writer, a *study.Analysis, results *study.Results, report *study.Report) error {
	notes, err := a.Notes(mdp.Unpaced)
	if err != nil {
		return err
	}
	var p page
	s, explore := a.Scenario, &report.Explore
	if s.Title != "" {
		p.line("%s\n", s.Title)
	}
	p.line("World\t%s, %s, γ = %v", study.Plural(a.N(), "state"), study.Plural(a.K(), "pair"), s.Gamma)
	p.line("V* at the start\t%s", study.Figure(report.Optimal.Start, 4))
	p.line("Rarest pair\tp_min = %s, at %s", study.Figure(explore.MinProbability, 3), a.PairName(a.Chain.Rarest))
	if best := explore.BestMinProbability; best != nil {
		p.line("Best explorer\tp_min = %s", study.Figure(*best, 3))
	}
	p.line("Mixing time\t%s", mixingWords(explore))
	if wait := explore.LongestWait; wait != nil {
		p.line("Longest wait\t%s steps", study.Figure(*wait, 5))
	}
	p.line("Sub-MDP\tα = %v keeps %s of %s, with %s", s.Alpha, study.Count(a.Sub.Kept.Count()), study.Plural(a.K(), "pair"), study.Plural(len(a.Sub.DeadEnds), "dead end"))
	p.line("Pruning\tcosts at most %s; learners settle at regret %s", study.Figure(a.Sub.Loss, 3), study.Figure(a.Sub.Regret, 3))
	remarks := slices.Concat(notes.World, notes.Explorer, notes.Chain, notes.SubMDP)
	if len(report.Learners) > 0 {
		p.learners(a, a.Summarise(results.Curves))
		remarks = append(remarks, a.RunNotes(results.First)...)
	}
	if len(remarks) > 0 {
		p.line("\n%s", strings.Join(remarks, "\n"))
	}
	return p.print(out)
}

func mixingWords(explore *study.ExploreReport) string {
	atLeast := ""
	if !explore.MixingExact {
		atLeast = "at least "
	}
	switch {
	case explore.MixingTime != nil:
		return atLeast + study.Plural(*explore.MixingTime, "step")
	case explore.LazyMixingTime != nil:
		return "none; the lazy walk takes " + atLeast + study.Plural(*explore.LazyMixingTime, "step")
	}
	return "none"
}

func (p *page) learners(a *study.Analysis, summary *study.Summary) {
	p.line("\nAfter %s (%s), median of %s:\n", study.Plural(a.Budget, "step"), a.Scenario.Sampling, study.Plural(summary.Finished, "run"))
	header := "Learner\tRegret\t10–90%\tWorst state\tSub-regret\tQ error"
	if target := a.Scenario.Target; target != nil {
		header += fmt.Sprintf("\tSteps to %v", *target)
	}
	p.line("%s", header)
	last := func(values []float64) string { return study.Figure(values[len(values)-1], 3) }
	for _, l := range summary.Learners {
		row := []string{l.Label, last(l.Regret.Median), last(l.Regret.Low) + " to " + last(l.Regret.High), last(l.WorstRegret.Median), last(l.SubRegret.Median), last(l.QError.Median)}
		if l.ToTarget != nil && l.ToTarget.Median != nil {
			row = append(row, study.Count(int(*l.ToTarget.Median)))
		} else if l.ToTarget != nil {
			row = append(row, "not reached")
		}
		p.line("%s", strings.Join(row, "\t"))
	}
}
