package scene

import (
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/wasm/scene/picture"
)

// Faults colours each state of the optimal route by what is amiss there with a greedy policy. It marks the optimal
// actions, hatches those that were never tried, and marks in red a wrong action that the policy prefers.
func (s *Scene) Faults(faults []run.Fault, greedy mdp.Policy) {
	colours := [...]picture.Colour{run.OffRoute: s.theme.plain, run.Right: s.theme.kept, run.Untried: rgb(0xa3c8f0), run.Wrong: rgb(0xd9b3ea)}
	used := s.paint(nil, func(k int) (picture.Colour, uint8) {
		state := s.a.StateOf[k]
		fault, isOptimal := faults[state], s.a.Optimum.Policy[k] > 0
		allTie := !slices.Contains(greedy[s.a.First[state]:s.a.First[state+1]], 0) // marks would then be all red
		switch {
		case fault == run.Untried && isOptimal:
			return colours[fault], s.pointer | picture.Hatched
		case fault == run.Wrong && greedy[k] > 0 && !isOptimal && !allTie:
			return colours[fault], s.pointer | picture.Wrong
		}
		return colours[fault], s.pointIf(fault != run.OffRoute && isOptimal)
	})
	for _, key := range []struct {
		fault       run.Fault
		label, mark string
	}{{run.Untried, "best action never tried", "hatch"}, {run.Wrong, "Q is wrong or tied", ""}, {run.Right, "Q is right", ""}} {
		if slices.Contains(faults, key.fault) {
			s.key(key.label, colours[key.fault], key.mark)
		}
	}
	s.pointerKey("optimal action", s.theme.plain)
	if used&picture.Wrong != 0 {
		s.key("greedy, but not optimal", colours[run.Wrong], "wrong")
	}
}
