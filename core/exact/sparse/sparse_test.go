package sparse

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
)

// The factors of a large tangle would not fit in memory, so it must be solved without them.
func TestATangleIsSolvedWithoutFactors(t *testing.T) {
	const states, gamma = 12_000, 0.99
	random := rand.New(rand.NewPCG(1, 1))
	m := mdptest.Chain(states, gamma, func(s int) []mdp.Outcome {
		return []mdp.Outcome{{Next: (s + 1) % states, Prob: 1}, {Next: random.IntN(states), Prob: 1}, {Next: random.IntN(states), Prob: 1}}
	})
	var a Matrix
	want, b := make([]float64, states+1), make([]float64, states+1)
	for s := range want {
		want[s] = random.NormFloat64()
	}
	copy(b, want)
	for s, outcomes := range m.Outcomes {
		for _, o := range outcomes {
			a.Add(o.Next, gamma*o.Prob)
			b[s] -= gamma * o.Prob * want[o.Next]
		}
		a.EndRow(1 - gamma)
	}
	a.EndRow(1)
	solver := Solver{Pattern: NewPattern(m)}
	for _, solve := range []func(*Matrix, []float64, []float64, mdp.Pace) error{solver.Solve, sweep} {
		got := make([]float64, len(want))
		mdptest.Must(0, solve(&a, got, b, mdp.Unpaced))
		mdptest.AllNear(t, "x", got, want, 1e-11)
	}
	if solver.factors != nil || !math.IsInf(solver.Pattern.ordered.Load().work, 1) {
		t.Error("it was eliminated")
	}
}
