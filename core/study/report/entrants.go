package report

import (
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
)

// Entrant is one explorer of a scenario, with its runs where an export needs them.
type Entrant struct {
	*analysis.Analysis
	run.Results
}

// Entrants is a scenario's explorer, and then its rivals. Each of its CSV exports holds them all.
type Entrants []Entrant

// NewEntrants takes the result of Analyser.Entrants. The caller fills in the runs.
func NewEntrants(analyses ...*analysis.Analysis) (all Entrants) {
	for _, a := range analyses {
		all = append(all, Entrant{Analysis: a})
	}
	return all
}

// Report is the first entrant's report, with each rival's report under Rivals.
func (all Entrants) Report(pace mdp.Pace) (whole *Report, err error) {
	for i, e := range all {
		part, err := New(e.Analysis, &e.Results, pace)
		switch {
		case err != nil:
			return nil, scenario.OfEntrant(i, err)
		case i == 0:
			whole = part
		default:
			part.Label = whole.Scenario.EntrantNames()[i]
			whole.Rivals = append(whole.Rivals, part)
		}
	}
	return whole, nil
}
