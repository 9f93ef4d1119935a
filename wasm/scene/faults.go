package scene

import (
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/wasm/scene/picture"
)

// Faults colours each state of the optimal route by what is amiss there with a greedy policy. Where the best action was
// never tried it is hatched, and elsewhere the greedy actions are marked.
func (s *Scene) Faults(faults []run.Fault, greedy mdp.Policy) {
	colours := [...]picture.Colour{run.OffRoute: s.theme.plain, run.Right: s.theme.kept, run.Untried: rgb(0xf2c14e), run.Wrong: rgb(0xe3a9d2)}
	s.paint(nil, func(k int) (picture.Colour, uint8) {
		fault, isOptimal := faults[s.a.StateOf[k]], s.a.Optimum.Policy[k] > 0
		switch {
		case fault == run.Untried && isOptimal:
			return colours[fault], picture.Hatched
		case fault == run.Wrong && greedy[k] > 0 && !isOptimal:
			return colours[fault], s.pointer | picture.Wrong
		}
		return colours[fault], s.pointIf(fault == run.Right && greedy[k] > 0)
	})
	if slices.Contains(faults, run.Untried) {
		s.key("best action never tried", colours[run.Untried], "hatch")
	}
	if slices.Contains(faults, run.Wrong) {
		s.key("a wrong action is greedy", colours[run.Wrong], "wrong")
	}
	if slices.Contains(faults, run.Right) {
		s.pointerKey("the greedy action is optimal", colours[run.Right])
	}
	if slices.Contains(faults, run.OffRoute) {
		s.key("off the optimal route", colours[run.OffRoute], "")
	}
}
