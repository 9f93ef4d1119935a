package explore

import (
	"slices"

	"example.com/mixwell/core/util/kind"
)

// Script names the explorer that a student writes: a fixed policy(s), or one that learns.
const Script = "script"

var scriptKind = Kind{
	Declaration: kind.Declaration{
		Name: Script, Title: "Script",
		About: "You write how the agent chooses its actions, in Starlark, which looks like Python and is not.",
	},
	Fields:         []string{"source", "sliders", "overrides"},
	LearningBudget: 30_000,
	weigh:          func(_ *Spec, given Given) []float64 { return slices.Clone(given.Scripted) },
}
