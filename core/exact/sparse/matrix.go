// Package sparse solves the linear systems of an MDP by subtraction-free elimination.
//
// A system has an unknown for each state and one for the restart node. Its matrix A is substochastic.
// Grassmann, Taksar and Heyman take each pivot as the sum of what leaves a node, not as 1 − A[i,i], so
// nothing cancels and tiny entries keep their relative accuracy.
package sparse

import "math"

// Matrix is built row by row. Repeated entries add up.
type Matrix struct {
	ends    []int
	entries []Entry
	leak    []float64    // 1 − the row's sum, as known to the caller without subtracting
	faint   map[int]wide // by place in entries, the true size of those that are too small for a float
}

// Entry is one non-zero of a row.
type Entry struct {
	Col   int
	Value float64
}

// Reset empties the matrix and keeps its memory.
func (a *Matrix) Reset() {
	a.ends, a.entries, a.leak, a.faint = a.ends[:0], a.entries[:0], a.leak[:0], nil
}

// Add puts an entry in the open row.
func (a *Matrix) Add(col int, value float64) {
	if value > 0 {
		a.entries = append(a.entries, Entry{col, value})
	}
}

// AddFaint puts e^logarithm in the open row. Its Value may round to 0, but LongRun uses its true size.
func (a *Matrix) AddFaint(col int, logarithm float64) {
	if a.faint == nil {
		a.faint = map[int]wide{}
	}
	a.faint[len(a.entries)] = wideExp(logarithm)
	a.entries = append(a.entries, Entry{col, math.Exp(logarithm)})
}

// wideAt is the true size of the entry at that place.
func (a *Matrix) wideAt(place int) wide {
	if size, isFaint := a.faint[place]; isFaint {
		return size
	}
	return widen(a.entries[place].Value)
}

// EndRow closes the open row.
func (a *Matrix) EndRow(leak float64) {
	a.ends = append(a.ends, len(a.entries))
	a.leak = append(a.leak, leak)
}

// Size is the number of rows.
func (a *Matrix) Size() int { return len(a.ends) }

// Entries is the number of non-zeros.
func (a *Matrix) Entries() int { return len(a.entries) }

// Row gives the non-zeros of row i.
func (a *Matrix) Row(i int) []Entry {
	if i == 0 {
		return a.entries[:a.ends[0]]
	}
	return a.entries[a.ends[i-1]:a.ends[i]]
}
