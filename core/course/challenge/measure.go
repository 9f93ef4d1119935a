package challenge

import (
	"fmt"
	"slices"

	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/lab"
	"example.com/mixwell/core/study/metric"
	"example.com/mixwell/core/study/rule"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/memo"
	"example.com/mixwell/core/util/words"
)

// maxSteps is the most that an answer's runs may take together, unless the question's own take more.
const maxSteps = 2e10

// keptRuns is enough for a hundred runs of each explorer in the largest race.
const keptRuns = 100 * (1 + scenario.MaxRivals)

// Cache keeps work from one judging to the next, so that an edit redoes only what it touches.
// Its zero value is ready.
type Cache struct {
	analyser analysis.Analyser
	runs     memo.Cache
}

// CheckSteps refuses an answer whose runs are too long to be marked.
func CheckSteps(answer, start *scenario.Scenario) error {
	steps := func(s *scenario.Scenario) float64 { return float64(s.Runs) * float64(s.Budget) }
	if limit := max(maxSteps, steps(start)); steps(answer) > limit {
		return fmt.Errorf("%s of %s is past the limit of %s steps in all; take fewer runs or steps",
			words.Plural(answer.Runs, "run"), answer.Counted(answer.Budget), words.Count(int(limit)))
	}
	return nil
}

// read measures each need.
func (e *exam) read(attempt Attempt) ([]Reading, error) {
	if e.experiment != nil {
		result, err := e.experiment.Run(lab.Request{Set: attempt.Set, Scenario: attempt.Scenario, Host: e.host, Pace: e.pace})
		if err != nil {
			return nil, err
		}
		return ReadFindings(e.Needs, result.Findings), nil
	}
	trials, err := e.trials(attempt.Scenario)
	if err != nil {
		return nil, err
	}
	readings := make([]Reading, len(trials))
	for i, need := range e.Needs {
		if readings[i], err = e.readNeed(&need, trials[i]); err != nil {
			return nil, err
		}
	}
	return readings, nil
}

// trials gives, for each need, the scenario in which its metric is measured.
func (q *Question) trials(s *scenario.Scenario) (trials []*scenario.Scenario, err error) {
	// Only the first learner is ever measured, and neither the steps nor one learner's results depend on another.
	learners := 0
	if slices.ContainsFunc(q.Needs, func(n Need) bool { return slices.Contains(metric.OfLearner(), n.Figure) }) {
		learners = 1
	}
	for _, need := range q.Needs {
		trial, err := need.scenarioIn(s, q.link.View.Vary)
		if err != nil {
			return nil, err
		}
		trial.Learners = trial.Learners[:min(len(trial.Learners), learners)]
		trials = append(trials, trial)
	}
	return trials, nil
}

func (e *exam) analyse(s *scenario.Scenario) (*analysis.Analysis, error) {
	return e.cache.analyser.Analyse(s, e.host, e.pace)
}

func (e *exam) readNeed(need *Need, trial *scenario.Scenario) (Reading, error) {
	analysis, err := e.analyse(trial)
	if err != nil {
		return Reading{}, err
	}
	if need.Rule != nil {
		wanted, _ := rule.Read(need.Rule) // it has been checked
		finding, err := wanted.Test(analysis, e.pace)
		return Reading{Met: finding.Follows, Why: finding.Why}, err
	}
	var runs []run.Curves
	for index := 0; need.ofRuns() && index < trial.Runs; index++ {
		curves, err := e.takeRun(analysis, index)
		if err != nil {
			return Reading{}, err
		}
		runs = append(runs, curves)
	}
	spread, err := need.measure(analysis, runs, e.pace)
	return need.read(spread), err
}

func (e *exam) takeRun(analysis *analysis.Analysis, index int) (run.Curves, error) {
	e.cache.runs.Widen(keptRuns)
	return memo.Get(&e.cache.runs, memo.Key{ID: fmt.Sprint(analysis.RunKey(), " ", index)}, func() (run.Curves, error) {
		scored, err := run.Finish(analysis, index, func(int) error { return e.pace() })
		if err != nil {
			return run.Curves{}, err
		}
		return run.Curves{Points: scored.Curves.Points, Own: scored.Curves.Own}, nil // no metric is about episodes, which can be many
	})
}
