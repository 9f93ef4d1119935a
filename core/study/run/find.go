package run

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

// Find gives the number of the next step that is wanted, up to limit, or 0 if there is none. The run stays as it is.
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
