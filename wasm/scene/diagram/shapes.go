package diagram

import (
	"cmp"
	"math"
	"slices"
)

const (
	headLength = 7.5
	headWidth  = 8.0
	segments   = 12 // in the polyline that stands for a curve
)

// shape is one way to draw an arrow.
type shape struct {
	curve  bezier
	tip    Point
	labels []Point // where the label's centre may go, the best first
	cost   float64 // of how far it is from the ideal
}

func (s *shape) head() [3]Point {
	base := s.curve[3]
	along := s.tip.minus(base)
	side := Point{-along.Y, along.X}.times(headWidth / 2 / along.length())
	return [3]Point{s.tip, base.plus(side), base.minus(side)}
}

// shapes lists the ways to draw a link, the cheapest first.
func (p *plan) shapes(l *link) (all []shape) {
	switch l.from {
	case outside:
		all = p.entrances(l)
	case l.to:
		all = p.loops(l)
	default:
		all = p.arcs(l)
	}
	slices.SortStableFunc(all, func(a, b shape) int { return cmp.Compare(a.cost, b.cost) })
	return all
}

// rim is a place at some distance outside a node.
func (p *plan) rim(node int, degrees, distance float64) Point {
	return p.centres[node].plus(polar(p.nodes[node].Radius+distance, degrees))
}

// arcs leave and arrive square to the rims. Handles of chord / (3·cos²(bend/2)) make a cubic nearly circular.
func (p *plan) arcs(l *link) (all []shape) {
	line := p.centres[l.to].minus(p.centres[l.from])
	heading := line.degrees()
	for _, change := range []float64{0, 10, -10, 20, -20, 32, -32, 45, -45, 60, -60, 75, -75, 90, -90} {
		bend := l.bend + change
		if math.Abs(bend) > 115 {
			continue
		}
		out, in := heading-bend, heading+180+bend
		from, to, cos := p.rim(l.from, out, 0), p.rim(l.to, in, headLength), polar(1, bend/2).X
		handle := to.minus(from).length() / (3 * cos * cos)
		s := shape{
			curve: bezier{from, p.rim(l.from, out, handle), p.rim(l.to, in, headLength+handle), to},
			tip:   p.rim(l.to, in, 0.5), cost: math.Abs(change) / 12,
		}
		for _, t := range [...]float64{0.5, 0.42, 0.58, 0.33, 0.67, 0.24, 0.76} {
			s.labels = append(s.labels, s.curve.at(t))
		}
		all = append(all, s)
	}
	return all
}

// reach is how far a label extends in a direction: the mean of the distances to its edge and its furthest corner.
func (l *label) reach(degrees float64) float64 {
	way := polar(1, degrees)
	x, y := max(1e-9, math.Abs(way.X)), max(1e-9, math.Abs(way.Y))
	return (min(l.width/x, l.height/y) + l.width*x + l.height*y) / 4
}

// loops are petals with the label at the far end. They would best point up, or else away from the other nodes.
func (p *plan) loops(l *link) (all []shape) {
	var outward Point
	for _, centre := range p.centres {
		outward = outward.plus(p.centres[l.to].minus(centre))
	}
	ideal := 270.0
	if math.Abs(outward.Y) > 1 {
		ideal = outward.degrees()
	}
	half := math.Asin(7/p.nodes[l.to].Radius) * 180 / math.Pi // of the angle between its two ends
	for heading := 0.0; heading < 360; heading += 15 {
		for size, length := range [...]float64{25, 40, 62, 90} {
			way, out, in := polar(length, heading), heading-half, heading+half
			s := shape{tip: p.rim(l.to, in, 0.5), cost: 1.2*float64(size) + (1-polar(1, heading-ideal).X)/2}
			s.curve = bezier{
				p.rim(l.to, out, 0), p.rim(l.to, out, 0).plus(way).plus(polar(13, heading-90)),
				p.rim(l.to, in, 0).plus(way).plus(polar(11, heading+90)), p.rim(l.to, in, headLength),
			}
			if math.Mod(heading, 90) != 0 {
				s.cost += 0.4
			}
			for _, beyond := range [...]float64{2.5, 7} {
				s.labels = append(s.labels, s.curve.at(0.5).plus(polar(l.label.reach(heading)+beyond, heading)))
			}
			all = append(all, s)
		}
	}
	return all
}

// entrances are short and straight, with the label at the tail. They would best come from the left.
func (p *plan) entrances(l *link) (all []shape) {
	for heading := 0.0; heading < 360; heading += 15 {
		for size, length := range [...]float64{17, 36, 64} {
			tail, base := p.rim(l.to, heading, length), p.rim(l.to, heading, headLength)
			all = append(all, shape{
				curve: bezier{tail, tail, base, base}, tip: p.rim(l.to, heading, 0.5),
				labels: []Point{tail.plus(polar(l.label.reach(heading)+2, heading))},
				cost:   float64(size) + (1+polar(1, heading).X)/2,
			})
		}
	}
	return all
}
