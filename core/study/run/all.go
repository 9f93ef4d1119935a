package run

import (
	"sync"
	"sync/atomic"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/util/fault"
)

// Results is every run's curves, and the first run at its end.
type Results struct {
	Curves []Curves
	First  *Run // nil if there are no runs
}

// All takes every run of the scenario to its end, on that many goroutines. Their number does not change the results.
// Any of them may call progress with the steps taken since its last call. An error from progress cancels the runs.
func All(a *analysis.Analysis, goroutines int, progress func(steps int) error) (*Results, error) {
	results := &Results{Curves: make([]Curves, a.Scenario.Runs)}
	errs := make([]error, len(results.Curves)) // by run, so that the one reported does not depend on timing
	var failed atomic.Bool
	var taken atomic.Int64
	var group sync.WaitGroup
	for range goroutines {
		group.Go(func() {
			for !failed.Load() {
				index := int(taken.Add(1)) - 1
				if index >= len(results.Curves) {
					return
				}
				scored, reported := NewScored(a, index), 0
				for !scored.Done() && errs[index] == nil {
					errs[index] = scored.Next(func() error {
						fresh := scored.Steps - reported
						reported = scored.Steps
						return progress(fresh)
					})
				}
				if errs[index] != nil {
					failed.Store(true)
				}
				results.Curves[index] = scored.Curves
				if index == 0 {
					results.First = scored.Run
				}
			}
		})
	}
	group.Wait()
	if err := fault.First(errs...); err != nil {
		return nil, err
	}
	return results, nil
}

// Final is the analysis as it stands at the end of the first run. For an explorer that learns, it takes that run's
// steps, without its learners.
func Final(a *analysis.Analysis, pace mdp.Pace) (*analysis.Analysis, error) {
	if !a.Learns() || a.Scenario.Runs == 0 {
		return a, nil
	}
	first := Plain(a.MDP, a.Source(0))
	if err := first.Advance(a.RunLength(0), pace); err != nil {
		return nil, err
	}
	return first.Analysis(a, pace)
}
