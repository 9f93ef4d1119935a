package chain

import (
	"slices"

	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
)

// NewLimited is the chain of a policy whose episodes are cut after limit steps. Episodes are then independent and of
// bounded length, so μ is the expected visits in one of them, normalised:
//
//	μ ∝ Σ_{t<limit} d₀Pᵗ,   where P has no step from the end of an episode
//
// The state alone is no longer a Markov chain, so it has no period, mixing time or waits. SpreadFrom ignores the limit.
func NewLimited(m *mdp.MDP, policy mdp.Policy, faint mdp.Faint, limit int, pace mdp.Pace) (*Chain, error) {
	c := &Chain{m: m, policy: policy, faint: faint, Entered: []float64{1}, Period: 1, Mu: make([]float64, m.N())}
	c.moves = c.movesAbove(noLeastLog)
	c.markReached(limit)
	within := c.movesWithinEpisode()
	now, next := append(slices.Clone(m.Start), 0), make([]float64, m.N()+1)
	for t, going := 0, true; t < limit && going; t++ {
		if err := pace(); err != nil {
			return nil, err
		}
		going = false
		clear(next)
		for s, mass := range now[:m.N()] {
			if mass < mdp.MinChance { // subnormal numbers are very slow
				continue
			}
			c.Mu[s], going = c.Mu[s]+mass, true
			for _, e := range within.Row(s) {
				next[e.Col] += mass * e.Value
			}
		}
		for s, chance := range m.Start {
			next[s] += next[m.Restart()] * chance
		}
		now, next = next, now
	}
	mdp.Normalise(c.Mu)
	c.spreadOverPairs()
	return c, nil
}

// movesWithinEpisode is P, with a column for the restart node.
func (c *Chain) movesWithinEpisode() (moves sparse.Matrix) {
	m := c.m
	for s := range m.N() {
		for k := m.First[s]; k < m.First[s+1]; k++ {
			for _, o := range m.Outcomes[k] {
				if chance := c.policy[k] * o.Prob; chance >= mdp.MinChance && o.Next != m.End() {
					moves.Add(o.Next, chance)
				}
			}
		}
		moves.EndRow(0)
	}
	return moves
}

// markReached sets Reached and Class. The states from which some episode takes a step are the one class.
func (c *Chain) markReached(limit int) {
	m := c.m
	c.Class = slices.Repeat([]int{-1}, m.N()+1)
	c.Class[m.Restart()] = 0
	frontier := []int{m.Restart()}
	for range limit {
		var next []int
		for _, node := range frontier {
			for _, e := range c.moves.Row(node) {
				if c.Class[e.Col] < 0 {
					c.Class[e.Col], next = 0, append(next, e.Col)
				}
			}
		}
		c.Reached, frontier = append(c.Reached, next...), next
	}
	slices.Sort(c.Reached)
}
