package sample_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/mdp/sample"
)

func draw(tables *sample.Tables, count int) []mdp.Step {
	steps, sampler := make([]mdp.Step, count), tables.Sampler(sample.ForRun(1, 0))
	sampler.Fill(steps)
	return steps
}

// These are the published first outputs of SplitMix64 from the seed 1234567.
func TestGenerator(t *testing.T) {
	random := sample.Random(1234567)
	for _, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		if got := random.Uint64(); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestVisitsApproachTheStationaryDistribution(t *testing.T) {
	const count = 400_000
	mdptest.Seeds(t, 40, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 12)
		policy := mdptest.Policy(random, m, 0.2)
		steps, shares := draw(sample.Walk(m, policy), count), make([]float64, m.K())
		for i, step := range steps {
			shares[step.Pair] += 1.0 / count
			if policy[step.Pair] == 0 || i > 0 && int(steps[i-1].Next) != m.End() && int(steps[i-1].Next) != m.StateOf[step.Pair] {
				t.Fatalf("step %d is impossible", i)
			}
		}
		if c := mdptest.Must(chain.New(m, sparse.NewPattern(m), policy, mdp.Unpaced)); len(c.Entered) == 1 {
			mdptest.AllNear(t, "the shares", shares, c.P, 0.006)
		}
	})
}

func TestParallelOutcomesFollowTheModel(t *testing.T) {
	const calls = 20_000
	mdptest.Seeds(t, 20, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 8)
		counts := map[[2]float64]float64{} // rewards tell the outcomes apart
		for i, step := range draw(sample.Parallel(m), calls*m.K()) {
			if int(step.Pair) != i%m.K() || int(step.Next) == m.Restart() {
				t.Fatalf("step %d is %v", i, step)
			}
			counts[[2]float64{float64(step.Pair), step.Reward}]++
		}
		for k, outcomes := range m.Outcomes {
			for _, o := range outcomes {
				mdptest.Near(t, "a count", counts[[2]float64{float64(k), o.Reward}], calls*o.Prob, 5*math.Sqrt(calls*o.Prob*(1-o.Prob)))
			}
		}
	})
}

func TestBatchesChangeNothing(t *testing.T) {
	mdptest.Seeds(t, 30, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 8)
		for _, tables := range []*sample.Tables{sample.Walk(m, m.Uniform()), sample.Parallel(m)} {
			sliced, sampler := make([]mdp.Step, 2000), tables.Sampler(sample.ForRun(1, 0))
			for rest := sliced; len(rest) > 0; {
				size := min(len(rest), random.IntN(9))
				sampler.Fill(rest[:size])
				rest = rest[size:]
			}
			if !slices.Equal(sliced, draw(tables, len(sliced))) {
				t.Error("the steps differ")
			}
		}
	})
}
