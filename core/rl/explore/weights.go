package explore

import (
	"maps"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/kind"
)

// Weighted names the explorer that has the same weights in every state.
const Weighted = "weights"

var weightedKind = Kind{
	Declaration: kind.Declaration{
		Name: Weighted, Title: "Action weights", About: "In every state, an action's probability is proportional to its weight.",
	},
	Fields: []string{"weights", "overrides"},
	weigh: func(s *Spec, given Given) []float64 {
		weights := make([]float64, given.K())
		s.Weights.fill(weights, given.MDP, 0, given.K())
		return weights
	},
}

// Weights maps an action's name to its weight. One left out is 0.
type Weights map[string]float64

func (w Weights) fill(policy mdp.Policy, m *mdp.MDP, from, to int) {
	byAction := make([]float64, len(m.Actions))
	for a, name := range m.Actions {
		byAction[a] = w[name]
	}
	for k := from; k < to; k++ {
		policy[k] = byAction[m.ActionOf[k]]
	}
}

// checked spells each action as the world does.
func (w Weights) checked(path string, actions []string) (Weights, error) {
	spelt, positive := Weights{}, false
	for _, name := range slices.Sorted(maps.Keys(w)) {
		action, err := fault.Word(path, "action", name, actions)
		if err != nil {
			return nil, err
		}
		if _, twice := spelt[action]; twice {
			return nil, fault.At(path, "action %s is given twice", fault.Quote(action))
		}
		if w[name] < 0 {
			return nil, fault.At(path+"."+action, "%v is negative; use a weight of 0 or more", w[name])
		}
		spelt[action], positive = w[name], positive || w[name] > 0
	}
	if !positive {
		return nil, fault.At(path, "every weight is 0; give some action a weight above 0")
	}
	return spelt, nil
}
