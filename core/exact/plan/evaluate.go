// Package plan computes values from a known MDP: V*, Q* and the exact value of any policy.
//
// Each function also works on a sub-MDP, in which a dead end is worth the MDP's lowest value, Lo. At γ = 1 there is no
// such value, and every pair must be kept.
package plan

import (
	"math"

	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
)

// Planner solves one MDP. It keeps its memory between calls, so each goroutine needs its own.
type Planner struct {
	m      *mdp.MDP
	solver sparse.Solver
	matrix sparse.Matrix
	reward []float64
}

// New returns a planner for m. The pattern may be nil; it is then made if a solve needs it.
func New(m *mdp.MDP, pattern *sparse.Pattern) *Planner {
	return &Planner{m: m, solver: sparse.Solver{Pattern: pattern}, reward: make([]float64, m.N()+1)}
}

// Evaluate solves V = R_π + γ·P_π·V, with the given dead ends held at Lo. The result has an entry for each node.
func (p *Planner) Evaluate(policy mdp.Policy, deadEnds []int, pace mdp.Pace) ([]float64, error) {
	v := make([]float64, p.m.Nodes())
	if p.m.Undiscounted() {
		return v, p.evaluateUndiscounted(v, policy, pace)
	}
	return v, p.evaluate(v, policy, deadEnds, p.m.Lo, pace)
}

// evaluate holds some states, listed in order, at a value that is given.
func (p *Planner) evaluate(v []float64, policy mdp.Policy, held []int, at float64, pace mdp.Pace) error {
	m, a, end := p.m, &p.matrix, p.m.End()
	a.Reset()
	for s := range m.N() {
		if len(held) > 0 && held[0] == s {
			held, p.reward[s] = held[1:], at
			a.EndRow(1)
			continue
		}
		reward, leak := 0.0, 1-m.Gamma
		for k := m.First[s]; k < m.First[s+1]; k++ {
			if policy[k] == 0 {
				continue
			}
			for _, o := range m.Outcomes[k] {
				chance := policy[k] * o.Prob
				reward += chance * o.Reward
				if o.Next == end {
					leak += m.Gamma * chance
				} else {
					a.Add(o.Next, m.Gamma*chance)
				}
			}
		}
		p.reward[s] = reward
		a.EndRow(leak)
	}
	for s, chance := range m.Start {
		a.Add(s, chance)
	}
	a.EndRow(0)
	if p.solver.Pattern == nil {
		if err := pace(); err != nil {
			return err
		}
		p.solver.Pattern = sparse.NewPattern(m)
	}
	return p.solver.Solve(a, v[:end], p.reward, pace)
}

// Shortfall is best − v, as the mean over the start distribution and as the maximum over states.
// Best is an optimum, so a gap that is negative or within rounding of it counts as 0.
func Shortfall(m *mdp.MDP, best, v []float64) (atStart, worst float64) {
	for s, chance := range m.Start {
		if gap := best[s] - v[s]; gap > 1e-12*math.Abs(best[s]) {
			if chance > 0 { // the gap may be infinite
				atStart += chance * gap
			}
			worst = max(worst, gap)
		}
	}
	return atStart, worst
}

// QError is max |q − want| over the kept pairs, and 0 if there are none.
func QError(q, want []float64, kept mdp.Kept) float64 {
	worst := 0.0
	for k, is := range kept {
		if gap := math.Abs(q[k] - want[k]); is && gap > worst {
			worst = gap
		}
	}
	return worst
}
