package plan

import "example.com/mixwell/core/mdp"

// safeStates lists the states from which some policy never takes a step with a negative mean reward, so that V* ≥ 0.
// It starts from all the steps that lose nothing, and strikes out each that can lead to a state with none left.
func safeStates(m *mdp.MDP, losesNothing func(k int) bool) (safe []int) {
	type link struct{ pair, next int32 }
	head, links := make([]int32, m.Nodes()), make([]link, 1, 2*m.K()) // linked lists of the pairs that lead to a node
	harmless, left := make([]bool, m.K()), make([]int, m.N())
	for k := range harmless {
		harmless[k] = losesNothing(k)
		if !harmless[k] {
			continue
		}
		left[m.StateOf[k]]++
		for _, o := range m.Outcomes[k] {
			links = append(links, link{int32(k), head[o.Next]})
			head[o.Next] = int32(len(links) - 1)
		}
	}
	var unsafe []int
	for s, count := range left {
		if count == 0 {
			unsafe = append(unsafe, s)
		}
	}
	for i := 0; i < len(unsafe); i++ {
		node := unsafe[i]
		for l := head[node]; l != 0; l = links[l].next {
			if k := links[l].pair; harmless[k] {
				harmless[k] = false
				left[m.StateOf[k]]--
				if left[m.StateOf[k]] == 0 {
					unsafe = append(unsafe, m.StateOf[k])
				}
			}
		}
		head[node] = 0
		if node < m.N() && m.Start[node] > 0 {
			unsafe = append(unsafe, m.Restart())
		}
	}
	for s, count := range left {
		if count > 0 {
			safe = append(safe, s)
		}
	}
	return safe
}
