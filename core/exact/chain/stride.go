package chain

import (
	"slices"

	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
)

// A stride is a fixed number T of steps, taken at once by the matrix C^T. Where a walk drifts and spreads slowly, a row
// of that matrix has only some √T entries that matter, so each doubling of T makes the steps cheaper.
const (
	// strideWork is the number of multiplications that following a walk by strides may take.
	strideWork = 4e9
	// A stride is doubled only after this many of it, so that it stays a small part of the time so far.
	fewestStrides = 64
	// Nor is it doubled once its matrix has this many entries.
	mostStrideEntries = 1 << 20
	// Smaller chances are dropped. That only takes chance away, so a state's excess over μ is never overstated.
	leastStrideChance = 1e-13
	// roundingPerStep is more than rounding can add to the total chance, for each step that a stride stands for.
	roundingPerStep = 1e-15
)

// stride does what follow does, but by strides that double whenever the work since the last doubling would have paid
// for it.
func (c *Chain) stride(start int, slowest *Mixing, pace mdp.Pace) error {
	power, err := c.oneStep(slowest.Lazy, pace)
	if err != nil {
		return err
	}
	from, length, taken := Mixing{Lazy: slowest.Lazy}, 1, 0
	shares, next := make([]float64, power.Size()), make([]float64, power.Size())
	shares[start] = 1
	for t, due, work := 0, 0, 0.0; work < strideWork && t < 1<<maxSquarings; t += length {
		distance := -roundingPerStep * float64(t)
		for s, share := range c.Mu {
			distance += max(0, shares[s]-share)
		}
		if t >= due || distance <= mixed {
			from.record(t, distance)
			due = t + 1 + t/4
		}
		if distance <= mixed {
			break
		}
		from.Steps = t + 1

		width := power.Entries() / len(c.Reached) // squaring costs about this many strides
		if taken >= max(fewestStrides, width) && power.Entries() < mostStrideEntries {
			work += float64(width) * float64(power.Entries())
			if power, err = product(power, power, pace); err != nil {
				return err
			}
			length, taken = 2*length, 0
		}
		clear(next)
		for s, share := range shares {
			if share > 1e-150 { // subnormal numbers are very slow
				addRow(next, share, power.Row(s))
			}
		}
		shares, next, taken, work = next, shares, taken+1, work+float64(power.Entries())
		if err := pace(); err != nil {
			return err
		}
	}
	if from.Steps > slowest.Steps {
		*slowest = from
	}
	return nil
}

// oneStep is C on the states in reach, with the restart node passed through.
func (c *Chain) oneStep(lazy bool, pace mdp.Pace) (*sparse.Matrix, error) {
	var step sparse.Matrix
	for s := range c.m.N() {
		if _, isReached := slices.BinarySearch(c.Reached, s); isReached {
			spread := c.SpreadFrom(s, lazy)
			spread.Step()
			for next, chance := range spread.Shares() {
				step.Add(next, chance)
			}
		}
		step.EndRow(0)
		if err := pace(); err != nil {
			return nil, err
		}
	}
	return &step, nil
}

func product(a, b *sparse.Matrix, pace mdp.Pace) (*sparse.Matrix, error) {
	var result sparse.Matrix
	row := make([]float64, b.Size())
	for i := range a.Size() {
		clear(row)
		for _, e := range a.Row(i) {
			addRow(row, e.Value, b.Row(e.Col))
		}
		for col, chance := range row {
			if chance >= leastStrideChance {
				result.Add(col, chance)
			}
		}
		result.EndRow(0)
		if err := pace(); err != nil {
			return nil, err
		}
	}
	return &result, nil
}

func addRow(sum []float64, weight float64, row []sparse.Entry) {
	for _, e := range row {
		sum[e.Col] += weight * e.Value
	}
}
