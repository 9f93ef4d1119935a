package challenge

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/metric"
	"example.com/mixwell/core/study/rule"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/study/sweep"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/words"
)

// These two are not in metric.All, since each takes an argument: a cell, or a rule.
const (
	reaches = "reaches"
	follows = "follows"
)

// Need is one condition on a metric of a scenario, or on a finding of an experiment. The key "figure" names either.
type Need struct {
	Figure string   `json:"figure"`
	Label  string   `json:"label,omitempty"`
	Above  *float64 `json:"above,omitempty"`
	Below  *float64 `json:"below,omitempty"`
	Cell   string   `json:"cell,omitempty"`
	Rival  *int     `json:"rival,omitempty"` // whose metric it is, if not the main explorer's
	At     *float64 `json:"at,omitempty"`    // the value of the figure's sweep
	// Rule is the algorithm that the agent must follow, in place of a limit.
	Rule   map[string]any `json:"rule,omitempty"`
	Points float64        `json:"points,omitempty"` // what it earns by itself, as part of its challenge's points
}

// Reading is the value of a need's metric, and whether that meets the need.
type Reading struct {
	Value *run.Extended `json:"value,omitempty"` // nil if the metric has no value
	Met   bool          `json:"met"`
	Why   string        `json:"why,omitempty"` // how the agent departs from the need's rule
}

func (r Reading) missed() bool { return !r.Met }

// check refuses a need that can't be judged, and fills in its label.
func (n *Need) check(path string, q *Question) (err error) {
	known := append(metric.Names(), reaches, follows)
	if q.experiment != nil {
		known = q.experiment.Findings
	}
	if n.Figure, err = fault.Word(path, "metric", n.Figure, known); err != nil {
		return err
	}
	unlimited := n.Above == nil && n.Below == nil
	switch {
	case (n.Figure == follows) != (n.Rule != nil) || n.Rule != nil && !unlimited:
		return fault.At(path, `"rule" and the metric "follows" go together, with no "above" or "below"`)
	case n.Rule == nil && unlimited || n.Above != nil && n.Below != nil && *n.Above >= *n.Below:
		return fault.At(path, `give "above" or "below", or both with "above" the smaller`)
	case n.Points < 0:
		return fault.At(path, "its points can't be below 0")
	case (n.Figure == reaches) != (n.Cell != ""):
		return fault.At(path, `"cell" and the metric "reaches" go together`)
	case q.experiment != nil && (n.Rival != nil || n.At != nil):
		return fault.At(path, `an experiment has no "rival" and no "at"`)
	case q.experiment != nil:
		n.Label = cmp.Or(n.Label, n.Figure)
		return nil
	}
	if _, err := n.scenarioIn(q.link.Scenario, q.link.View.Vary); err != nil {
		return fault.At(path, "%v", err)
	}
	if n.Rule != nil {
		wanted, err := rule.Read(n.Rule)
		if err != nil {
			return fault.At(path+".rule", "%v", err)
		}
		n.Label = cmp.Or(n.Label, "follows "+wanted.Describe())
	}
	n.Label = cmp.Or(n.Label, n.describe(q))
	return nil
}

func (n *Need) describe(q *Question) string {
	text := "the probability that the optimal policy enters " + n.Cell
	if named, err := metric.Find("", n.Figure); err == nil {
		text = named.Label
	}
	if n.Rival != nil {
		text += " of " + q.link.Scenario.EntrantNames()[*n.Rival+1]
	}
	if n.At != nil {
		text += " where the sweep is at " + sweep.Text(*n.At)
	}
	return text
}

// scenarioIn gives the scenario in which the metric is measured: one explorer's, at one point of any sweep.
func (n *Need) scenarioIn(s *scenario.Scenario, vary string) (*scenario.Scenario, error) {
	if n.At != nil {
		varied, err := sweep.Parse(vary)
		if err != nil {
			return nil, fault.At("at", "the figure's link has no sweep; add one, as vary=KEY=V1,V2")
		}
		if s, err = varied.At(s, *n.At); err != nil {
			return nil, err
		}
	}
	if n.Cell != "" {
		if err := s.World.CheckPlace("cell", n.Cell); err != nil {
			return nil, err
		}
	}
	if n.Rival == nil {
		return s.Entrants()[0], nil
	}
	if *n.Rival < 0 || *n.Rival >= len(s.Rivals) {
		return nil, fault.At("rival", "there is no rival %d: the scenario has %s, counted from 0", *n.Rival, words.Plural(len(s.Rivals), "rival"))
	}
	return s.Entrants()[*n.Rival+1], nil
}

// ofRuns reports whether the metric is a median over runs.
func (n *Need) ofRuns() bool {
	return slices.ContainsFunc(metric.All, func(f metric.Metric) bool { return f.Name == n.Figure && f.OfRuns })
}

// measure gives the metric's value, or nil if it has none. It needs the runs only if ofRuns.
func (n *Need) measure(a *analysis.Analysis, runs []run.Curves, pace mdp.Pace) (*run.Spread, error) {
	if n.Figure == reaches {
		prob, err := a.Reaches(n.Cell, pace)
		return new(run.SpreadOf([]float64{prob})), err
	}
	named, err := metric.Find("figure", n.Figure)
	if err != nil {
		return nil, err
	}
	spreads, err := metric.Measure([]metric.Metric{*named}, a, &run.Results{Curves: runs}, pace)
	if spread, exists := spreads[n.Figure]; exists {
		return &spread, err
	}
	return nil, err
}

// read compares a metric's value with the need's limits. One within rounding of a limit does not pass it, since the last bits
// differ between a browser and the command line.
func (n *Need) read(spread *run.Spread) Reading {
	if spread == nil {
		return Reading{}
	}
	value := float64(spread.Median)
	above := n.Above == nil || value > *n.Above+1e-9*math.Abs(*n.Above)
	below := n.Below == nil || value < *n.Below-1e-9*math.Abs(*n.Below)
	return Reading{Value: &spread.Median, Met: above && below}
}

// ReadFindings compares an experiment's findings with each need's limits.
func ReadFindings(needs []Need, findings map[string]float64) []Reading {
	readings := make([]Reading, len(needs))
	for i, need := range needs {
		if value, exists := findings[need.Figure]; exists {
			readings[i] = need.read(new(run.SpreadOf([]float64{value})))
		}
	}
	return readings
}

// shortfall says how a need was missed, in words for a student.
func (n *Need) shortfall(r Reading) string {
	if r.Why != "" {
		return "it is not shown to follow the rule: " + r.Why
	}
	if r.Value == nil {
		return n.Label + " has no value here"
	}
	value, text := float64(*r.Value), "never reached"
	if !math.IsInf(value, 0) {
		text = words.Number(value, 4)
	}
	if n.Below != nil && (n.Above == nil || value > (*n.Above+*n.Below)/2) {
		return fmt.Sprintf("%s is %s, not below %v", n.Label, text, *n.Below)
	}
	return fmt.Sprintf("%s is %s, not above %v", n.Label, text, *n.Above)
}
