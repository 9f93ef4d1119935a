package chain

import (
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// MaxDensePairs is the largest world for which Waits and BestExplorer are worked out.
const MaxDensePairs = 1000

// Waits gives, by pair, the expected number of steps until the walk takes it, from the worst state in reach:
//
//	1/p(s,a) + (Σ_j P(j|s,a)·Z[j,s] − min_x Z[x,s]) / μ(s),   Z = (I − C + 1μ)⁻¹
//
// It is +Inf where p = 0. The result is nil with several closed classes, or past MaxDensePairs.
func (c *Chain) Waits(pace mdp.Pace) ([]float64, error) {
	m := c.m
	if len(c.Entered) > 1 || m.K() > MaxDensePairs {
		return nil, nil
	}
	system, err := c.poisson(pace)
	if err != nil {
		return nil, err
	}
	waits := slices.Repeat([]float64{math.Inf(1)}, m.K())
	for _, s := range c.Reached {
		visits := make([]float64, m.N())
		visits[s] = 1
		z := system.solve(visits) // column s of Z, up to a constant
		least, _ := c.extremes(z)
		for k := m.First[s]; k < m.First[s+1]; k++ {
			after := 0.0
			for _, o := range m.Outcomes[k] {
				after += o.Prob * z[min(o.Next, m.Restart())]
			}
			if wait := 1/c.P[k] + (after-least)/c.Mu[s]; wait < waits[k] {
				waits[k] = wait
			}
		}
		if err := pace(); err != nil {
			return nil, err
		}
	}
	return waits, nil
}

// LongestWait is h: the greatest of the waits for kept pairs. If that is undefined or infinite, ok is false.
func LongestWait(waits []float64, kept mdp.Kept) (h float64, ok bool) {
	for k, wait := range waits {
		if kept[k] {
			h = max(h, wait)
		}
	}
	return h, h > 0 && !math.IsInf(h, 1)
}
