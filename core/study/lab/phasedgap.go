package lab

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
)

func phasedGap() Experiment {
	return Experiment{
		Name: "phased-gap", Title: "Discarding samples costs a factor of log(1/ε)", run: runPhasedGap,
		Claim: "Phased Q-learning throws its samples away after each phase, and needs about log(1/ε) phases to reach error ε. " +
			"So at equal error, the ratio of its samples to the model-based learner's also grows as log(1/ε).",
		Settings: withRuns(40,
			Setting{Key: "samples", Label: "Largest number of samples m", Default: 1e9, Low: 1e5, High: 1e9, Whole: true, Log: true},
			Setting{Key: "gamma", Label: "Discount γ", Default: 0.9, Low: 0.3, High: 0.97}),
		Findings: []string{"firstRatio", "lastPhases", "lastRatio", "rSquared", "ratioPerDecade"},
		Charts: []Chart{
			{Name: "error", Title: "Q error, with the best number of phases", X: callsAxis, Y: "Q error", LogX: true, LogY: true},
			{Name: "ratio", Title: "Phased Q-learning's samples over the model-based learner's, at equal error", X: "accuracy 1/ε", Y: "ratio of samples, or number of phases ℓ", LogX: true},
		},
	}
}

func runPhasedGap(b *bench) (err error) {
	if b.Scenario, err = scenario.Parse(garden, b.Pace); err != nil {
		return err
	}
	b.Scenario.Gamma = b.Settings["gamma"]
	w, err := b.world()
	if err != nil {
		return err
	}
	indirect, phased := b.series(0, indirectLabel, measured, indirectColour), b.series(0, phasedLabel, measured, phasedColour)
	ratio, bestPhases := b.series(1, "ratio of samples", measured, phasedColour), b.series(1, "best number of phases ℓ", reference, neutral)
	points := logSpaced(100, b.whole("samples"), 1)
	for point, m := range points {
		errs, err := b.overRuns(func(run int) ([]float64, error) { return errorsByPhase(b, w, m, run*len(points)+point) })
		if err != nil {
			return err
		}
		// Error falls as m^−½, so calls·error² compares learners at equal error. The best ℓ minimises it.
		costs := make([]float64, len(errs))
		for phases, byRun := range errs {
			costs[phases] = float64(max(1, phases)) * median(byRun) * median(byRun)
		}
		best := 1 + slices.Index(costs[1:], slices.Min(costs[1:]))
		indirect.addRuns(float64(m), errs[0])
		phased.addRuns(float64(m*best), errs[best])
		accuracy := 1 / median(errs[best])
		ratio.add(accuracy, costs[best]/(costOfModel(indirect)/float64(m)))
		bestPhases.add(accuracy, float64(best))
		if err := b.show(float64(point+1) / float64(len(points))); err != nil {
			return err
		}
	}
	line := ratio.fitFrom(0, false)
	b.Findings["firstRatio"], b.Findings["lastRatio"], b.Findings["lastPhases"] = ratio.Y[0], ratio.last(), bestPhases.last()
	b.Findings["ratioPerDecade"], b.Findings["rSquared"] = line.slope*math.Ln10, line.rSquared
	b.remark(1, "As the error falls from %v to %v, the ratio goes from %v to %v: %v more for each factor of ten.",
		1/ratio.X[0], 1/ratio.X[len(points)-1], ratio.Y[0], ratio.last(), b.Findings["ratioPerDecade"])
	b.remark(1, "The best number of phases goes from %v to %v. It grows as the ratio does, but is not the ratio.",
		bestPhases.Y[0], bestPhases.last())
	b.remark(1, "The samples that the model-based learner needs for a given error come from a fit to its curve, error² ∝ 1/samples.")
	return nil
}

// costOfModel is the constant in error² = cost/calls, as the geometric mean over the points so far.
func costOfModel(indirect *Series) float64 {
	costs := make([]float64, len(indirect.X))
	for i, calls := range indirect.X {
		costs[i] = calls * indirect.Y[i] * indirect.Y[i]
	}
	return stat.GeometricMean(costs, nil)
}

// errorsByPhase gives the model-based learner's Q error with m samples, and then the phased learner's after each
// phase of m. A phase is one sweep of value iteration on a freshly drawn model.
func errorsByPhase(b *bench, w *analysis.World, m, stream int) ([]float64, error) {
	samples, source, all := newResampler(w.MDP), new(b.stream(stream)), w.KeepAll()
	samples.draw(m, source)
	solved, err := plan.New(&samples.model, nil).Optimal(all, b.Pace)
	if err != nil {
		return nil, err
	}
	errs := []float64{plan.QError(solved.Q, w.Optimum.Q, all)}
	// Past this many phases, the bias γ^ℓ·B is far below the noise.
	phases := math.Log(30*w.Span()*math.Sqrt(float64(m))) / math.Log(1/w.Gamma)
	it := plan.NewValueIteration(&samples.model, all)
	for range int(phases) {
		samples.draw(m, source)
		it.Sweep()
		errs = append(errs, plan.QError(it.Q, w.Optimum.Q, all))
	}
	return errs, b.Pace()
}

func median(values []float64) float64 {
	return run.Quantile(slices.Sorted(slices.Values(values)), 0.5)
}
