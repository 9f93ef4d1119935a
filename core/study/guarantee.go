package study

import (
	"fmt"
	"math"
	"slices"

	"example.com/mixwell/core/bound"
	"example.com/mixwell/core/learn"
	"example.com/mixwell/core/mdp"
)

// ErrorBound is Theorem 1's bound on one learner's Q error, at the checkpoints from First on.
type ErrorBound struct {
	Learner int       `json:"learner"`
	Name    string    `json:"name"`
	First   int       `json:"first"`
	Values  []float64 `json:"values"`
}

// ErrorBounds gives the bounds whose conditions hold, and a sentence on how loose they are or why there are
// none. Each uses the fewest samples and phases of any run, so it covers each run with chance 1−δ.
func (a *Analysis) ErrorBounds(runs []Curves, delta float64) (bounds []ErrorBound, remark string) {
	if a.Detects() {
		return nil, "Theorem 1 needs a kept set that is fixed in advance, so there is no bound while the learners detect it."
	}
	problem, steps := bound.For(a.MDP, a.Sub.Kept, delta), a.Checkpoints()
	if problem.Pairs == 0 || problem.Span == 0 {
		return nil, "There is nothing to learn, so there is no bound."
	}
	variance := bound.Variance(a.MDP, a.Sub.Kept, a.Sub.V)
	closest, looseness := math.Inf(1), math.Inf(1)
	for i, spec := range a.Scenario.Learners {
		hoeffding, bernstein := ErrorBound{Learner: i, Name: "Hoeffding"}, ErrorBound{Learner: i, Name: "Bernstein"}
		for c := 0; spec.Kind != learn.KindQLearning; c++ {
			samples := atCheckpoint(runs, c, i, func(s Score) float64 { return float64(s.Samples) })
			if samples == nil {
				break
			}
			m, sweeps := slices.Min(samples), math.Inf(1)
			if spec.Kind == learn.KindPhased {
				sweeps = slices.Min(atCheckpoint(runs, c, i, func(s Score) float64 { return float64(s.Phases) }))
			} else if spec.Sweeps != nil {
				sweeps = float64(*spec.Sweeps)
			}
			if m == 0 || sweeps == 0 {
				hoeffding, bernstein = hoeffding.from(c+1), bernstein.from(c+1)
				continue
			}
			unions := a.unions(&spec, steps[c], m)
			hoeffding.Values = append(hoeffding.Values, problem.Hoeffding(m, sweeps, unions))
			if spec.Kind == learn.KindIndirect {
				bernstein.Values = append(bernstein.Values, problem.Bernstein(m, sweeps, unions, variance))
			}
		}
		for _, b := range []ErrorBound{hoeffding, bernstein} {
			if n := len(b.Values); n > 0 {
				bounds, closest = append(bounds, b), min(closest, b.Values[n-1])
				looseness = min(looseness, b.Values[n-1]/slices.Max(atCheckpoint(runs, b.First+n-1, i, qError)))
			}
		}
	}
	if bounds == nil {
		return nil, "Theorem 1 covers the model-based learner once every kept pair is tried, and phased Q-learning once a phase has ended. It says nothing of Q-learning."
	}
	remark = fmt.Sprintf("Dotted: Theorem 1's bounds, which hold with chance %s.", Percent(1-delta))
	if !math.IsInf(looseness, 0) && !math.IsNaN(looseness) {
		remark += fmt.Sprintf(" The closest ends %s times above the error.", Figure(looseness, 2))
	}
	if closest > problem.Span {
		remark += fmt.Sprintf(" All exceed B = %s, so they say nothing yet; Hoeffding's starts to at about %s samples a pair.",
			Figure(problem.Span, 3), Figure(problem.Informative(1), 2))
	}
	return bounds, remark
}

func (b ErrorBound) from(first int) ErrorBound {
	return ErrorBound{Learner: b.Learner, Name: b.Name, First: first}
}

// unions is U, the number of estimates at a pair that must all be close. Under a walk the samples and the
// phases so far are random, so U covers every number that they could be.
func (a *Analysis) unions(spec *learn.Spec, steps int, m float64) float64 {
	most, limit := steps, spec.M
	if spec.Kind == learn.KindPhased {
		most, limit = steps/(a.Sub.Kept.Count()**spec.M), spec.Phases
	} else if !a.Scenario.Walks() || spec.M != nil && m == float64(*spec.M) {
		return 1
	}
	if limit != nil {
		most = min(most, *limit)
	}
	return float64(most)
}

