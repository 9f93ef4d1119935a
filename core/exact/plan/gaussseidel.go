package plan

import (
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// gaussSeidel backs up states in place, outward from the best reward, so that one sweep carries it everywhere.
type gaussSeidel struct {
	m        *mdp.MDP
	v        []float64
	deadEnds []int
	states   []sweptState
	choice   []int // the best pair so far, in the order of states
	backups  []backup
	terms    []term
}

type sweptState struct{ state, from, to int32 } // its backups

// backup is a pair's value with its self-loop solved for: (r + γ·Σ_(j≠s) p_j·v_j) / (1 − γ·p_s).
// The first three terms, which are all that a grid has, need no loop.
type backup struct {
	gain           float64
	weight         [3]float64
	next           [3]int32
	pair, from, to int32 // from and to are its further terms
}

type term struct {
	next   int
	weight float64
}

func newGaussSeidel(m *mdp.MDP, kept mdp.Kept) *gaussSeidel {
	g := &gaussSeidel{m: m, v: make([]float64, m.Nodes()), deadEnds: m.DeadEnds(kept), backups: make([]backup, 0, kept.Count())}
	bestReward := slices.Repeat([]float64{math.Inf(-1)}, m.N())
	for k, is := range kept {
		if !is {
			continue
		}
		if reward := m.Backup(k, g.v); reward > bestReward[m.StateOf[k]] {
			bestReward[m.StateOf[k]] = reward
		}
	}
	lowest := 0.0
	for _, s := range outwardOrder(m, kept, bestReward) {
		from := len(g.backups)
		for k := m.First[s]; k < m.First[s+1]; k++ {
			if kept[k] {
				g.addBackup(s, k)
			}
		}
		if len(g.backups) > from {
			g.states = append(g.states, sweptState{int32(s), int32(from), int32(len(g.backups))})
			g.choice = append(g.choice, from)
			lowest = min(lowest, mdp.ForEver(bestReward[s], m.Gamma))
		}
	}
	// From below, good news spreads in one sweep. From above it would seep in at the rate γ.
	for s := range m.End() {
		g.v[s] = max(lowest, m.Lo)
	}
	for _, s := range g.deadEnds {
		g.v[s] = m.Lo
	}
	return g
}

func (g *gaussSeidel) addBackup(s, k int) {
	m := g.m
	reward, leave := 0.0, 1-m.Gamma
	for _, o := range m.Outcomes[k] {
		reward += o.Prob * o.Reward
		if o.Next != s {
			leave += m.Gamma * o.Prob
		}
	}
	b, inline := backup{gain: reward / leave, pair: int32(k), from: int32(len(g.terms))}, 0
	for _, o := range m.Outcomes[k] {
		switch weight := m.Gamma * o.Prob / leave; {
		case o.Next == s || o.Next == m.End(): // the end is worth 0
		case inline < len(b.next):
			b.next[inline], b.weight[inline] = int32(o.Next), weight
			inline++
		default:
			g.terms = append(g.terms, term{o.Next, weight})
		}
	}
	b.to = int32(len(g.terms))
	g.backups = append(g.backups, b)
}

// outwardOrder lists the states by their distance to the best reward, and then those that can't reach it.
func outwardOrder(m *mdp.MDP, kept mdp.Kept, bestReward []float64) []int {
	type link struct{ from, next int32 }
	head, links := make([]int32, m.Nodes()), make([]link, 1, 2*m.K()) // linked lists of predecessors; 0 ends one
	for k, is := range kept {
		if !is {
			continue
		}
		from := int32(m.StateOf[k])
		for _, o := range m.Outcomes[k] {
			if first := head[o.Next]; first == 0 || links[first].from != from {
				head[o.Next] = int32(len(links))
				links = append(links, link{from, first})
			}
		}
	}
	order, listed := make([]int, 0, m.N()), make([]bool, m.N())
	add := func(s int) {
		if !listed[s] {
			listed[s] = true
			order = append(order, s)
		}
	}
	top := slices.Max(bestReward)
	for s, reward := range bestReward {
		if reward == top {
			add(s)
		}
	}
	for i := 0; i < len(order); i++ {
		for l := head[order[i]]; l != 0; l = links[l].next {
			add(int(links[l].from))
		}
	}
	for s := range m.N() {
		add(s)
	}
	return order
}

// sweep returns the largest change, and whether each was within tolerance of its own value.
func (g *gaussSeidel) sweep(tolerance float64, inward bool) (change float64, settled bool) {
	v, excess := g.v, 0.0
	v[g.m.Restart()] = g.m.AtStart(v)
	i, stride := 0, 1
	if inward {
		i, stride = len(g.states)-1, -1
	}
	for ; i >= 0 && i < len(g.states); i += stride {
		state := g.states[i]
		best, choice := -math.MaxFloat64, 0
		for at := int(state.from); at < int(state.to); at++ {
			b := &g.backups[at]
			q := b.gain + b.weight[0]*v[b.next[0]] + b.weight[1]*v[b.next[1]] + b.weight[2]*v[b.next[2]]
			for t := b.from; t < b.to; t++ {
				q += g.terms[t].weight * v[g.terms[t].next]
			}
			if q > best {
				best, choice = q, at
			}
		}
		moved := math.Abs(best - v[state.state])
		if moved > change {
			change = moved
		}
		over := moved - tolerance*math.Abs(best)
		excess += over + math.Abs(over)
		v[state.state], g.choice[i] = best, choice
	}
	return change, excess == 0
}

func (g *gaussSeidel) policy() mdp.Policy {
	policy := make(mdp.Policy, g.m.K())
	for _, at := range g.choice {
		policy[g.backups[at].pair] = 1
	}
	return policy
}
