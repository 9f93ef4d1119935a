package run

import (
	"slices"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/study/analysis"
)

// Named is how a measure is known in files and on the page.
type Named struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Axis  string `json:"axis"`  // what a chart's axis says
	About string `json:"about"` // one plain sentence
}

// Measure is a way to score a learner at a checkpoint.
type Measure struct {
	Named
	Of func(*Evidence) float64 `json:"-"`
}

// Evidence is a learner's Q and the exact values of its greedy policy, beside the best that there are.
type Evidence struct {
	*analysis.World
	Sub             *prune.SubMDP // the one that it holds
	Q               []float64
	Value, SubValue []float64 // in the whole MDP, and in Sub
}

// The names of the measures that other code asks for.
const (
	Regret      = "regret"
	WorstRegret = "worstRegret"
	SubRegret   = "subRegret"
	QError      = "qError"
)

// Measures lists the ways to score a learner. Each has a chart, a column in the exports and a key in the report.
var Measures = []Measure{
	{
		Named{Regret, "Regret", "value given up by the policy (not cumulative)", "The value that each learner's policy still gives up."},
		func(e *Evidence) float64 {
			atStart, _ := plan.Shortfall(e.MDP, e.Optimum.V, e.Value)
			return atStart
		},
	},
	{
		Named{WorstRegret, "Worst-state regret", "value given up from the worst state", "The most that each learner's policy gives up, from any state."},
		func(e *Evidence) float64 {
			_, worst := plan.Shortfall(e.MDP, e.Optimum.V, e.Value)
			return worst
		},
	},
	{
		Named{SubRegret, "Sub-regret", "value given up within the sub-MDP", "What each learner's policy gives up, beyond what pruning has cost."},
		func(e *Evidence) float64 {
			atStart, _ := plan.Shortfall(e.MDP, e.Sub.V, e.SubValue)
			return atStart
		},
	},
	{
		Named{QError, "Q error", "largest error in Q, over the kept pairs", "How far each learner's worst value is from the truth."},
		func(e *Evidence) float64 { return plan.QError(e.Q, e.Sub.Q, e.Sub.Kept) },
	},
}

// Score is one learner at one checkpoint.
type Score struct {
	Figures []float64   // by measure
	Basis   bound.Basis // zero unless Theorem 1 covers it
}

// Of is the figure of the measure with that name.
func (s Score) Of(name string) float64 {
	return s.Figures[slices.IndexFunc(Measures, func(m Measure) bool { return m.Name == name })]
}

// MeasureNames lists the names of Measures.
func MeasureNames() (names []string) {
	for _, measure := range Measures {
		names = append(names, measure.Name)
	}
	return names
}
