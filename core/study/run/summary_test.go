package run_test

import (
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
