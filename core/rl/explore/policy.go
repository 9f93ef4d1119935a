package explore

import (
	"math"
	"slices"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/fault"
)

// Given is what a fixed explorer may draw on.
type Given struct {
	*mdp.MDP
	Optimum  plan.Solution
	Scripted mdp.Policy // what the script returned, for that kind
}

// Policy is π for a checked, fixed explorer, with the logarithms of the probabilities that are too small for a float.
func (s *Spec) Policy(given Given) (mdp.Policy, mdp.Faint, error) {
	m, k := given.MDP, s.Declared()
	policy, faint := k.weigh(s, given), mdp.Faint{}
	for state, name := range m.States {
		path, from, to := "explore.weights", m.First[state], m.First[state+1]
		override, painted := s.Overrides[name]
		if painted {
			path = "explore.overrides." + name
			override.fill(policy, m, from, to)
		}
		var room [mdp.MaxActions]float64 // so that copying the weights allocates nothing
		weights, chances := append(room[:0], policy[from:to]...), policy[from:to]
		if !mdp.Normalise(chances) {
			return nil, nil, fault.At(path,
				"every action of state %s has weight 0; give one of them a weight above 0", fault.Quote(name))
		}
		for i, chance := range chances {
			if chance >= mdp.MinChance {
				continue
			}
			logWeight := mdp.Log(weights[i])
			if !painted && k.logWeight != nil {
				logWeight = k.logWeight(s.Values, given.Optimum.Gap[from+i], len(weights))
			}
			if !math.IsInf(logWeight, -1) {
				faint[from+i] = logWeight + math.Log(slices.Max(chances)) - mdp.Log(slices.Max(weights))
			}
		}
	}
	return policy, faint, nil
}
