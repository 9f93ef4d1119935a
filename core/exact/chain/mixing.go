package chain

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

const (
	mixed = 0.25 + 1e-12
	// The mixing time is exact up to this many states and 2^maxSquarings (over 1e12) steps.
	maxExactStates = 500
	maxSquarings   = 40
)

// Mixing is the least t at which the walk is within 1/4 of μ in total variation, from every state in reach.
type Mixing struct {
	Steps int
	Lazy  bool // the chain is periodic, and this is the mixing of (I+C)/2
	Exact bool // otherwise Steps is a lower bound

	// The greatest distance at some times; for a large chain, that from the slowest start tried.
	Times, Distances []float64
}

// Mixing returns nil if there are several closed classes, since the walk then never forgets its start.
func (c *Chain) Mixing(pace mdp.Pace) (*Mixing, error) {
	if len(c.Entered) > 1 {
		return nil, nil
	}
	mixing := &Mixing{Lazy: c.Period > 1}
	if len(c.Reached) > maxExactStates {
		return mixing, c.boundMixing(mixing, pace)
	}
	return mixing, c.squareMixing(mixing, pace)
}

// squareMixing squares C until it has mixed, then finds the time's binary digits from the top.
func (c *Chain) squareMixing(mixing *Mixing, pace mdp.Pace) error {
	n := len(c.Reached)
	mu, identity, power := make([]float64, n), newDense(n, n), newDense(n, n)
	for i, s := range c.Reached {
		spread := c.SpreadFrom(s, mixing.Lazy)
		spread.Step()
		for j, next := range c.Reached {
			power[i][j] = spread.now[next]
		}
		mu[i], identity[i][i] = c.Mu[s], 1
	}
	// unmixed keeps the rows that are still far from μ. A row never moves away again, so the rest can go.
	unmixed := func(t int, rows dense) (far dense) {
		greatest := 0.0
		for _, row := range rows {
			distance := totalVariation(row, mu)
			if distance > mixed {
				far, mixing.Steps = append(far, row), t+1
			}
			greatest = max(greatest, distance)
		}
		// After rows have gone, their distance is unknown but at most 1/4.
		if len(far) > 0 || len(rows) == n {
			mixing.record(t, greatest)
		}
		return far
	}

	rows := unmixed(0, identity)
	var powers []dense // C^1, C^2, C^4, …, all unmixed
	for len(rows) > 0 {
		far := unmixed(1<<len(powers), power)
		if len(far) == 0 {
			break
		}
		if len(powers) == maxSquarings {
			return nil
		}
		rows, powers = far, append(powers, power)
		var err error
		if power, err = power.times(power, pace); err != nil {
			return err
		}
	}
	for digit := len(powers) - 2; digit >= 0; digit-- {
		later, err := rows.times(powers[digit], pace)
		if err != nil {
			return err
		}
		if far := unmixed(mixing.Steps-1+1<<digit, later); len(far) > 0 {
			rows = far
		}
	}
	mixing.Exact = true
	return nil
}

func (m *Mixing) record(t int, distance float64) {
	at, _ := slices.BinarySearch(m.Times, float64(t))
	m.Times, m.Distances = slices.Insert(m.Times, at, float64(t)), slices.Insert(m.Distances, at, distance)
}
