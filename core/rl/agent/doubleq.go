package agent

import (
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
)

var doubleQKind = Kind{
	Declaration: kind.Declaration{
		Name: "double-q", Title: "Double Q-learning", Params: tabularParams(),
		About: "It keeps two tables of Q. One picks the best next action and the other values it, " +
			"which avoids Q-learning's maximisation bias: overrating an action that was lucky.",
	},
	New: func(v kind.Values, env Env) Agent {
		a := &doubleQ{tabular: newTabular(v, env)}
		for i := range a.halves {
			a.halves[i] = half{a.clone(), make([]int, env.K())}
		}
		return a
	},
}

// doubleQ is van Hasselt's Double Q-learning. A coin picks the table to update, and the next state's value is the
// other's mean over that one's greedy actions at s′. It acts on the mean of the two.
type doubleQ struct {
	tabular
	halves [2]half
	picked int // the half that the latest step updated
}

type half struct {
	table
	trials []int
}

func (a *doubleQ) Observe(step mdp.Step) {
	a.count(step)
	a.picked = a.Random.Below(2)
	updated, other, next := &a.halves[a.picked], &a.halves[1-a.picked], 0.0
	if int(step.Next) != a.End() {
		var room [mdp.MaxActions]float64
		chances := room[:len(updated.at(step.Next))]
		updated.greedy(step.Next, chances)
		next = other.mean(step.Next, chances)
	}
	updated.trials[step.Pair]++
	a.move(&updated.table, step.Pair, step.Reward, next, updated.trials[step.Pair])
	a.set(step.Pair, (updated.q[step.Pair]+other.q[step.Pair])/2)
}

func (a *doubleQ) Learned(step mdp.Step) string {
	names := [2]string{"A", "B"}
	updated, other := names[a.picked], names[1-a.picked]
	return "A coin picks table " + updated + ". " +
		a.tellLast(step, updated+"'s Q", other+"'s value of "+updated+"'s best action in the next state") +
		" It acts on the mean of the two, now " + threeDigits(a.q[step.Pair]) + "."
}

func (a *doubleQ) Clone() Agent {
	clone := &doubleQ{tabular: a.cloned(), picked: a.picked}
	for i, h := range a.halves {
		clone.halves[i] = half{h.clone(), slices.Clone(h.trials)}
	}
	return clone
}

func (a *doubleQ) Bytes() int { return 3 * a.tabular.Bytes() }
