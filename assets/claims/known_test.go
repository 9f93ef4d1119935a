package claims_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/metric"
	runs "example.com/mixwell/core/study/run"
)

func finalRewards(r *report) []float64 { return r.Earned.Reward.finals() }
func finalRegrets(r *report) []float64 { return r.Earned.Regret.finals() }

// Each mean and deviation is of 150 runs of a separate, plain program in Python. Its river starts a state or two
// from the bank, and its sea is not shuffled, which changes neither result by as much as is allowed here.
func TestTheRacesGiveTheKnownResults(t *testing.T) {
	mdptest.Slow(t)
	const count = 150
	for _, known := range []struct {
		example, explorer string
		metric            func(*report) []float64
		mean, deviation   float64
	}{
		{"sarsa-cliff", "Q-learning", finalRewards, -38_907, 1468},
		{"sarsa-cliff", "Sarsa", finalRewards, -19_155, 585},
		{"dyna-planning", "Dyna-Q, planning = 0", finalRewards, 10.1, 10.9},
		{"dyna-planning", "Dyna-Q, planning = 5", finalRewards, 117.7, 45},
		{"dyna-planning", "Dyna-Q, planning = 20", finalRewards, 127, 42.2},
		{"river-race", "Q-learning", finalRewards, 23_373, 818},
		{"river-race", "R-max", finalRewards, 2_280_821, 1_427_000},
		{"river-race", "MBIE-EB", finalRewards, 3_201_827, 265_300},
		{"six-arms", "Sarsa", finalRewards, 250_557, 77_410},
		{"six-arms", "R-max", finalRewards, 2_283_659, 1_734_000},
		{"deep-sea", "Q-learning", finalRewards, -0.179, 0.181},
		{"deep-sea", "R-max", finalRewards, 251.68, 0},
		{"deep-sea", "MBIE-EB", finalRewards, 354.19, 0.324},
		{"casino", "Q-learning", finalRegrets, 11.84, 4.08},
		{"casino", "Double Q", finalRegrets, 4.06, 2.1},
	} {
		t.Run(known.example+"/"+known.explorer, func(t *testing.T) {
			t.Parallel()
			link := unwatched(entrant(fmt.Sprintf("#example=%s&runs=%d", known.example, count/2), known.explorer))
			both := slices.Concat(known.metric(run(link)), known.metric(run(link+"&seed=2")))
			fourErrors := 4 * known.deviation * math.Sqrt(2.0/count) // of the difference of two such means
			mdptest.Near(t, "the mean", stat.Mean(both, nil), known.mean, fourErrors+1e-6)
		})
	}
}

func TestTheSmallPrizeRaceEndsInItsKnownOrder(t *testing.T) {
	s := &student{T: t}
	for _, link := range seeded("#example=small-prize", 3) {
		s.near("R-max", reward(entrant(link, "R-max")), 1750, 0.03)
		s.near("Optimistic Q-learning", reward(entrant(link, "Optimistic")), 1400, 0.03)
		s.near("Q-learning", reward(link), 930, 0.1)
		s.between("Uniform", reward(entrant(link, "Uniform")), -50, 0)
	}
}

// Once the best arm leads, a random pull gives up 0.8 − 0.405, where 0.405 is the mean of the arms' probabilities.
func TestTheBanditChargesForEachRandomPull(t *testing.T) {
	for _, epsilon := range []float64{0.1, 0.5, 1} {
		r := run(unwatched(fmt.Sprint("#example=bandit&budget=20000&epsilon=", epsilon)))
		mdptest.Near(t, "late regret a pull", r.regretRate(10_000, 20_000), epsilon*0.395, epsilon*0.02)
		mdptest.Near(t, "episodes", r.Earned.Episodes.final(), 20_000, 0)
	}
}

func TestTheUniformPolicysRarestPairInTheDeepSea(t *testing.T) {
	mdptest.Slow(t)
	for _, size := range []float64{1, 2, 3, 8, 16, 30} {
		for _, shuffle := range []int{0, 1, 7} {
			r := exact(entrant(fmt.Sprintf("#example=deep-sea&size=%v&shuffle=%d", size, shuffle), "Uniform"))
			mdptest.Near(t, "p_min·N·2^N", r.Explore.MinProbability*size*math.Exp2(size), 1, 1e-9)
		}
	}
}

// stepsToTarget is the point that a sweep plots.
func stepsToTarget(link string) float64 {
	return once("steps to the target of "+link, func() float64 {
		a := analyse(link)
		results := mdptest.Must(runs.All(a, 1, func(int) error { return nil }))
		plotted := mdptest.Must(metric.Find("", "stepsToTarget"))
		return float64(mdptest.Must(metric.Measure([]metric.Metric{*plotted}, a, results, mdp.Unpaced))[plotted.Name].Median)
	})
}

// The uniform walk first wins after a median of ln 2 · 2^N dives of N steps. R-max knows every pair after about
// m·N(N+1) trials, and each of its dives makes at least one of them, so it needs at most about m·N²(N+1) steps.
func TestTheDeepSeaIsExponentialForTheUniformWalkAndPolynomialForRMax(t *testing.T) {
	mdptest.Slow(t)
	s, sizes := &student{T: t}, []float64{6, 8, 10, 12, 14}
	sweepOf := func(name, settings string) []float64 {
		return swept(entrant("#example=deep-sea", name)+settings+"&vary=size=6,8,10,12,14", stepsToTarget)
	}
	uniform, rMax := sweepOf("Uniform", "&budget=500000&runs=41"), sweepOf("R-max", "&budget=10000")
	var doublings []float64
	for i, n := range sizes {
		s.between("the uniform walk's steps over ln 2·N·2^N", uniform[i]/(math.Ln2*n*math.Exp2(n)), 0.5, 2)
		s.between("R-max's steps", rMax[i], n*n, 8*n*n*(n+1))
		doublings = append(doublings, math.Log2(uniform[i]/n))
	}
	_, perRow := stat.LinearRegression(sizes, doublings, nil, false)
	_, power := stat.LinearRegression(log10s(sizes), log10s(rMax), nil, false)
	s.between("the doublings of the uniform walk's dives for each row", perRow, 0.85, 1.15)
	s.between("the power of N in R-max's steps", power, 2, 3.3)
	s.atMost("R-max's steps at size 28 over those at 14",
		stepsToTarget(entrant("#example=deep-sea&size=28&budget=50000&runs=1", "R-max"))/rMax[4], 10)
}
