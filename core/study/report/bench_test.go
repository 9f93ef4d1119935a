package report_test

import (
	"cmp"
	"strconv"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/util/kind"
)

func BenchmarkMillionSteps(b *testing.B) {
	four := parse(example("two-prizes")).Learners
	for name, learners := range map[string][]learn.Spec{
		"none": {}, "constant": {learn.Of("q-learning", kind.Values{"rate": "constant"})},
		"indirect": four[:1], "phased": four[1:2], "harmonic": four[2:3], "polynomial": four[3:], "four": four,
	} {
		b.Run(name, func(b *testing.B) {
			s := parse(example("two-prizes"))
			s.Learners = learners
			walk := run.New(mdptest.Must(new(analysis.Analyser).Analyse(s, nil, mdp.Unpaced)), 0)
			for b.Loop() {
				mdptest.Must(0, walk.Advance(walk.Steps+1e6, mdp.Unpaced))
			}
		})
	}
}

func BenchmarkExplorers(b *testing.B) {
	for _, k := range agent.Kinds {
		b.Run(k.Name, func(b *testing.B) {
			a := analyse(example("two-prizes"), "explore.kind="+k.Name, "budget="+strconv.Itoa(cmp.Or(k.Budget, 1e6)))
			for b.Loop() {
				mdptest.Must(0, run.Plain(a.MDP, a.Source(0)).Advance(a.Budget, mdp.Unpaced))
			}
		})
	}
}

func BenchmarkScoredRun(b *testing.B) {
	a := analyse(example("two-prizes"), "runs=1")
	for b.Loop() {
		runAll(a, 1)
	}
}

func BenchmarkAnalyseOpen64(b *testing.B) {
	row := strings.Repeat(".", 63)
	s := parse(`{"world": {"map": ["S`+row+strings.Repeat(`", ".`+row, 62)+`", "`+row+`G"]}}`, "slip=0.2", "gamma=0.99", "alpha=1e-5")
	for b.Loop() {
		mdptest.Must(new(analysis.Analyser).Analyse(s, nil, mdp.Unpaced))
	}
}
