package chain

import (
	"slices"

	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
)

// poisson solves (I − C)·z = f − μf on the states in reach, for a chain with one closed class. Up to a
// constant, z is the sum of f − μf along the walk until it reaches a ground state.
type poisson struct {
	chain   *Chain
	factors *sparse.Factors
	running []int // the states in reach, but for the ground
	excess  []float64
}

func (c *Chain) poisson(pace mdp.Pace) (*poisson, error) {
	ground := slices.Index(c.Mu, slices.Max(c.Mu)) // the commonest state is the soonest reached
	factors, err := c.pattern.NewFactors(pace)
	if err != nil {
		return nil, err
	}
	p := &poisson{chain: c, factors: factors, excess: make([]float64, c.moves.Size())}
	p.running = slices.DeleteFunc(slices.Clone(c.Reached), func(s int) bool { return s == ground })
	var stopped sparse.Matrix
	for node := range p.excess {
		if _, runs := slices.BinarySearch(p.running, node); !runs && node != c.m.Restart() {
			stopped.EndRow(1)
			continue
		}
		for _, e := range c.moves.Row(node) {
			stopped.Add(e.Col, e.Value)
		}
		stopped.EndRow(0)
	}
	return p, p.factors.Factor(&stopped, pace)
}

// solve takes f by state, and gives z by state and then for the restart node.
func (p *poisson) solve(f []float64) []float64 {
	mean, z := p.chain.mean(f), make([]float64, len(p.excess))
	for _, s := range p.running {
		p.excess[s] = f[s] - mean
	}
	p.factors.Solve(z, p.excess)
	return z
}

// hittingTimes is the expected number of steps from each state to the ground.
func (p *poisson) hittingTimes() []float64 {
	times := make([]float64, len(p.excess))
	for _, s := range p.running {
		times[s] = 1
	}
	p.factors.Solve(times, times)
	return times
}

// mean is μf.
func (c *Chain) mean(f []float64) (sum float64) {
	for s, share := range c.Mu {
		sum += share * f[s]
	}
	return sum
}

// extremes is the least and the greatest of f over the states in reach.
func (c *Chain) extremes(f []float64) (low, high float64) {
	low, high = f[c.Reached[0]], f[c.Reached[0]]
	for _, s := range c.Reached {
		low, high = min(low, f[s]), max(high, f[s])
	}
	return low, high
}
