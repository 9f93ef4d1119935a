// Package diagram lays out a small MDP as a paper draws it: a circle for each state, and labelled arrows.
//
// An arrow stands for all the actions of one state that reach one node with the same chances and rewards. Its label
// has a chip for each of those actions, then the chances other than 1 and the rewards other than 0.
//
// The nodes are set out in a few fixed arrangements, and each is spread until its arrows can be routed cleanly: no
// label on a node, a label or another arrow, and no arrow through a node. Lengths are in tenths of the font size,
// and y points down.
package diagram

import (
	"cmp"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// The limits of a diagram. An MDP that is past one, or that can't be routed cleanly, has none.
const (
	MaxStates   = 12
	MaxArrows   = 40
	maxChips    = 12  // on one label
	maxArrivals = 6   // lines of probability and reward on one label
	maxSide     = 750 // of a layout
)

// FontSize is that of all text, in a layout's units.
const FontSize = 10

// Diagram is one MDP, laid out for boxes of several shapes.
type Diagram struct {
	FontSize float64   `json:"fontSize"`
	Key      string    `json:"key"`     // how to read a label
	Layouts  []Drawing `json:"layouts"` // the clearest first
}

// Drawing is one layout. It lies within its bounds.
type Drawing struct {
	Bounds Box     `json:"bounds"`
	Nodes  []Node  `json:"nodes"`
	Arrows []Arrow `json:"arrows"`
}

// Node is the circle of a state, or of the end of an episode.
type Node struct {
	Cell   int     `json:"cell"` // −1 for the end
	Name   string  `json:"name"`
	Centre Point   `json:"centre"`
	Radius float64 `json:"radius"`
}

// Arrow leads from one node to another, or to the same.
type Arrow struct {
	From   int       `json:"from"` // a cell, or −1 if it marks a start
	To     int       `json:"to"`   // a cell, or −1 for the end
	Wedges []int     `json:"wedges"`
	Curve  []Point   `json:"curve"` // a cubic Bézier, which stops at the base of the head
	Head   []Point   `json:"head"`  // a triangle, tip first
	Label  Box       `json:"label"`
	Words  []Wording `json:"words"`
}

// Wording is one part of a label. Its kind is "action", "chance", "gain", "loss" or "start".
type Wording struct {
	Kind  string `json:"kind"`
	Text  string `json:"text"`
	Wedge int    `json:"wedge"` // of an action
	Box   Box    `json:"box"`
}

// New lays out an MDP, given the cell of each state and the wedge of each action. It may give nil.
func New(m *mdp.MDP, cells, wedges []int) *Diagram {
	g := newGraph(m, cells, wedges)
	if g == nil {
		return nil
	}
	var plans []*plan
	for _, a := range arrangements(g) {
		if p := spread(g, a); p != nil {
			plans = append(plans, p)
		}
	}
	slices.SortStableFunc(plans, func(a, b *plan) int { return cmp.Compare(a.cost, b.cost) })
	d := &Diagram{FontSize: FontSize, Key: "on an arrow: action, chance, ±reward"}
	if len(m.Actions) == 1 {
		d.Key = "on an arrow: chance, ±reward"
	}
	for _, p := range plans {
		drawing := p.drawing()
		fitsAsWell := func(clearer Drawing) bool {
			return clearer.Bounds.Width < 1.1*drawing.Bounds.Width && clearer.Bounds.Height < 1.1*drawing.Bounds.Height
		}
		if max(drawing.Bounds.Width, drawing.Bounds.Height) <= maxSide && !slices.ContainsFunc(d.Layouts, fitsAsWell) {
			d.Layouts = append(d.Layouts, drawing)
		}
	}
	if d.Layouts == nil {
		return nil
	}
	return d
}

// spread widens the gaps of an arrangement until it is clean, and then for as long as that is worth the room. Room
// costs more the more arrows there are, since a small diagram fits anyway.
func spread(g *graph, a arrangement) (best *plan) {
	const patience = 3 // gaps that bring no gain, once one has been clean
	arrows, misses := float64(len(g.links)), 0
	for _, gap := range []float64{30, 40, 50, 58, 68, 82, 100, 125, 155, 190, 240} {
		p := &plan{graph: g, centres: a.centres(g, gap), cost: arrows * (a.cost + 0.03*gap*min(1, arrows/25))}
		if p.hopeless() || misses == patience || best != nil && p.cost >= best.cost {
			break
		}
		switch clean := p.route(); {
		case clean && p.total() && (best == nil || p.cost < best.cost):
			best = p
		case clean || best != nil:
			misses++
		}
	}
	return best
}

func (p *plan) drawing() Drawing {
	const margin = 7
	var d Drawing
	var extent []Point
	for i, node := range p.nodes {
		node.Centre, node.Radius = p.centres[i].rounded(), round(node.Radius)
		d.Nodes = append(d.Nodes, node)
		extent = append(extent, boxAt(node.Centre, 2*node.Radius, 2*node.Radius).corners()...)
	}
	for i, l := range p.links {
		r := p.routes[i]
		arrow := Arrow{From: -1, To: p.nodes[l.to].Cell, Wedges: l.wedges, Label: r.label.rounded(), Words: []Wording{}}
		if l.from != outside {
			arrow.From = p.nodes[l.from].Cell
		}
		for _, point := range r.curve {
			arrow.Curve = append(arrow.Curve, point.rounded())
		}
		for _, point := range r.head() {
			arrow.Head = append(arrow.Head, point.rounded())
		}
		for _, word := range l.label.words {
			word.Box.X, word.Box.Y = word.Box.X+r.label.X, word.Box.Y+r.label.Y
			word.Box = word.Box.rounded()
			arrow.Words = append(arrow.Words, word)
		}
		d.Arrows = append(d.Arrows, arrow)
		extent = append(append(extent, r.points[:]...), r.label.corners()...)
	}
	d.Bounds = around(extent).grown(margin).rounded()
	return d
}

func round(x float64) float64 { return math.Round(10*x) / 10 }
