package challenge

import (
	"errors"
	"slices"

	"example.com/mixwell/core/figure"
	"example.com/mixwell/core/lab"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/run"
	"example.com/mixwell/core/script"
	"example.com/mixwell/core/study"
)

// Examiner takes an attempt's runs itself, where the page shares them among its Workers. It serves one goroutine.
type Examiner struct {
	Host script.Host
	Pace mdp.Pace

	study study.Study
}

// Allow refuses an attempt with an explorer that the question does not allow.
func (e *Examiner) Allow(q *Question, a Attempt) error {
	if q.experiment != nil {
		return nil
	}
	for _, chosen := range q.Chosen(a.Scenario, true) {
		analysis, err := e.study.Analyse(chosen, e.Host, e.Pace)
		if err != nil {
			return err
		}
		if why := q.Bars(analysis); why != "" {
			return errors.New(why)
		}
	}
	// Beside rivals, the kinds allowed are more than the weights can give the main explorer.
	live, kind := q.LiveControls(), a.Scenario.Explore.Kind
	onlyLeans := slices.Contains(live, "weights") && !slices.Contains(live, "explore") && !q.IsFree("explore")
	if onlyLeans && kind != q.link.Scenario.Explore.Kind && len(leaningOnly([]string{kind})) == 0 {
		return errors.New("this question lets you change only the main explorer's weights, and not its kind")
	}
	return nil
}

// Verdicts judges each need.
func (e *Examiner) Verdicts(q *Question, a Attempt) ([]Verdict, error) {
	if q.experiment != nil {
		result, err := q.experiment.Run(lab.Request{Set: a.Set, Scenario: a.Scenario, Host: e.Host, Pace: e.Pace})
		if err != nil {
			return nil, err
		}
		return Judge(q.Needs, result.Findings), nil
	}
	trials, err := q.Trials(a.Scenario)
	if err != nil {
		return nil, err
	}
	// No figure is about a learner but the first, and neither the steps nor one learner's results depend on another.
	learners := 0
	if slices.ContainsFunc(q.Needs, func(n Need) bool { return slices.Contains(figure.OfLearner(), n.Figure) }) {
		learners = 1
	}
	verdicts, runs := make([]Verdict, len(trials)), map[string][]run.Curves{}
	for i, need := range q.Needs {
		trials[i].Learners = trials[i].Learners[:min(len(trials[i].Learners), learners)]
		analysis, err := e.study.Analyse(trials[i], e.Host, e.Pace)
		if err != nil {
			return nil, err
		}
		key := string(trials[i].JSON())
		if need.OfRuns() && runs[key] == nil {
			results, err := run.All(analysis, 1, func(int) error { return e.Pace() })
			if err != nil {
				return nil, err
			}
			runs[key] = results.Curves
		}
		spread, err := need.Measure(analysis, runs[key], e.Pace)
		if err != nil {
			return nil, err
		}
		verdicts[i] = need.Judge(spread)
	}
	return verdicts, nil
}

// Failure is the first test that an attempt fails.
type Failure struct {
	Hidden    int    // the hidden test, from 1, or 0 for the figure itself
	Shortfall string // the first need that it misses, if it could be judged
	Err       error  // or else why not
}

// Test judges an attempt on the figure, and then under each hidden test. It gives nil if all are passed.
func (e *Examiner) Test(q *Question, a Attempt) *Failure {
	if err := e.Allow(q, a); err != nil {
		return &Failure{Err: err}
	}
	for i := range len(q.Hidden) + 1 {
		var verdicts []Verdict
		tried, err := a, error(nil)
		if i > 0 {
			tried, err = q.Changed(a, q.Hidden[i-1])
		}
		if err == nil {
			verdicts, err = e.Verdicts(q, tried)
		}
		if err != nil {
			return &Failure{Hidden: i, Err: err}
		}
		if missed := slices.IndexFunc(verdicts, func(v Verdict) bool { return !v.Met }); missed >= 0 {
			return &Failure{Hidden: i, Shortfall: q.Needs[missed].Shortfall(verdicts[missed])}
		}
	}
	return nil
}
