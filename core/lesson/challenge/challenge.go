// Package challenge checks the task at the end of a lesson.
package challenge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/run"
	"example.com/mixwell/core/study"
)

// Need is one condition on a figure of the playground, or on a finding of an experiment.
type Need struct {
	Figure string   `json:"figure"`
	Label  string   `json:"label,omitempty"`
	Above  *float64 `json:"above,omitempty"`
	Below  *float64 `json:"below,omitempty"`
}

// Verdict is how a need stands.
type Verdict struct {
	Value *float64 `json:"value,omitempty"` // nil if the figure does not exist, or not yet
	Met   bool     `json:"met"`
}

func labels() map[string]string {
	all := map[string]string{
		"minProbability": "p_min", "mixingTime": "mixing time", "longestWait": "longest wait for a kept pair",
		"kept": "pairs kept", "loss": "pruning loss", "optimal": "V* at the start", "steps": "steps",
	}
	for _, measure := range run.Measures {
		all[measure.Name] = "final " + strings.Replace(strings.ToLower(measure.Title), "q ", "Q ", 1)
	}
	return all
}

// Check refuses a need that can't be met, and fills in its label. Findings is nil unless it is on an experiment.
func (n *Need) Check(path string, findings []string) (err error) {
	if n.Above == nil && n.Below == nil || n.Above != nil && n.Below != nil && *n.Above >= *n.Below {
		return fault.At(path, `give "above" or "below", or both with "above" the smaller`)
	}
	if findings == nil {
		findings = slices.Sorted(maps.Keys(labels()))
	}
	n.Figure, err = fault.Word(path, "figure", n.Figure, findings)
	n.Label = cmp.Or(n.Label, labels()[n.Figure], n.Figure)
	return err
}

// Figures gives the playground's figures by name. Those of the runs are the first learner's medians, and
// exist once all runs have ended. Under an explorer that learns, the analysis should be that of the first run's end.
func Figures(a *study.Analysis, runs []run.Curves, pace mdp.Pace) (map[string]float64, error) {
	figures := map[string]float64{
		"minProbability": a.Chain.MinProbability(), "kept": float64(a.Sub.Kept.Count()), "loss": a.Sub.Loss,
		"optimal": a.AtStart(a.Optimum.V), "steps": float64(a.Budget),
	}
	mixing, err := a.Mixing(pace)
	if err != nil {
		return nil, err
	}
	if mixing != nil && mixing.Exact && !mixing.Lazy {
		figures["mixingTime"] = float64(mixing.Steps)
	}
	wait, err := a.LongestWait(a.Sub.Kept, pace)
	if wait != nil {
		figures["longestWait"] = *wait
	}
	if summary := run.Summarise(a, runs); summary.Finished > 0 && summary.Finished == a.Scenario.Runs && len(summary.Learners) > 0 {
		for _, measure := range run.Measures {
			figures[measure.Name] = summary.Learners[0].Final(measure.Name)
		}
	}
	return figures, err
}

// Judge holds each need against the figures.
func Judge(needs []Need, figures map[string]float64) []Verdict {
	verdicts := make([]Verdict, len(needs))
	for i, need := range needs {
		if value, exists := figures[need.Figure]; exists {
			verdicts[i] = Verdict{Value: &value, Met: (need.Above == nil || value > *need.Above) && (need.Below == nil || value < *need.Below)}
		}
	}
	return verdicts
}
