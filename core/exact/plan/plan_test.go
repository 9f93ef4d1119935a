package plan_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/world/grid"
)

func openGrid(side int, slip, gamma float64) *mdp.MDP {
	spec := grid.Spec{Slip: &slip}
	for range side {
		spec.Map = append(spec.Map, strings.Repeat(".", side))
	}
	spec.Map[0], spec.Map[side-1] = "S"+spec.Map[0][1:], spec.Map[0][1:]+"G"
	mdptest.Must(0, spec.Check())
	m, _ := spec.Build(gamma)
	return m
}

func optimal(m *mdp.MDP, kept mdp.Kept) plan.Values {
	return mdptest.Must(plan.New(m, nil).Optimal(kept, mdp.Unpaced))
}

func TestAgainstPlainSolvers(t *testing.T) {
	mdptest.Seeds(t, 150, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 25)
		for _, kept := range []mdp.Kept{m.KeepAll(), mdptest.Kept(random, m)} {
			mdptest.AllNear(t, "V*", optimal(m, kept).V, mdptest.Optimal(m, kept), 1e-12*m.Span())
		}
		policy := mdptest.Policy(random, m, 0.3)
		mdptest.AllNear(t, "V^π", mdptest.Must(plan.New(m, nil).Evaluate(policy, nil, mdp.Unpaced)), mdptest.Evaluate(m, policy), 1e-12*m.Span())
	})
}

func TestValuesFarFromTheRewardKeepTheirRelativeAccuracy(t *testing.T) {
	const side = 60
	for _, gamma := range []float64{0.5, 0.9999} {
		m := openGrid(side, 0, gamma)
		values := optimal(m, m.KeepAll())
		for s := range m.N() {
			want := math.Pow(gamma, float64(2*(side-1)-s/side-s%side-1))
			mdptest.Near(t, "V*", values.V[s], want, 1e-12*want)
		}
		if greedy := m.Greedy(values.Q, m.KeepAll()); greedy[1] != 0.5 || greedy[2] != 0.5 {
			t.Errorf("right and down should tie at the start, but the policy is %v", greedy[:4])
		}
	}
}

// The factors of a large random table would fill in, so this takes the iterative path.
func TestLargeRandomTableNearGammaOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := mdptest.Chain(900, 0.9999, func(int) (outcomes []mdp.Outcome) {
		for range 6 {
			outcomes = append(outcomes, mdp.Outcome{Next: random.IntN(900), Prob: 0.1 + random.Float64(), Reward: random.Float64()})
		}
		return outcomes
	})
	mdptest.AllNear(t, "V*", optimal(m, m.KeepAll()).V, mdptest.Evaluate(m, m.Uniform()), 1e-11*m.Span())
}

func TestSweepsContract(t *testing.T) {
	mdptest.Seeds(t, 30, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 15)
		qStar, it := optimal(m, m.KeepAll()).Q, plan.NewValueIteration(m, m.KeepAll())
		for h := range 30 {
			mdptest.Near(t, "the Q error", plan.QError(it.Q, qStar, m.KeepAll()), 0, (math.Pow(m.Gamma, float64(h))+1e-12)*m.Span())
			it.Sweep()
		}
	})
}

func TestPaceCancels(t *testing.T) {
	m, stop := openGrid(20, 0.2, 0.99), errors.New("stop")
	if _, err := plan.New(m, nil).Optimal(m.KeepAll(), func() error { return stop }); !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

func ExamplePlanner_Optimal() {
	m := openGrid(2, 0, 0.9)
	values, _ := plan.New(m, nil).Optimal(m.KeepAll(), mdp.Unpaced)
	fmt.Printf("%v %.2f\n", m.States, values.V[:m.N()])
	// Output: [0,0 0,1 1,0] [0.90 1.00 1.00]
}

func BenchmarkOptimal(b *testing.B) {
	m := openGrid(100, 0.2, 0.99)
	for b.Loop() {
		optimal(m, m.KeepAll())
	}
}
