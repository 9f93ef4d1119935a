package bound_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/world/grid"
)

const (
	delta = 0.1
	runs  = 200
)

func noisyWorld() *mdp.MDP {
	spec := grid.Spec{Map: []string{"S.X", "..G"}, Slip: new(0.4)}
	mdptest.Must(0, spec.Check())
	m, _ := spec.Build(0.5)
	return m
}

// covers wants the bound to fail in at most δ of the runs, and a thousandth of it to fail in more.
func covers(t *testing.T, name string, limit float64, measure func(run int) float64) {
	t.Helper()
	var failures, cutFailures float64
	for run := range runs {
		measured := measure(run)
		if measured > limit {
			failures++
		}
		if measured > limit/1000 {
			cutFailures++
		}
	}
	if failures > delta*runs || cutFailures <= delta*runs {
		t.Errorf("%s fails in %v of %d runs, and a thousandth of it in %v", name, failures, runs, cutFailures)
	}
}

func TestTheorem1Covers(t *testing.T) {
	const samples, sweeps = 200, 10
	m := noisyWorld()
	all, planner := m.KeepAll(), plan.New(m, nil)
	problem, optimum := bound.For(m, all, delta), mdptest.Must(planner.Optimal(all, mdp.Unpaced))
	learned := func(spec learn.Spec, calls, run int) []float64 {
		learner, steps := spec.New(learn.SettingOf(m)), make([]mdp.Step, calls*m.K())
		sampler := sample.Parallel(m).Sampler(sample.ForRun(1, run))
		sampler.Fill(steps)
		learner.Keep(all)
		learner.Learn(steps)
		return mdptest.Must(learner.Q(mdp.Unpaced))
	}
	indirect := func(run int) float64 {
		return plan.QError(learned(learn.Of("indirect", kind.Values{"sweeps": sweeps}), samples, run), optimum.Q, all)
	}
	covers(t, "Hoeffding", problem.Hoeffding(samples, sweeps, 1), indirect)
	covers(t, "Bernstein", problem.Bernstein(samples, sweeps, 1, bound.Variance(m, all, optimum.V)), indirect)
	covers(t, "Hoeffding, phased", problem.Hoeffding(samples, sweeps, sweeps), func(run int) float64 {
		return plan.QError(learned(learn.Of("phased", kind.Values{"m": samples}), samples*sweeps, run), optimum.Q, all)
	})
	covers(t, "the bound on regret", problem.Greedy(problem.Hoeffding(3, math.Inf(1), 1)), func(run int) float64 {
		_, worst := plan.Shortfall(m, optimum.V, mdptest.Evaluate(m, m.Greedy(learned(learn.Of("indirect", nil), 3, run), all)))
		return worst
	})
}

func TestTheWalksBoundCovers(t *testing.T) {
	m := noisyWorld()
	c := mdptest.Must(chain.New(m, sparse.NewPattern(m), m.Uniform(), mdp.Unpaced))
	h, _ := chain.LongestWait(mdptest.Must(c.Waits(mdp.Unpaced)), m.KeepAll())
	if paper := bound.Wait(mdptest.Must(c.Mixing(mdp.Unpaced)).Steps, c.MinProbability()); h > paper {
		t.Errorf("h = %v is above the paper's factor %v", h, paper)
	}
	for _, calls := range []int{1, 50} {
		covers(t, "the walk's bound", bound.For(m, m.KeepAll(), delta).Walk(float64(calls), c.MinProbability(), h), func(run int) (steps float64) {
			sampler, visits, step := sample.Walk(m, m.Uniform()).Sampler(sample.ForRun(2, run)), make([]int, m.K()), make([]mdp.Step, 1)
			for ; slices.Min(visits) < calls; steps++ {
				sampler.Fill(step)
				visits[step[0].Pair]++
			}
			return steps
		})
	}
}

func TestFormulas(t *testing.T) {
	p := bound.Problem{Span: 2, Gamma: 0.5, Pairs: 10, Delta: 20 / math.Exp(8)} // Λ = 8
	mdptest.Near(t, "Hoeffding", p.Hoeffding(100, 3, 1), 2*0.2/0.5+0.25, 1e-14)
	mdptest.Near(t, "Bernstein", p.Bernstein(100, 3, 1, 0.25), (0.2+32.0/300)/0.5+0.25, 1e-14)
	mdptest.Near(t, "the informative m", p.Informative(1), 16, 1)
	need := p.Sizes(0.3, bound.Indirect)
	mdptest.AllNear(t, "ℓ, m and calls", []float64{need.Sweeps, need.Samples, need.Calls}, []float64{6, 45512, 45512}, 0)
}

func TestWhatIsAskedForIsEnough(t *testing.T) {
	mdptest.Seeds(t, 100, func(t *testing.T, random *rand.Rand) {
		p := bound.Problem{Span: 20 * random.Float64(), Gamma: 0.99 * random.Float64(), Pairs: 300, Delta: 0.05}
		epsilon, phased := 0.01+random.Float64(), random.IntN(2) == 0
		need := p.Sizes(epsilon, map[bool]bound.Algorithm{false: bound.Indirect, true: bound.Phased}[phased])
		if regret := p.Greedy(p.Hoeffding(need.Samples, need.Sweeps, need.Calls/need.Samples)); regret > epsilon*(1+1e-12) {
			t.Errorf("%+v promises %v, not %v", need, regret, epsilon)
		}
	})
}

func TestVarianceCountsTheDrawOfAStart(t *testing.T) {
	restart := []mdp.Choice{{Outcomes: []mdp.Outcome{{Next: mdp.ToRestart, Prob: 1}}}}
	m, _ := (&mdp.Draft{States: []string{"a", "b"}, Actions: []string{"go"}, Start: []float64{1, 1}, Choices: [][]mdp.Choice{restart, restart}}).Build(0.5)
	mdptest.Near(t, "σ²", bound.Variance(m, m.KeepAll(), []float64{0, 4, 2, 0}), 1, 1e-15)
}
