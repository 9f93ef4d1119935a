package explore

import (
	"slices"

	"example.com/mixwell/core/kind"
)

// Script names the explorer whose weights come from a student's policy(s).
const Script = "script"

var scriptKind = Kind{
	Declaration: kind.Declaration{Name: Script, Title: "Code", About: "You write the chances, in a small Python."},
	Fields:      []string{"source", "sliders", "overrides"},
	weigh:       func(_ *Spec, given Given) []float64 { return slices.Clone(given.Scripted) },
}
