package plan

import (
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// maxPlateaus bounds the further solves. A world seldom has more than one.
const maxPlateaus = 8

// plateau is a reward c, and the states that must be judged by their height above c/(1−γ).
type plateau struct {
	reward float64
	states []int
}

// plateaus groups the states whose ties are in doubt by what their best step pays. The largest groups come first.
func (x *measured) plateaus(m *mdp.MDP) (levels []plateau) {
	for s := range m.N() {
		ranked := x.ranked(s)
		if len(ranked) < 2 || m.Undiscounted() { // with no discount, a distant prize does not fade
			continue
		}
		reward := continuingReward(m.Outcomes[ranked[0]], m.End())
		if reward == 0 || !x.tieInDoubt(ranked, mdp.ForEver(reward, m.Gamma)) {
			continue
		}
		at := slices.IndexFunc(levels, func(level plateau) bool {
			return math.Abs(level.reward-reward) <= roundoff*math.Abs(reward)
		})
		if at < 0 {
			at, levels = len(levels), append(levels, plateau{reward: reward})
		}
		levels[at].states = append(levels[at].states, s)
	}
	slices.SortStableFunc(levels, func(a, b plateau) int { return len(b.states) - len(a.states) })
	return levels[:min(len(levels), maxPlateaus)]
}

// tieInDoubt reports whether two actions that tie might not, if they were measured from the plateau.
func (x *measured) tieInDoubt(ranked []int, plateau float64) bool {
	nearer := func(k int) bool { return math.Abs(x.q[k]-plateau) < math.Abs(x.q[k]) }
	if !nearer(ranked[0]) {
		return false
	}
	leader := ranked[0]
	for _, k := range ranked[1:] {
		if !x.within(mdp.Tie, leader, k) {
			leader = k
			continue
		}
		widestGap := x.q[leader] - x.q[k] + solveAccuracy*math.Abs(x.q[leader])
		if nearer(leader) && widestGap > mdp.Tie*math.Abs(x.q[leader]-plateau) {
			return true
		}
	}
	return false
}

// continuingReward is the mean reward of a pair's outcomes that do not end the episode, or 0 if there are none.
// It is exact if they all pay the same.
func continuingReward(outcomes []mdp.Outcome, end int) (mean float64) {
	total := 0.0
	for _, o := range outcomes {
		if o.Next != end {
			total += o.Prob
			mean += (o.Reward - mean) * (o.Prob / total)
		}
	}
	return mean
}

// shiftedReward is a pair's mean reward once c is taken from each continuing step and c/(1−γ) from each ending one,
// with a bound on its error. Rounding γ makes an error in c/(1−γ) that is 1/(1−γ) times larger than usual.
func shiftedReward(m *mdp.MDP, k int, c float64) (mean, noise float64) {
	plateau, size := mdp.ForEver(c, m.Gamma), 0.0
	for _, o := range m.Outcomes[k] {
		if o.Next == m.End() {
			mean += o.Prob * (o.Reward - plateau)
			size += o.Prob * (math.Abs(o.Reward) + mdp.ForEver(math.Abs(plateau), m.Gamma))
		} else {
			mean += o.Prob * (o.Reward - c)
			size += o.Prob * math.Abs(o.Reward)
		}
	}
	// The error of a sum grows with the number of its terms.
	return mean, size * roundoff * (1 + float64(len(m.Outcomes[k]))/8)
}

// shift is the model whose every value is lower by c/(1−γ). A reward that only rounding keeps from 0 is 0.
func shift(m *mdp.MDP, c float64) *mdp.MDP {
	shifted := withRewards(m, func(k int) float64 {
		if mean, noise := shiftedReward(m, k, c); math.Abs(mean) > noise {
			return mean
		}
		return 0
	})
	plateau := mdp.ForEver(c, m.Gamma)
	shifted.Lo, shifted.Hi = m.Lo-plateau, m.Hi-plateau
	if math.Abs(shifted.Lo) <= mdp.ForEver(roundoff*math.Abs(plateau), m.Gamma) {
		shifted.Lo = 0
	}
	return shifted
}

// withRewards is a copy of m in which all of a pair's outcomes pay the same. Its caller must set Lo and Hi.
func withRewards(m *mdp.MDP, reward func(k int) float64) *mdp.MDP {
	count := 0
	for _, outcomes := range m.Outcomes {
		count += len(outcomes)
	}
	changed, store := *m, make([]mdp.Outcome, 0, count)
	changed.Outcomes = make([][]mdp.Outcome, m.K())
	for k, outcomes := range m.Outcomes {
		from, pays := len(store), reward(k)
		for _, o := range outcomes {
			store = append(store, mdp.Outcome{Next: o.Next, Prob: o.Prob, Reward: pays})
		}
		changed.Outcomes[k] = store[from:]
	}
	return &changed
}
