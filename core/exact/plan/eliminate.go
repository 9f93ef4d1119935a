package plan

import (
	"math/bits"
	"slices"

	"example.com/mixwell/core/mdp"
)

// eliminator solves v = gain + W·v for one row of each state, by Gaussian elimination a row at a time. It needs no
// ordering, which a model that keeps changing could not reuse. Pivots are sums of what leaves a state, so nothing is
// subtracted, and small values are right relative to their size.
type eliminator struct {
	cost int // of the last solve, in multiply-adds

	upper      []term // each finished row's weights on later states
	ends       []int  // where each row's weights end in upper
	gain, leak []float64
	dense      []float64 // the row in hand
	filled     []uint64  // a bit for each entry of dense that is in use
}

func (e *eliminator) add(t term) {
	e.dense[t.next] += t.weight
	e.filled[t.next>>6] |= 1 << (t.next & 63)
}

func (e *eliminator) solve(rows []row, choice []int32, v []float64, pace mdp.Pace) error {
	const rowsPerPace = 64
	n := len(choice)
	if e.dense == nil {
		e.dense, e.filled = make([]float64, n), make([]uint64, (n+63)/64)
		e.gain, e.leak, e.ends = make([]float64, n), make([]float64, n), make([]int, n+1)
	}
	e.upper, e.cost = e.upper[:0], 0
	for s, k := range choice {
		e.finishRow(s, &rows[k])
		if s%rowsPerPace == rowsPerPace-1 {
			if err := pace(); err != nil {
				return err
			}
		}
	}
	for s, value := range slices.Backward(e.gain) {
		for _, t := range e.upper[e.ends[s]:e.ends[s+1]] {
			value += float64(t.weight * v[t.next])
		}
		v[s] = value
	}
	e.cost += 3 * len(e.upper)
	return nil
}

// finishRow replaces each earlier state in a row by that state's own finished row, and then solves for s.
func (e *eliminator) finishRow(s int, r *row) {
	for i, weight := range r.weight {
		if weight > 0 {
			e.add(term{int(r.next[i]), weight})
		}
	}
	for _, t := range r.more {
		e.add(t)
	}
	gain, leak, from, onward := r.gain, r.leak, len(e.upper), 0.0
	for word := range e.filled {
		for e.filled[word] != 0 {
			j := word<<6 + bits.TrailingZeros64(e.filled[word])
			weight := e.dense[j]
			e.filled[word], e.dense[j] = e.filled[word]&(e.filled[word]-1), 0
			if j > s {
				e.upper, onward = append(e.upper, term{j, weight}), onward+weight
			} else if j < s {
				gain, leak = gain+float64(weight*e.gain[j]), leak+float64(weight*e.leak[j])
				for _, t := range e.upper[e.ends[j]:e.ends[j+1]] {
					e.add(term{t.next, float64(weight * t.weight)})
				}
				e.cost += 2 + e.ends[j+1] - e.ends[j]
			}
		}
	}
	pivot := leak + onward
	for i := from; i < len(e.upper); i++ {
		e.upper[i].weight /= pivot
	}
	e.gain[s], e.leak[s], e.ends[s+1] = gain/pivot, leak/pivot, len(e.upper)
}
