package diagram

import (
	"math"
	"slices"
)

// arrangement is a way to set out the nodes.
type arrangement struct {
	// centres leaves at least a gap between the rims of neighbours.
	centres func(g *graph, gap float64) []Point
	// cost, for each arrow, ranks arrangements that are routed equally well.
	cost float64
}

// arrangements lists those that are worth trying. A paper draws a chain as a row, and a hub in the middle.
func arrangements(g *graph) []arrangement {
	n := len(g.nodes)
	if isChain(g) {
		return chainArrangements(n)
	}
	all := []arrangement{{snake(n), 0}}
	if n >= 2 {
		all = append(all, arrangement{snake(1), 2})
	}
	if n >= 3 {
		// A large ring is mostly empty.
		all = append(all, arrangement{ring(untangled(g, outside), outside), 0.3 * float64(n-2)})
	}
	if n >= 4 {
		all = append(all, arrangement{snake((n + 1) / 2), 0.8})
	}
	if n >= 7 {
		all = append(all, arrangement{snake((n + 2) / 3), 0.9})
	}
	if hub := hubOf(g); hub != outside {
		all = append(all, arrangement{ring(untangled(g, hub), hub), -2})
	}
	return all
}

// chainArrangements all begin at the far left and end at the far right, however narrow their box is. Only the last
// resort, of three full rows, runs to the left on the way.
func chainArrangements(n int) []arrangement {
	all := []arrangement{{snake(n), -10}, {meander(n), 2}}
	for _, rows := range slices.Compact([]int{2, (n + 2) / 3, (n + 1) / 2}) {
		all = append(all, arrangement{meander(rows), 0.1 * float64(rows)})
	}
	if n >= 6 && n%3 == 0 {
		all = append(all, arrangement{snake(n / 3), 4})
	}
	return all
}

// isChain tells whether every arrow stays put or leads to a neighbour in the table's order.
func isChain(g *graph) bool {
	return !slices.ContainsFunc(g.links, func(l link) bool {
		return l.from != outside && max(l.from-l.to, l.to-l.from) > 1
	})
}

func (g *graph) widest(except int) (radius float64) {
	for i, node := range g.nodes {
		if i != except {
			radius = max(radius, node.Radius)
		}
	}
	return radius
}

// snake fills rows in the table's order, turning back at the end of each, so that neighbours stay together.
func snake(columns int) func(*graph, float64) []Point {
	return func(g *graph, gap float64) (centres []Point) {
		pitch := 2*g.widest(outside) + gap
		for i := range g.nodes {
			row, column := i/columns, i%columns
			if row%2 == 1 {
				column = columns - 1 - column
			}
			centres = append(centres, Point{float64(column), float64(row)}.times(pitch))
		}
		return centres
	}
}

// meander is a snake on its side: it fills columns from the left, down and up by turns.
func meander(rows int) func(*graph, float64) []Point {
	return func(g *graph, gap float64) []Point {
		centres := snake(rows)(g, gap)
		for i, centre := range centres {
			centres[i] = Point{centre.Y, centre.X}
		}
		return centres
	}
}

// ring sets nodes clockwise round a hub, or round nothing. It is level at the top, and starts on the left.
func ring(order []int, hub int) func(*graph, float64) []Point {
	return func(g *graph, gap float64) []Point {
		centres, n, widest := make([]Point, len(g.nodes)), float64(len(order)), g.widest(hub)
		radius := (2*widest + gap) / (2 * math.Sin(math.Pi/n))
		if hub != outside {
			radius = max(radius, g.nodes[hub].Radius+gap+widest)
		}
		for place, i := range order {
			centres[i] = polar(radius, 270+360/n*(float64(place)-0.5-math.Floor((n-1)/4)))
		}
		return centres
	}
}

// hubOf is the node with the most neighbours, if it has at least four and most of the others are among them.
func hubOf(g *graph) int {
	hub, most := outside, max(3, len(g.nodes)/2)
	for a := range g.nodes {
		neighbours := 0
		for b := range g.nodes {
			if g.joined(a, b) {
				neighbours++
			}
		}
		if neighbours > most {
			hub, most = a, neighbours
		}
	}
	return hub
}

// untangled orders all nodes but the hub round a ring. It swaps two for as long as that shortens the arrows.
func untangled(g *graph, hub int) (order []int) {
	for i := range g.nodes {
		if i != hub {
			order = append(order, i)
		}
	}
	span := func() (total int) {
		for _, l := range g.links {
			if a, b := slices.Index(order, l.from), slices.Index(order, l.to); a >= 0 && b >= 0 {
				apart := max(a-b, b-a)
				total += min(apart, len(order)-apart)
			}
		}
		return total
	}
	for least, improved := span(), true; improved; {
		improved = false
		for a := range order {
			for b := range a {
				order[a], order[b] = order[b], order[a]
				if now := span(); now < least {
					least, improved = now, true
				} else {
					order[a], order[b] = order[b], order[a]
				}
			}
		}
	}
	return order
}
