package chain_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
)

func walk(m *mdp.MDP, policy mdp.Policy) *chain.Chain {
	return mdptest.Must(chain.New(m, sparse.NewPattern(m), policy, mdp.Unpaced))
}

// drift goes right with the given chance and otherwise left, and stays put at either end.
func drift(states int, right float64) *mdp.MDP {
	return mdptest.Chain(states, 0.9, func(s int) []mdp.Outcome {
		return []mdp.Outcome{{Next: min(s+1, states-1), Prob: right}, {Next: max(s-1, 0), Prob: 1 - right}}
	})
}

// slowestMixing multiplies by C one step at a time.
func slowestMixing(moves *mat.Dense, starts []int, mu []float64) (steps int) {
	for _, start := range starts {
		now, t := mat.NewVecDense(len(mu), nil), 0
		for now.SetVec(start, 1); floats.Distance(now.RawVector().Data, mu, 1)/2 > 0.25+1e-12; t++ {
			now.MulVec(moves.T(), mat.VecDenseCopyOf(now))
		}
		steps = max(steps, t)
	}
	return steps
}

func TestMuIsStationaryAndTheLimitFromTheStart(t *testing.T) {
	mdptest.Seeds(t, 300, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 20)
		policy := mdptest.Policy(random, m, 0.6)
		c, moves := walk(m, policy), mdptest.Moves(m, policy, true)
		var next mat.VecDense
		next.MulVec(moves.T(), mat.NewVecDense(m.N(), c.Mu))
		mdptest.AllNear(t, "μC", next.RawVector().Data, c.Mu, 1e-14)
		mdptest.Near(t, "Σp", floats.Sum(c.P), 1, 1e-14)
		if c.Period == 1 && len(c.Entered) == 1 {
			mixing := mdptest.Must(c.Mixing(mdp.Unpaced))
			if want := slowestMixing(moves, c.Reached, c.Mu); mixing.Steps != want || !mixing.Exact {
				t.Errorf("the mixing time is %d, not %d", mixing.Steps, want)
			}
		}
		for s := range m.N() { // the lazy chain has the same limit, whatever the period
			moves.Set(s, s, moves.At(s, s)+1)
		}
		moves.Scale(0.5, moves)
		moves.Pow(mat.DenseCopyOf(moves), 1<<16)
		next.MulVec(moves.T(), mat.NewVecDense(m.N(), m.Start))
		mdptest.AllNear(t, "μ", c.Mu, next.RawVector().Data, 1e-9)
	})
}

func TestTinySharesAreRightRelativeToTheirSize(t *testing.T) {
	for _, right := range []float64{0.1, 0.9} {
		m := drift(1500, right)
		mu := walk(m, m.Uniform()).Mu
		if right > 0.5 {
			slices.Reverse(mu)
		}
		for s := range mu {
			want := 8.0 / 9 * math.Pow(9, -float64(s))
			mdptest.Near(t, "μ", mu[s], want, 1e-10*want+1e-290)
		}
	}
}

func TestClassesAndPeriod(t *testing.T) {
	// State 0 leads to a cycle of two, or to a cycle of three.
	m := mdptest.Chain(6, 0.9, func(s int) []mdp.Outcome {
		if s == 0 {
			return []mdp.Outcome{{Next: 1, Prob: 1}, {Next: 3, Prob: 3}}
		}
		return []mdp.Outcome{{Next: []int{0, 2, 1, 4, 5, 3}[s], Prob: 1}}
	})
	c := walk(m, m.Uniform())
	mdptest.AllNear(t, "μ", c.Mu, []float64{0, 0.125, 0.125, 0.25, 0.25, 0.25}, 1e-15)
	if c.Period != 6 || len(c.Entered) != 2 || mdptest.Must(c.Mixing(mdp.Unpaced)) != nil {
		t.Errorf("got period %d and classes %v", c.Period, c.Entered)
	}
}

// Two states that swap with chance e are at distance (1−2e)^t/2.
func TestMixingTimeNearATrillion(t *testing.T) {
	for _, e := range []float64{4e-13, 1e-20} {
		m := mdptest.Chain(2, 0.9, func(s int) []mdp.Outcome { return []mdp.Outcome{{Next: s, Prob: 1 - e}, {Next: 1 - s, Prob: e}} })
		mixing, want := mdptest.Must(walk(m, m.Uniform()).Mixing(mdp.Unpaced)), math.Log(0.5)/math.Log1p(-2*e)
		if want < 1e12 {
			mdptest.Near(t, "the mixing time", float64(mixing.Steps), want, 1e-9*want)
		}
		if mixing.Exact != (want < 1e12) || float64(mixing.Steps) < min(want/2, 1e12) || float64(mixing.Steps) > 1.001*want {
			t.Errorf("got %d steps, exact %v, for a true %v", mixing.Steps, mixing.Exact, want)
		}
	}
}

