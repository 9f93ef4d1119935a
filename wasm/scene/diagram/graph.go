package diagram

import (
	"cmp"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// outside is where the arrow that marks a start comes from.
const outside = -1

// graph is what must be drawn, before it has a place.
type graph struct {
	nodes []Node // the states, and then the end if there is one
	links []link
}

// link is an arrow between nodes, by their indices.
type link struct {
	from, to int
	wedges   []int
	actions  []string
	arrivals []arrival
	label    label
	bend     float64 // the angle to the left of the straight line at which it would best leave
}

// arrival is one way in which an action reaches a node.
type arrival struct{ chance, reward float64 }

func newGraph(m *mdp.MDP, cells, wedges []int) *graph {
	if m.N() > MaxStates {
		return nil
	}
	g := &graph{}
	for s, name := range m.States {
		g.nodes = append(g.nodes, Node{Cell: cells[s], Name: shortened(name)})
	}
	if m.HasEpisodes() {
		g.nodes = append(g.nodes, Node{Cell: -1, Name: "end"})
	}
	for k, from := range m.StateOf {
		byNode, few := arrivalsOf(m, k)
		for to, arrivals := range byNode {
			few = few && g.add(from, to, arrivals, m.Actions[m.ActionOf[k]], wedges[m.ActionOf[k]])
		}
		if !few {
			return nil
		}
	}
	for i := range g.links {
		l := &g.links[i]
		if len(m.Actions) == 1 {
			l.actions = nil
		}
		l.label = labelOf(l)
	}
	g.assignLanes()
	for s, chance := range m.Start {
		if chance > 0 {
			g.links = append(g.links, link{from: outside, to: s, wedges: []int{}, label: startLabel(chance)})
		}
	}
	g.sizeNodes()
	return g
}

// arrivalsOf gives a pair's outcomes by node, the best reward first, and tells whether they are few enough to write.
func arrivalsOf(m *mdp.MDP, k int) (byNode [][]arrival, few bool) {
	byNode = make([][]arrival, m.N()+1)
	ways := 0
	for _, o := range m.Outcomes[k] {
		toNode := &byNode[min(o.Next, m.N())] // a table has no Restart
		if at := slices.IndexFunc(*toNode, func(f arrival) bool { return f.reward == o.Reward }); at >= 0 {
			(*toNode)[at].chance += o.Prob
			continue
		}
		*toNode = append(*toNode, arrival{o.Prob, o.Reward})
		if len(*toNode) > maxArrivals {
			return nil, false
		}
		ways++
	}
	for _, toNode := range byNode {
		slices.SortFunc(toNode, func(a, b arrival) int { return cmp.Compare(b.reward, a.reward) })
		if ways == 1 && toNode != nil {
			toNode[0].chance = 1 // whatever the rounding of its parts
		}
	}
	return byNode, true
}

// add puts an action on the arrow that has its arrivals, and tells whether the graph is still within its limits.
func (g *graph) add(from, to int, arrivals []arrival, action string, wedge int) bool {
	if arrivals == nil {
		return true
	}
	at := slices.IndexFunc(g.links, func(l link) bool {
		return l.from == from && l.to == to && slices.Equal(l.arrivals, arrivals)
	})
	if at < 0 {
		at, g.links = len(g.links), append(g.links, link{from: from, to: to, arrivals: arrivals})
	}
	l := &g.links[at]
	l.wedges, l.actions = append(l.wedges, wedge), append(l.actions, action)
	return len(g.links) <= MaxArrows && len(l.wedges) <= maxChips
}

// assignLanes fans out the arrows between each two nodes. Each keeps to its left, with the likeliest outermost.
func (g *graph) assignLanes() {
	for a := range g.nodes {
		for b := range a {
			var lanes []*link
			for i, l := range g.links {
				if min(l.from, l.to) == b && max(l.from, l.to) == a {
					lanes = append(lanes, &g.links[i])
				}
			}
			way := func(l *link) float64 { return float64(cmp.Compare(l.to, l.from)) }
			slices.SortStableFunc(lanes, func(l, m *link) int {
				return cmp.Compare(way(l)*l.arrivals[0].chance, way(m)*m.arrivals[0].chance)
			})
			gaps := float64(len(lanes) - 1)
			for i, l := range lanes {
				l.bend = way(l) * (float64(i) - gaps/2) * min(48+4*gaps, 190/max(1, gaps))
			}
		}
	}
}

// sizeNodes gives every state room for the longest name, and each node room on its rim for its arrows.
func (g *graph) sizeNodes() {
	const least, leastEnd, rimPerArrow, rimPerLoop = 20, 16, 10, 30
	named := float64(least)
	for _, node := range g.nodes {
		named = max(named, textWidth(node.Name)/2+4)
	}
	for i := range g.nodes {
		rim := 0.0
		for _, l := range g.links {
			if l.from == i && l.to == i {
				rim += rimPerLoop
			} else if l.from == i || l.to == i {
				rim += rimPerArrow
			}
		}
		g.nodes[i].Radius = max(named, rim/(2*math.Pi))
		if g.nodes[i].Cell < 0 {
			g.nodes[i].Radius = max(leastEnd, rim/math.Pi)
		}
	}
}

func (g *graph) joined(a, b int) bool {
	return a != b && slices.ContainsFunc(g.links, func(l link) bool {
		return l.from == a && l.to == b || l.from == b && l.to == a
	})
}
