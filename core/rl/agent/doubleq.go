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
			"which avoids Q-learning's maximization bias: overrating an action that was lucky.",
	},
	New: func(v kind.Values, env Env) Agent {
		a := &doubleQ{tabular: newTabular(v, env)}
		for i := range a.halves {
			a.halves[i] = half{a.clone(), make([]int, env.K())}
		}
		return a
	},
}

// doubleQ is van Hasselt's. A coin picks the table to update, and X is the other's mean over that one's greedy
// actions at s′. It acts on the mean of the two.
type doubleQ struct {
	tabular
	halves [2]half
	picked int // by the latest coin
}

type half struct {
	table
	trials []int
}

func (a *doubleQ) Observe(step mdp.Step) {
	a.count(step.Pair)
	a.picked = a.Random.Below(2)
	own, other, next := &a.halves[a.picked], &a.halves[1-a.picked], 0.0
	if int(step.Next) != a.End() {
		var room [mdp.MaxActions]float64
		chances := room[:len(own.at(step.Next))]
		own.greedy(step.Next, chances)
		next = other.mean(step.Next, chances)
	}
	own.trials[step.Pair]++
	a.move(&own.table, step.Pair, step.Reward, next, own.trials[step.Pair])
	a.set(step.Pair, (own.q[step.Pair]+other.q[step.Pair])/2)
}

func (a *doubleQ) Learned(step mdp.Step) string {
	names := [2]string{"A", "B"}
	own, other := names[a.picked], names[1-a.picked]
	return "A coin picks table " + own + ". " + a.tellLast(step, own+"'s Q", other+"'s value of "+own+"'s best action in the next state") +
		" It acts on the mean of the two, now " + figure(a.q[step.Pair]) + "."
}

func (a *doubleQ) Clone() Agent {
	clone := &doubleQ{tabular: a.cloned(), picked: a.picked}
	for i, own := range a.halves {
		clone.halves[i] = half{own.clone(), slices.Clone(own.trials)}
	}
	return clone
}

func (a *doubleQ) Bytes() int { return 3 * a.tabular.Bytes() }
