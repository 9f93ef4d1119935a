// Package report writes out the public results of a scenario: the JSON report and the CSV files.
package report

import (
	"math"
	"slices"

	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/kind"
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
	// Earned has "steps", "optimalRate", each cost by run, and any "plots" of a script. It is left out under parallel sampling.
	Earned map[string]any `json:"earned,omitempty"`
	Own    *OwnReport     `json:"own,omitempty"`
	Label  string         `json:"label,omitempty"` // of a rival
	Rivals []*Report      `json:"rivals,omitempty"`
}

// OptimalReport is V*, by state and at the start.
type OptimalReport struct {
	Value []float64 `json:"value"`
	Start float64   `json:"start"`
}

// ExploreReport is the explorer's policy and its Markov chain. For a learning agent, that is its policy at the end of the
// first run.
type ExploreReport struct {
	Policy             [][]float64  `json:"policy"`
	Stationary         [][]float64  `json:"stationary"`
	MinProbability     float64      `json:"minProbability"`
	Coverage           *float64     `json:"coverage"`
	ClosedClasses      int          `json:"closedClasses"`
	Period             int          `json:"period"`
	PeriodExact        bool         `json:"periodExact"` // false if the period may be larger than Period
	MixingTime         *int         `json:"mixingTime"`
	LazyMixingTime     *int         `json:"lazyMixingTime"`
	MixingExact        bool         `json:"mixingExact"`
	LongestWait        *float64     `json:"longestWait"`
	BestMinProbability *float64     `json:"bestMinProbability"`
	Value              run.Nullable `json:"value"`
	Q                  [][]*float64 `json:"q,omitempty"` // a learning agent's action values
}

// OwnReport scores the values that an explorer holds itself. A regret is null from where its table has diverged, and for a
// policy that never ends.
type OwnReport struct {
	Steps         []int            `json:"steps"`
	Regret        [][]run.Extended `json:"regret"` // by run and step; each run's last is at its own end
	PlannerRegret run.Nullable     `json:"plannerRegret"`
	Limit         string           `json:"limit"`
}

// SubReport is the sub-MDP, M(α).
type SubReport struct {
	Kept   [][]bool  `json:"kept"`
	Value  []float64 `json:"value"`
	Loss   float64   `json:"loss"`
	Regret float64   `json:"regret"`
}

// LearnerReport has curves by run and checkpoint, and the first run's Q and policy at its end.
type LearnerReport struct {
	Kind          string         `json:"kind"`
	Label         string         `json:"label"`
	Steps         []int          `json:"steps"`
	Curves        map[string]any `json:"-"` // by measure
	StepsToTarget []*int         `json:"stepsToTarget,omitempty"`
	Q             [][]*float64   `json:"q,omitempty"`
	Policy        [][]float64    `json:"policy,omitempty"`
	Value         []float64      `json:"value,omitempty"` // of a learner of V^π, which has none of the three above
}

// MarshalJSON gives each measure a key of its own.
func (l LearnerReport) MarshalJSON() ([]byte, error) {
	type fields LearnerReport
	return kind.Values(l.Curves).Marshal(fields(l), nil)
}

// New makes one explorer's report from its finished runs. It also works out the slow results, such as the mixing time.
func New(a *analysis.Analysis, results *run.Results, pace mdp.Pace) (report *Report, err error) {
	first, a, err := firstRun(a, results.First, pace)
	if err != nil {
		return nil, err
	}
	report = &Report{
		Version: scenario.Version, Scenario: a.Scenario, States: a.States, Actions: a.Actions,
		Optimal: OptimalReport{Value: a.Optimum.V[:a.N()], Start: a.AtStart(a.Optimum.V)},
		SubMDP:  SubReport{Kept: byState(a.MDP, a.Sub.Kept), Value: a.Sub.V[:a.N()], Loss: a.Sub.Loss, Regret: a.Sub.Regret},
		Visits:  byState(a.MDP, first.Visits), Learners: []LearnerReport{},
	}
	if report.Explore, err = exploreReport(a, pace); err != nil {
		return nil, err
	}
	if q := first.ExplorerQ(); q != nil {
		report.Explore.Q = keptValues(a.MDP, q, a.KeepAll())
	}
	for i := range first.Learners {
		learner, err := learnerReport(a, results, i, pace)
		if err != nil {
			return nil, err
		}
		report.Learners = append(report.Learners, learner)
	}
	report.Own = ownReport(a, results.Curves)
	if a.Scenario.Walks() {
		report.Earned, err = earned(a, results.Curves, pace)
	}
	return report, err
}

