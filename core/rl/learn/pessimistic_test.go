package learn_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/util/kind"
)

// plainPessimism applies the rule to each step as it stands, until nothing changes.
func plainPessimism(m *mdp.MDP, steps []mdp.Step, kept mdp.Kept, penalty float64) []float64 {
	least, most := m.Rewards()
	trials, q, v := make([]float64, m.K()), slices.Repeat([]float64{m.Lo}, m.K()), make([]float64, m.Nodes())
	for _, step := range steps {
		trials[step.Pair]++
	}
	for change := math.Inf(1); change > 1e-13*m.Span(); {
		m.StateValues(v, q, kept, m.Lo)
		sums := make([]float64, m.K())
		for _, step := range steps {
			sums[step.Pair] += step.Reward - penalty*max(-least, most)/math.Sqrt(trials[step.Pair]) + m.Gamma*v[step.Next]
		}
		change = 0
		for k, n := range trials {
			if n > 0 {
				next := max(m.Lo, sums[k]/n)
				change, q[k] = max(change, math.Abs(next-q[k])), next
			}
		}
	}
	return q
}

func TestThePessimisticLearnerKeepsToItsRule(t *testing.T) {
	mdptest.Seeds(t, 150, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 8)
		kept, penalty := mdptest.Kept(random, m), []float64{0, 0.1, 1, 20}[random.IntN(4)]
		steps, sampler := make([]mdp.Step, random.IntN(80)), sample.Walk(m, m.Uniform()).Sampler(sample.Random(random.Uint64()))
		sampler.Fill(steps)
		steps = slices.DeleteFunc(steps, func(step mdp.Step) bool { return !kept[step.Pair] })
		spec := learn.Of(learn.KindPessimistic, kind.Values{"penalty": penalty})
		l := spec.New(learn.SettingOf(m))
		l.Keep(kept)
		l.Learn(steps[:len(steps)/2])
		mdptest.Must(l.Q(mdp.Unpaced))
		l = l.Clone()
		l.Learn(steps[len(steps)/2:])
		mdptest.AllNear(t, "Q", mdptest.Must(l.Q(mdp.Unpaced)), plainPessimism(m, steps, kept, penalty), 1e-8*m.Span())
	})
}
