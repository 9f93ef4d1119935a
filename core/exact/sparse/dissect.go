package sparse

import (
	"math"

	"example.com/mixwell/core/mdp"
)

// dissection orders an undirected graph by nested dissection (George and Liu): a separator is eliminated
// after the parts that it separates, which keeps a grid's factors to O(n log n) entries.
type dissection struct {
	graph  lists
	order  []int32 // filled from the back
	free   int     // places left in order
	placed []bool
	level  []int32 // in the current search, or −1
	queue  []int32
	work   int // edges searched
}

func dissect(graph lists, pace mdp.Pace) ([]int32, error) {
	n := graph.count()
	d := dissection{graph: graph, order: make([]int32, n), free: n, placed: make([]bool, n), level: make([]int32, n)}
	// A hub, such as the restart node, would put the whole graph within two levels.
	hubDegree := max(16, int(math.Sqrt(float64(n))))
	for i := n - 1; i >= 0; i-- {
		d.level[i] = -1
		if i == n-1 || len(graph.at(i)) > hubDegree {
			d.place(int32(i))
		}
	}
	due := sliceWork
	for i := range int32(n) {
		for !d.placed[i] {
			d.separate(i)
			if d.work > due {
				due = d.work + sliceWork
				if err := pace(); err != nil {
					return nil, err
				}
			}
		}
	}
	return d.order, nil
}

func (d *dissection) place(node int32) {
	d.free--
	d.order[d.free] = node
	d.placed[node] = true
}

// separate places a separator of root's component: a thin level of a search from its far end.
func (d *dissection) separate(root int32) {
	d.search(root)
	d.search(d.queue[len(d.queue)-1])
	depth := d.level[d.queue[len(d.queue)-1]]
	if depth < 2 {
		for _, node := range d.queue {
			d.place(node)
		}
		return
	}
	cut := d.thinnestLevel(depth)
	// In a tangle with no good separator the thinnest level peels off only a few nodes at a time.
	if d.work > 100*len(d.graph.items) {
		cut = min(max(1, d.level[d.queue[len(d.queue)/2]]), depth-1)
	}
	for _, node := range d.queue {
		if d.level[node] != cut {
			continue
		}
		for _, next := range d.graph.at(int(node)) {
			if d.level[next] > cut {
				d.place(node)
				break
			}
		}
	}
}

// thinnestLevel minimises width / (nodes before × nodes after), among the inner levels.
func (d *dissection) thinnestLevel(depth int32) int32 {
	best, least := int32(1), math.Inf(1)
	for from, to := 0, 0; from < len(d.queue); from = to {
		level := d.level[d.queue[from]]
		for to < len(d.queue) && d.level[d.queue[to]] == level {
			to++
		}
		if level == 0 || level == depth {
			continue
		}
		if cost := float64(to-from) / (float64(from) * float64(len(d.queue)-to)); cost < least {
			best, least = level, cost
		}
	}
	return best
}

// search is breadth-first, over the nodes not yet placed.
func (d *dissection) search(root int32) {
	for _, node := range d.queue {
		d.level[node] = -1
	}
	d.queue = append(d.queue[:0], root)
	d.level[root] = 0
	for i := 0; i < len(d.queue); i++ {
		node := d.queue[i]
		d.work += len(d.graph.at(int(node)))
		for _, next := range d.graph.at(int(node)) {
			if d.level[next] < 0 && !d.placed[next] {
				d.level[next] = d.level[node] + 1
				d.queue = append(d.queue, next)
			}
		}
	}
}
