package study

import (
	"example.com/mixwell/core/chain"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/scenario"
)

// Report is the public result of a scenario. Its tables run over States, then Actions.
type Report struct {
	Version  int                `json:"version"`
	Scenario *scenario.Scenario `json:"scenario"`
	States   []string           `json:"states"`
	Actions  []string           `json:"actions"`
	Optimal  OptimalReport      `json:"optimal"`
	Explore  ExploreReport      `json:"explore"`
	SubMDP   SubReport          `json:"subMDP"`
	Visits   [][]int            `json:"visits"`
	Learners []LearnerReport    `json:"learners"`
}

// OptimalReport is V*.
type OptimalReport struct {
	Value []float64 `json:"value"`
	Start float64   `json:"start"`
}

// ExploreReport is the explorer and its chain.
type ExploreReport struct {
	Policy             [][]float64 `json:"policy"`
	Stationary         [][]float64 `json:"stationary"`
	MinProbability     float64     `json:"minProbability"`
	ClosedClasses      int         `json:"closedClasses"`
	Period             int         `json:"period"`
	PeriodExact        bool        `json:"periodExact"` // false if the period is larger than Period
	MixingTime         *int        `json:"mixingTime"`
	LazyMixingTime     *int        `json:"lazyMixingTime"`
	MixingExact        bool        `json:"mixingExact"`
	LongestWait        *float64    `json:"longestWait"`
	BestMinProbability *float64    `json:"bestMinProbability"`
}

// SubReport is M(α).
type SubReport struct {
	Kept   [][]bool  `json:"kept"`
	Value  []float64 `json:"value"`
	Loss   float64   `json:"loss"`
	Regret float64   `json:"regret"`
}

// LearnerReport has curves by run and checkpoint, and the first run's Q and policy at its end.
type LearnerReport struct {
	Kind          string       `json:"kind"`
	Label         string       `json:"label"`
	Steps         []int        `json:"steps"`
	Regret        [][]float64  `json:"regret"`
	WorstRegret   [][]float64  `json:"worstRegret"`
	SubRegret     [][]float64  `json:"subRegret"`
	QError        [][]float64  `json:"qError"`
	StepsToTarget []*int       `json:"stepsToTarget"`
	Q             [][]*float64 `json:"q"`
	Policy        [][]float64  `json:"policy"`
}

// Report gathers the analysis, with its slow figures, and the finished runs.
func (a *Analysis) Report(results *Results, pace mdp.Pace) (*Report, error) {
	report := &Report{
		Version: scenario.Version, Scenario: a.Scenario, States: a.States, Actions: a.Actions,
		Optimal: OptimalReport{Value: a.Optimum.V[:a.N()], Start: a.AtStart(a.Optimum.V)},
		SubMDP:  SubReport{Kept: byState(a.MDP, a.Sub.Kept), Value: a.Sub.V[:a.N()], Loss: a.Sub.Loss, Regret: a.Sub.Regret},
		Visits:  byState[int](a.MDP, nil), Learners: []LearnerReport{},
	}
	var err error
	if report.Explore, err = a.exploreReport(pace); err != nil || results.First == nil {
		return report, err
	}
	report.Visits = byState(a.MDP, results.First.Visits)
	for i := range results.First.Learners {
		learner, err := a.learnerReport(results, i, pace)
		if err != nil {
			return nil, err
		}
		report.Learners = append(report.Learners, learner)
	}
	return report, nil
}

func (a *Analysis) exploreReport(pace mdp.Pace) (ExploreReport, error) {
	r := ExploreReport{
		Policy: byState(a.MDP, a.Policy), Stationary: byState(a.MDP, a.Chain.P), MinProbability: a.Chain.MinProbability(),
		ClosedClasses: len(a.Chain.Entered), Period: a.Chain.Period, PeriodExact: a.Chain.Period < chain.MaxPeriod,
	}
	mixing, err := a.Mixing(pace)
	if err != nil {
		return r, err
	}
	r.MixingExact = mixing == nil || mixing.Exact
	if mixing != nil && mixing.Lazy {
		r.LazyMixingTime = &mixing.Steps
	} else if mixing != nil {
		r.MixingTime = &mixing.Steps
	}
	if r.LongestWait, err = a.LongestWait(a.KeepAll(), pace); err != nil {
		return r, err
	}
	best, err := a.BestExplorer(pace)
	if best != nil {
		r.BestMinProbability = &best.MinProbability
	}
	return r, err
}

func (a *Analysis) learnerReport(results *Results, i int, pace mdp.Pace) (LearnerReport, error) {
	spec := &a.Scenario.Learners[i]
	r := LearnerReport{Kind: spec.Kind, Steps: a.Checkpoints(), StepsToTarget: make([]*int, len(results.Curves))}
	r.Label, _ = spec.Names()
	for run, curves := range results.Curves {
		curve := func(metric Metric) (values []float64) {
			for _, scores := range curves {
				values = append(values, metric(scores[i]))
			}
			return values
		}
		r.Regret, r.WorstRegret = append(r.Regret, curve(regret)), append(r.WorstRegret, curve(worstRegret))
		r.SubRegret, r.QError = append(r.SubRegret, curve(subRegret)), append(r.QError, curve(qError))
		if target := a.Scenario.Target; target != nil {
			r.StepsToTarget[run] = curves.stepsTo(r.Steps, i, regret, *target)
		}
	}
	q, err := results.First.Learners[i].Q(pace)
	if err != nil {
		return r, err
	}
	kept := make([]*float64, a.K())
	for k, is := range results.First.Kept {
		if is {
			kept[k] = new(q[k])
		}
	}
	r.Q, r.Policy = byState(a.MDP, kept), byState(a.MDP, a.Greedy(q, results.First.Kept))
	return r, nil
}

// byState lays pairs out by state and action, with the zero value where a state lacks an action.
func byState[T any](m *mdp.MDP, byPair []T) [][]T {
	rows := make([][]T, m.N())
	for s := range rows {
		rows[s] = make([]T, len(m.Actions))
	}
	for k, value := range byPair {
		rows[m.StateOf[k]][m.ActionOf[k]] = value
	}
	return rows
}
