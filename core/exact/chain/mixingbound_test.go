package chain

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
)

// rugged is a walk on a square with random walls and a bias, so that it has traps of many depths.
func rugged(random *rand.Rand, side int) *mdp.MDP {
	var weights [4]float64
	for i := range weights {
		weights[i] = 1 + 3*random.Float64()*random.Float64()
	}
	wall := make([]bool, side*side)
	for cell := 1; cell < len(wall); cell++ {
		wall[cell] = cell > side && random.Float64() < 0.27
	}
	return mdptest.Chain(len(wall), 0.9, func(s int) (outcomes []mdp.Outcome) {
		for i, move := range [4][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}} {
			row, col, next := s/side+move[0], s%side+move[1], s
			if min(row, col) >= 0 && max(row, col) < side && !wall[row*side+col] {
				next = row*side + col
			}
			outcomes = append(outcomes, mdp.Outcome{Next: next, Prob: weights[i]})
		}
		return outcomes
	})
}

// boundAndTruth takes the leaps even where the walk could be followed, which is the harder case.
func boundAndTruth(m *mdp.MDP, lazy bool) (followed, leapt, truth int) {
	c := mdptest.Must(New(m, sparse.NewPattern(m), m.Uniform(), mdp.Unpaced))
	bound, exact := Mixing{Lazy: lazy}, Mixing{Lazy: lazy}
	mdptest.Must(0, c.boundMixing(&bound, mdp.Unpaced))
	mdptest.Must(0, c.squareMixing(&exact, mdp.Unpaced))
	leaps := mdptest.Must(c.newLeaper(lazy, mdp.Unpaced))
	start, estimate, err := leaps.slowestStart(nil)
	mdptest.Must(0, err)
	return bound.Steps, mdptest.Must(leaps.bound(start, estimate)), exact.Steps
}

func TestTheBoundIsWithinATenthOnRuggedMaps(t *testing.T) {
	mdptest.Slow(t)
	mdptest.Seeds(t, 24, func(t *testing.T, random *rand.Rand) {
		followed, leapt, truth := boundAndTruth(rugged(random, 15), random.IntN(4) == 0)
		if max(followed, leapt) > truth || float64(followed) < 0.9*float64(truth) {
			t.Errorf("the bound is %d, and by leaps alone %d, for a true %d", followed, leapt, truth)
		}
	})
}

func TestStridesEndJustShortOfPlainSteps(t *testing.T) {
	mdptest.Seeds(t, 60, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 12) // in which episodes end
		if random.IntN(4) == 0 {
			m = rugged(random, 9)
		}
		c := mdptest.Must(New(m, sparse.NewPattern(m), m.Uniform(), mdp.Unpaced))
		stepped, strode := Mixing{Lazy: c.Period > 1}, Mixing{Lazy: c.Period > 1}
		if len(c.Entered) > 1 || !mdptest.Must(c.follow(c.Reached[0], &stepped, mdp.Unpaced)) {
			return
		}
		mdptest.Must(0, c.stride(c.Reached[0], &strode, mdp.Unpaced))
		if strode.Steps > stepped.Steps || float64(strode.Steps) < 0.98*float64(stepped.Steps) {
			t.Errorf("strides take %d steps, for a true %d", strode.Steps, stepped.Steps)
		}
	})
}

func TestLeapsNeverPassTheTruthWhereEpisodesEnd(t *testing.T) {
	mdptest.Seeds(t, 60, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 12)
		c := mdptest.Must(New(m, sparse.NewPattern(m), m.Uniform(), mdp.Unpaced))
		if len(c.Entered) > 1 {
			return
		}
		if followed, leapt, truth := boundAndTruth(m, c.Period > 1); max(followed, leapt) > truth {
			t.Errorf("the bound is %d, and by leaps alone %d, for a true %d", followed, leapt, truth)
		}
	})
}

// Each walk is on a cycle, and has a chance for each distance forward. The true times are from NumPy, by powers of the
// Fourier transform of those chances.
func TestTheBoundIsWithinATenthWhereTheWalkDrifts(t *testing.T) {
	mdptest.Slow(t)
	for _, c := range []struct {
		states int
		moves  map[int]float64
		truth  int
	}{
		{1000, map[int]float64{0: 0.1, 1: 0.9}, 527_060},
		{1000, map[int]float64{1: 1}, 189_741}, // which is periodic, and so made lazy
		{2000, map[int]float64{0: 0.5, 1: 0.5}, 758_964},
		{700, map[int]float64{0: 0.01, 1: 0.99}, 2_347_827},
		{600, map[int]float64{0: 0.999, 1: 0.001}, 17_093_947},
		{1001, map[int]float64{1: 0.6, 1000: 0.4}, 198_043},
		{1000, map[int]float64{0: 0.5, 1: 0.27, 999: 0.23}, 95_176},
		{1000, map[int]float64{0: 0.5, 1: 0.255, 999: 0.245}, 94_890},
		{1000, map[int]float64{0: 0.5, 1: 0.251, 999: 0.249}, 94_872},
		{800, map[int]float64{1: 0.5, 2: 0.3, 5: 0.2}, 13_258},
	} {
		t.Run(fmt.Sprint(c.states, c.moves), func(t *testing.T) {
			m := mdptest.Chain(c.states, 0.9, func(s int) (outcomes []mdp.Outcome) {
				for _, move := range slices.Sorted(maps.Keys(c.moves)) {
					outcomes = append(outcomes, mdp.Outcome{Next: (s + move) % c.states, Prob: c.moves[move]})
				}
				return outcomes
			})
			got := mdptest.Must(mdptest.Must(New(m, sparse.NewPattern(m), m.Uniform(), mdp.Unpaced)).Mixing(mdp.Unpaced))
			if got.Steps > c.truth || 10*got.Steps < 9*c.truth {
				t.Errorf("the bound is %d, for a true %d", got.Steps, c.truth)
			}
		})
	}
}
