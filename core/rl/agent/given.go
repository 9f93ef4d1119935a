package agent

import (
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
)

// Recording is the start of a run whose actions were chosen outside the engine. It never changes.
type Recording struct {
	Actions  []byte    // by step: the action's place among those of its state
	Readings []Reading // by checkpoint; none if whatever chose them shows no values
	Plots    []Plot    // by checkpoint, from the first at which a script had plotted anything
}

// Plot is the latest number that a script had given to plot(name, value) at a checkpoint, by name.
type Plot struct {
	Step   int
	Values map[string]float64
}

// Reading is the action values that were held at a checkpoint, by state-action pair.
type Reading struct {
	Step int
	Q    []float64 // nil once they have diverged to NaN or infinity
}

// Fetch gives a recording of at least that many steps.
type Fetch func(steps int, pace mdp.Pace) (Recording, error)

// Given is a sample.Source whose actions were chosen elsewhere: by a script, a person or a recorded program. The world
// draws the outcomes, except for a Log, which holds its own.
type Given struct {
	layout *mdp.Layout
	walker sample.Walker
	held   Recording
	fetch  Fetch
	taken  int
	origin origin
	log    *Log // if the origin is one
}

// origin is who chose the actions of a Given.
type origin int

const (
	fromPerson origin = iota
	fromScript
	fromLog
)

// Driven takes a person's actions, and must not be asked for more steps than they took.
func Driven(layout *mdp.Layout, walker sample.Walker, actions []byte) *Given {
	return &Given{layout: layout, walker: walker, held: Recording{Actions: actions}}
}

// Scripted replays the actions that a script chose, since an interpreter can't be cloned. It skips the random
// numbers that the script used, so the outcomes are the same. The tables must be sample.Parallel's.
func Scripted(layout *mdp.Layout, tables *sample.Tables, random sample.Random, opening Recording, fetch Fetch) *Given {
	random.Split()
	return &Given{layout: layout, walker: tables.Walker(random), held: opening, fetch: fetch, origin: fromScript}
}

// Fill implements sample.Source.
func (g *Given) Fill(steps []mdp.Step, pace mdp.Pace) (int, error) {
	if g.origin == fromLog {
		return g.replay(steps), nil
	}
	if g.taken+len(steps) > len(g.held.Actions) {
		longer, err := g.fetch(g.taken+len(steps), pace)
		if err != nil {
			return 0, err
		}
		g.held = longer
	}
	for i, place := range g.held.Actions[g.taken:][:len(steps)] {
		if g.origin == fromScript {
			g.walker.Random.Uint64() // the draw that chose the action
		}
		g.walker.Take(int32(g.layout.First[g.walker.At])+int32(place), &steps[i])
	}
	g.taken += len(steps)
	return len(steps), nil
}

// Walker implements sample.Source.
func (g *Given) Walker() (state int, ok bool) {
	if g.origin == fromLog {
		return g.stateInLog()
	}
	return int(g.walker.At), true
}

// Cut implements sample.Cuttable.
func (g *Given) Cut() { g.walker.Cut() }

// Ends implements sample.Source.
func (g *Given) Ends() int { return g.walker.Ends }

// Clone implements sample.Source.
func (g *Given) Clone() sample.Source { return new(*g) }
