package sparse

import "example.com/mixwell/core/mdp"

// sliceWork is the number of multiplications between calls of a Pace.
const sliceWork = 200_000

// Factors is I − A = L·U. With the nodes before i eliminated, upper holds the chance that i moves on to each
// later node, and pivot the chance that it leaves at all. Lower holds i's flow into each earlier node.
//
// A pivot is exactly 0 at the last node of a closed class. Flow into such a root counts as a leak.
type Factors struct {
	pattern             *elimination
	lower, upper        []float64
	pivot, leak, buffer []float64
}

// NewFactors makes room for the factors of any matrix with pattern p.
func (p *Pattern) NewFactors(pace mdp.Pace) (*Factors, error) {
	e, err := p.elimination(pace)
	if err != nil {
		return nil, err
	}
	n, entries := len(e.order), len(e.upper.items)
	return &Factors{
		pattern: e, lower: make([]float64, entries), upper: make([]float64, entries),
		pivot: make([]float64, n), leak: make([]float64, n), buffer: make([]float64, n),
	}, nil
}

// FactorsWithin reports whether Factor takes at most that many multiplications.
func (p *Pattern) FactorsWithin(work float64, pace mdp.Pace) (bool, error) {
	o, err := p.ordering(pace)
	return err == nil && o.work <= work, err
}

// Factor eliminates a, one row at a time.
func (f *Factors) Factor(a *Matrix, pace mdp.Pace) error {
	p, row, work := f.pattern, f.buffer, 0
	clear(row)
	for i, node := range p.order {
		for _, e := range a.Row(int(node)) {
			row[p.rank[e.Col]] += e.Value
		}
		leak := a.leak[node]
		lower := f.lower[p.lower.start[i]:]
		for t, k := range p.lower.at(i) {
			flow := row[k]
			lower[t], row[k] = flow, 0
			if flow == 0 {
				continue
			}
			from, to := p.upper.start[k], p.upper.start[k+1]
			scatter(row, p.upper.items[from:to], f.upper[from:to], flow)
			leak += flow * f.leak[k]
			work += int(to - from)
		}
		row[i] = 0 // a return to i only delays what follows
		f.finishRow(i, leak)
		if work > sliceWork {
			work = 0
			if err := pace(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *Factors) finishRow(i int, leak float64) {
	row, cols := f.buffer, f.pattern.upper.at(i)
	pivot := leak
	for _, j := range cols {
		pivot += row[j]
	}
	f.pivot[i] = pivot
	if pivot == 0 {
		leak, pivot = 1, 1
	}
	f.leak[i] = leak / pivot
	upper := f.upper[f.pattern.upper.start[i]:]
	for t, j := range cols {
		upper[t], row[j] = row[j]/pivot, 0
	}
}

// scatter adds scale·values to row at cols. It is unrolled because WebAssembly pays dearly for each loop turn.
func scatter(row []float64, cols []int32, values []float64, scale float64) {
	t := 0
	if n := len(cols); n >= 8 && int(cols[n-1]-cols[0]) == n-1 { // the last nodes are all joined
		for run := row[cols[0]:][:n]; t+8 <= n; t += 8 {
			r, v := (*[8]float64)(run[t:t+8]), (*[8]float64)(values[t:t+8])
			r[0], r[1], r[2], r[3] = r[0]+scale*v[0], r[1]+scale*v[1], r[2]+scale*v[2], r[3]+scale*v[3]
			r[4], r[5], r[6], r[7] = r[4]+scale*v[4], r[5]+scale*v[5], r[6]+scale*v[6], r[7]+scale*v[7]
		}
	}
	for ; t+4 <= len(cols); t += 4 {
		c, v := (*[4]int32)(cols[t:t+4]), (*[4]float64)(values[t:t+4])
		row[c[0]] += scale * v[0]
		row[c[1]] += scale * v[1]
		row[c[2]] += scale * v[2]
		row[c[3]] += scale * v[3]
	}
	for ; t < len(cols); t++ {
		row[cols[t]] += scale * values[t]
	}
}

// Solve sets x to the solution of x = b + A·x. Every node must lead to a leak.
func (f *Factors) Solve(x, b []float64) {
	p, y := f.pattern, f.buffer
	for i, node := range p.order {
		sum, lower := b[node], f.lower[p.lower.start[i]:]
		for t, k := range p.lower.at(i) {
			sum += lower[t] * y[k]
		}
		y[i] = sum / f.pivot[i]
	}
	for i := len(y) - 1; i >= 0; i-- {
		sum, upper := y[i], f.upper[p.upper.start[i]:]
		for t, j := range p.upper.at(i) {
			sum += upper[t] * y[j]
		}
		y[i], x[p.order[i]] = sum, sum
	}
}

// SolveRow sets x to the solution of x = b + x·A: the expected visits to each node of a walk that starts as b.
func (f *Factors) SolveRow(x, b []float64) {
	p, y := f.pattern, f.buffer
	for i, node := range p.order {
		y[i] = b[node]
	}
	for i, mass := range y {
		if mass != 0 {
			from, to := p.upper.start[i], p.upper.start[i+1]
			scatter(y, p.upper.items[from:to], f.upper[from:to], mass)
		}
	}
	for i := len(y) - 1; i >= 0; i-- {
		visits := y[i] / f.pivot[i]
		x[p.order[i]] = visits
		if visits != 0 {
			from, to := p.lower.start[i], p.lower.start[i+1]
			scatter(y, p.lower.items[from:to], f.lower[from:to], visits)
		}
	}
}

// SolveWork is about the number of multiplications in a solve.
func (f *Factors) SolveWork() int { return len(f.lower) + len(f.upper) + 8*len(f.pivot) }
