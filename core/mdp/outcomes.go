package mdp

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// ByNext gives a pair's outcomes as a learner sees them: one for each state that can come next, or the end, with its
// mean reward. The likeliest is first.
func (m *MDP) ByNext(k int) []Outcome {
	merged := map[int]Outcome{}
	add := func(next int, chance, reward float64) {
		o := merged[next]
		o.Next, o.Prob = next, o.Prob+chance
		o.Reward += (reward - o.Reward) * (chance / o.Prob)
		merged[next] = o
	}
	for _, o := range m.Outcomes[k] {
		if o.Next != m.Restart() {
			add(o.Next, o.Prob, o.Reward)
			continue
		}
		for start, chance := range m.Start {
			if o.Prob*chance > 0 {
				add(start, o.Prob*chance, o.Reward)
			}
		}
	}
	return slices.SortedFunc(maps.Values(merged), func(a, b Outcome) int {
		return cmp.Or(cmp.Compare(b.Prob, a.Prob), a.Next-b.Next)
	})
}

// Rewards gives the least and the greatest reward of any outcome.
func (m *MDP) Rewards() (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, outcomes := range m.Outcomes {
		for _, o := range outcomes {
			least, most = min(least, o.Reward), max(most, o.Reward)
		}
	}
	return least, most
}

// HasEpisodes reports whether any step can end an episode.
func (m *MDP) HasEpisodes() bool {
	return slices.ContainsFunc(m.Outcomes, func(outcomes []Outcome) bool {
		return slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.Next == m.End() })
	})
}
