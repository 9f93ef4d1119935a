package explore

import "example.com/mixwell/core/util/kind"

// Uniform names the explorer that has no preference.
const Uniform = "uniform"

var uniformKind = Kind{
	Declaration: kind.Declaration{Name: Uniform, Title: "Uniform random", About: "Every action has the same probability."},
	Fields:      []string{"overrides"},
	weigh:       func(_ *Spec, given Given) []float64 { return given.Uniform() },
}
