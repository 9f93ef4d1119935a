package chain

import (
	"math"

	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
)

// Occupancy is a policy's discounted occupancy from the start, by pair, normalised to sum to 1:
//
//	d(s,a) ∝ Σ_t γᵗ·Pr(the episode's step t is from (s,a))
//
// That is the stationary distribution of the same MDP if each step also ends the episode with probability 1 − γ.
func Occupancy(m *mdp.MDP, policy mdp.Policy, pace mdp.Pace) ([]float64, error) {
	leaky := *m
	leaky.Outcomes = make([][]mdp.Outcome, m.K())
	for k, outcomes := range m.Outcomes {
		if !m.Undiscounted() {
			leaky.Outcomes[k] = []mdp.Outcome{{Next: m.End(), Prob: 1 - m.Gamma}}
		}
		for _, o := range outcomes {
			o.Prob *= m.Gamma
			if o.Prob > 0 && (policy[k] > 0 || m.Undiscounted()) {
				leaky.Outcomes[k] = append(leaky.Outcomes[k], o)
			}
		}
	}
	c, err := New(&leaky, sparse.NewPattern(&leaky), policy, pace)
	if err != nil {
		return nil, err
	}
	return c.P, nil
}

// Coverage is max d(s,a)/p(s,a), which offline RL calls the single-policy concentrability of p. It is at least 1, and +Inf
// if p lacks a pair that d has.
func Coverage(d, p []float64) (most float64) {
	for k, wanted := range d {
		if wanted > 0 {
			most = math.Max(most, wanted/p[k])
		}
	}
	return most
}
