package chain

import (
	"math/rand/v2"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/sparse"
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
	mdptest.Seeds(t, 24, func(t *testing.T, random *rand.Rand) {
		followed, leapt, truth := boundAndTruth(rugged(random, 15), random.IntN(4) == 0)
		if max(followed, leapt) > truth || float64(followed) < 0.9*float64(truth) {
			t.Errorf("the bound is %d, and by leaps alone %d, for a true %d", followed, leapt, truth)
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
