// Package agent holds the explorers that learn, one to a file. Each chooses its next action from its own steps so
// far. It is told the states and actions, γ and the ranges of values and rewards: never the transition probabilities,
// nor Q*.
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
	// Budget is set for a kind whose steps are slow. Choosing that kind on the page cuts a longer run to this many
	// steps.
	Budget int
	// MaxPairs is the most state-action pairs that its world may have, or 0 for no limit.
	MaxPairs int
}

// Env is all that an agent is told.
type Env struct {
	*mdp.Layout
	Gamma                   float64
	Lo, Hi                  float64 // every value lies between them
	LeastReward, MostReward float64
	Random                  sample.Random // for its own draws, apart from those of the world
}

// EnvOf copies from an MDP only what an agent may know. The caller must set Random.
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

// Chooser is anything whose current policy can be read. It may also implement any of the optional interfaces below.
type Chooser interface {
	// Policy writes the probability of each of a state's actions, as it would choose now. It changes nothing.
	Policy(state int32, into []float64)
}

// Agent is an explorer that learns.
type Agent interface {
	Chooser
	// Observe learns from the step that followed its choice.
	Observe(step mdp.Step)
	// Why says in a sentence why it takes a pair now. Draw is what Act was given.
	Why(pair int32, draw uint64) string
	// Learned says in a sentence what it learned from the step that it has just observed.
	Learned(step mdp.Step) string
	// Clone makes an independent copy.
	Clone() Agent
	// Bytes is about the size of a copy.
	Bytes() int
}

// Actor chooses a pair from 64 random bits, with the probabilities of Policy. For an agent that is no Actor, Walk draws
// from Policy.
type Actor interface {
	Act(state int32, draw uint64) (pair int32)
}

// Strider takes many steps in one loop, for speed. They are just those that Act and Observe would take.
type Strider interface {
	// Stride fills steps. If the agent's settings have no fast loop, it takes no step and reports false.
	Stride(walker *sample.Walker, steps []mdp.Step) bool
}

// Planner has slow work to do between steps.
type Planner interface {
	// Plan does whatever is due. If pace cancels it, a later call gives what this one would have.
	Plan(pace mdp.Pace) error
}

// CutWatcher needs to know when a time limit has cut the episode, after the step that it has just observed.
type CutWatcher interface {
	Cut()
}

// Valuer holds action values, by pair. The caller must not change them, and they are valid until its next step.
type Valuer interface {
	Q() []float64
}

// Dated is a Valuer whose values are read only now and then.
type Dated interface {
	// ReadAt is the step that its values are from.
	ReadAt() int
}

// Knower counts a pair as known once it has been tried enough, as R-max and E³ do.
type Knower interface {
	Known(pair int) bool
}

// FaintChooser has probabilities that can be too small for a float.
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
