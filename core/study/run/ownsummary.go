package run

import (
	"maps"
	"math"
	"slices"

	"example.com/mixwell/core/study/analysis"
)

// What holds an explorer's own values back.
const (
	LimitNone        = "none"
	LimitUpdate      = "update"
	LimitExploration = "exploration"
)

// OwnSummary is the explorer's own regret over all runs.
type OwnSummary struct {
	Steps []int `json:"steps"`
	Band  Band  `json:"band"` // it counts the runs that have not diverged, and ends where none is left

	// The rest is set once every run has ended. The regrets are the medians over the runs' ends.
	Limit         string   `json:"limit,omitempty"`
	Regret        Extended `json:"regret"`
	PlannerRegret Extended `json:"plannerRegret"`
}

// OwnSteps lists the steps at which every run that got so far has a reading. A shorter run's last one is not among them.
func OwnSteps(runs []Curves) []int {
	// Most runs are read at the same steps as the one before, and add nothing.
	sameStep := func(a, b OwnRegret) bool { return a.Step == b.Step }
	runs = slices.CompactFunc(slices.Clone(runs), func(a, b Curves) bool { return slices.EqualFunc(a.Own.Readings, b.Own.Readings, sameStep) })
	read := map[int]bool{}
	for _, c := range runs {
		for _, reading := range c.Own.Readings {
			read[reading.Step] = true
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(read)), func(step int) bool {
		return slices.ContainsFunc(runs, func(c Curves) bool {
			at, found := c.Own.find(step)
			return !found && at < len(c.Own.Readings)
		})
	})
}

func (o Own) find(step int) (at int, found bool) {
	return slices.BinarySearchFunc(o.Readings, step, func(r OwnRegret, step int) int { return r.Step - step })
}

// At gives the regrets at those of the steps, in order, that the run reached before any divergence.
func (o Own) At(steps []int) []float64 {
	regrets := make([]float64, 0, len(steps))
	for _, reading := range o.Readings {
		for len(steps) > 0 && steps[0] < reading.Step {
			steps = steps[1:]
		}
		if len(steps) > 0 && steps[0] == reading.Step && !reading.Diverged {
			regrets = append(regrets, reading.Regret)
		}
	}
	return regrets
}

// SummariseOwn is nil for an explorer that holds no values.
func SummariseOwn(a *analysis.Analysis, runs []Curves) *OwnSummary {
	if !a.HasValues || len(runs) == 0 {
		return nil
	}
	steps := OwnSteps(runs)
	s := &OwnSummary{Band: bandOf(ByRun(runs, func(c Curves) []float64 { return c.Own.At(steps) }))}
	s.Steps = append([]int{}, steps[:len(s.Band.Median)]...)
	if !AllEnded(a, runs) {
		return s
	}
	var own, planner []float64
	for _, c := range runs {
		own, planner = append(own, c.Own.Final()), append(planner, c.Own.PlannerRegret)
	}
	s.Regret, s.PlannerRegret = SpreadOf(own).Median, SpreadOf(planner).Median
	s.Limit = LimitOf(a.World, float64(s.Regret), float64(s.PlannerRegret))
	return s
}

// LimitOf says what holds back values with that regret, given a planner's regret on the same steps.
func LimitOf(w *analysis.World, regret, plannerRegret float64) string {
	size := w.Span()
	if w.Undiscounted() {
		size = w.ValueSize()
	}
	switch {
	case regret <= min(1e-9*size, 1e-3*math.Abs(w.AtStart(w.Optimum.V))): // the latter, for a V* that a low γ makes tiny
		return LimitNone
	case plannerRegret <= regret/2 && !math.IsInf(plannerRegret, 1):
		return LimitUpdate
	}
	return LimitExploration
}
