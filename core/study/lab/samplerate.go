package lab

import (
	"math"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/words"
)

func sampleRate() Experiment {
	return Experiment{
		Name: "sample-rate", Title: "With m samples of each pair, the error falls as 1/√m", World: garden, run: runSampleRate,
		Claim:    "Theorem 1: under parallel sampling, both learners roughly halve their Q error with four times the samples.",
		Settings: withRuns(30, Setting{Key: "calls", Label: "Largest number of samples of each pair", Default: 50_000, Low: 200, High: 1e6, Whole: true, Log: true}, deltaSetting()),
		Findings: []string{
			"bernsteinOverError", "calls", "hoeffdingOverError", "indirectError", "indirectSlope",
			"phasedError", "phasedSlope",
		},
		Charts: []Chart{{Name: "error", Title: "Q error and its bounds", X: callsAxis, Y: "Q error", LogX: true, LogY: true}},
	}
}

func runSampleRate(b *bench) error {
	w, err := b.world()
	if err != nil {
		return err
	}
	problem, variance := bound.For(w.MDP, w.KeepAll(), b.Settings["delta"]), bound.Variance(w.MDP, w.KeepAll(), w.Optimum.V)
	indirect, phased := b.series(0, indirectLabel, measured, indirectColour), b.series(0, phasedLabel, measured, phasedColour)
	hoeffding, bernstein := b.series(0, "Hoeffding", bounding, indirectColour), b.series(0, "Bernstein", bounding, indirectColour)
	phasedBound := b.series(0, "Hoeffding, phased Q-learning", bounding, phasedColour)
	tables, points := sample.Parallel(w.MDP), logSpaced(50, b.whole("calls"), 3)
	for _, calls := range points {
		// With ℓ = ln n/(2·ln(1/γ)) phases, the bias γ^ℓ falls as fast as the noise.
		n := float64(calls)
		phases := min(calls, max(1, int(math.Ceil(math.Log(n)/(2*math.Log(1/w.Gamma))))))
		m := calls / phases
		errs, err := b.overRuns(func(run int) ([]float64, error) {
			specs := []learn.Spec{learn.Of(learn.KindIndirect, nil), learn.Of(learn.KindPhased, kind.Values{"m": m, "phases": phases})}
			return newCaller(w.MDP, tables.Sampler(b.stream(run*len(points)+len(indirect.X))), specs...).errorsAfter(calls, w.Optimum.Q, b.Pace)
		})
		if err != nil {
			return err
		}
		for run := range errs[0] {
			errs[0][run], errs[1][run] = aboveRounding(w.MDP, errs[0][run]), aboveRounding(w.MDP, errs[1][run])
		}
		indirect.addRuns(n, errs[0])
		phased.addRuns(n, errs[1])
		hoeffding.add(n, problem.Hoeffding(n, math.Inf(1), 1))
		bernstein.add(n, problem.Bernstein(n, math.Inf(1), 1, variance))
		phasedBound.add(n, problem.Hoeffding(float64(m), float64(phases), float64(phases)))
		if err := b.show(n / b.Settings["calls"]); err != nil {
			return err
		}
	}
	b.Findings["indirectSlope"], b.Findings["phasedSlope"] = b.drawFit(indirect), b.drawFit(phased)
	b.Findings["indirectError"], b.Findings["phasedError"], b.Findings["calls"] = indirect.last(), phased.last(), b.Settings["calls"]
	b.Findings["hoeffdingOverError"], b.Findings["bernsteinOverError"] = hoeffding.last()/indirect.last(), bernstein.last()/indirect.last()
	if indirect.last() == 0 {
		b.remark(0, "This world has no noise, so one sample of each pair gives a perfect model. Add some slip to see how fast the error falls.")
		return nil
	}
	b.remark(0, "The fitted log-log slopes are %v for the model-based learner and %v for phased Q-learning. The theorem's is −½.", b.Findings["indirectSlope"], b.Findings["phasedSlope"])
	b.remark(0, "At the end, Hoeffding's bound is %v times the model-based error, and Bernstein's %v times. Hoeffding's falls below the largest error possible, B = %v, at %s of each pair.",
		b.Findings["hoeffdingOverError"], b.Findings["bernsteinOverError"], w.Span(),
		counted(problem.Informative(1), "sample", "samples"))
	return nil
}

// drawFit adds the power law through a series to the first chart, and returns its exponent.
func (b *bench) drawFit(s *Series) float64 {
	line := s.fitFrom(0, true)
	if finite(line.slope) {
		drawn := b.series(0, "slope "+words.Number(line.slope, 2), reference, s.Colour)
		for _, x := range []float64{s.X[0], s.X[len(s.X)-1]} {
			drawn.add(x, math.Exp(line.intercept+line.slope*math.Log(x)))
		}
	}
	return line.slope
}
