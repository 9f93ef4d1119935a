package sparse

import (
	"math"

	"example.com/mixwell/core/mdp"
)

// maxFill is the most entries that U may have. A full table of 2,000 states has a third of that. Only a
// learner's model of a large map with many starts can have more.
const maxFill = 6_000_000

// ordering is the order of elimination, and the multiplications that it takes: +Inf past maxFill.
type ordering struct {
	order, rank []int32 // rank[order[i]] = i
	widths      []int32 // of the rows of U
	work        float64
}

// elimination is the places of the factors' non-zeros, by rank, ascending.
type elimination struct {
	*ordering
	lower, upper lists
}

func (p *Pattern) ordering(pace mdp.Pace) (*ordering, error) {
	if known := p.ordered.Load(); known != nil {
		return known, nil
	}
	order, err := dissect(p.graph, pace)
	if err != nil {
		return nil, err
	}
	o := &ordering{order: order, rank: make([]int32, len(order)), widths: make([]int32, len(order))}
	for i, node := range order {
		o.rank[node] = int32(i)
	}
	whole, err := o.eachFill(p.graph, pace, func(k, _ int32) { o.widths[k]++ })
	if err != nil {
		return nil, err
	}
	for _, width := range o.widths {
		o.work += float64(width) * float64(width)
	}
	if !whole {
		o.work = math.Inf(1)
	}
	p.ordered.Store(o)
	return o, nil
}

// eachFill emits each non-zero (k, i) of U, by climbing the elimination tree from row i's own entries.
// It gives up past maxFill.
func (o *ordering) eachFill(graph lists, pace mdp.Pace, emit func(k, i int32)) (whole bool, err error) {
	parent, seenIn, entries := make([]int32, len(o.order)), make([]int32, len(o.order)), 0
	for i := range int32(len(o.order)) {
		for _, neighbour := range graph.at(int(o.order[i])) {
			for k := o.rank[neighbour]; k < i && seenIn[k] != i; k = parent[k] {
				seenIn[k] = i
				entries++
				emit(k, i)
				if parent[k] == 0 {
					parent[k] = i
				}
			}
		}
		if i%64 == 0 {
			if err := pace(); err != nil || entries > maxFill {
				return false, err
			}
		}
	}
	return true, nil
}

func (p *Pattern) elimination(pace mdp.Pace) (*elimination, error) {
	if known := p.filled.Load(); known != nil {
		return known, nil
	}
	o, err := p.ordering(pace)
	if err != nil {
		return nil, err
	}
	e := &elimination{ordering: o, upper: newFilling(o.widths)}
	heights := make([]int32, len(o.order))
	if _, err := o.eachFill(p.graph, pace, func(k, i int32) { e.upper.add(k, i); heights[i]++ }); err != nil {
		return nil, err
	}
	e.lower = newFilling(heights)
	for k := range e.upper.count() {
		for _, i := range e.upper.at(k) {
			e.lower.add(i, int32(k))
		}
		if k%64 == 0 {
			if err := pace(); err != nil {
				return nil, err
			}
		}
	}
	p.filled.Store(e)
	return e, nil
}
