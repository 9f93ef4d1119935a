package explore

import (
	"maps"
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

// push doubles an action's weight. Doubling 0 would do nothing, so that rises to 1, the largest in a Row.
func (w Weights) push(action string) {
	if weight, has := w[action]; weight > 0 {
		w[action] = 2 * weight
	} else if has {
		w[action] = 1
	}
}

// Dab is one cell of a stroke of paint. With no action it erases.
type Dab struct {
	State  int
	Action string
}

// Painted gives the overrides after a stroke on the spec's policy. An action's weight in a state is doubled only once,
// however often the stroke crosses it.
func (s *Spec) Painted(m *mdp.MDP, policy mdp.Policy, stroke []Dab) map[string]Weights {
	overrides, done := map[string]Weights{}, map[Dab]bool{}
	maps.Copy(overrides, s.Overrides)
	for _, dab := range stroke {
		name := m.States[dab.State]
		if dab.Action == "" {
			delete(overrides, name)
		} else if !done[dab] {
			row := Row(m, policy, dab.State)
			if painted, has := overrides[name]; has {
				for action := range row {
					row[action] = painted[action]
				}
			}
			row.push(dab.Action)
			overrides[name], done[dab] = row, true
		}
	}
	return overrides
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
