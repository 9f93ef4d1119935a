package run

import "example.com/mixwell/core/mdp"

// recent is a run's last steps, the newest last. It is an array, so a copy of the run has its own.
type recent [8]mdp.Step

func (r *recent) add(steps []mdp.Step) {
	fresh := min(len(steps), len(r))
	copy(r[:], r[fresh:])
	copy(r[len(r)-fresh:], steps[len(steps)-fresh:])
}

// Recent is the last few steps, oldest first. The slice is valid until the run takes another step.
func (r *Run) Recent() []mdp.Step { return r.recent[max(0, len(r.recent)-r.Steps):] }
