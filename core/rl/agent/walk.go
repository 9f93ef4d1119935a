package agent

import (
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
)

// longBatch is the fewest steps in a batch after which Fill calls pace, though the agent does not plan.
const longBatch = 256

// Walk is the source of steps in which an agent chooses each action, the world draws the outcome, and the agent is
// told of it. A step takes one draw for the action and one for the outcome, and a new start takes one more.
type Walk struct {
	Agent   Agent
	layout  *mdp.Layout
	walker  sample.Walker
	actor   Actor
	planner Planner // or nil
}

// NewWalk starts a run. The tables must be sample.Parallel's.
func NewWalk(build func(Env) Agent, env Env, tables *sample.Tables, random sample.Random) *Walk {
	env.Random = random.Split()
	return newWalk(build(env), env.Layout, tables.Walker(random))
}

func newWalk(a Agent, layout *mdp.Layout, walker sample.Walker) *Walk {
	w := &Walk{Agent: a, layout: layout, walker: walker}
	w.planner, _ = a.(Planner)
	w.actor, _ = a.(Actor)
	if w.actor == nil {
		w.actor = &byPolicy{Agent: a, layout: layout}
	}
	return w
}

// Fill implements sample.Source.
func (w *Walk) Fill(steps []mdp.Step, pace mdp.Pace) (int, error) {
	if strider, is := w.Agent.(Strider); is && len(steps) > 1 && strider.Stride(&w.walker, steps) {
		return len(steps), nil
	}
	walker, actor, agent, planner := &w.walker, w.actor, w.Agent, w.planner
	for i := 0; ; i++ {
		if planner != nil {
			if err := planner.Plan(pace); err != nil {
				return i, err
			}
		}
		if i >= len(steps) {
			break
		}
		walker.Take(actor.Act(walker.At, walker.Random.Uint64()), &steps[i])
		agent.Observe(steps[i])
	}
	// A softmax over many actions makes a step hundreds of times slower than a fixed policy's, for which the caller
	// sizes its batches.
	if len(steps) >= longBatch {
		return len(steps), pace()
	}
	return len(steps), nil
}

// Story is what the page says of one step: why the agent chose its action, and what it learned.
type Story struct {
	Why     string `json:"why"`
	Learned string `json:"learned"`
}

// Why says why the agent takes its next action. It takes no step.
func (w *Walk) Why(pace mdp.Pace) (string, error) {
	if _, err := w.Fill(nil, pace); err != nil {
		return "", err
	}
	ahead := w.walker.Random
	draw := ahead.Uint64()
	return w.Agent.Why(w.actor.Act(w.walker.At, draw), draw), nil
}

// Cut implements sample.Cuttable.
func (w *Walk) Cut() {
	if watcher, is := w.Agent.(CutWatcher); is {
		watcher.Cut()
	}
	w.walker.Cut()
}

// Walker implements sample.Source.
func (w *Walk) Walker() (state int, ok bool) { return int(w.walker.At), true }

// Ends implements sample.Source.
func (w *Walk) Ends() int { return w.walker.Ends }

// Clone implements sample.Source.
func (w *Walk) Clone() sample.Source { return newWalk(w.Agent.Clone(), w.layout, w.walker) }

// byPolicy is the Actor of an agent that has only a Policy.
type byPolicy struct {
	Agent
	layout  *mdp.Layout
	chances [mdp.MaxActions]float64
}

func (b *byPolicy) Act(state int32, draw uint64) int32 {
	first := b.layout.First[state]
	chances := b.chances[:b.layout.First[state+1]-first]
	b.Policy(state, chances)
	return int32(first + Pick(chances, draw))
}