// Cost is what Theorem 1 asks of one algorithm: the learner's factor, Calls, times the explorer's, PerCall.
type Cost struct {
	Name    string   `json:"name"`
	Sweeps  float64  `json:"sweeps"`
	Samples float64  `json:"samples"`
	Calls   float64  `json:"calls"`
	PerCall *float64 `json:"perCall,omitempty"`
	Steps   *float64 `json:"steps,omitempty"`
	Needed  *Needed  `json:"needed,omitempty"` // by the scenario's first learner of that kind, for sub-regret ε
}

// Calculation is the calculator's answer.
type Calculation struct {
	Costs  []Cost `json:"costs"`
	Remark string `json:"remark"`
}

// Calculate applies Theorem 1 to the sub-MDP, and section 6 to the walk.
func (a *Analysis) Calculate(goal bound.Goal, runs []Curves, pace mdp.Pace) (*Calculation, error) {
	if err := goal.Check(); err != nil {
		return nil, err
	}
	problem := bound.For(a.MDP, a.Sub.Kept, goal.Delta)
	if problem.Pairs == 0 {
		return &Calculation{Costs: []Cost{}, Remark: "No pair is kept, so there is nothing to learn."}, nil
	}
	stepsFor, remark, err := a.explorerFactor(problem, pace)
	if err != nil {
		return nil, err
	}
	if a.Detects() {
		remark += " That is for M(α) given exactly, not for the set that these learners detect."
	} else if a.Sub.Loss > 0 {
		remark += fmt.Sprintf(" Pruning can cost %s on top of ε.", Figure(a.Sub.Loss, 2))
	}
	calculation := &Calculation{Remark: remark}
	problem.Pairs *= goal.Rewards
	for _, kind := range []string{learn.KindIndirect, learn.KindPhased} {
		need := problem.Need(goal.Epsilon, kind == learn.KindPhased)
		cost := Cost{Name: kind, Sweeps: need.Sweeps, Samples: need.Samples, Calls: need.Calls}
		if steps := stepsFor(need); !math.IsInf(steps, 0) {
			cost.Steps, cost.PerCall = &steps, new(steps/need.Calls)
		}
		if i := slices.IndexFunc(a.Scenario.Learners, func(l learn.Spec) bool { return l.Kind == kind }); i >= 0 && len(runs) > 0 && !a.Detects() {
			cost.Needed = new(needed(runs, a.Checkpoints(), i, subRegret, goal.Epsilon))
		}
		calculation.Costs = append(calculation.Costs, cost)
	}
	return calculation, nil
}

// explorerFactor turns calls into steps. They are +Inf where no bound holds.
func (a *Analysis) explorerFactor(problem bound.Problem, pace mdp.Pace) (steps func(bound.Need) float64, remark string, err error) {
	unbounded := func(bound.Need) float64 { return math.Inf(1) }
	if !a.Scenario.Walks() {
		return func(n bound.Need) float64 { return n.Calls * problem.Pairs }, "A parallel call is one step from each pair.", nil
	}
	for k, is := range a.Sub.Kept {
		if is && !a.Chain.Recurs(k) {
			return unbounded, "The walk does not keep returning to every kept pair, so no number of steps is enough. " +
				"Raise α to prune those pairs.", nil
		}
	}
	least := a.LeastKept()
	if least == 0 {
		return unbounded, "The rarest kept pair's share is too small for a floating-point number, " +
			"so the steps are too many for one. Raise α to prune such pairs.", nil
	}
	mixing, err := a.Mixing(pace)
	if mixing == nil || err != nil {
		return unbounded, "Any one walk sees only one closed class, so no number of steps is enough.", err
	}
	h, err := a.LongestWait(a.Sub.Kept, pace)
	switch {
	case err != nil:
		return nil, "", err
	case h != nil:
		remark = "the longest wait"
	case mixing.Exact && !mixing.Lazy:
		h, remark = new(bound.Wait(mixing.Steps, least)), "(2·t_mix + 1)/p_min"
	default:
		return unbounded, "Neither the longest wait nor the exact mixing time is known for a world this large, so the steps have no bound here.", nil
	}
	remark = fmt.Sprintf("Over the %s kept pairs, p_min = %s and h = %s, %s. The walk's bound may also fail, with chance δ.",
		Count(a.Sub.Kept.Count()), Figure(least, 2), Figure(*h, 3), remark)
	return func(n bound.Need) float64 {
		// Each phase starts its count afresh, so the walk's bound must hold for every one of them.
		phases, each := n.Calls/n.Samples, problem
		each.Delta /= phases
		return phases * each.Walk(n.Samples, least, *h)
	}, remark, nil
}

// LeastKept is p_min over the kept pairs, and 0 if there are none.
func (a *Analysis) LeastKept() float64 {
	least := math.Inf(1)
	for k, is := range a.Sub.Kept {
		if is {
			least = min(least, a.Chain.P[k])
		}
	}
	if math.IsInf(least, 1) {
		return 0
	}
	return least
}
