// Package agent holds the explorers that learn, one to a file. Each chooses its next action from its own steps so
// far. It is told the layout, γ and the ranges of values and rewards: never the chances, nor Q*.
//
// t counts the steps so far, and n(s,a) a pair's trials, the latest included. Greedy is uniform over ties.
//
// A run must take the same steps on every machine, so an agent uses package portable in place of math's Exp, Log and
// Pow, and writes each product that is then added as float64(x*y).
package agent

import (
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/util/kind"
)

// Kinds lists the explorers that learn, in the order of the page's menu.
var Kinds = kind.List[*Kind]{
	&qLearningKind,
	&sarsaKind,
	&expectedSarsaKind,
	&doubleQKind,
	&dynaQKind,
	&leastTriedKind,
	&optimisticQKind,
	&rMaxKind,
	&e3Kind,
	&mbieKind,
	&posteriorKind,
}

// Kind declares an explorer that learns.
type Kind struct {
	kind.Declaration
	New func(kind.Values, Env) Agent
	// Budget is set if its steps are slow. Choosing it on the page lowers a larger budget to this.
	Budget int
	// MaxPairs is the largest world that it takes, or 0 for any.
	MaxPairs int
}

// Env is all that an agent is told.
type Env struct {
	*mdp.Layout
	Gamma                   float64
	Lo, Hi                  float64 // every value lies between them
	LeastReward, MostReward float64
	Random                  sample.Random // a stream of its own
}

// EnvOf leaves out all that an agent must not know. The stream is still to be set.
//
// Where no step pays, Hi is 1. That is still a bound, and it leaves an optimist something to look for.
func EnvOf(m *mdp.MDP) Env {
	env := Env{Layout: &m.Layout, Gamma: m.Gamma, Lo: m.Lo, Hi: m.Hi}
	env.LeastReward, env.MostReward = m.Rewards()
	if m.Span() == 0 {
		env.Hi = 1
	}
	return env
}

// Unit is max |r|. A bonus is a multiple of it, so that one default suits every world.
func (e *Env) Unit() float64 { return max(-e.LeastReward, e.MostReward) }

// Chooser holds a policy. It may also have any of the abilities below.
type Chooser interface {
	// Policy writes the chance of each of a state's actions, as it would choose now. It changes nothing.
	Policy(state int32, into []float64)
}

// Agent is an explorer that learns.
type Agent interface {
	Chooser
	// Observe takes the step that followed its choice.
	Observe(step mdp.Step)
	// Why says in a sentence why it takes a pair now. Draw is what Act was given.
	Why(pair int32, draw uint64) string
	// Learned says in a sentence what it made of the step that it has just observed.
	Learned(step mdp.Step) string
	// Clone is a copy that goes its own way.
	Clone() Agent
	// Bytes is about the size of a copy.
	Bytes() int
}

// Actor chooses a pair from 64 random bits, with the chances of Policy. Without it, the walk draws from Policy.
type Actor interface {
	Act(state int32, draw uint64) (pair int32)
}

// Strider takes many steps in one loop, for speed. They are just those that Act and Observe would take.
type Strider interface {
	// Stride fills steps, or with settings that it has no loop for takes none and reports false.
	Stride(walker *sample.Walker, steps []mdp.Step) bool
}

// Planner has slow work to do between steps.
type Planner interface {
	// Plan does whatever is due. If pace cancels it, a later call gives what this one would have.
	Plan(pace mdp.Pace) error
}

// Valuer holds action values, by pair. They must not be changed, and hold until its next step.
type Valuer interface {
	Q() []float64
}

// Dated is a Valuer whose values are read only now and then.
type Dated interface {
	// ReadAt is the step that its values are from.
	ReadAt() int
}

// Knower counts some pairs as known.
type Knower interface {
	Known(pair int) bool
}

// FaintChooser has chances that can be too small for a float.
type FaintChooser interface {
	Faint() mdp.Faint
}

// PolicyOf is the policy that an agent holds.
func PolicyOf(a Chooser, layout *mdp.Layout) mdp.Policy {
	policy := make(mdp.Policy, layout.K())
	for s := range layout.N() {
		a.Policy(int32(s), policy[layout.First[s]:layout.First[s+1]])
	}
	return policy
}
