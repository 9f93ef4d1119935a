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
// Any of them may call progress with what it has spent of the budget since its last call. An error from progress cancels the runs.
func All(a *analysis.Analysis, goroutines int, progress func(spent int) error) (*Results, error) {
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
				scored, err := Finish(a, index, progress)
				if err != nil {
					errs[index] = err
					failed.Store(true)
					return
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

// Finish takes the run with that index to its end. It calls progress as All does.
func Finish(a *analysis.Analysis, index int, progress func(spent int) error) (*Scored, error) {
	scored, err := Start(a, index, func() error { return progress(0) })
	reported := 0
	pace := func() error {
		fresh := scored.Spent() - reported
		reported += fresh
		return progress(fresh)
	}
	for err == nil && !scored.Done() {
		err = scored.Next(pace)
	}
	return scored, err
}

// Final is the analysis as it stands at the end of the first run. For an explorer that learns, it takes that run's
// steps, without its learners.
func Final(a *analysis.Analysis, pace mdp.Pace) (*analysis.Analysis, error) {
	if !a.Learns() || a.Scenario.Runs == 0 {
		return a, nil
	}
	first := Plain(a.MDP, a.Source(0))
	if err := first.Advance(a.FirstRunSteps(), pace); err != nil {
		return nil, err
	}
	return first.Analysis(a, pace)
}
