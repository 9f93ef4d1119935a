package plan

// This file finds values at γ = 1, in an MDP that has passed CheckUndiscounted. A value is then the expected total reward.
// Staying for ever at no cost is worth 0, and a policy that may pay for ever is worth −∞.

import (
	"errors"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// evaluateUndiscounted sets apart the states whose value is 0 or −∞, which would make the system singular.
func (p *Planner) evaluateUndiscounted(v []float64, policy mdp.Policy, pace mdp.Pace) error {
	m, rewards := p.m, meanRewards(p.m)
	arrivals, taken := newArrivals(m), func(k int) bool { return policy[k] > 0 }
	pays := make([]bool, m.Nodes())
	for k, reward := range rewards {
		pays[m.StateOf[k]] = pays[m.StateOf[k]] || taken(k) && reward != 0
	}
	toPay, _ := arrivals.distances(taken, func(node int) bool { return pays[node] })
	toRest, _ := arrivals.distances(taken, func(node int) bool { return toPay[node] == unreached })
	toTrap, _ := arrivals.distances(taken, func(node int) bool { return toRest[node] == unreached })
	var held []int
	for s := range m.N() {
		if toPay[s] == unreached || toTrap[s] != unreached {
			held = append(held, s)
		}
	}
	err := p.evaluate(v, policy, held, 0, pace)
	for node := range m.End() {
		if toTrap[node] != unreached || math.IsNaN(v[node]) { // the latter is an overflow, where leaving a loop takes too long
			v[node] = math.Inf(-1)
		}
	}
	return err
}

// stop is the choice of a safe state that settles for 0.
const stop = -1

// shortestPath is policy iteration among the policies that surely end or stop, with sweeps between its solves. A safe state may
// stop for 0, which stands for any loop that costs nothing. A choice changes only for one that is better by more than rounding,
// and so never closes a loop (Bertsekas and Tsitsiklis, 1991).
type shortestPath struct {
	*Planner
	rewards []float64 // by pair
	order   []int     // the states, nearest to the end first
	choice  []int     // by state: a pair, or stop
	v       []float64
}

// optimalUndiscounted is Optimal, of the whole MDP.
func (p *Planner) optimalUndiscounted(pace mdp.Pace) (Values, error) {
	m, x := p.m, newShortestPath(p)
	for round := range mostRounds + m.N() {
		settled, err := x.converge(round > 0, pace)
		if err == nil && !settled {
			err = x.solve(pace)
		}
		if err != nil {
			return Values{}, err
		}
		if _, switched, _ := x.sweep(true); !switched {
			break
		}
	}
	if slices.ContainsFunc(x.v, func(value float64) bool { return !(math.Abs(value) < largestValue) }) {
		return Values{}, errors.New("at γ = 1 the episodes of this world last so long that its values are too large to compute; use γ = 0.999")
	}
	values := Values{V: x.v, Q: make([]float64, m.K())}
	for k := range values.Q {
		values.Q[k], _ = x.backup(k)
	}
	return values, nil
}

const (
	mostRounds   = 100 // of policy iteration, beyond one for each state; it only ends a cycle that rounding might cause
	largestValue = 1e300
)

// newShortestPath starts from a policy that stops wherever it may, and elsewhere heads for the end or a stop.
func newShortestPath(p *Planner) *shortestPath {
	m := p.m
	x := &shortestPath{Planner: p, rewards: meanRewards(m), choice: make([]int, m.N()), v: make([]float64, m.Nodes())}
	for _, s := range safeStates(m, func(k int) bool { return x.rewards[k] >= 0 }) {
		x.choice[s] = stop
	}
	all, arrivals := func(int) bool { return true }, newArrivals(m)
	_, nearest := arrivals.distances(all, func(node int) bool { return node == m.End() })
	distance, _ := arrivals.distances(all, func(node int) bool { return node == m.End() || node < m.N() && x.choice[node] == stop })
	x.order = slices.DeleteFunc(nearest, func(node int) bool { return node >= m.N() })
	for _, s := range x.order {
		least := math.Inf(1)
		for k := m.First[s]; k < m.First[s+1] && x.choice[s] != stop; k++ {
			mean, nears := 0.0, false
			for _, o := range m.Outcomes[k] {
				mean, nears = mean+o.Prob*float64(distance[o.Next]), nears || distance[o.Next] < distance[s]
			}
			if nears && mean < least {
				least, x.choice[s] = mean, k
			}
		}
	}
	return x
}

// backup gives a choice's value, and the size of its terms.
func (x *shortestPath) backup(k int) (q, size float64) {
	if k == stop {
		return 0, 0
	}
	q, size = x.rewards[k], math.Abs(x.rewards[k])
	for _, o := range x.m.Outcomes[k] {
		term := o.Prob * x.v[o.Next]
		q, size = q+term, size+math.Abs(term)
	}
	return q, size
}

// roughBackup is the value alone, which is enough to pass over most pairs.
func (x *shortestPath) roughBackup(k int) float64 {
	q := x.rewards[k]
	for _, o := range x.m.Outcomes[k] {
		q += o.Prob * x.v[o.Next]
	}
	return q
}

// sweep backs each state up in place, by its choice or, if it improves, by a better one. It gives the largest change, and says
// whether a choice changed, and whether every value moved by no more than rounding.
func (x *shortestPath) sweep(improves bool) (change float64, switched, settled bool) {
	m := x.m
	x.v[m.Restart()], settled = m.AtStart(x.v), true
	for _, s := range x.order {
		best, size := x.backup(x.choice[s])
		for k := m.First[s]; improves && k < m.First[s+1]; k++ {
			if k == x.choice[s] || x.roughBackup(k) <= best {
				continue
			}
			if q, itsSize := x.backup(k); q-best > rounding*(size+itsSize) {
				best, size, x.choice[s], switched = q, itsSize, k, true
			}
		}
		moved := math.Abs(best - x.v[s])
		change, settled, x.v[s] = max(change, moved), settled && moved <= 5e-16*size, best
	}
	return change, switched, settled && !switched
}

// converge sweeps until the values settle or their convergence slows.
func (x *shortestPath) converge(improves bool, pace mdp.Pace) (bool, error) {
	for sweeps, before := 0, math.Inf(1); ; sweeps++ {
		change, _, settled := x.sweep(improves)
		if err := pace(); settled || err != nil {
			return settled, err
		}
		if sweeps%sweepBlock == 0 {
			if !(change < before/10) {
				return false, nil
			}
			before = change
		}
	}
}

// solve finds the exact value of the choices.
func (x *shortestPath) solve(pace mdp.Pace) error {
	policy := make(mdp.Policy, x.m.K())
	for _, k := range x.choice {
		if k != stop {
			policy[k] = 1
		}
	}
	err := x.evaluateUndiscounted(x.v, policy, pace)
	for node, value := range x.v {
		x.v[node] = max(value, -2*largestValue) // a sweep can improve on this, but not on −∞
	}
	return err
}

// measureUndiscounted is measure. Where rewards of both signs can cancel, it takes any value to be in doubt by a
// fraction of the largest.
func measureUndiscounted(m *mdp.MDP, values Values) *measured {
	x := newMeasured(m, m.KeepAll(), values.Q)
	if least, most := m.Rewards(); least < 0 && most > 0 {
		noise := solveAccuracy * max(-least, most, slices.Max(values.V), -slices.Min(values.V))
		x.noise = slices.Repeat([]float64{noise}, m.K())
		for k, q := range x.q {
			if math.Abs(q) <= noise {
				x.q[k] = 0
			}
		}
		x.rank()
	}
	return x
}
