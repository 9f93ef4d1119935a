package sparse

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

// wideFactors is Factors in numbers that cannot underflow.
type wideFactors struct {
	pattern      *elimination
	lower, pivot []wide
}

// LongRun is the fraction of time that the chain a spends in each state, when it sets out from the restart
// node, which is the last and takes no time. Class numbers each node's closed class, or is −1.
// It also returns the chance of ending up in each class.
func (p *Pattern) LongRun(a *Matrix, class []int, pace mdp.Pace) (share, entered []float64, err error) {
	f, err := p.factorChain(a, pace)
	if err != nil {
		return nil, nil, err
	}
	order, rank := f.pattern.order, f.pattern.rank
	restart := len(order) - 1
	absorbed := f.absorb()

	// With each root at 1, the balance equations give every class its stationary weights.
	weight := make([]wide, len(order))
	entered = make([]float64, slices.Max(class)+1)
	for i, node := range order {
		if class[node] >= 0 && f.isRoot(i) {
			weight[i] = widen(1)
			entered[class[node]] = absorbed[i].float()
		}
	}
	for i := len(weight) - 1; i >= 0; i-- {
		f.passBack(weight, i)
		if i%256 == 0 {
			if err := pace(); err != nil {
				return nil, nil, err
			}
		}
	}

	total := make([]wide, len(entered))
	for s, c := range class[:restart] {
		if c >= 0 {
			total[c] = total[c].plus(weight[rank[s]])
		}
	}
	share = make([]float64, restart)
	for s, c := range class[:restart] {
		if c >= 0 {
			share[s] = weight[rank[s]].over(total[c]).float() * entered[c]
		}
	}
	return share, entered, nil
}

func (f *wideFactors) isRoot(i int) bool { return f.pivot[i].mantissa == 0 }

// absorb gives, at each root, the chance that a walk from the last node ends there.
func (f *wideFactors) absorb() []wide {
	mass := make([]wide, len(f.pivot))
	mass[len(mass)-1] = widen(1)
	held := make([]wide, len(mass))
	for i := len(mass) - 1; i >= 0; i-- {
		if f.isRoot(i) {
			held[i] = mass[i]
		} else {
			f.passBack(mass, i)
		}
	}
	return held
}

// passBack turns the flow into node i into its visits, and adds its flow to the earlier nodes.
func (f *wideFactors) passBack(x []wide, i int) {
	if x[i].mantissa == 0 {
		return
	}
	if !f.isRoot(i) {
		x[i] = x[i].over(f.pivot[i])
	}
	lower := f.lower[f.pattern.lower.start[i]:]
	for t, k := range f.pattern.lower.at(i) {
		x[k] = x[k].plus(x[i].times(lower[t]))
	}
}

// factorChain eliminates in floats, and again in wide numbers if a product could have underflowed.
func (p *Pattern) factorChain(a *Matrix, pace mdp.Pace) (*wideFactors, error) {
	plain, err := p.NewFactors(pace)
	if err == nil {
		err = plain.Factor(a, pace)
	}
	if err != nil {
		return nil, err
	}
	f := &wideFactors{pattern: plain.pattern, lower: widenAll(plain.lower), pivot: widenAll(plain.pivot)}
	const safe = 1e-150 // the product of two such numbers is a normal float
	tiny := func(x float64) bool { return x > 0 && x < safe }
	hasTiny := func(xs []float64) bool { return slices.ContainsFunc(xs, tiny) }
	if len(a.faint) > 0 || hasTiny(plain.lower) || hasTiny(plain.upper) || hasTiny(plain.leak) {
		return f, f.factor(a, pace)
	}
	return f, nil
}

func widenAll(xs []float64) []wide {
	ws := make([]wide, len(xs))
	for i, x := range xs {
		ws[i] = widen(x)
	}
	return ws
}

// factor follows Factors.Factor, for a matrix with no leaks of its own.
func (f *wideFactors) factor(a *Matrix, pace mdp.Pace) error {
	p := f.pattern
	row, leaks, uppers := make([]wide, len(p.order)), make([]wide, len(p.order)), make([]wide, len(f.lower))
	for i, node := range p.order {
		entries := a.Row(int(node))
		first := a.ends[node] - len(entries)
		for t, e := range entries {
			row[p.rank[e.Col]] = row[p.rank[e.Col]].plus(a.wideAt(first + t))
		}
		var leak wide
		for t, k := range p.lower.at(i) {
			flow := row[k]
			f.lower[int(p.lower.start[i])+t], row[k] = flow, wide{}
			if flow.mantissa == 0 {
				continue
			}
			upper := uppers[p.upper.start[k]:]
			for u, j := range p.upper.at(int(k)) {
				row[j] = row[j].plus(flow.times(upper[u]))
			}
			leak = leak.plus(flow.times(leaks[k]))
		}
		row[i] = wide{}
		pivot := leak
		for _, j := range p.upper.at(i) {
			pivot = pivot.plus(row[j])
		}
		f.pivot[i] = pivot
		if f.isRoot(i) {
			leak, pivot = widen(1), widen(1)
		}
		leaks[i] = leak.over(pivot)
		for t, j := range p.upper.at(i) {
			uppers[int(p.upper.start[i])+t], row[j] = row[j].over(pivot), wide{}
		}
		if err := pace(); err != nil {
			return err
		}
	}
	return nil
}
