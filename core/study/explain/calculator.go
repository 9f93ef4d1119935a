package explain

import (
	"fmt"
	"math"
	"slices"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/util/words"
)

// Price is the steps that Theorem 1 asks of one algorithm. They are a product: the calls of the parallel sampler that the
// learner needs (Calls), times the steps that the explorer takes to stand in for each call (PerCall).
type Price struct {
	Name    string       `json:"name"`
	Sweeps  float64      `json:"sweeps"`
	Samples float64      `json:"samples"`
	Calls   float64      `json:"calls"`
	PerCall *float64     `json:"perCall,omitempty"`
	Steps   *float64     `json:"steps,omitempty"`
	Needed  *run.StepsTo `json:"needed,omitempty"` // what the first learner of that kind really took to reach sub-regret ε
}

// Calculation is the calculator's answer.
type Calculation struct {
	Costs  []Price `json:"costs"`
	Remark string  `json:"remark"`
}

// Calculate applies Kearns and Singh's Theorem 1 to the sub-MDP, and their section 6 to the explorer's Markov chain.
func Calculate(a *analysis.Analysis, goal bound.Goal, runs []run.Curves, pace mdp.Pace) (*Calculation, error) {
	if err := goal.Check(); err != nil {
		return nil, err
	}
	if a.Learns() {
		return &Calculation{Costs: []Price{}, Remark: onlyFixed + " Choose a fixed policy to see how many steps the theorem asks for."}, nil
	}
	if a.Undiscounted() || a.Scenario.World.Redraw {
		return &Calculation{Costs: []Price{}, Remark: onlyDiscounted}, nil
	}
	problem := bound.For(a.MDP, a.Sub.Kept, goal.Delta)
	if problem.Pairs == 0 {
		return &Calculation{Costs: []Price{}, Remark: "Every state-action pair is pruned, so there is nothing to learn."}, nil
	}
	stepsFor, remark, err := explorerFactor(a, problem, pace)
	if err != nil {
		return nil, err
	}
	if a.Detects() {
		remark += " These numbers assume that the learners are told the sub-MDP M(α), but these learners estimate it from their visits."
	} else if a.Sub.Loss > 0 {
		remark += fmt.Sprintf(" Pruning can lose up to %s of value, on top of ε.", words.AtMost(a.Sub.Loss, 3))
	}
	calculation := &Calculation{Remark: remark}
	problem.Pairs *= goal.Rewards
	for _, algorithm := range []bound.Algorithm{bound.Indirect, bound.Phased} {
		sizes := problem.Sizes(goal.Epsilon, algorithm)
		cost := Price{Name: string(algorithm), Sweeps: sizes.Sweeps, Samples: sizes.Samples, Calls: sizes.Calls}
		if steps := stepsFor(sizes); !math.IsInf(steps, 0) {
			cost.Steps, cost.PerCall = &steps, new(steps/sizes.Calls)
		}
		if i := slices.IndexFunc(a.Scenario.Learners, func(l learn.Spec) bool { return l.Declared().Theorem == algorithm }); i >= 0 && len(runs) > 0 && !a.Detects() && !a.Scenario.ByEpisode() {
			cost.Needed = new(run.StepsToLevel(runs, i, run.SubRegret, goal.Epsilon))
		}
		calculation.Costs = append(calculation.Costs, cost)
	}
	return calculation, nil
}

// explorerFactor gives the function that turns calls of the parallel sampler into steps. They are +Inf where no bound holds.
func explorerFactor(a *analysis.Analysis, problem bound.Problem, pace mdp.Pace) (steps func(bound.Sizes) float64, remark string, err error) {
	unbounded := func(bound.Sizes) float64 { return math.Inf(1) }
	if !a.Scenario.Walks() {
		return func(n bound.Sizes) float64 { return n.Calls * problem.Pairs }, "Each call of the parallel sampler takes one step from every state-action pair.", nil
	}
	if a.TimeLimit() > 0 {
		return unbounded, "Under a time limit there is no mixing time or longest wait, so the steps have no bound here.", nil
	}
	for k, is := range a.Sub.Kept {
		if is && !a.Chain.Recurs(k) {
			return unbounded, "The agent does not keep returning to every kept pair, so no number of steps is enough. " +
				"Raise α to prune those pairs.", nil
		}
	}
	least := a.LeastKept()
	if least == 0 {
		return unbounded, "The rarest kept pair's stationary probability is too small for a floating-point number, " +
			"and the number of steps is too large for one. Raise α to prune such pairs.", nil
	}
	mixing, err := a.Mixing(pace)
	if mixing == nil || err != nil {
		return unbounded, "Each run is trapped in one closed class of states and never sees the others, so no number of steps is enough.", err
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
	remark = fmt.Sprintf("Over the %s kept pairs, p_min = %s and h = %s, %s. The bound on the steps for each call may also fail, with probability δ.",
		words.Count(a.Sub.Kept.Count()), words.AtLeast(least, 4), words.AtMost(*h, 4), remark)
	return func(n bound.Sizes) float64 {
		// Each phase starts its count afresh, so the bound on the steps must hold for every one of them.
		phases, each := n.Calls/n.Samples, problem
		each.Delta /= phases
		return phases * each.Walk(n.Samples, least, *h)
	}, remark, nil
}
