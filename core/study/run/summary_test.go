package run_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
)

func TestEpisodesAreSummarisedAsFarAsHalfOfTheRunsEndedThem(t *testing.T) {
	s := mdptest.Must(scenario.Parse(`{"world": {"map": ["SG"]}, "learners": []}`, mdp.Unpaced))
	a := mdptest.Must(new(analysis.Analyser).Analyse(s, nil, mdp.Unpaced))
	for _, c := range []struct {
		steps          [][]int // by run and episode
		whole, partial []float64
	}{
		{[][]int{{8, 2}, {4, 4}}, []float64{6, 3}, []float64{6, 3}},
		{[][]int{{9}, {5, 3}, {4, 2, 7}, {2, 1, 1, 1}}, []float64{5}, []float64{5, 2, 4}},
		{[][]int{{}, {6, 2}, {2, 2, 2}}, nil, []float64{4, 2}},
		{[][]int{{}, {}, {2}}, nil, nil},
		{nil, nil, nil},
	} {
		runs := make([]run.Curves, len(c.steps))
		for i, episodes := range c.steps {
			for _, steps := range episodes {
				runs[i].Episodes = append(runs[i].Episodes, run.Episode{Steps: steps})
			}
		}
		summary := run.Summarise(a, runs)
		whole, partial := summary.Costs["episodeSteps"].Mean, summary.Partial["episodeSteps"].Mean
		if !slices.Equal(whole, c.whole) || !slices.Equal(partial, c.partial) {
			t.Errorf("%v: the means are %v and %v, want %v and %v", c.steps, whole, partial, c.whole, c.partial)
		}
	}
}

func TestABandsQuantilesAreThoseOfTheSortedValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := 1; size < 200; size++ {
		values := make([]float64, size)
		for i := range values {
			values[i] = float64(random.IntN(1 + size*(size%3)))
		}
		sorted, band := slices.Sorted(slices.Values(values)), new(run.Band)
		band.Add(values)
		if got := [3]float64{band.Low[0], band.Median[0], band.High[0]}; got != [3]float64{run.Quantile(sorted, 0.1), run.Quantile(sorted, 0.5), run.Quantile(sorted, 0.9)} {
			t.Fatalf("%v gives %v", sorted, got)
		}
	}
}
