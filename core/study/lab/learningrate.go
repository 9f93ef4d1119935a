package lab

import (
	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/util/kind"
)

func learningRate() Experiment {
	return Experiment{
		Name: "learning-rate", Title: "Q-learning is slow with step size 1/t", World: garden, run: runLearningRate,
		Claim: "Kearns and Singh remark that their results carry over to Q-learning with step size 1/t. " +
			"For γ > ½ they do not: the error falls only as t^−(1−γ). A step size that shrinks more slowly mends it.",
		Settings: withRuns(6,
			Setting{Key: "omega", Label: "Exponent ω", Default: 0.8, Low: 0.1, High: 1},
			Setting{Key: "step", Label: "Constant step size η", Default: 0.1, Low: 0.001, High: 1, Log: true},
			Setting{Key: "gamma", Label: "Discount γ, for the one state", Default: 0.9, Low: 0.1, High: 0.999},
			Setting{Key: "calls", Label: "Samples of each pair", Default: 100_000, Low: 1000, High: 1e6, Whole: true, Log: true}),
		Findings: []string{
			"constantError", "constantSlope", "harmonicError", "harmonicSlope", "polynomialError",
			"polynomialSlope", "rescaledError", "rescaledSlope", "singleError", "singleSlope",
		},
		Charts: []Chart{
			{Name: "single", Title: "One state that pays 1, with no noise at all", X: "updates t", Y: "Q error", LogX: true, LogY: true},
			{Name: "scenario", Title: "A whole world, under parallel sampling", X: callsAxis, Y: "Q error", LogX: true, LogY: true},
		},
	}
}

func runLearningRate(b *bench) error {
	const updates = 1_000_000
	specs := []learn.Spec{
		learn.Of(learn.KindQLearning, kind.Values{"rate": learn.RateHarmonic}),
		learn.Of(learn.KindQLearning, kind.Values{"rate": learn.RatePolynomial, "omega": b.Settings["omega"]}),
		learn.Of(learn.KindQLearning, kind.Values{"rate": learn.RateRescaled}),
		learn.Of(learn.KindQLearning, kind.Values{"rate": learn.RateConstant, "step": b.Settings["step"]}),
	}
	var single, noisy []*Series
	for i := range specs {
		label := specs[i].Names().Short
		single, noisy = append(single, b.series(0, label, measured, harmonicColour+i)), append(noisy, b.series(1, label, measured, harmonicColour+i))
	}

	gamma := b.Settings["gamma"]
	loop := build(1, 1, gamma, func(int, int) []mdp.Outcome { return []mdp.Outcome{{Prob: 1, Reward: 1}} })
	alone := newCaller(loop, sample.Parallel(loop).Sampler(0), specs...)
	for _, t := range logSpaced(1, updates, 4) {
		errs, err := alone.errorsAfter(t, []float64{mdp.ForEver(1, gamma)}, b.Pace)
		if err != nil {
			return err
		}
		for i, s := range single {
			if errs[i] > 1e-6*loop.Span() { // the fast schedules would stretch the axis down to rounding error
				s.add(float64(t), errs[i])
			}
		}
		b.Findings["singleError"] = errs[0]
	}
	b.Findings["singleSlope"] = single[0].fitFrom(1000, true).slope
	b.remark(0, "With step size 1/t and no noise, the error after a million updates is %v, on a true value of %v. Its log-log slope is %v, and −(1−γ) is %v.",
		b.Findings["singleError"], mdp.ForEver(1, gamma), b.Findings["singleSlope"], gamma-1)

	w, err := b.world()
	if err != nil {
		return err
	}
	tables, callers := sample.Parallel(w.MDP), make([]*caller, b.whole("runs"))
	for run := range callers {
		callers[run] = newCaller(w.MDP, tables.Sampler(b.stream(run)), specs...)
	}
	for _, calls := range logSpaced(1, b.whole("calls"), 4) {
		errs, err := b.overRuns(func(run int) ([]float64, error) { return callers[run].errorsAfter(calls, w.Optimum.Q, b.Pace) })
		if err != nil {
			return err
		}
		for i, s := range noisy {
			for run, qError := range errs[i] {
				errs[i][run] = aboveRounding(w.MDP, qError)
			}
			s.addRuns(float64(calls), errs[i])
		}
		if err := b.show(float64(calls) / b.Settings["calls"]); err != nil {
			return err
		}
	}
	var slopes []any
	for i, name := range []string{"harmonic", "polynomial", "rescaled", "constant"} {
		b.Findings[name+"Slope"], b.Findings[name+"Error"] = noisy[i].fitFrom(b.Settings["calls"]/100, true).slope, noisy[i].last()
		slopes = append(slopes, b.Findings[name+"Slope"])
	}
	b.remark(1, "Over the last two factors of ten, the log-log slopes are %v for step size 1/t, %v for 1/t^ω, %v for the rescaled step size and %v for the constant one. Theorem 1's is −½.", slopes...)
	if bound.Variance(w.MDP, w.KeepAll(), w.Optimum.V) <= 1e-24*w.Span()*w.Span() {
		b.remark(1, "This world has no noise, so a large step size costs nothing, and the slopes can be far steeper. Add some slip.")
	}
	return nil
}
