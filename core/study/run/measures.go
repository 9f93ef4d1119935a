package run

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
)

// Named is how a measure or a cost is known in files and on the page.
type Named struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Axis  string `json:"axis"`  // the title of a chart's vertical axis
	About string `json:"about"` // what it means, for the reader of the card
}

// Measure is a way to score a learner at a checkpoint.
type Measure struct {
	Named
	FinalLabel string                  `json:"-"` // names its value at the end of a run, in a sweep or a challenge
	Of         func(*Evidence) float64 `json:"-"`
	// OfPrediction is true of a measure for the learners of V^π. The other measures are for the other learners.
	OfPrediction bool `json:"ofPrediction,omitempty"`
}

// Evidence is what a Measure is worked out from: a learner's Q, the exact values of its greedy policy, and the optimal
// values to compare them with. A learner of V^π has only V, and the true V^π as Value.
type Evidence struct {
	*analysis.World
	Sub             *prune.SubMDP // of the pairs that the learner keeps
	Q, V            []float64
	Value, SubValue []float64 // in the whole MDP, and in Sub
}

// The names of the measures that other code asks for.
const (
	Regret      = "regret"
	WorstRegret = "worstRegret"
	SubRegret   = "subRegret"
	QError      = "qError"
	RMSError    = "rmsError"
)

// Measures lists the ways to score a learner. Each has a chart, a column in the exports and a key in the report.
var Measures = []Measure{
	{
		Named{Regret, "Regret", "regret of the greedy policy (not cumulative)", "How much less each learner's greedy policy is worth at the start than an optimal one."},
		"final regret",
		func(e *Evidence) float64 {
			atStart, _ := plan.Shortfall(e.MDP, e.Optimum.V, e.Value)
			return atStart
		}, false,
	},
	{
		Named{WorstRegret, "Worst-state regret", "regret from the worst state", "How much less each learner's greedy policy is worth than an optimal policy, from the state where the gap is largest."},
		"final worst-state regret",
		func(e *Evidence) float64 {
			_, worst := plan.Shortfall(e.MDP, e.Optimum.V, e.Value)
			return worst
		}, false,
	},
	{
		Named{SubRegret, "Sub-regret", "regret within the sub-MDP", "Each learner's regret within the sub-MDP, which leaves out the value that pruning has lost."},
		"final sub-regret",
		func(e *Evidence) float64 {
			atStart, _ := plan.Shortfall(e.MDP, e.Sub.V, e.SubValue)
			return atStart
		}, false,
	},
	{
		Named{QError, "Q error", "largest error in Q, over the kept pairs", "The largest difference between each learner's Q and the true Q of the sub-MDP."},
		"final Q error",
		func(e *Evidence) float64 { return plan.QError(e.Q, e.Sub.Q, e.Sub.Kept) }, false,
	},
	{
		Named{RMSError, "RMS error of V", "RMS error of V, over the states", "The root of the mean squared difference between each learner's V and the true V^π."},
		"final RMS error",
		func(e *Evidence) float64 {
			return floats.Distance(e.V, e.Value[:len(e.V)], 2) / math.Sqrt(float64(len(e.V)))
		}, true,
	},
}

// MeasuresOf lists those that score any of the learners.
func MeasuresOf(learners ...learn.Spec) []Measure {
	return slices.DeleteFunc(slices.Clone(Measures), func(m Measure) bool {
		return !slices.ContainsFunc(learners, func(l learn.Spec) bool { return l.Declared().Predicts == m.OfPrediction })
	})
}

// Score is one learner at one checkpoint.
type Score struct {
	Values []float64   // by measure; 0 for one that does not score this learner
	Basis  bound.Basis // the samples and sweeps behind its Q; zero unless Theorem 1 covers the learner
}

// Of is the value of the measure with that name.
func (s Score) Of(name string) float64 {
	return s.Values[slices.IndexFunc(Measures, func(m Measure) bool { return m.Name == name })]
}

// MeasureNames lists the names of Measures.
func MeasureNames() (names []string) {
	for _, measure := range Measures {
		names = append(names, measure.Name)
	}
	return names
}
