package plan

// This file has the textbook's steps of dynamic programming on a policy, which the page shows one by one.

import (
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// lookAhead gives v with the action values that follow from it.
func lookAhead(m *mdp.MDP, v []float64) Values {
	values := Values{V: v, Q: make([]float64, m.K())}
	for k := range values.Q {
		values.Q[k] = m.Backup(k, v)
	}
	return values
}

// EvaluateBySweeps is iterative policy evaluation from V = 0: each sweep sets V(s) ← Σ π(a|s)·Σ p·(r + γ·V(s′)) for all states at once.
func EvaluateBySweeps(m *mdp.MDP, policy mdp.Policy, sweeps int, pace mdp.Pace) (Values, error) {
	values := lookAhead(m, make([]float64, m.Nodes()))
	for range sweeps {
		if err := pace(); err != nil {
			return Values{}, err
		}
		clear(values.V)
		for k, q := range values.Q {
			values.V[m.StateOf[k]] += policy[k] * q
		}
		values.V[m.Restart()] = m.AtStart(values.V)
		values = lookAhead(m, values.V)
	}
	return values, nil
}

// Iterate is policy iteration. Each round takes the policy that is greedy on the last one's values, and evaluates it exactly. It
// stops early once a round improves no value, and says how many did.
func (p *Planner) Iterate(policy mdp.Policy, rounds int, pace mdp.Pace) (values Values, improved int, err error) {
	m := p.m
	same := func(before, after float64) bool { return after == before || after <= before+mdp.Tie*math.Abs(after) }
	for round := 0; round <= rounds; round++ {
		v, err := p.Evaluate(policy, nil, pace)
		if err != nil || round > 0 && slices.EqualFunc(values.V, v, same) {
			return values, improved, err
		}
		values, improved = lookAhead(m, v), round
		policy = m.Greedy(values.Q, m.KeepAll())
	}
	return values, improved, nil
}
