package sample

import (
	"errors"
	"slices"

	"example.com/mixwell/core/mdp"
)

// ErrWalkOver is a call for more steps than a driven walk has.
var ErrWalkOver = errors.New("the walk has no more moves")

// Driven is the source of steps whose actions a person chose, and whose outcomes the world drew. A longer list of
// actions begins with the same steps.
type Driven struct {
	Moves []Move
	start int32
	given int // the steps that Fill has handed over
}

// Move is one step of a driven walk.
type Move struct {
	mdp.Step
	Drawn int   // the outcome's node, which is Restart where Next is the start that took its place
	Place int   // in the list of actions
	at    int32 // the walker's state afterwards
	ends  int
}

// Drive takes each action in turn. One that the walker's state lacks is passed over, and uses no draw.
func Drive(layout *mdp.Layout, walker Walker, actions []int) *Driven {
	d := &Driven{start: walker.At}
	for place, action := range actions {
		first := layout.First[walker.At]
		offset := slices.Index(layout.ActionOf[first:layout.First[walker.At+1]], action)
		if offset < 0 {
			continue
		}
		step := *walker.Outcome(int32(first+offset), walker.Random.Uint64())
		drawn := int(step.Next)
		walker.Arrive(&step)
		d.Moves = append(d.Moves, Move{Step: step, Drawn: drawn, Place: place, at: walker.At, ends: walker.Ends})
	}
	return d
}

// Fill implements Source.
func (d *Driven) Fill(steps []mdp.Step, _ mdp.Pace) (int, error) {
	for i := range steps {
		if d.given == len(d.Moves) {
			return i, ErrWalkOver
		}
		steps[i] = d.Moves[d.given].Step
		d.given++
	}
	return len(steps), nil
}

func (d *Driven) latest() Move {
	if d.given == 0 {
		return Move{at: d.start}
	}
	return d.Moves[d.given-1]
}

// Walker implements Source.
func (d *Driven) Walker() (state int, ok bool) { return int(d.latest().at), true }

// Ends implements Source.
func (d *Driven) Ends() int { return d.latest().ends }

// Clone implements Source.
func (d *Driven) Clone() Source { return new(*d) }
