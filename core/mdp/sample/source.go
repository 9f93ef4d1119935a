package sample

import "example.com/mixwell/core/mdp"

// Source makes the steps of one run. How the run is cut into batches does not change it.
type Source interface {
	// Fill takes the next len(steps) steps, and is then ready to be looked at, even if that was none. If pace cancels
	// it, it says how many it took, and a later call goes on from there.
	Fill(steps []mdp.Step, pace mdp.Pace) (int, error)
	// Walker is the state from which the next step is taken. It is not ok under parallel sampling.
	Walker() (state int, ok bool)
	// Ends is the number of episodes that a walk has ended. A source counts them at no cost, as it draws a new start.
	Ends() int
	// Clone is a copy that goes its own way.
	Clone() Source
}

// Source is the sampler as one.
func (s Sampler) Source() Source { return &drawn{s} }

type drawn struct{ Sampler }

func (d *drawn) Fill(steps []mdp.Step, _ mdp.Pace) (int, error) {
	d.Sampler.Fill(steps)
	return len(steps), nil
}

func (d *drawn) Ends() int { return d.ends }

func (d *drawn) Clone() Source { return d.Source() }

// Walker is moved by actions that are chosen elsewhere. A copy goes on from the same point.
type Walker struct {
	At     int32
	Random Random
	Ends   int
	tables *Tables
}

// Walker stands at a start. The tables must be Parallel's, which have a draw for each pair.
func (t *Tables) Walker(random Random) Walker {
	w := Walker{Random: random, tables: t}
	w.restart()
	return w
}

func (w *Walker) restart() { w.At = w.tables.columns.draw(w.tables.start, w.Random.Uint64()).index() }

// Take makes one step from a pair of the state that the walker is at.
func (w *Walker) Take(pair int32, step *mdp.Step) {
	*step = *w.Outcome(pair, w.Random.Uint64())
	w.Arrive(step)
}

// Outcome is the first half of Take, for a loop that keeps the generator in a register. Its Next may be Restart.
func (w *Walker) Outcome(pair int32, draw uint64) *mdp.Step {
	t := w.tables
	return &t.moves[t.columns.draw(t.sources[pair], draw).index()]
}

// Arrive is the second half. It draws a start if the step calls for one, and puts that in the place of Restart.
func (w *Walker) Arrive(step *mdp.Step) {
	if w.At = step.Next; w.At >= w.tables.restart {
		if w.restart(); step.Next == w.tables.restart {
			step.Next = w.At
		} else {
			w.Ends++
		}
	}
}
