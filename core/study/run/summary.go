package run

import (
	"math"
	"slices"

	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
)

// StepsTo is the steps that a learner took to get under a level and stay there.
type StepsTo struct {
	Median  *float64 `json:"median,omitempty"` // nil if the median run never did
	Reached int      `json:"reached"`          // how many of the finished runs did
}

// LearnerSummary is one learner over all runs.
type LearnerSummary struct {
	learn.Names
	Bands    map[string]Band `json:"bands"` // by measure
	ToTarget *StepsTo        `json:"toTarget,omitempty"`
}

// Final is the median of a measure where the runs now stand.
func (l *LearnerSummary) Final(measure string) float64 { return float64(l.Bands[measure].Last.Median) }

// Summary covers the runs as far as each has come.
type Summary struct {
	Steps    []int            `json:"steps"`
	Finished int              `json:"finished"`
	Learners []LearnerSummary `json:"learners"`
	Costs    map[string]Band  `json:"costs"` // empty under parallel sampling, where no agent acts
	// Partial has the costs that go by episode. Costs stops at the last episode that every run ended, and Partial goes on to
	// the last that half of them did. Each value is over the runs that ended that episode.
	Partial map[string]Band `json:"partial"`
	Plots   []PlotSummary   `json:"plots,omitempty"`
	Own     *OwnSummary     `json:"own,omitempty"`
}

// Summarise makes the bands of runs that may still be under way. Each checkpoint counts the runs that have reached it.
func Summarise(a *analysis.Analysis, runs []Curves) *Summary {
	summary := &Summary{Steps: a.Checkpoints(), Learners: []LearnerSummary{}, Costs: map[string]Band{}, Partial: map[string]Band{}}
	ended := finished(runs)
	summary.Finished, summary.Own, summary.Plots = len(ended), SummariseOwn(a, runs), summarisePlots(summary.Steps, runs)
	for i, spec := range a.Scenario.Learners {
		l := LearnerSummary{Names: spec.Names(), Bands: map[string]Band{}}
		for _, measure := range MeasuresOf(spec) {
			l.Bands[measure.Name] = bandAt(summary.Steps, runs, func(c Curves) []float64 { return c.Scores(i, measure.Name) })
		}
		if target := a.Scenario.Target; target != nil && !spec.Declared().Predicts {
			l.ToTarget = new(StepsToLevel(runs, i, Regret, *target))
		}
		summary.Learners = append(summary.Learners, l)
	}
	if ended == nil {
		ended = runs
	}
	for i := 0; a.Scenario.Walks() && i < len(Costs); i++ {
		series := func(c Curves) []float64 { return c.Series(i) }
		if Costs[i].ByEpisode {
			band := bandOf(ByRun(ended, series))
			summary.Costs[Costs[i].Name] = band.first(endedBy(len(ended), ended))
			summary.Partial[Costs[i].Name] = band.first(endedBy((len(ended)+1)/2, ended))
		} else {
			summary.Costs[Costs[i].Name] = bandAt(summary.Steps, runs, series)
		}
	}
	return summary
}

// ByRun gathers a series from each run.
func ByRun[S ~[]float64](runs []Curves, series func(Curves) S) []S {
	all := make([]S, len(runs))
	for i, curves := range runs {
		all[i] = series(curves)
	}
	return all
}

// endedBy is the number of episodes that were ended by at least so many of the runs.
func endedBy(many int, runs []Curves) int {
	if len(runs) == 0 {
		return 0
	}
	mostFirst := func(a, b Curves) int { return len(b.Episodes) - len(a.Episodes) }
	return len(slices.SortedFunc(slices.Values(runs), mostFirst)[many-1].Episodes)
}

func finished(runs []Curves) (ended []Curves) {
	for _, curves := range runs {
		if curves.Ended {
			ended = append(ended, curves)
		}
	}
	return ended
}

// Scores is one learner's value of the measure with that name, at each checkpoint.
func (c Curves) Scores(learner int, measure string) []float64 {
	values := make([]float64, len(c.Points))
	for i, point := range c.Points {
		values[i] = point.Scores[learner].Of(measure)
	}
	return values
}

// Steps lists the step of each point.
func (c Curves) Steps() (steps []int) {
	for _, point := range c.Points {
		steps = append(steps, point.Step)
	}
	return steps
}

// StaysUnder is the first of the steps from which the values stay at or under level, or nil.
func StaysUnder(steps []int, values []float64, level float64) (first *int) {
	for i := len(values) - 1; i >= 0 && values[i] <= level; i-- {
		first = &steps[i]
	}
	return first
}

// StepsToLevel applies StaysUnder to one learner's measure in each finished run, and takes the median.
func StepsToLevel(runs []Curves, learner int, measure string, level float64) (to StepsTo) {
	var all []float64
	for _, curves := range finished(runs) {
		took := math.Inf(1)
		if first := StaysUnder(curves.Steps(), curves.Scores(learner, measure), level); first != nil {
			took = float64(*first)
			to.Reached++
		}
		all = append(all, took)
	}
	if 2*to.Reached > len(all) {
		slices.Sort(all)
		to.Median = new(math.Round(Quantile(all, 0.5)))
	}
	return to
}
