package agent

import (
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/words"
)

var dynaQKind = Kind{
	Declaration: kind.Declaration{
		Name: "dyna-q", Title: "Dyna-Q",
		About: "It is Q-learning with planning: after each real step, it also updates Q from some steps that it remembers.",
		Params: tabularParams(kind.Param{
			Key: "planning", Label: "Planning steps", Symbol: "planning", Default: 5.0,
			Help:  "How many remembered steps it replays, to update Q, after each real step.",
			Whole: true, Most: 1000, Slider: kind.Slider{High: 50},
		}),
	},
	New: func(v kind.Values, env Env) Agent {
		return &dynaQ{tabular: newTabular(v, env), planning: v.Whole("planning"), memory: make(memory, env.K())}
	},
	Budget: 100_000,
}

// dynaQ is Sutton's Dyna-Q. Each planning update draws a tried pair uniformly, and one of its past outcomes in
// proportion to its count. Planning updates do not count as trials, so they leave the pair's step size as it is.
type dynaQ struct {
	tabular
	planning int
	memory   memory
	tried    []int32
	searched searched
}

func (a *dynaQ) Observe(step mdp.Step) {
	trials := a.count(step)
	a.memory.add(step)
	if trials == 1 {
		a.tried = append(a.tried, step.Pair)
	}
	a.move(&a.table, step.Pair, step.Reward, a.best(step.Next), trials)
	ofRealStep := a.last
	for range a.planning {
		pair := a.tried[a.Random.Below(len(a.tried))]
		o := a.memory.nth(pair, a.Random.Below(a.trials[pair]))
		a.move(&a.table, pair, o.reward, a.best(o.next), a.trials[pair])
		a.searched += searched(len(a.memory[pair]))
	}
	a.last = ofRealStep
	a.searched += searched(len(a.memory[step.Pair]))
}

// Plan only gives pace a turn, so that the run can be cancelled. The planning updates are in Observe.
func (a *dynaQ) Plan(pace mdp.Pace) error { return a.searched.pace(pace) }

func (a *dynaQ) Learned(step mdp.Step) string {
	text := a.tellLast(step, "Q", "the best Q in the next state")
	if a.planning > 0 {
		text += " Then it learns again from " + words.Plural(a.planning, "remembered step") + "."
	}
	return text
}

func (a *dynaQ) Clone() Agent {
	return &dynaQ{tabular: a.cloned(), planning: a.planning, memory: a.memory.clone(), tried: slices.Clone(a.tried)}
}

func (a *dynaQ) Bytes() int { return a.tabular.Bytes() + a.memory.bytes() }
