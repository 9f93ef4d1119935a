package sweep

import (
	"slices"

	"example.com/mixwell/core/study/scenario"
)

// Plan is a sweep laid out, so that the page and the command line have only to measure each trial.
type Plan struct {
	Points []*scenario.Scenario // by value
	// Trials lists the scenarios to run, each with one explorer and none twice. An explorer that the sweep leaves alone
	// is in just one.
	Trials []*scenario.Scenario
	// TrialOf gives the place among Trials, by value and then by entrant.
	TrialOf [][]int
}

// Plan checks every value before any is run.
func (s *Sweep) Plan(base *scenario.Scenario) (*Plan, error) {
	plan := &Plan{}
	var known []string
	for _, value := range s.Values {
		point, err := s.At(base, value)
		if err != nil {
			return nil, err
		}
		var places []int
		for _, trial := range point.Entrants() {
			key := string(trial.Light())
			if !slices.Contains(known, key) {
				known, plan.Trials = append(known, key), append(plan.Trials, trial)
			}
			places = append(places, slices.Index(known, key))
		}
		plan.Points, plan.TrialOf = append(plan.Points, point), append(plan.TrialOf, places)
	}
	return plan, nil
}
