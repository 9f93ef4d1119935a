package diagram

import "math"

const (
	crossingCost = 6
	clashCost    = 1000 // of anything that must not be drawn
	clearance    = 3    // round a label
)

// plan is a graph with places for its nodes, and a route for each link.
type plan struct {
	*graph
	centres []Point
	routes  []*route
	cost    float64
}

// route is a shape with a place for its label.
type route struct {
	shape
	points [segments + 2]Point // along the curve, and then the tip
	pieces [segments + 1]Box   // the bounds of each segment
	bounds Box
	label  Box
}

func (r *route) trace(s shape) {
	r.shape, r.points[segments+1] = s, s.tip
	for i := range segments + 1 {
		r.points[i] = s.curve.at(float64(i) / segments)
	}
	for i := range r.pieces {
		r.pieces[i] = around(r.points[i : i+2]).grown(0.01) // so that a level one has an area
	}
	r.bounds = around(r.points[:]).grown(headWidth)
}

// route gives each link in turn its cheapest route among the others, and goes round again so that early ones can
// make way. It tells whether the result is clean.
func (p *plan) route() bool {
	const mostRounds = 4
	p.routes = make([]*route, len(p.links))
	shapes := make([][]shape, len(p.links))
	for round, before := 0, len(p.links)/3+2; round < mostRounds; round++ {
		clashes := 0
		for _, i := range p.order() {
			if shapes[i] == nil {
				shapes[i] = p.shapes(&p.links[i])
			}
			if p.reroute(i, shapes[i]) >= clashCost {
				clashes++
			}
			if clashes > before {
				return false
			}
		}
		if round > 0 && clashes == 0 {
			return true
		}
		before = clashes
	}
	return false
}

// order puts the links with the least choice first: those between nodes, then loops, then starts.
func (p *plan) order() []int {
	var between, rest []int
	for i, l := range p.links {
		if l.from == l.to || l.from == outside {
			rest = append(rest, i)
		} else {
			between = append(between, i)
		}
	}
	return append(between, rest...)
}

// hopeless tells whether the nodes alone are too far apart, or straight arrows would cross far too often.
func (p *plan) hopeless() bool {
	crossings := 0
	for i, l := range p.links {
		for _, m := range p.links[:i] {
			share := l.from == m.from || l.from == m.to || l.to == m.from || l.to == m.to
			if min(l.from, m.from) != outside && !share &&
				crosses(p.centres[l.from], p.centres[l.to], p.centres[m.from], p.centres[m.to]) {
				crossings++
			}
		}
	}
	extent := around(p.centres).grown(p.widest(outside))
	return 2*crossings > len(p.links) || max(extent.Width, extent.Height) > maxSide
}

// total adds the routes to the plan's cost, and tells whether there is at most one crossing to three arrows.
func (p *plan) total() bool {
	crossings := 0
	for i, r := range p.routes {
		p.cost += r.cost + r.hiddenCost()
		for _, other := range p.routes[:i] {
			met, _ := r.meets(other)
			crossings += met
		}
	}
	p.cost += crossingCost * float64(crossings)
	return 3*crossings <= len(p.links)
}

func (p *plan) reroute(i int, shapes []shape) (least float64) {
	var best, r route
	least, p.routes[i] = math.Inf(1), nil
	l := &p.links[i]
	for _, s := range shapes {
		if s.cost >= least {
			break
		}
		r.trace(s)
		curveCost := p.curveCost(l, &r, least)
		for rank, centre := range s.labels {
			cost := curveCost + 0.3*float64(rank)
			if cost >= least {
				break
			}
			r.label = boxAt(centre, l.label.width, l.label.height)
			cost += r.hiddenCost() + clashCost*float64(p.labelClashes(&r))
			if cost < least {
				best, least = r, cost
			}
		}
	}
	p.routes[i] = &best
	return least
}

// curveCost is that of a curve among the nodes and the other routes. It stops counting once it has reached enough.
func (p *plan) curveCost(l *link, r *route, enough float64) float64 {
	cost := r.cost
	for i, centre := range p.centres {
		if i != l.from && i != l.to && r.passes(centre, p.nodes[i].Radius+6) {
			cost += clashCost
		}
	}
	for _, other := range p.routes {
		if cost >= enough {
			break
		}
		if other == nil {
			continue
		}
		crossings, clash := r.meets(other)
		cost += crossingCost * float64(crossings)
		if clash || r.cuts(other.label) {
			cost += clashCost
		}
	}
	return cost
}

// labelClashes counts what a label would hide: nodes, labels, other arrows, and the ends of its own.
func (p *plan) labelClashes(r *route) (clashes int) {
	if r.label.Width == 0 {
		return 0
	}
	if r.label.distanceTo(r.curve[3]) < headWidth/2+1 {
		clashes++
	}
	for i, centre := range p.centres {
		if r.label.distanceTo(centre) < p.nodes[i].Radius+5 {
			clashes++
		}
	}
	for _, other := range p.routes {
		if other == nil {
			continue
		}
		if other.label.Width > 0 && other.label.grown(clearance+1).overlaps(r.label) || other.cuts(r.label) {
			clashes++
		}
	}
	return clashes
}

// hiddenCost is that of a label which covers more than half of its own arrow.
func (r *route) hiddenCost() float64 {
	hidden := 0
	for _, point := range r.points {
		if r.label.overlaps(Box{X: point.X, Y: point.Y}) {
			hidden++
		}
	}
	return 0.5 * float64(max(0, hidden-segments/2))
}

func (r *route) passes(p Point, within float64) bool {
	near := boxAt(p, 2*within, 2*within)
	if !r.bounds.overlaps(near) {
		return false
	}
	for i := range r.pieces {
		if r.pieces[i].overlaps(near) && p.distanceTo(r.points[i], r.points[i+1]) < within {
			return true
		}
	}
	return false
}

// cuts tells whether the arrow comes too near to a label.
func (r *route) cuts(label Box) bool {
	near := label.grown(clearance)
	if label.Width == 0 || !r.bounds.overlaps(near) {
		return false
	}
	for i, piece := range r.pieces {
		if piece.overlaps(near) && near.cutBy(r.points[i], r.points[i+1]) {
			return true
		}
	}
	return label.distanceTo(r.curve[3]) < headWidth/2+1
}

// meets counts the crossings of two arrows. They clash if one runs over the other's head or tail.
func (r *route) meets(other *route) (crossings int, clash bool) {
	if !r.bounds.overlaps(other.bounds) {
		return 0, false
	}
	for i, piece := range r.pieces {
		if !piece.overlaps(other.bounds) {
			continue
		}
		for j := range other.pieces {
			if piece.overlaps(other.pieces[j]) && crosses(r.points[i], r.points[i+1], other.points[j], other.points[j+1]) {
				crossings++
			}
		}
	}
	headsTouch := r.curve[3].minus(other.curve[3]).length() < headWidth
	return crossings, headsTouch || r.coversAnEndOf(other) || other.coversAnEndOf(r)
}

func (r *route) coversAnEndOf(other *route) bool {
	return r.passes(other.curve[3], headWidth/2+1.5) || r.passes(other.curve[0], 4)
}
