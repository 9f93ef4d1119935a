// Package explore makes the fixed policy π that the walker follows.
package explore

import (
	"math"
	"slices"

	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/plan"
)

// The kinds of explorer.
const (
	Uniform       = "uniform"
	Weighted      = "weights"
	EpsilonGreedy = "epsilon-greedy"
	Softmax       = "softmax"
	Script        = "script"
)

// Weights maps an action's name to its weight. One left out is 0.
type Weights map[string]float64

// Spec is an explorer as a scenario holds it.
type Spec struct {
	Kind        string             `json:"kind"`
	Label       string             `json:"label,omitempty"`
	Weights     Weights            `json:"weights,omitempty"`
	Epsilon     *float64           `json:"epsilon,omitempty"`
	Temperature *float64           `json:"temperature,omitempty"`
	Source      string             `json:"source,omitempty"`
	Sliders     map[string]float64 `json:"sliders,omitempty"`
	Overrides   map[string]Weights `json:"overrides,omitempty"`
}

// UsesOptimum reports whether the explorer acts on Q*, and so knows the answer. A script may too.
func (s *Spec) UsesOptimum() bool {
	return s.Kind == Softmax || s.Kind == EpsilonGreedy && *s.Epsilon < 1
}

// Policy is π for a checked spec, with the logarithms of the chances that are too small for a float.
// Scripted is what the script returned, for that kind.
func (s *Spec) Policy(m *mdp.MDP, optimum plan.Solution, scripted mdp.Policy) (mdp.Policy, mdp.Faint, error) {
	policy, faint := s.baseWeights(m, optimum, scripted), mdp.Faint{}
	for state, name := range m.States {
		path, from, to := "explore.weights", m.First[state], m.First[state+1]
		override, painted := s.Overrides[name]
		if painted {
			path = "explore.overrides." + name
			override.fill(policy, m, from, to)
		}
		var room [64]float64 // enough for any state's weights, so that copying them allocates nothing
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
			if !painted {
				logWeight = s.logWeight(weights[i], optimum.Gap[from+i], len(weights))
			}
			if !math.IsInf(logWeight, -1) {
				faint[from+i] = logWeight + math.Log(slices.Max(chances)) - mdp.Log(slices.Max(weights))
			}
		}
	}
	return policy, faint, nil
}

func (s *Spec) baseWeights(m *mdp.MDP, optimum plan.Solution, scripted mdp.Policy) mdp.Policy {
	policy := m.Uniform()
	switch s.Kind {
	case Weighted:
		s.Weights.fill(policy, m, 0, m.K())
	case EpsilonGreedy:
		for k, greedy := range optimum.Policy {
			policy[k] = *s.Epsilon*policy[k] + (1-*s.Epsilon)*greedy
		}
	case Softmax:
		for k, gap := range optimum.Gap {
			policy[k] = math.Exp(-gap / *s.Temperature)
		}
	case Script:
		copy(policy, scripted)
	}
	return policy
}

// logWeight is the logarithm of a tiny base weight, found from its formula, since the weight may have underflowed.
// Gap is the action's V* − Q*.
func (s *Spec) logWeight(weight, gap float64, actions int) float64 {
	switch s.Kind {
	case EpsilonGreedy:
		return mdp.Log(*s.Epsilon) - math.Log(float64(actions))
	case Softmax:
		return max(-gap / *s.Temperature, -math.MaxFloat64)
	}
	return mdp.Log(weight)
}

func (w Weights) fill(policy mdp.Policy, m *mdp.MDP, from, to int) {
	byAction := make([]float64, len(m.Actions))
	for a, name := range m.Actions {
		byAction[a] = w[name]
	}
	for k := from; k < to; k++ {
		policy[k] = byAction[m.ActionOf[k]]
	}
}
