package plan

import (
	"cmp"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// Solution is the optimum of a sub-MDP with its ties settled. Whatever acts on Q*, or judges an action by it, reads
// this and compares no values of its own.
//
// Actions that tie have the very same Q, on every machine. An action that is worse has a lower Q, by the last bit
// if a float can show no more. That holds among a state's worse actions too.
type Solution struct {
	Values
	// Policy is uniform over each state's best kept actions, and over all actions at a dead end.
	Policy mdp.Policy
	// Gap is V* − Q* by kept pair, and 0 where that is only rounding. It is right even where it is too small to
	// show beside V*. An action that ties may have a gap of up to mdp.Tie of the value.
	Gap []float64
}

// exactTie is the relative gap that counts as the rounding of a solve.
const exactTie = 1e-12

// Solve is Optimal, with the ties settled. Two actions tie if their values are within mdp.Tie of the greater,
// relative to it, or within the error of the sums that made them. So a fair bet ties with not betting.
//
// Where every step pays c, values crowd round the plateau c/(1−γ), and a distant prize is lost in their last bits.
// There the same rule is applied to the values' heights above the plateau, which a further solve finds.
//
// Most models need no solve but the first, and then it costs little more than Optimal.
func (p *Planner) Solve(kept mdp.Kept, pace mdp.Pace) (Solution, error) {
	m := p.m
	values, err := p.Optimal(kept, pace)
	if err != nil {
		return Solution{}, err
	}
	plain, err := p.measure(values, kept, 0, pace)
	if err != nil {
		return Solution{}, err
	}
	judges := slices.Repeat([]*measured{plain}, m.N())
	for _, level := range plain.plateaus(m) {
		shifted := p.sibling(shift(m, level.reward))
		heights, err := shifted.Optimal(kept, pace)
		if err != nil {
			return Solution{}, err
		}
		judge, err := p.measure(heights, kept, level.reward, pace)
		if err != nil {
			return Solution{}, err
		}
		for _, s := range level.states {
			judges[s] = judge
		}
	}

	solution := Solution{
		Values: Values{V: make([]float64, m.Nodes()), Q: make([]float64, m.K())},
		Policy: make(mdp.Policy, m.K()), Gap: make([]float64, m.K()),
	}
	for s, judge := range judges {
		solution.settle(m, s, judge, plain.q)
	}
	m.StateValues(solution.V, solution.Q, kept, m.Lo)
	solution.V[m.Restart()] = m.AtStart(solution.V)
	return solution, nil
}

// sibling plans in a model with the same transitions, and so shares the ordering of the unknowns.
func (p *Planner) sibling(m *mdp.MDP) *Planner { return New(m, p.solver.Pattern) }

// settle fills in one state. The judge ranks its actions, and each group of equals takes its leader's value in q.
func (solution *Solution) settle(m *mdp.MDP, s int, judge *measured, q []float64) {
	ranked, policy := judge.ranked(s), solution.Policy[m.First[s]:m.First[s+1]]
	if len(ranked) == 0 {
		for i := range policy {
			policy[i] = 1 / float64(len(policy))
		}
		return
	}
	best := ranked[0]
	leader, value := best, q[best]
	for _, k := range ranked {
		if !judge.within(mdp.Tie, leader, k) {
			leader, value = k, min(q[k], math.Nextafter(value, math.Inf(-1)))
		}
		solution.Q[k] = value
		if leader == best {
			solution.Policy[k] = 1
		}
		if leader != best || !judge.within(exactTie, best, k) {
			solution.Gap[k] = judge.q[best] - judge.q[k]
		}
	}
	mdp.Normalise(policy)
}

// Attains reports whether a policy takes only actions with no gap, so that its value is V* itself.
// The solution must be that of the whole MDP, and γ must be under 1: at 1, such actions may loop for ever.
func (solution *Solution) Attains(policy mdp.Policy) bool {
	for k, chance := range policy {
		if chance > 0 && solution.Gap[k] > 0 {
			return false
		}
	}
	return true
}

// measured is Q* less some plateau, with what it takes to compare its entries.
type measured struct {
	q     []float64
	noise []float64 // by pair, a bound on the error in q; nil if it could decide nothing
	order []int     // the kept pairs, state by state, best first
	first []int     // where each state's pairs start in order
}

func newMeasured(m *mdp.MDP, kept mdp.Kept, q []float64) *measured {
	x := &measured{q: q, order: make([]int, 0, m.K()), first: make([]int, m.N()+1)}
	for s := range m.N() {
		for k := m.First[s]; k < m.First[s+1]; k++ {
			if kept[k] {
				x.order = append(x.order, k)
			}
		}
		x.first[s+1] = len(x.order)
	}
	x.rank()
	return x
}

func (x *measured) rank() {
	for s := range len(x.first) - 1 {
		slices.SortStableFunc(x.ranked(s), func(k, l int) int { return cmp.Compare(x.q[l], x.q[k]) })
	}
}

// ranked is the kept pairs of s, best first.
func (x *measured) ranked(s int) []int { return x.order[x.first[s]:x.first[s+1]] }

// within reports whether the worse pair is within that fraction of the better, or within their errors.
func (x *measured) within(share float64, better, worse int) bool {
	gap := x.q[better] - x.q[worse]
	return gap <= share*math.Abs(x.q[better]) || x.noise != nil && gap <= x.noise[better]+x.noise[worse]
}
