package agent

import (
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
)

var expectedSarsaKind = Kind{
	Declaration: kind.Declaration{
		Name: "expected-sarsa", Title: "Expected Sarsa", Params: tabularParams(),
		About: "It is Sarsa, but its target uses the expected Q of the next action under its policy, " +
			"which is less noisy than the Q of the one taken.",
	},
	New: func(v kind.Values, env Env) Agent { return &expectedSarsa{newTabular(v, env)} },
}

// expectedSarsa takes as the next state's value the mean of Q at s′ under its own policy, with this step counted but
// not yet learned from.
type expectedSarsa struct{ tabular }

func (a *expectedSarsa) Observe(step mdp.Step) {
	trials, next := a.count(step), 0.0
	if int(step.Next) != a.End() {
		var room [mdp.MaxActions]float64
		chances := room[:len(a.at(step.Next))]
		a.Policy(step.Next, chances)
		next = a.mean(step.Next, chances)
	}
	a.move(&a.table, step.Pair, step.Reward, next, trials)
}

func (a *expectedSarsa) Learned(step mdp.Step) string {
	return a.tellLast(step, "Q", "the expected Q in the next state, under its policy")
}

func (a *expectedSarsa) Clone() Agent { return &expectedSarsa{a.cloned()} }
