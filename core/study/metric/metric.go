// Package metric names the single numbers of a scenario, which a challenge can ask for and a sweep can plot.
package metric

import (
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/util/fault"
)

// Metric is one such number. It is either worked out exactly, or the median over the runs (OfRuns).
type Metric struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Lacking says when the metric has no value, as a clause that can follow "where" or "when".
	Lacking string `json:"lacking,omitempty"`
	OfRuns  bool   `json:"ofRuns,omitempty"`

	// Each gives nil where the metric does not exist.
	exact func(*analysis.Analysis, mdp.Pace) (*float64, error)
	ofRun func(*analysis.Analysis, run.Curves) *float64
}

// All lists the metrics, in the order of a sweep's columns.
var All = slices.Concat([]Metric{
	plain("minProbability", "p_min", func(a *analysis.Analysis) float64 { return a.Chain.MinProbability() }),
	{Name: "mixingTime", Label: "mixing time", Lacking: "the Markov chain does not mix, there is a time limit, or the world has over 500 states", exact: mixingTime},
	{
		Name: "longestWait", Label: "longest wait for a kept pair", Lacking: "the agent may never reach some kept pair, there is a time limit, or the world has over 1,000 pairs",
		exact: func(a *analysis.Analysis, pace mdp.Pace) (*float64, error) { return a.LongestWait(a.Sub.Kept, pace) },
	},
	plain("kept", "pairs kept", func(a *analysis.Analysis) float64 { return float64(a.Sub.Kept.Count()) }),
	plain("loss", "pruning loss", func(a *analysis.Analysis) float64 { return a.Sub.Loss }),
	plain("optimal", "V* at the start", func(a *analysis.Analysis) float64 { return a.AtStart(a.Optimum.V) }),
	{Name: "steps", Label: "steps", Lacking: "the budget counts episodes", exact: budgetOfSteps},
}, measures(false), []Metric{
	cost("reward", "reward earned", "reward"),
	cost("cumulativeRegret", "cumulative regret", "regret"),
	cost("tried", "pairs tried", "tried"),
	{Name: "stepsToTarget", Label: "steps to the target", Lacking: "there is no target, run or learner of Q, or the budget counts episodes", OfRuns: true, ofRun: stepsToTarget},
	{Name: "ownRegret", Label: "final regret of the agent's own Q", Lacking: "there is no run, or the agent holds no Q", OfRuns: true, ofRun: ownRegret},
	{
		Name: "coverage", Label: "coverage", Lacking: "the agent never tries some pair that the optimal policy uses",
		exact: func(a *analysis.Analysis, pace mdp.Pace) (*float64, error) { return a.Coverage(a.Chain.P, pace) },
	},
}, measures(true))

func budgetOfSteps(a *analysis.Analysis, _ mdp.Pace) (*float64, error) {
	if a.Scenario.ByEpisode() {
		return nil, nil
	}
	return new(float64(a.Budget)), nil
}

func plain(name, label string, of func(*analysis.Analysis) float64) Metric {
	return Metric{Name: name, Label: label, exact: func(a *analysis.Analysis, _ mdp.Pace) (*float64, error) { return new(of(a)), nil }}
}

func mixingTime(a *analysis.Analysis, pace mdp.Pace) (*float64, error) {
	mixing, err := a.Mixing(pace)
	if mixing == nil || !mixing.Exact || mixing.Lazy {
		return nil, err
	}
	return new(float64(mixing.Steps)), nil
}

// measures makes a metric of each of run.Measures for one sort of learner: the first learner's score at the end of a run.
func measures(ofPrediction bool) (all []Metric) {
	lacking := map[bool]string{false: "there is no run, or the first learner holds no Q", true: "there is no run, or the first learner is not one of V^π"}
	for _, measure := range run.Measures {
		if measure.OfPrediction != ofPrediction {
			continue
		}
		all = append(all, Metric{
			Name: measure.Name, Label: measure.FinalLabel,
			Lacking: lacking[ofPrediction], OfRuns: true,
			ofRun: func(a *analysis.Analysis, c run.Curves) *float64 {
				if !firstLearnerIs(a, ofPrediction) {
					return nil
				}
				return new(c.Points[len(c.Points)-1].Scores[0].Of(measure.Name))
			},
		})
	}
	return all
}

