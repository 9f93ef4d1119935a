package run

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

// Find looks ahead, as far as step limit, for a step that is wanted. It gives that step's number, or 0 if there is none.
// It works on a copy, so the run does not advance.
func (r *Run) Find(wanted func(mdp.Step) bool, limit int, pace mdp.Pace) (step int, err error) {
	ahead := r.Bare().Clone()
	ahead.Tap = func(steps []mdp.Step) {
		if at := slices.IndexFunc(steps, wanted); at >= 0 {
			step = ahead.Steps + at + 1
		}
	}
	// The batches grow, since an explorer that plans takes long over a full one.
	for size := 1; step == 0 && ahead.Steps < limit && err == nil; size = min(2*size, batchSize) {
		if err = ahead.Advance(min(limit, ahead.Steps+size), pace); err == nil {
			err = pace()
		}
	}
	return step, err
}
