package prune_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
)

func TestValueFallsWithAlphaAndTheCurveAgrees(t *testing.T) {
	mdptest.Seeds(t, 100, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 10)
		p := mdptest.Must(chain.New(m, sparse.NewPattern(m), mdptest.Policy(random, m, 0.2), mdp.Unpaced)).P
		planner, slack := plan.New(m, nil), 1e-11*m.Span()
		optimum := mdptest.Must(planner.Solve(m.KeepAll(), mdp.Unpaced))
		curve := mdptest.Must(prune.LossCurve(m, planner, optimum.Values, p, 64, mdp.Unpaced))
		above := optimum.V
		for i, alpha := range append(slices.Sorted(slices.Values(p)), 1) {
			sub := mdptest.Must(prune.Solve(m, planner, optimum, prune.Keep(p, alpha), mdp.Unpaced))
			for s := range m.N() {
				if sub.V[s] > above[s]+slack || sub.V[s] < m.Lo-slack || i == 0 && sub.V[s] < above[s]-slack {
					t.Fatalf("at α = %v, state %d goes from %v to %v", alpha, s, above[s], sub.V[s])
				}
			}
			above = sub.V
			mdptest.Near(t, "the regret", sub.Regret, m.AtStart(optimum.V)-m.AtStart(mdptest.Evaluate(m, sub.Policy)), slack)
			if sub.Regret > sub.Loss+slack {
				t.Errorf("regret %v is above the loss %v", sub.Regret, sub.Loss)
			}
			for _, level := range curve {
				if level.From < alpha*(1-1e-8) && alpha <= level.To {
					mdptest.Near(t, "the curve", level.Loss, sub.Loss, slack)
				}
			}
		}
	})
}

func TestRoundingDoesNotDecideAtTheThreshold(t *testing.T) {
	if got := prune.Keep([]float64{0.1 * (1 - 1e-12), 0.1 * (1 - 1e-7), 0}, 0.1); !slices.Equal(got, mdp.Kept{true, false, false}) {
		t.Errorf("got %v", got)
	}
}
