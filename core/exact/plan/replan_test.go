package plan_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/world/grid"
)

// replanned gives a replanner the model a few pairs at a time, and solves it after each.
func replanned(m *mdp.MDP, accuracy float64, random *rand.Rand) *plan.Replanner {
	p := plan.NewReplanner(&m.Layout, m.Gamma, accuracy)
	for k := range m.K() {
		p.Set(k, []mdp.Outcome{{Next: m.End(), Prob: 1, Reward: m.Hi}})
	}
	for pairs := range slices.Chunk(random.Perm(m.K()), 1+m.K()/7) {
		for _, k := range pairs {
			p.Set(k, m.ByNext(k))
		}
		mdptest.Must(0, p.Solve(mdp.Unpaced))
	}
	return p
}

func TestReplanningGivesTheOptimum(t *testing.T) {
	mdptest.Seeds(t, 200, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 90)
		if m.Gamma == 0.99 && random.IntN(2) == 0 {
			m.Gamma, m.Lo, m.Hi = 0.9999, 100*m.Lo, 100*m.Hi
		}
		want := solve(m, m.KeepAll())
		mdptest.AllNear(t, "Q", replanned(m, plan.Exactly, random).Q, want.Q, 1e-12*m.Span())
		mdptest.AllNear(t, "the rough Q", replanned(m, plan.Roughly, random).Q, want.Q, 1e-7*m.Span())
	})
}

func TestReplanningFindsTheTiesOfASolution(t *testing.T) {
	corridor := func(stepReward float64) *mdp.MDP {
		row := strings.Repeat(".", 100)
		spec := grid.Spec{Map: []string{"S" + row, row + "G"}, StepReward: &stepReward}
		mdptest.Must(0, spec.Check())
		m, _ := spec.Build(0.5)
		return m
	}
	fairBet := model(0.9, [][]mdp.Outcome{
		{{Next: mdp.ToEnd, Prob: 0.1, Reward: 0.7}, {Next: 1, Prob: 0.7, Reward: -0.1}, {Next: 2, Prob: 0.2}}, step(mdp.ToEnd, 0),
	}, [][]mdp.Outcome{step(mdp.ToEnd, 0)}, [][]mdp.Outcome{step(mdp.ToEnd, 0)})
	for name, m := range map[string]*mdp.MDP{"a far prize": corridor(0), "a step cost": corridor(-0.04), "a fair bet": fairBet} {
		got, want := replanned(m, plan.Exactly, rand.New(rand.NewPCG(1, 2))), solve(m, m.KeepAll())
		for k, chance := range want.Policy {
			if s := m.StateOf[k]; got.Best(s)[k-m.First[s]] != (chance > 0) {
				t.Fatalf("with %s, pair %d has the wrong rank", name, k)
			}
			mdptest.Near(t, name, got.Q[k], want.Q[k], 1e-12*math.Abs(want.Q[k])+map[bool]float64{true: 1e-16}[m == fairBet])
		}
	}
}
