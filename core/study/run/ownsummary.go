package run

import (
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
	PlannerRegret float64  `json:"plannerRegret"`
}

// OwnSteps lists the steps at which every run that got so far has a reading. A shorter run's last one is not among them.
func OwnSteps(runs []Curves) (steps []int) {
	for _, c := range runs {
		for _, reading := range c.Own.Readings {
			steps = append(steps, reading.Step)
		}
	}
	slices.Sort(steps)
	return slices.DeleteFunc(slices.Compact(steps), func(step int) bool {
		return slices.ContainsFunc(runs, func(c Curves) bool {
			at, found := c.Own.find(step)
			return !found && at < len(c.Own.Readings)
		})
	})
}

func (o Own) find(step int) (at int, found bool) {
	return slices.BinarySearchFunc(o.Readings, step, func(r OwnRegret, step int) int { return r.Step - step })
}

// At gives the regrets at those of the steps that the run reached.
func (o Own) At(steps []int) (regrets []float64) {
	for _, step := range steps {
		if at, found := o.find(step); found {
			regrets = append(regrets, o.Readings[at].Regret)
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
	s := &OwnSummary{Band: bandOf(ByRun(runs, func(c Curves) []float64 {
		return slices.DeleteFunc(c.Own.At(steps), func(regret float64) bool { return math.IsInf(regret, 1) })
	}))}
	s.Steps = append([]int{}, steps[:len(s.Band.Median)]...)
	if !AllEnded(a, runs) {
		return s
	}
	var own, planner []float64
	for _, c := range runs {
		own, planner = append(own, c.Own.Final()), append(planner, c.Own.PlannerRegret)
	}
	s.Regret, s.PlannerRegret = SpreadOf(own).Median, float64(SpreadOf(planner).Median)
	s.Limit = LimitOf(a.World, float64(s.Regret), s.PlannerRegret)
	return s
}

// LimitOf says what holds back values with that regret, given a planner's regret on the same steps.
func LimitOf(w *analysis.World, regret, plannerRegret float64) string {
	switch {
	case regret <= min(1e-9*w.Span(), 1e-3*math.Abs(w.AtStart(w.Optimum.V))): // the latter, for a V* that a low γ makes tiny
		return LimitNone
	case plannerRegret <= regret/2:
		return LimitUpdate
	}
	return LimitExploration
}
