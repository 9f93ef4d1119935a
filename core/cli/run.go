package cli

import (
	"encoding/json"
	"errors"
	"os"
	"runtime"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/report"
	"example.com/mixwell/core/run"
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
	results, err := run.All(a, runtime.GOMAXPROCS(0), bar.add)
	bar.finish()
	if err != nil {
		return err
	}
	spinner := t.progress(-1, "Finding the mixing time")
	whole, err := report.New(a, results, spinner.tick)
	spinner.finish()
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(t.Out).Encode(whole)
	}
	return writeSummary(t.Out, a, results, whole)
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
