package explore

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

// Row is the policy at one state as weights, with the largest at 1.
func Row(m *mdp.MDP, policy mdp.Policy, state int) Weights {
	row, largest := Weights{}, slices.Max(policy[m.First[state]:m.First[state+1]])
	for k := m.First[state]; k < m.First[state+1]; k++ {
		row[m.Actions[m.ActionOf[k]]] = policy[k] / largest
	}
	return row
}

// Push doubles an action's weight. Doubling 0 would do nothing, so that rises to 1, the largest in a Row.
func (w Weights) Push(action string) {
	if weight, has := w[action]; weight > 0 {
		w[action] = 2 * weight
	} else if has {
		w[action] = 1
	}
}

// BestLabel marks an explorer whose overrides were worked out, and not painted. They go when another kind is chosen.
const BestLabel = "From Best explorer"

// Best is the explorer that plays the given policy, which has the greatest p_min.
func Best(m *mdp.MDP, policy mdp.Policy) Spec {
	spec := Spec{Kind: Uniform, Label: BestLabel, Overrides: map[string]Weights{}}
	for state, name := range m.States {
		spec.Overrides[name] = Row(m, policy, state)
	}
	return spec
}