// firstRun gives the first run and the analysis as of its last step. If there are no runs, it makes one at step 0.
func firstRun(a *analysis.Analysis, first *run.Run, pace mdp.Pace) (*run.Run, *analysis.Analysis, error) {
	if first == nil {
		first = run.Plain(a.MDP, a.Source(0))
		return first, a, first.Advance(0, pace)
	}
	a, err := first.Analysis(a, pace)
	return first, a, err
}

func ownReport(a *analysis.Analysis, runs []run.Curves) *OwnReport {
	summary := run.SummariseOwn(a, runs)
	if summary == nil {
		return nil
	}
	r := &OwnReport{Steps: run.OwnSteps(runs), Limit: summary.Limit}
	for _, c := range runs {
		var regrets []run.Extended
		for i, reading := range c.Own.Readings {
			if i == len(c.Own.Readings)-1 || slices.Contains(r.Steps, reading.Step) {
				regrets = append(regrets, run.Extended(reading.Regret))
			}
		}
		r.Regret, r.PlannerRegret = append(r.Regret, regrets), append(r.PlannerRegret, c.Own.PlannerRegret)
	}
	return r
}

func earned(a *analysis.Analysis, runs []run.Curves, pace mdp.Pace) (map[string]any, error) {
	rate, err := a.OptimalRate(pace)
	all := map[string]any{"steps": a.Checkpoints(), "optimalRate": rate}
	for i, cost := range run.Costs {
		all[cost.Name] = run.ByRun(runs, func(c run.Curves) []float64 { return c.Series(i) })
	}
	plots := map[string][]run.Nullable{}
	for _, name := range run.PlotNames(runs) {
		plots[name] = run.ByRun(runs, func(c run.Curves) run.Nullable { return c.Plot(name) })
		all["plots"] = plots
	}
	return all, err
}

func exploreReport(a *analysis.Analysis, pace mdp.Pace) (ExploreReport, error) {
	r := ExploreReport{
		Policy: byState(a.MDP, a.Policy), Stationary: byState(a.MDP, a.Chain.P), MinProbability: a.Chain.MinProbability(),
		ClosedClasses: len(a.Chain.Entered), Period: a.Chain.Period, PeriodExact: a.Chain.Period < chain.MaxPeriod && a.TimeLimit() == 0,
	}
	value, err := a.PolicyValue(pace)
	if err != nil {
		return r, err
	}
	r.Value = value[:a.N()]
	if r.Coverage, err = a.Coverage(a.Chain.P, pace); err != nil {
		return r, err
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

func learnerReport(a *analysis.Analysis, results *run.Results, i int, pace mdp.Pace) (LearnerReport, error) {
	spec, first := &a.Scenario.Learners[i], results.First
	r := LearnerReport{
		Kind: spec.Kind, Label: spec.Names().Label, Steps: a.Checkpoints(),
		Curves: map[string]any{},
	}
	for _, measure := range run.MeasuresOf(*spec) {
		r.Curves[measure.Name] = run.ByRun(results.Curves, func(c run.Curves) run.Nullable { return c.Scores(i, measure.Name) })
	}
	if predictor, is := first.Learners[i].(learn.Predictor); is {
		r.Value = predictor.V()
		return r, nil
	}
	r.StepsToTarget = make([]*int, len(results.Curves))
	for index := 0; a.Scenario.Target != nil && index < len(results.Curves); index++ {
		r.StepsToTarget[index] = run.StaysUnder(results.Curves[index].Steps(), results.Curves[index].Scores(i, run.Regret), *a.Scenario.Target)
	}
	q, err := first.Learners[i].Q(pace)
	if err != nil {
		return r, err
	}
	r.Q, r.Policy = keptValues(a.MDP, q, first.Kept), byState(a.MDP, a.Greedy(q, first.Kept))
	return r, nil
}

// keptValues has nil for a pair that is not kept, or that a recording masks with −∞.
func keptValues(m *mdp.MDP, q []float64, kept mdp.Kept) [][]*float64 {
	values := make([]*float64, m.K())
	for k, is := range kept {
		if is && !math.IsInf(q[k], -1) {
			values[k] = new(q[k])
		}
	}
	return byState(m, values)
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
