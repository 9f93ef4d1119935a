package plan

import (
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

const (
	// rounding is the relative change that a sweep makes to values that are already exact.
	rounding = 1e-14
	// solveAccuracy is the relative error of values in which nothing cancels.
	solveAccuracy = 1e-13
	// Sweeps go on for as long as each block of them shrinks the change tenfold.
	sweepBlock = 16
	// Once the values are right to within rounding of B, this many more solves may go to the relative
	// accuracy of the smallest, which cancellation can put out of reach.
	polishingSolves = 6
	// Ties turn on the smallest values, so more solves go to them, to a looser aim. A faint risk on wide ice can take a dozen.
	mostPolishingSolves = 24
)

// Optimal gives V* and Q* of the sub-MDP, to within 1e-12·B. Small values are also right relative to their
// own size, so that ties can be found far from any reward. Solve finds them.
//
// It runs Gauss–Seidel sweeps while they converge fast. When they slow, it solves for the value of their
// policy, which is a step of policy iteration.
func (p *Planner) Optimal(kept mdp.Kept, pace mdp.Pace) (Values, error) {
	if err := pace(); err != nil {
		return Values{}, err
	}
	if p.m.Undiscounted() {
		return p.optimalUndiscounted(pace)
	}
	g := newGaussSeidel(p.m, kept)
	// A state that can avoid every loss starts at 0. From below, its value would only approach 0, and what was left of
	// the loss would split its ties.
	if slices.Min(g.v) < 0 {
		zero := make([]float64, p.m.Nodes())
		for _, s := range safeStates(p.m, func(k int) bool { return kept[k] && p.m.Backup(k, zero) >= 0 }) {
			g.v[s] = 0
		}
	}
	return p.improve(g, kept, pace)
}

// improve takes the sweeps' values from a lower bound to the optimum.
func (p *Planner) improve(g *gaussSeidel, kept mdp.Kept, pace mdp.Pace) (Values, error) {
	m := p.m
	// A change of δ leaves an error of up to δ/(1−γ). Near γ = 1 only a solve can show convergence.
	tolerance := solveAccuracy * (1 - m.Gamma)
	for polished := 0; polished < mostPolishingSolves; {
		settled, err := g.converge(max(tolerance, 5e-16), pace)
		if err != nil {
			return Values{}, err
		}
		if settled && tolerance >= 5e-16 {
			break
		}
		if err := p.evaluate(g.v, g.policy(), g.deadEnds, m.Lo, pace); err != nil {
			return Values{}, err
		}
		solved := slices.Clone(g.choice)
		enough := rounding
		if polished >= polishingSolves {
			enough = exactTie // a value in which terms cancel may never settle further
		}
		change, settled := g.sweep(enough, false)
		if settled || slices.Equal(solved, g.choice) {
			break
		}
		if change <= 100*rounding*m.Span() {
			polished++
		}
	}
	last := ValueIteration{Values: Values{V: g.v, Q: make([]float64, m.K())}, m: m, kept: kept}
	last.Sweep()
	return last.Values, nil
}

// converge sweeps until the values settle or their convergence slows.
func (g *gaussSeidel) converge(tolerance float64, pace mdp.Pace) (bool, error) {
	before := math.Inf(1)
	for sweeps := 0; ; sweeps++ {
		if err := pace(); err != nil {
			return false, err
		}
		change, settled := g.sweep(tolerance, sweeps%4 == 3)
		if settled {
			return true, nil
		}
		if sweeps%sweepBlock == 0 {
			if change >= before/10 {
				return false, nil
			}
			before = change
		}
	}
}
