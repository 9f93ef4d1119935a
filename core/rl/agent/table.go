package agent

import (
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// table holds action values, and caches each state's best and second best, since few steps change which action is best.
type table struct {
	layout   *mdp.Layout
	q        []float64
	rankings []ranking // by node; the end's top is 0
}

type ranking struct {
	top, second float64
	sole        int32 // the pair that alone is greedy, or −1 if several tie
}

func newTable(layout *mdp.Layout, initial float64) table {
	t := table{layout: layout, q: slices.Repeat([]float64{initial}, layout.K()), rankings: make([]ranking, layout.Nodes())}
	for s := range layout.N() {
		t.rank(s)
	}
	return t
}

func (t *table) set(pair int32, value float64) {
	t.q[pair] = value
	s := t.layout.StateOf[pair]
	if r := &t.rankings[s]; r.sole == pair && r.second < mdp.LeastTied(value) {
		r.top = value
	} else {
		t.rank(s)
	}
}

func (t *table) rank(s int) {
	r := ranking{top: math.Inf(-1), second: math.Inf(-1)}
	first := t.layout.First[s]
	for i, q := range t.q[first:t.layout.First[s+1]] {
		if q > r.top {
			r = ranking{top: q, second: r.top, sole: int32(first + i)}
		} else if q > r.second {
			r.second = q
		}
	}
	if r.second >= mdp.LeastTied(r.top) {
		r.sole = -1
	}
	t.rankings[s] = r
}

// best is V: the greatest value at a state, and 0 at the end of an episode.
func (t *table) best(node int32) float64 { return t.rankings[node].top }

// at is the values of a state's actions.
func (t *table) at(state int32) []float64 { return t.q[t.layout.First[state]:t.layout.First[state+1]] }

func (t *table) greedy(state int32, into []float64) {
	copy(into, t.at(state))
	Greedy(into)
}

// pickGreedy draws a pair uniformly from a state's greedy ones.
func (t *table) pickGreedy(state int32, draw uint64) int32 {
	if sole := t.rankings[state].sole; sole >= 0 {
		return sole
	}
	return t.pickTied(state, draw)
}

func (t *table) pickTied(state int32, draw uint64) int32 {
	least, values := mdp.LeastTied(t.best(state)), t.at(state)
	var tied [mdp.MaxActions]uint8
	count := uint64(0)
	for i, q := range values {
		if q >= least {
			tied[count] = uint8(i)
			count++
		}
	}
	return int32(t.layout.First[state]) + int32(tied[uint64(uint32(draw))*count>>32])
}

// mean is Σ probability·Q over a state's actions.
func (t *table) mean(state int32, chances []float64) (sum float64) {
	for i, q := range t.at(state) {
		sum += float64(chances[i] * q)
	}
	return sum
}

func (t table) clone() table {
	t.q, t.rankings = slices.Clone(t.q), slices.Clone(t.rankings)
	return t
}

func (t *table) bytes() int { return 8*len(t.q) + 24*len(t.rankings) }
