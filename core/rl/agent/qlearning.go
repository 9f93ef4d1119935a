package agent

import (
	"math"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/util/kind"
)

var qLearningKind = Kind{
	Declaration: kind.Declaration{
		Name: "q-learning", Title: "Q-learning", Params: tabularParams(),
		About: "It mostly takes the action with the highest Q. " +
			"It is off-policy: it learns the values of the greedy policy, even while it explores.",
	},
	New: func(v kind.Values, env Env) Agent { return &qLearning{newTabular(v, env), v.Number("step")} },
}

// qLearning is Watkins's rule, acting on its own table. The next state's value is its best Q.
type qLearning struct {
	tabular
	step float64 // the step size η if that is constant, and otherwise 0
}

func (a *qLearning) Observe(step mdp.Step) {
	a.move(&a.table, step.Pair, step.Reward, a.best(step.Next), a.count(step))
}

// Stride is a fast loop for the usual settings, with ε and η constant. A call costs several times the rest of a step in
// Go's WebAssembly, so the common step makes none: it is greedy, and leaves its action alone at the top.
func (a *qLearning) Stride(walker *sample.Walker, steps []mdp.Step) bool {
	if !a.isEpsilonGreedy || a.decay != 0 || a.epsilonFactor != 1 || a.step == 0 {
		return false
	}
	q, trials, rankings, states := a.q, a.trials[:len(a.q)], a.rankings, int32(a.N())
	rate, gamma, exploring := a.step, a.Gamma, uint64(math.Ceil(a.epsilonNow()*(1<<32)))
	state, random := walker.At, walker.Random
	for i := range steps {
		here, draw := &rankings[state], random.Uint64()
		pair := here.sole
		if pair < 0 || draw>>32 < exploring {
			pair = a.Act(state, draw)
		}
		step := &steps[i]
		*step = *walker.Outcome(pair, random.Uint64())
		state = step.Next
		if state >= states {
			walker.Random = random
			walker.Arrive(step)
			state, random = walker.At, walker.Random
		}
		value := q[pair]
		value += float64(rate * (step.Reward + float64(gamma*rankings[step.Next].top) - value))
		trials[pair]++
		if here.sole == pair && here.second < mdp.LeastTied(value) {
			q[pair], here.top = value, value
		} else {
			a.set(pair, value)
		}
	}
	walker.At, walker.Random = state, random
	a.steps += len(steps)
	return true
}

func (a *qLearning) Learned(step mdp.Step) string {
	return a.tellLast(step, "Q", "the best Q in the next state")
}

func (a *qLearning) Clone() Agent { return &qLearning{a.cloned(), a.step} }
