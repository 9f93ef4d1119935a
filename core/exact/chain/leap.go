package chain

import (
	"cmp"
	"slices"

	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
)

// maxLeap is the longest mean of a leap. Longer ones would pass the steps that a Mixing can count.
const maxLeap = 1e15

// leaper moves the walk by a geometric number of steps at once, for the price of one sparse solve. A leap of mean g
// is (1−q)·(I − qC)⁻¹ with q = g/(1+g). Its vectors are by state, and then 0 for the restart node.
type leaper struct {
	chain   *Chain
	lazy    bool
	pace    mdp.Pace
	factors *sparse.Factors
	length  float64 // g
	work    int     // the multiplications of all leaps so far
}

func (c *Chain) newLeaper(lazy bool, pace mdp.Pace) (*leaper, error) {
	factors, err := c.pattern.NewFactors(pace)
	return &leaper{chain: c, lazy: lazy, pace: pace, factors: factors}, err
}

func (l *leaper) setLength(mean float64) error {
	l.length = min(mean, maxLeap)
	moves, goesOn := &l.chain.moves, l.length/(1+l.length)
	if l.lazy { // the factors take whatever a row lacks as staying put
		goesOn /= 2
	}
	var stopping sparse.Matrix
	for node := range moves.Size() {
		scale, stops := goesOn, 1/(1+l.length)
		if node == l.chain.m.Restart() { // which takes no time
			scale, stops = 1, 0
		}
		for _, e := range moves.Row(node) {
			stopping.Add(e.Col, scale*e.Value)
		}
		stopping.EndRow(stops)
	}
	return l.factors.Factor(&stopping, l.pace)
}

func (l *leaper) at(start int) []float64 {
	shares := make([]float64, l.chain.moves.Size())
	shares[start] = 1
	return shares
}

// forward moves a distribution on by a leap.
func (l *leaper) forward(shares []float64) error {
	l.factors.SolveRow(shares, shares)
	return l.land(shares)
}

// backward turns a function of the state into its mean after a leap, from each state.
func (l *leaper) backward(f []float64) error {
	l.factors.Solve(f, f)
	return l.land(f)
}

func (l *leaper) land(x []float64) error {
	stops := 1 / (1 + l.length)
	for i := range x {
		x[i] *= stops
		if x[i] < 1e-150 { // too small to matter, and its products would be slow subnormals
			x[i] = 0
		}
	}
	x[l.chain.m.Restart()] = 0
	l.work += l.factors.SolveWork()
	return l.pace()
}

func (l *leaper) distance(shares []float64) float64 {
	return totalVariation(shares[:l.chain.m.N()], l.chain.Mu)
}

// untilMixed counts the leaps from a start, with a fraction for the last. Crowded is 1 at the states that then hold
// more than their stationary probability.
func (l *leaper) untilMixed(start int) (leaps float64, crowded []float64, err error) {
	shares := l.at(start)
	for before := l.distance(shares); before > mixed && leaps < giveUp; {
		if err := l.forward(shares); err != nil {
			return 0, nil, err
		}
		after := l.distance(shares)
		if after <= mixed {
			leaps -= (mixed - after) / (before - after)
		}
		leaps, before = leaps+1, after
	}
	crowded = make([]float64, len(shares))
	for s, share := range l.chain.Mu {
		if shares[s] > share {
			crowded[s] = 1
		}
	}
	return leaps, crowded, nil
}

// extremeStarts are the states in reach from which f has its greatest and its least mean after some leaps.
func (l *leaper) extremeStarts(f []float64, leaps int) ([]int, error) {
	for range leaps {
		if err := l.backward(f); err != nil {
			return nil, err
		}
	}
	reached := l.chain.Reached
	return []int{slices.MaxFunc(reached, byValue(f)), slices.MinFunc(reached, byValue(f))}, nil
}

// furthest is the state in reach with the most expected steps to the commonest state, and those steps.
func (l *leaper) furthest() (state int, steps float64, err error) {
	system, err := l.chain.poisson(l.pace)
	if err != nil {
		return 0, 0, err
	}
	times := system.hittingTimes()
	for s, time := range times {
		if !(time < maxLeap) { // as when the way out is too faint for a float
			times[s] = maxLeap
		}
	}
	state = slices.MaxFunc(l.chain.Reached, byValue(times))
	return state, times[state], nil
}

func byValue(f []float64) func(a, b int) int {
	return func(a, b int) int { return cmp.Compare(f[a], f[b]) }
}
