// Package prune makes the sub-MDP M(α), which keeps the pairs that the exploration policy takes often enough.
//
// A state that loses every action is a dead end, worth the MDP's lowest value. So V*_α ≤ V*, and V*_α never
// rises with α.
package prune

import (
	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
)

// slack stops rounding from deciding when a stationary probability equals α.
const slack = 1e-8

// Keep marks the pairs whose stationary probability, or visit frequency, p is at least α.
func Keep(p []float64, alpha float64) mdp.Kept {
	kept := make(mdp.Kept, len(p))
	for k, share := range p {
		kept[k] = share >= alpha*(1-slack)
	}
	return kept
}

// SubMDP is a kept set, solved.
type SubMDP struct {
	plan.Solution
	Kept     mdp.Kept
	DeadEnds []int
	Loss     float64 // V* − V*_α at the start: the most that pruning can cost
	// The regret of Policy in the whole MDP, at the start and at the worst state. Learners settle there.
	Regret, WorstRegret float64
}

// Solve finds the optimum of the sub-MDP, and holds it against that of m.
func Solve(m *mdp.MDP, planner *plan.Planner, optimum plan.Solution, kept mdp.Kept, pace mdp.Pace) (*SubMDP, error) {
	sub := &SubMDP{Solution: optimum, Kept: kept, DeadEnds: m.DeadEnds(kept)}
	if kept.Count() == m.K() {
		return sub, nil
	}
	var err error
	if sub.Solution, err = planner.Solve(kept, pace); err != nil {
		return nil, err
	}
	sub.Loss, _ = plan.Shortfall(m, optimum.V, sub.V)
	if optimum.Attains(sub.Policy) {
		return sub, nil
	}
	actual := sub.V
	if len(sub.DeadEnds) > 0 {
		if actual, err = planner.Evaluate(sub.Policy, nil, pace); err != nil {
			return nil, err
		}
	}
	sub.Regret, sub.WorstRegret = plan.Shortfall(m, optimum.V, actual)
	return sub, nil
}
