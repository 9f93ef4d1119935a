package chain

import "math"

// Spread is the distribution of the agent's state, t steps after it was in one given state.
type Spread struct {
	chain         *Chain
	lazy          bool
	now, previous []float64 // by state, then the restart node
}

// SpreadFrom starts at t = 0. A lazy chain stays put half the time.
func (c *Chain) SpreadFrom(state int, lazy bool) *Spread {
	d := &Spread{chain: c, lazy: lazy, now: make([]float64, c.moves.Size()), previous: make([]float64, c.moves.Size())}
	d.now[state] = 1
	return d
}

// Shares is the distribution, by state.
func (d *Spread) Shares() []float64 { return d.now[:d.chain.m.N()] }

// Step advances t by one.
func (d *Spread) Step() {
	moves, restart := &d.chain.moves, d.chain.m.Restart()
	d.now, d.previous = d.previous, d.now
	clear(d.now)
	for node, mass := range d.previous {
		if node == restart {
			mass, d.now[restart] = d.now[restart], 0
		}
		if mass < 1e-300 { // subnormal numbers are very slow
			continue
		}
		for _, e := range moves.Row(node) {
			d.now[e.Col] += mass * e.Value
		}
	}
	if d.lazy {
		for s, mass := range d.previous {
			d.now[s] = (d.now[s] + mass) / 2
		}
	}
}

// Distance is the total variation from μ.
func (d *Spread) Distance() float64 { return totalVariation(d.Shares(), d.chain.Mu) }

// stepWork is the number of multiplications in a step of a Spread.
func (c *Chain) stepWork() int { return c.moves.Entries() + c.moves.Size() }

func totalVariation(p, q []float64) float64 {
	sum := 0.0
	for i, x := range p {
		sum += math.Abs(x - q[i])
	}
	return sum / 2
}
