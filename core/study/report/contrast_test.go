package report_test

import (
	"math"
	"slices"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
)

func TestOnRiverSwimOnlyTheEpsilonGreedyThatIsToldTheAnswerEarnsMillions(t *testing.T) {
	for name, want := range map[string][2]float64{"epsilon-greedy": {2e6, 3e6}, "q-learning": {2e4, 3e4}} {
		a := analyse(example("river-swim"), "explore.kind="+name, "budget=5000", "runs=20")
		earned := run.Summarise(a, runAll(a, 2).Curves).Costs["reward"].Median
		if got := earned[len(earned)-1]; got < want[0] || got > want[1] {
			t.Errorf("%s earns %v, outside %v", name, got, want)
		}
	}
}

// endings gives the long-run fractions of the episodes of Two prizes that end at the near prize, and at the far one.
func endings(a *analysis.Analysis) (near, far float64) {
	byReward, all := map[float64]float64{}, 0.0
	for k, outcomes := range a.Outcomes {
		for _, o := range outcomes {
			if o.Next == a.End() {
				byReward[o.Reward] += a.Chain.P[k] * o.Prob
				all += a.Chain.P[k] * o.Prob
			}
		}
	}
	return byReward[0.3] / all, byReward[1] / all
}

// spread is the number of equally likely states that have the entropy of the stationary distribution.
func spread(a *analysis.Analysis) float64 {
	entropy := 0.0
	for _, share := range a.Chain.Mu {
		if share > 0 {
			entropy -= share * math.Log(share)
		}
	}
	return math.Exp(entropy)
}

func TestEpsilonGreedysPolicyCollapsesOntoTheNearPrize(t *testing.T) {
	a := analyse(example("two-prizes"), "explore.kind=q-learning")
	last := mdptest.Must(runTo(a, 30_000).Analysis(a, mdp.Unpaced))
	firstNear, firstFar := endings(a)
	near, far := endings(last)
	if firstNear > 0.8 || firstFar < 0.02 {
		t.Errorf("at first %v of its episodes end near and %v far", firstNear, firstFar)
	}
	if near < 0.99 || far > 0.005 || spread(last) > spread(a)/2 {
		t.Errorf("at last %v of its episodes end near and %v far, over %v states of the first %v", near, far, spread(last), spread(a))
	}
}

func TestRMaxsKnownSetGrowsUntilItFindsTheFarPrize(t *testing.T) {
	a := analyse(example("two-prizes"), "explore.kind=r-max")
	var counts []int
	for _, step := range []int{0, 300, 1000, 2000, 30_000} {
		r, count := runTo(a, step), 0
		for k, visits := range r.Visits {
			known := r.Explorer().(agent.Knower).Known(k)
			if known != (visits >= 8) {
				t.Fatalf("at step %d a pair with %d trials is known: %v", step, visits, known)
			} else if known {
				count++
			}
		}
		counts = append(counts, count)
	}
	if !slices.IsSorted(counts) || len(slices.Compact(slices.Clone(counts))) < len(counts) || counts[4] != a.K() {
		t.Errorf("it knows %v of %d pairs", counts, a.K())
	}
	if _, far := endings(mdptest.Must(runTo(a, 30_000).Analysis(a, mdp.Unpaced))); far < 0.95 {
		t.Errorf("only %v of its episodes end at the far prize", far)
	}
}
