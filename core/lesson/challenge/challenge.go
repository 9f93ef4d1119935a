// Package challenge checks the task at the end of a lesson.
package challenge

import (
	"cmp"

	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/figure"
	"example.com/mixwell/core/run"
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
	Value *run.Extended `json:"value,omitempty"` // nil if the figure does not exist, or not yet
	Met   bool          `json:"met"`
}

// Check refuses a need that can't be met, and fills in its label. Findings is nil unless it is on an experiment.
func (n *Need) Check(path string, findings []string) (err error) {
	if n.Above == nil && n.Below == nil || n.Above != nil && n.Below != nil && *n.Above >= *n.Below {
		return fault.At(path, `give "above" or "below", or both with "above" the smaller`)
	}
	if findings != nil {
		n.Figure, err = fault.Word(path, "figure", n.Figure, findings)
		n.Label = cmp.Or(n.Label, n.Figure)
		return err
	}
	named, err := figure.Find(path, n.Figure)
	if err == nil {
		n.Figure, n.Label = named.Name, cmp.Or(n.Label, named.Label)
	}
	return err
}

// Judge holds each need against the figures.
func Judge(needs []Need, figures map[string]float64) []Verdict {
	verdicts := make([]Verdict, len(needs))
	for i, need := range needs {
		if value, exists := figures[need.Figure]; exists {
			verdicts[i] = Verdict{Value: new(run.Extended(value)), Met: (need.Above == nil || value > *need.Above) && (need.Below == nil || value < *need.Below)}
		}
	}
	return verdicts
}
