package report_test

import (
	"math"
	"testing"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/explain"
)

// The world has one pair, which pays 0 or 1 and ends. So B = 1, σ² = 1/4, and each of the 1,000 steps is a sample.
func TestDrawnBoundsFollowTheorem1(t *testing.T) {
	const gamma, delta = 0.5, 0.05
	for _, c := range []struct {
		learner, sampling       string
		samples, sweeps, unions float64
	}{
		{`"indirect"`, "parallel", 1000, math.Inf(1), 1},
		{`"indirect"`, "walk", 1000, math.Inf(1), 1000},
		{`"indirect", "m": 40, "sweeps": 3`, "walk", 40, 3, 1},
		{`"indirect", "m": 5000`, "walk", 1000, math.Inf(1), 1000},
		{`"phased", "m": 50`, "parallel", 50, 20, 20},
		{`"phased", "m": 50`, "walk", 50, 20, 20},
		{`"phased", "m": 50, "phases": 4`, "walk", 50, 4, 4},
	} {
		a := analyse(`{"world": {"transitions": [[0, 0, "", 0.5, 0, true], [0, 0, "", 0.5, 1, true]]},
			"learners": [{"kind": `+c.learner+`}]}`, "gamma=0.5", "budget=1000", "runs=1", "sampling="+c.sampling)
		lambda := math.Log(2 * c.unions / delta)
		tau := map[string]float64{
			"Hoeffding": math.Sqrt(lambda / (2 * c.samples)),
			"Bernstein": math.Sqrt(2*0.25*lambda/c.samples) + 2*lambda/(3*c.samples),
		}
		bounds, _ := explain.ErrorBounds(a, runAll(a, 1).Curves, delta)
		if len(bounds) == 0 {
			t.Errorf("%v has no bound", c)
		}
		for _, b := range bounds {
			want := tau[b.Name]/(1-gamma) + math.Pow(gamma, c.sweeps)
			mdptest.Near(t, c.learner+", "+c.sampling+", "+b.Name, b.Values[len(b.Values)-1], want, 1e-12)
		}
	}
}
