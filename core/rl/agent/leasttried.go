package agent

import (
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/words"
)

var leastTriedKind = Kind{
	Declaration: kind.Declaration{
		Name: "least-tried", Title: "Least tried",
		About: "It takes the action that it has tried least in this state, and ignores rewards.",
	},
	New: func(_ kind.Values, env Env) Agent { return &leastTried{env.Layout, make([]int, env.K())} },
}

// leastTried is uniform over a state's least tried actions.
type leastTried struct {
	*mdp.Layout
	trials []int
}

func (a *leastTried) Policy(state int32, into []float64) {
	fewestTrials(a.trials[a.First[state]:a.First[state+1]], into)
}

func (a *leastTried) Observe(step mdp.Step) { a.trials[step.Pair]++ }

func (a *leastTried) Why(pair int32, _ uint64) string {
	return whyFewest(a.trials[pair], chanceOf(a, a.Layout, pair))
}

func (a *leastTried) Learned(step mdp.Step) string {
	return "It counts the action, which it has now taken here " + words.Plural(a.trials[step.Pair], "time") + "."
}

func (a *leastTried) Clone() Agent { return &leastTried{a.Layout, slices.Clone(a.trials)} }

func (a *leastTried) Bytes() int { return 8 * len(a.trials) }
