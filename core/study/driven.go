package study

import (
	"slices"

	"example.com/mixwell/core/sample"
)

// Drive is the walk that takes the actions with those names. It depends on the world and the seed, and not on the
// scenario's explorer.
func (a *Analysis) Drive(moves []string) *sample.Driven {
	actions := make([]int, len(moves))
	for i, name := range moves {
		actions[i] = slices.Index(a.Actions, name)
	}
	return sample.Drive(&a.Layout, a.parallel().Walker(a.stream(0)), actions)
}
