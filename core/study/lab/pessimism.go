package lab

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/stat"

	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/kind"
)

// ledge has a row of pits, beside which a few lucky trials look like a short cut, and far rows that no good policy needs.
const ledge = `{"title": "The ledge", "gamma": 0.95,
	"world": {"map": ["......", "......", "......", "......", "......", "SXXXXG"], "slip": 0.2, "stepReward": -0.01}}`

// The charts of the experiment, by place.
const (
	expertChart = iota
	uniformChart
	coverageChart
)

func pessimism() Experiment {
	return Experiment{
		Name: "pessimism", Title: "Pessimism learns from a near-expert's steps", World: ledge, run: runPessimism,
		Claim: "A near-expert's steps have a tiny p_min, but good coverage. " +
			"The model-based learner is misled by pairs that were lucky in a few trials, and the pessimistic learner is not. " +
			"On uniform random steps, pessimism gains little and can do harm.",
		Settings: withRuns(21,
			Setting{Key: "epsilon", Label: "Near-expert's ε", Default: 0.1, Low: 0.01, High: 1, Log: true},
			Setting{Key: "penalty", Label: "Penalty", Default: 0.3, Low: 0.001, High: 10, Log: true},
			Setting{Key: "budget", Label: "Steps", Default: 1e5, Low: 1000, High: 1e7, Whole: true, Log: true}),
		Findings: []string{
			"expertCoverage", "expertIndirect", "expertMinProbability", "expertPessimistic",
			"uniformCoverage", "uniformIndirect", "uniformMinProbability", "uniformPessimistic",
		},
		Charts: []Chart{
			expertChart:  {Name: "expert", Title: "Regret, on a near-expert's steps", X: "steps", Y: "regret", LogX: true},
			uniformChart: {Name: "uniform", Title: "Regret, on uniform random steps", X: "steps", Y: "regret", LogX: true},
			coverageChart: {
				Name: "coverage", Title: "Two measures of the same steps, where less is better",
				X: "exploration rate ε (1 is uniform random)", Y: "1/p_min, and coverage", LogX: true, LogY: true,
			},
		},
	}
}

func runPessimism(b *bench) error {
	if _, err := b.world(); err != nil {
		return err
	}
	if err := drawCoverage(b); err != nil {
		return err
	}
	if err := compareLearners(b, expertChart, b.Settings["epsilon"]); err != nil {
		return err
	}
	return compareLearners(b, uniformChart, 1)
}

// watchExpert has the two learners watch ε-greedy on Q*, in place of the scenario's own exploration policy.
func watchExpert(b *bench, epsilon float64) (*analysis.Analysis, error) {
	return b.analyseVariant(func(s *scenario.Scenario) {
		s.Explore = explore.Spec{Kind: "epsilon-greedy", Values: kind.Values{"epsilon": epsilon}}
		s.Alpha, s.Budget = 0, b.whole("budget")
		s.Learners = []learn.Spec{
			learn.Of(learn.KindIndirect, nil), learn.Of(learn.KindPessimistic, kind.Values{"penalty": b.Settings["penalty"]}),
		}
	})
}

// measureSteps gives p_min and the coverage of ε-greedy on Q*. The coverage is NaN where it has no value.
func measureSteps(b *bench, epsilon float64) (least, coverage float64, err error) {
	a, err := watchExpert(b, epsilon)
	if err != nil {
		return 0, 0, err
	}
	ratio, err := a.Coverage(a.Chain.P, b.Pace)
	if ratio == nil {
		ratio = new(math.NaN())
	}
	return a.Chain.MinProbability(), *ratio, err
}

func drawCoverage(b *bench) error {
	rarity := b.series(coverageChart, "1/p_min", measured, polynomialColour)
	covered := b.series(coverageChart, "coverage", measured, rescaledColour)
	for _, epsilon := range []float64{0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.85, 1} {
		least, coverage, err := measureSteps(b, epsilon)
		if err != nil {
			return err
		}
		rarity.add(epsilon, 1/least)
		covered.add(epsilon, coverage)
	}
	expertLeast, expertCoverage, expertErr := measureSteps(b, b.Settings["epsilon"])
	uniformLeast, uniformCoverage, uniformErr := measureSteps(b, 1)
	b.Findings["expertMinProbability"], b.Findings["expertCoverage"] = expertLeast, expertCoverage
	b.Findings["uniformMinProbability"], b.Findings["uniformCoverage"] = uniformLeast, uniformCoverage
	b.remark(coverageChart, "The near-expert's p_min is %v, and its coverage is %v. The uniform random policy's are %v and %v.",
		expertLeast, expertCoverage, uniformLeast, uniformCoverage)
	return errors.Join(expertErr, uniformErr)
}

// compareLearners draws both learners' regret on the same steps. Its findings' names start with the chart's.
func compareLearners(b *bench, chart int, epsilon float64) error {
	a, err := watchExpert(b, epsilon)
	if err != nil {
		return err
	}
	indirect, pessimistic := b.series(chart, indirectLabel, measured, indirectColour), b.series(chart, "Pessimistic", measured, pessimisticColour)
	runs := make([]*run.Scored, b.whole("runs"))
	for index := range runs {
		runs[index] = run.NewScored(a, index)
	}
	checkpoints := logSpaced(100, a.Budget, 4)
	for i, step := range checkpoints {
		regrets, err := b.overRuns(func(index int) ([]float64, error) {
			scores, err := runs[index].ScoreAt(step, b.Pace)
			return regretsOf(scores), err
		})
		if err != nil {
			return err
		}
		indirect.addRuns(float64(step), regrets[0])
		pessimistic.addRuns(float64(step), regrets[1])
		if err := b.show((float64(chart) + float64(i+1)/float64(len(checkpoints))) / 2); err != nil {
			return err
		}
	}
	name, indirectMean, pessimisticMean := b.Charts[chart].Name, stat.Mean(indirect.Y, nil), stat.Mean(pessimistic.Y, nil)
	b.Findings[name+"Indirect"], b.Findings[name+"Pessimistic"] = indirectMean, pessimisticMean
	if chart == expertChart {
		b.remark(chart, "On the near-expert's steps, the model-based learner's regret averages %v over the chart, and the pessimistic learner's %v.",
			indirectMean, pessimisticMean)
	} else {
		b.remark(chart, "On uniform random steps, the model-based learner's regret averages %v, and the pessimistic learner's %v.", indirectMean, pessimisticMean)
	}
	return nil
}
