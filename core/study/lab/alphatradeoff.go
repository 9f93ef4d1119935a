package lab

import (
	"math"
	"slices"

	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
)

func alphaTradeoff() Experiment {
	return Experiment{
		Name: "alpha-tradeoff", Title: "Pruning helps, up to a point", World: twoPrizes(), run: runAlphaTradeoff,
		Claim: "With a fixed budget of steps, a small α leaves phased Q-learning waiting for rare state-action pairs, and a large α cuts off the prize. " +
			"The model-based learner waits for no pair, so it gains nothing from pruning.",
		Settings: withRuns(5,
			Setting{Key: "budget", Label: "Steps", Default: 1e6, Low: 10_000, High: 1e7, Whole: true, Log: true}, phaseSetting()),
		Findings: []string{"bestAlpha", "indirectGain", "phasedBest", "phasedOverPruned", "phasedUnpruned"},
		Charts:   []Chart{{Name: "regret", Title: "Regret at the end of the budget", X: "pruning threshold α", Y: "regret", LogX: true}},
	}
}

func runAlphaTradeoff(b *bench) error {
	const points = 21
	at := func(alpha float64) (*analysis.Analysis, error) {
		return b.analyse(func(s *scenario.Scenario) { s.Alpha, s.Budget, s.Learners = alpha, b.whole("budget"), b.learners() })
	}
	whole, err := at(0)
	if err != nil {
		return err
	}
	// Below a hundredth of a visit in the whole budget, one α is as good as another.
	lowest, highest := max(whole.Chain.MinProbability()/1.5, 0.01/b.Settings["budget"]), min(1, 1.5*slices.Max(whole.Chain.P))
	indirect, phased := b.series(0, indirectLabel, measured, indirectColour), b.series(0, phasedLabel, measured, phasedColour)
	settled := b.series(0, settleLabel, reference, neutral)
	for i := range points {
		alpha := lowest * math.Pow(highest/lowest, float64(i)/(points-1))
		a, err := at(alpha)
		if err != nil {
			return err
		}
		regrets, err := b.overRuns(func(index int) ([]float64, error) {
			scores, err := run.NewScored(a, index).ScoreAt(a.Budget, b.Pace)
			return regretsOf(scores), err
		})
		if err != nil {
			return err
		}
		indirect.addRuns(alpha, regrets[0])
		phased.addRuns(alpha, regrets[1])
		settled.add(alpha, a.Sub.Regret)
		if err := b.show(float64(i+1) / points); err != nil {
			return err
		}
	}
	best := slices.Index(phased.Y, slices.Min(phased.Y))
	b.Findings["bestAlpha"], b.Findings["phasedBest"] = phased.X[best], phased.Y[best]
	b.Findings["phasedUnpruned"], b.Findings["phasedOverPruned"] = phased.Y[0], phased.last()
	b.Findings["indirectGain"] = indirect.Y[0] - slices.Min(indirect.Y)
	b.remark(0, "Phased Q-learning does best at α = %v, with regret %v. Its regret is %v at the smallest α, and %v at the largest.",
		phased.X[best], phased.Y[best], phased.Y[0], phased.last())
	b.remark(0, "The best α lowers the model-based learner's regret by %v.", b.Findings["indirectGain"])
	return nil
}

func regretsOf(scores []run.Score) (regrets []float64) {
	for _, score := range scores {
		regrets = append(regrets, score.Of(run.Regret))
	}
	return regrets
}