// On a path of n states, the distance from an end is Σ over odd k of ±(2/πk)·exp(−π²k²t/2n²), which is 1/4 at
// t = 0.1894·n².
func TestLowerBoundPastTheExactLimitIsTrueAndClose(t *testing.T) {
	for _, states := range []int{501, 6000} {
		m := drift(states, 0.5)
		mixing, truth := mdptest.Must(walk(m, m.Uniform()).Mixing(mdp.Unpaced)), 0.1894*float64(states*states)
		if got := float64(mixing.Steps); mixing.Exact || got > 1.002*truth || got < 0.9*truth {
			t.Errorf("with %d states the bound is %v, for a true %v", states, got, truth)
		}
	}
}

func TestWaitsAgainstHittingTimes(t *testing.T) {
	mdptest.Seeds(t, 60, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 10)
		policy := mdptest.Policy(random, m, 0)
		c := walk(m, policy)
		for k, got := range mdptest.Must(c.Waits(mdp.Unpaced)) {
			if c.P[k] == 0 {
				mdptest.Near(t, "1/wait", 1/got, 0, 0)
				continue
			}
			// The wait solves w = 1 + C′·w, where C′ lacks the pair's own steps.
			without := slices.Clone(policy)
			without[k] = 0
			system := mdptest.Moves(m, without, true)
			for s := range m.N() {
				system.Set(s, s, system.At(s, s)-1)
			}
			var wait mat.VecDense
			mdptest.Must(0, wait.SolveVec(system, mat.NewVecDense(m.N(), slices.Repeat([]float64{-1}, m.N()))))
			mdptest.Near(t, "the wait", got, mat.Max(&wait), 1e-8*got)
		}
	})
}

func TestNoPolicyBeatsTheBestExplorer(t *testing.T) {
	mdptest.Seeds(t, 100, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 12)
		best := mdptest.Must(chain.BestExplorer(m, sparse.NewPattern(m), mdp.Unpaced))
		for range 20 {
			rival := mdptest.Policy(random, m, 0)
			for k := range best.Policy {
				rival[k] = 0.02*rival[k] + 0.98*best.Policy[k]
			}
			if got := walk(m, rival).MinProbability(); got > best.MinProbability*(1+1e-9) {
				t.Fatalf("a policy reaches %v, above the best of %v", got, best.MinProbability)
			}
		}
	})
}

func TestBestExplorerWithNoChoiceIsTheOnlyPolicy(t *testing.T) {
	m := drift(200, 0.1)
	want := 8.0 / 9 * math.Pow(9, -199)
	mdptest.Near(t, "p_min", mdptest.Must(chain.BestExplorer(m, sparse.NewPattern(m), mdp.Unpaced)).MinProbability, want, 1e-9*want)
}

func TestLowerBoundNeverPassesTheTruth(t *testing.T) {
	mdptest.Slow(t)
	// A ring that drifts is far from reversible, and with no pause it is periodic. Its distance is the same
	// from every state.
	for _, c := range [][3]float64{{0.5, 0.5, 0}, {0.45, 0.45, 0.1}, {0.47, 0.43, 0.1}, {0.8, 0.1, 0.1}} {
		const states = 600
		m := mdptest.Chain(states, 0.9, func(s int) []mdp.Outcome {
			return []mdp.Outcome{{Next: (s + 1) % states, Prob: c[0]}, {Next: (s + states - 1) % states, Prob: c[1]}, {Next: s, Prob: c[2]}}
		})
		ring := walk(m, m.Uniform())
		mixing := mdptest.Must(ring.Mixing(mdp.Unpaced))
		spread := ring.SpreadFrom(0, mixing.Lazy)
		for range mixing.Steps - 1 {
			spread.Step()
		}
		if spread.Distance() <= 0.25 || mixing.Lazy != (c[2] == 0) {
			t.Errorf("with %v the walk has mixed before the bound of %d", c, mixing.Steps)
		}
	}
}

func TestBestExplorerOfSeparateRooms(t *testing.T) {
	stay := func(s, a int) mdp.Choice { return mdp.Choice{Action: a, Outcomes: []mdp.Outcome{{Next: s, Prob: 1}}} }
	draft := mdp.Draft{States: []string{"x", "y"}, Actions: []string{"a", "b"}, Start: []float64{1, 3}, Choices: [][]mdp.Choice{{stay(0, 0), stay(0, 1)}, {stay(1, 0)}}}
	m, _ := draft.Build(0.9)
	mdptest.Near(t, "p_min", mdptest.Must(chain.BestExplorer(m, sparse.NewPattern(m), mdp.Unpaced)).MinProbability, 0.125, 1e-15)
}
