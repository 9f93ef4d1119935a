package sample

import "example.com/mixwell/core/mdp"

// Source makes the steps of one run. How the run is cut into batches does not change it.
type Source interface {
	// Fill takes the next len(steps) steps, and finishes any planning, so that filling no steps readies the source to
	// be inspected. If pace cancels it, it says how many it took, and a later call goes on from there.
	Fill(steps []mdp.Step, pace mdp.Pace) (int, error)
	// Walker is the state from which the next step is taken. Under parallel sampling there is none, and ok is false.
	Walker() (state int, ok bool)
	// Ends is the number of episodes that a walk has ended. A source counts them at no cost, as it draws a new start.
	Ends() int
	// Clone makes an independent copy.
	Clone() Source
}

// Source wraps a copy of the sampler as a Source.
func (s Sampler) Source() Cuttable { return &drawn{s} }

type drawn struct{ Sampler }

func (d *drawn) Fill(steps []mdp.Step, _ mdp.Pace) (int, error) {
	d.Sampler.Fill(steps)
	return len(steps), nil
}

func (d *drawn) Ends() int { return d.ends }

func (d *drawn) Cut() {
	d.at = d.tables.columns.draw(d.tables.start, d.random.Uint64()).index()
	d.ends++
}

func (d *drawn) Clone() Source { return d.Source() }

// Walker is the world's side of a run: it holds the agent's state, and draws the outcome of each action that it is
// given. A copy goes on from the same point.
type Walker struct {
	At     int32
	Random Random
	Ends   int
	tables *Tables
}

// Walker makes a Walker at a random start state. The tables must be Parallel's, which have a distribution for each pair.
func (t *Tables) Walker(random Random) Walker {
	w := Walker{Random: random, tables: t}
	w.restart()
	return w
}

func (w *Walker) restart() { w.At = w.tables.columns.draw(w.tables.start, w.Random.Uint64()).index() }

// Cut ends the episode where it is, and puts the agent at a start.
func (w *Walker) Cut() {
	w.restart()
	w.Ends++
}

// Take makes one step from a pair of the state that the agent is in.
func (w *Walker) Take(pair int32, step *mdp.Step) {
	*step = *w.Outcome(pair, w.Random.Uint64())
	w.Arrive(step)
}

// Outcome is the first half of Take, for a loop that keeps the generator in a register. Its Next may be Restart.
func (w *Walker) Outcome(pair int32, draw uint64) *mdp.Step {
	t := w.tables
	return &t.moves[t.columns.draw(t.sources[pair], draw).index()]
}

// Arrive is the second half of Take. It draws a start if the step calls for one, and puts that in the place of Restart.
func (w *Walker) Arrive(step *mdp.Step) {
	w.At = step.Next
	if w.At >= w.tables.restart {
		w.restart()
		if step.Next == w.tables.restart {
			step.Next = w.At
		} else {
			w.Ends++
		}
	}
}
