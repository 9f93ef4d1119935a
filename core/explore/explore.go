// Package explore makes the fixed policy π that the walker follows.
package explore

import (
	"math"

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

// Policy is π for a checked spec. Scripted is what the script returned, for that kind.
func (s *Spec) Policy(m *mdp.MDP, optimum plan.Solution, scripted mdp.Policy) (mdp.Policy, error) {
	policy := s.baseWeights(m, optimum, scripted)
	for state, name := range m.States {
		path := "explore.weights"
		if override, painted := s.Overrides[name]; painted {
			path = "explore.overrides." + name
			override.fill(policy, m, m.First[state], m.First[state+1])
		}
		if !mdp.Normalise(policy[m.First[state]:m.First[state+1]]) {
			return nil, fault.At(path, "every action of state %s has weight 0; give one of them a weight above 0", fault.Quote(name))
		}
	}
	return policy, nil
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

func (w Weights) fill(policy mdp.Policy, m *mdp.MDP, from, to int) {
	byAction := make([]float64, len(m.Actions))
	for a, name := range m.Actions {
		byAction[a] = w[name]
	}
	for k := from; k < to; k++ {
		policy[k] = byAction[m.ActionOf[k]]
	}
}