func firstLearnerIs(a *analysis.Analysis, predictor bool) bool {
	return len(a.Scenario.Learners) > 0 && a.Scenario.Learners[0].Declared().Predicts == predictor
}

func cost(name, label, costName string) Metric {
	return Metric{Name: name, Label: label, Lacking: "there is no run, or sampling is parallel", OfRuns: true, ofRun: func(a *analysis.Analysis, c run.Curves) *float64 {
		if !a.Scenario.Walks() {
			return nil
		}
		return new(c.Points[len(c.Points)-1].Costs[slices.Index(run.CostNames(), costName)])
	}}
}

// ownRegret is infinite for a run whose table has diverged.
func ownRegret(a *analysis.Analysis, c run.Curves) *float64 {
	if !a.HasValues {
		return nil
	}
	return new(c.Own.Final())
}

// stepsToTarget is infinite for a run in which the first learner ends above the target.
func stepsToTarget(a *analysis.Analysis, c run.Curves) *float64 {
	if a.Scenario.Target == nil || a.Scenario.ByEpisode() || !firstLearnerIs(a, false) {
		return nil
	}
	if first := run.StaysUnder(c.Steps(), c.Scores(0, run.Regret), *a.Scenario.Target); first != nil {
		return new(float64(*first))
	}
	return new(math.Inf(1))
}

// Names lists the names of All.
func Names() (names []string) {
	for _, m := range All {
		names = append(names, m.Name)
	}
	return names
}

// OfLearner lists the names of the metrics that are about the first learner.
func OfLearner() []string { return append(run.MeasureNames(), "stepsToTarget") }

// Find looks a metric up, in any letter case.
func Find(path, name string) (*Metric, error) {
	name, err := fault.Word(path, "metric", name, Names())
	if err != nil {
		return nil, err
	}
	return &All[slices.Index(Names(), name)], nil
}

// of works the metric out, or gives nil if it has no value. If the explorer learns, an exact metric needs a to be the
// analysis as of the end of the first run.
func (m *Metric) of(a *analysis.Analysis, runs []run.Curves, pace mdp.Pace) (*run.Spread, error) {
	if !m.OfRuns {
		value, err := m.exact(a, pace)
		if value == nil {
			return nil, err
		}
		return new(run.SpreadOf([]float64{*value})), err
	}
	if len(runs) == 0 || m.ofRun(a, runs[0]) == nil {
		return nil, nil
	}
	values := make([]float64, len(runs))
	for i, curves := range runs {
		values[i] = *m.ofRun(a, curves)
	}
	return new(run.SpreadOf(values)), nil
}

// Measure gives each of the metrics that exists, by name. It takes the runs' results, or nil if none of them is OfRuns.
func Measure(metrics []Metric, a *analysis.Analysis, results *run.Results, pace mdp.Pace) (_ map[string]run.Spread, err error) {
	atEnd, curves := a, []run.Curves(nil)
	if results != nil {
		curves = results.Curves
	}
	switch {
	case !slices.ContainsFunc(metrics, func(m Metric) bool { return !m.OfRuns }):
	case results != nil && results.First != nil:
		atEnd, err = results.First.Analysis(a, pace)
	default:
		atEnd, err = run.Final(a, pace)
	}
	spreads := map[string]run.Spread{}
	for i := 0; err == nil && i < len(metrics); i++ {
		var spread *run.Spread
		if spread, err = metrics[i].of(atEnd, curves, pace); spread != nil {
			spreads[metrics[i].Name] = *spread
		}
	}
	return spreads, err
}
