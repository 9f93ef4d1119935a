package explore

import "example.com/mixwell/core/util/kind"

// Uniform names the explorer that has no preference.
const Uniform = "uniform"

var uniformKind = Kind{
	Declaration: kind.Declaration{Name: Uniform, Title: "Uniform", About: "Every action has the same chance."},
	Fields:      []string{"overrides"},
	weigh:       func(_ *Spec, given Given) []float64 { return given.Uniform() },
}
