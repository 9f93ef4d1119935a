package sparse

import (
	"slices"
	"sync/atomic"

	"example.com/mixwell/core/mdp"
)

// lists packs many short lists into one array.
type lists struct {
	start []int32
	items []int32
}

func (l lists) count() int       { return len(l.start) - 1 }
func (l lists) at(i int) []int32 { return l.items[l.start[i]:l.start[i+1]] }

// newFilling makes room for lists of the given lengths. They can be read once add has filled them all.
func newFilling(lengths []int32) lists {
	start, total := make([]int32, len(lengths)+1), int32(0)
	for i, length := range lengths {
		start[i+1] = total
		total += length
	}
	return lists{start, make([]int32, total)}
}

func (l lists) add(list, item int32) {
	l.items[l.start[list+1]] = item
	l.start[list+1]++
}

// Pattern is the elimination order and the places of the factors' non-zeros. It serves every policy of
// one MDP, is worked out on first use, and may be shared between goroutines.
type Pattern struct {
	graph lists
	// Working these out may yield, so no lock is held meanwhile.
	ordered atomic.Pointer[ordering]
	filled  atomic.Pointer[elimination]
}

// NewPattern covers every transition of m, with the end of an episode leading to the restart node.
func NewPattern(m *mdp.MDP) *Pattern {
	restart := m.Restart()
	var edges [][2]int32
	degrees := make([]int32, restart+1)
	join := func(i, j int) {
		edges = append(edges, [2]int32{int32(i), int32(j)})
		degrees[i]++
		degrees[j]++
	}
	lastFrom := slices.Repeat([]int{-1}, restart+1)
	for k, outcomes := range m.Outcomes {
		s := m.StateOf[k]
		for _, o := range outcomes {
			if next := min(o.Next, restart); next != s && lastFrom[next] != s {
				lastFrom[next] = s
				join(s, next)
			}
		}
	}
	for s, p := range m.Start {
		if p > 0 {
			join(s, restart)
		}
	}
	both := newFilling(degrees)
	for _, edge := range edges {
		both.add(edge[0], edge[1])
		both.add(edge[1], edge[0])
	}
	graph := lists{start: make([]int32, 1, restart+2), items: both.items[:0]}
	for i := range both.count() {
		neighbours := both.at(i)
		slices.Sort(neighbours)
		graph.items = append(graph.items, slices.Compact(neighbours)...)
		graph.start = append(graph.start, int32(len(graph.items)))
	}
	return &Pattern{graph: graph}
}

// Same reports whether other can stand in for p, as after a change of γ or of slip.
func (p *Pattern) Same(other *Pattern) bool {
	return slices.Equal(p.graph.start, other.graph.start) && slices.Equal(p.graph.items, other.graph.items)
}
