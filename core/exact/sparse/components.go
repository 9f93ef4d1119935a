package sparse

import "slices"

// Components numbers the strongly connected components in reach of the roots, and gives −1 to other nodes. It is
// Tarjan's algorithm with its own stack, since a Worker's is too short.
func (a *Matrix) Components(roots []int) (component []int, count int) {
	size := a.Size()
	component = slices.Repeat([]int{-1}, size)
	found, low, nextEdge := make([]int, size), make([]int, size), make([]int, size)
	var path, pending []int
	clock := 0
	enter := func(node int) {
		clock++
		found[node], low[node] = clock, clock
		path, pending = append(path, node), append(pending, node)
	}
	for len(path) > 0 || len(roots) > 0 {
		if len(path) == 0 {
			if found[roots[0]] == 0 {
				enter(roots[0])
			}
			roots = roots[1:]
			continue
		}
		node := path[len(path)-1]
		if row := a.Row(node); nextEdge[node] < len(row) {
			next := row[nextEdge[node]].Col
			if found[next] == 0 {
				enter(next)
				continue
			}
			if component[next] < 0 {
				low[node] = min(low[node], low[next])
			}
			nextEdge[node]++
			continue
		}
		path = path[:len(path)-1]
		if low[node] == found[node] {
			for component[node] < 0 {
				component[pending[len(pending)-1]] = count
				pending = pending[:len(pending)-1]
			}
			count++
		}
	}
	return component, count
}
