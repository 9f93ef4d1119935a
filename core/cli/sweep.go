package cli

import (
	"fmt"
	"math"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/metric"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/study/sweep"
	"example.com/mixwell/core/util/sheet"
)

// Sweep is the command that varies one number.
type Sweep struct {
	Scenario string `arg:"" help:"A file, - for standard input, an example's name or a shared link."`
	Vary     string `placeholder:"KEY=V1,V2,…" help:"The number and its values, such as explore.epsilon=0.05,0.1,0.3. A link may bring its own."`
}

// Run checks every value before it runs any, and prints nothing until all has succeeded.
func (c *Sweep) Run(t *Terminal) error {
	opened, err := t.Open(c.Scenario)
	if err != nil {
		return err
	}
	if c.Vary == "" {
		c.Vary = opened.View.Vary
	}
	varied, err := sweep.Parse(c.Vary)
	if err != nil {
		return err
	}
	plan, err := varied.Plan(opened.Scenario)
	if err != nil {
		return err
	}
	entrants, err := t.analyseEntrants(plan.Points[0])
	if err == nil {
		err = varied.CheckSlider(entrants)
	}
	if err != nil {
		return err
	}
	header := []any{"value", "explorer"}
	for _, name := range metric.Names() {
		header = append(header, name)
	}
	var rows [][]any
	names := varied.Names(opened.Scenario)
	cells := make([][]any, len(plan.Trials))
	for i, trials := range plan.TrialOf {
		value := sweep.Text(varied.Values[i])
		for entrant, trial := range trials {
			if cells[trial] == nil {
				if cells[trial], err = t.metricCells(plan.Trials[trial], varied.Key+"="+value); err != nil {
					return fmt.Errorf("at %s=%s: %w", varied.Key, value, namingRival(opened.Scenario, scenario.OfEntrant(entrant, err)))
				}
			}
			rows = append(rows, append([]any{value, names[entrant]}, cells[trial]...))
		}
	}
	return t.print(sheet.Bytes(append([][]any{header}, rows...)))
}

// metricCells runs a scenario, and gives a cell for each metric: nil for one that has no value.
func (t *Terminal) metricCells(s *scenario.Scenario, what string) (cells []any, err error) {
	a, err := t.Analyse(s)
	if err != nil {
		return nil, err
	}
	results, err := t.runAll(a, what)
	if err != nil {
		return nil, err
	}
	spreads, err := metric.Measure(metric.All, a, results, mdp.Unpaced)
	for _, name := range metric.Names() {
		spread, exists := spreads[name]
		switch median := float64(spread.Median); {
		case !exists:
			cells = append(cells, nil)
		case math.IsInf(median, 1):
			cells = append(cells, "inf")
		default:
			cells = append(cells, sweep.Text(median))
		}
	}
	return cells, err
}
