package table

import "slices"

// Strays lists the states whose names may be slips of the keyboard, since a misspelt name makes a state of its own.
// The unentered are those to which no row of another state leads, and which Start does not name. The unreachable
// are those that Build leaves out.
func (s *Spec) Strays() (unentered, unreachable []string) {
	states, entered := s.Transitions.States(), map[string]bool{}
	for _, row := range s.Transitions.Rows {
		if row.Prob > 0 && row.Next != row.State {
			entered[row.Next] = true
		}
	}
	var kept []int
	if len(s.Start) > 0 {
		_, kept = s.Build(0)
	}
	for i, name := range states {
		if len(states) > 1 && !entered[name] && s.Start[name] == 0 {
			unentered = append(unentered, name)
		}
		if _, isKept := slices.BinarySearch(kept, i); len(s.Start) > 0 && !isKept {
			unreachable = append(unreachable, name)
		}
	}
	return unentered, unreachable
}
