package plan

// This file finds what can lead to what. At γ = 1 that decides whether a value is finite.

import (
	"fmt"
	"math"
	"slices"

	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/words"
)

// unreached is the distance of a node that leads to no target.
const unreached = math.MaxInt32

// arrivals lists, for each node, the pairs that can lead to it.
type arrivals struct {
	m           *mdp.MDP
	first, from []int32 // the pairs that lead to node j are from[first[j]:first[j+1]]
}

func newArrivals(m *mdp.MDP) *arrivals {
	a := &arrivals{m: m, first: make([]int32, m.Nodes()+2)}
	for _, outcomes := range m.Outcomes {
		for _, o := range outcomes {
			a.first[o.Next+2]++
		}
	}
	for j := 1; j < len(a.first); j++ {
		a.first[j] += a.first[j-1]
	}
	a.from = make([]int32, a.first[len(a.first)-1])
	for k, outcomes := range m.Outcomes {
		for _, o := range outcomes {
			a.from[a.first[o.Next+1]] = int32(k)
			a.first[o.Next+1]++
		}
	}
	return a
}

// distances gives each node's fewest steps to a target, by the pairs that are allowed. It also lists the nodes that have
// any, nearest first. Restart counts as a step.
func (a *arrivals) distances(allowed func(k int) bool, isTarget func(node int) bool) (distance, nearest []int) {
	m := a.m
	distance = slices.Repeat([]int{unreached}, m.Nodes())
	add := func(node, steps int) {
		if distance[node] == unreached {
			distance[node], nearest = steps, append(nearest, node)
		}
	}
	for node := range distance {
		if isTarget(node) {
			add(node, 0)
		}
	}
	for i := 0; i < len(nearest); i++ {
		node := nearest[i]
		for _, k := range a.from[a.first[node]:a.first[node+1]] {
			if allowed(int(k)) {
				add(m.StateOf[k], distance[node]+1)
			}
		}
		if node < m.N() && m.Start[node] > 0 {
			add(m.Restart(), distance[node]+1)
		}
	}
	return distance, nearest
}

// meanRewards gives each pair's mean reward. One that only rounding keeps from 0, as a fair bet's may be, is 0.
func meanRewards(m *mdp.MDP) []float64 {
	means := make([]float64, m.K())
	for k := range means {
		if mean, noise := shiftedReward(m, k, 0); math.Abs(mean) > noise {
			means[k] = mean
		}
	}
	return means
}

// CheckUndiscounted refuses an MDP whose V* at γ = 1 need not be finite: one with a state from which no policy ends the
// episode, or with a pair that pays more than 0 on average and can be repeated for ever.
func CheckUndiscounted(m *mdp.MDP, pace mdp.Pace) error {
	const offer = "; use γ = 0.999, or change the world"
	distance, _ := newArrivals(m).distances(func(int) bool { return true }, func(node int) bool { return node == m.End() })
	if s := slices.Index(distance[:m.N()], unreached); s >= 0 {
		return fmt.Errorf("at γ = 1 every episode must be able to end, but from state %s none can%s", fault.Quote(m.States[s]), offer)
	}
	rewards := meanRewards(m)
	k, err := repeatable(m, func(k int) bool { return rewards[k] > 0 }, pace)
	if k < 0 {
		return err
	}
	return fmt.Errorf("in state %s, action %s pays %s on average and can be repeated for ever, so at γ = 1 a value need not be finite%s",
		fault.Quote(m.States[m.StateOf[k]]), fault.Quote(m.Actions[m.ActionOf[k]]), words.Number(rewards[k], 3), offer)
}

// repeatable gives a wanted pair that lies in an end component, or −1. It strikes out each pair that can leave its state's
// strongly connected component, until there is none, or no wanted pair is left.
func repeatable(m *mdp.MDP, wanted func(k int) bool, pace mdp.Pace) (int, error) {
	stays, roots := m.KeepAll(), make([]int, m.Nodes())
	for node := range roots {
		roots[node] = node
	}
	var moves sparse.Matrix
	for struck := true; ; {
		found := -1
		for k := m.K() - 1; k >= 0; k-- {
			if stays[k] && wanted(k) {
				found = k
			}
		}
		if found < 0 || !struck {
			return found, nil
		}
		if err := pace(); err != nil {
			return -1, err
		}
		fillMoves(&moves, m, stays)
		component, _ := moves.Components(roots)
		struck = false
		for k, outcomes := range m.Outcomes {
			if stays[k] && slices.ContainsFunc(outcomes, func(o mdp.Outcome) bool { return component[o.Next] != component[m.StateOf[k]] }) {
				stays[k], struck = false, true
			}
		}
	}
}

// fillMoves gives each node a row with all that its kept pairs can lead to.
func fillMoves(moves *sparse.Matrix, m *mdp.MDP, kept mdp.Kept) {
	moves.Reset()
	for s := range m.N() {
		for k := m.First[s]; k < m.First[s+1]; k++ {
			for i := 0; kept[k] && i < len(m.Outcomes[k]); i++ {
				moves.Add(m.Outcomes[k][i].Next, 1)
			}
		}
		moves.EndRow(0)
	}
	for s, chance := range m.Start {
		moves.Add(s, chance)
	}
	moves.EndRow(0)
	moves.EndRow(0)
}
