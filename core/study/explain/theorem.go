package explain

import (
	"fmt"
	"math"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/util/words"
)

// ErrorBound is Theorem 1's bound on one learner's Q error, at the checkpoints from First on.
type ErrorBound struct {
	Learner int       `json:"learner"`
	Name    string    `json:"name"`
	First   int       `json:"first"`
	Values  []float64 `json:"values"`
}

const onlyFixed = "Theorem 1 is about fixed exploration policies, so it gives no bound for a learning agent."

const onlyDiscounted = "Theorem 1 is about one world with γ under 1, so it gives no bound here."

// ErrorBounds gives the bounds whose conditions hold, and a sentence on how loose they are or why there are
// none. Each uses the fewest samples and phases of any run, so it covers each run with probability 1−δ.
func ErrorBounds(a *analysis.Analysis, runs []run.Curves, delta float64) (bounds []ErrorBound, remark string) {
	problem := bound.For(a.MDP, a.Sub.Kept, delta)
	switch {
	case a.Learns():
		return nil, onlyFixed
	case a.Undiscounted() || a.Scenario.World.Redraw:
		return nil, onlyDiscounted
	case a.Detects():
		return nil, "Theorem 1 needs the kept pairs to be fixed in advance, so there is no bound while the learners estimate them from their visits."
	case problem.Pairs == 0 || problem.Span == 0:
		return nil, "There is nothing to learn, so there is no bound."
	}
	variance := bound.Variance(a.MDP, a.Sub.Kept, a.Sub.V)
	closest, looseness := math.Inf(1), math.Inf(1)
	for i, spec := range a.Scenario.Learners {
		first, bases := weakestBases(runs, i)
		if len(bases) == 0 {
			continue
		}
		hoeffding, bernstein := ErrorBound{Learner: i, Name: "Hoeffding", First: first}, ErrorBound{Learner: i, Name: "Bernstein", First: first}
		for _, b := range bases {
			hoeffding.Values = append(hoeffding.Values, problem.Hoeffding(b.Samples, b.Sweeps, b.Unions))
			bernstein.Values = append(bernstein.Values, problem.Bernstein(b.Samples, b.Sweeps, b.Unions, variance))
		}
		last := len(bases) - 1
		least := hoeffding.Values[last]
		bounds = append(bounds, hoeffding)
		if spec.Declared().Theorem == bound.Indirect {
			bounds, least = append(bounds, bernstein), min(least, bernstein.Values[last])
		}
		closest, looseness = min(closest, least), min(looseness, least/largestError(runs, i, first+last))
	}
	if bounds == nil {
		return nil, "Theorem 1 covers the model-based learner once every kept pair is tried, and phased Q-learning once a phase has ended. It says nothing of Q-learning."
	}
	remark = fmt.Sprintf("Dotted: Theorem 1's bounds, which hold with probability %s.", words.Percent(1-delta))
	if !math.IsInf(looseness, 0) && !math.IsNaN(looseness) {
		remark += fmt.Sprintf(" At the end, the tightest is %s times the real error.", words.Number(looseness, 2))
	}
	if closest > problem.Span {
		remark += fmt.Sprintf(" All are above B = %s, the largest error possible, so they say nothing yet. Hoeffding's falls below B at about %s samples of each pair.",
			words.Number(problem.Span, 4), words.Number(problem.Informative(1), 2))
	}
	return bounds, remark
}

// weakestBases gives, at each checkpoint, the fewest samples and sweeps behind a learner's Q in any run. It starts at
// checkpoint first, from which on every run has some of both.
func weakestBases(runs []run.Curves, learner int) (first int, bases []bound.Basis) {
	for c := 0; ; c++ {
		weakest, reached := bound.Basis{Samples: math.Inf(1), Sweeps: math.Inf(1)}, false
		for _, curves := range runs {
			if c < len(curves.Points) {
				basis := curves.Points[c].Scores[learner].Basis
				weakest.Samples, weakest.Sweeps = min(weakest.Samples, basis.Samples), min(weakest.Sweeps, basis.Sweeps)
				weakest.Unions, reached = max(weakest.Unions, basis.Unions), true
			}
		}
		switch {
		case !reached:
			return first, bases
		case weakest.Samples == 0 || weakest.Sweeps == 0:
			first, bases = c+1, nil
		default:
			bases = append(bases, weakest)
		}
	}
}

func largestError(runs []run.Curves, learner, checkpoint int) (largest float64) {
	for _, curves := range runs {
		if checkpoint < len(curves.Points) {
			largest = max(largest, curves.Points[checkpoint].Scores[learner].Of(run.QError))
		}
	}
	return largest
}
