package study

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/plan"
	"example.com/mixwell/core/prune"
)

// Checkpoints is 0, and then steps evenly spaced in log up to the budget. Under parallel sampling they are
// whole calls.
func (a *Analysis) Checkpoints() []int {
	unit, first := 1, 100.0
	if !a.Scenario.Walks() {
		unit, first = a.K(), 1
	}
	last := float64(a.Budget / unit)
	first = max(1, min(first, last/100))
	steps, intervals := []int{0}, a.affordable(48)
	for i := range intervals + 1 {
		// The offset keeps the last bit of Pow, which differs between machines, from deciding a whole number.
		steps = append(steps, unit*int(first*math.Pow(last/first, float64(i)/float64(intervals))+0.4321))
	}
	return slices.Compact(steps)
}

// Score is one learner at one checkpoint.
type Score struct {
	Regret      float64 `json:"regret"`
	WorstRegret float64 `json:"worstRegret"`
	SubRegret   float64 `json:"subRegret"`
	QError      float64 `json:"qError"`
	Samples     int     `json:"samples"`
	Phases      int     `json:"phases"`
}

// Curves is one run's scores so far, by checkpoint and then by learner.
type Curves [][]Score

// Trial is a run that is scored exactly at each checkpoint.
type Trial struct {
	*Run
	Curves Curves

	checkpoints []int
	planner     *plan.Planner
	scored      []scoredPolicy // by learner
}

// scoredPolicy spares the solves when a learner's policy has not changed.
type scoredPolicy struct {
	policy mdp.Policy
	sub    *prune.SubMDP
	score  Score
}

// NewTrial is the run with that index, before its first checkpoint.
func (a *Analysis) NewTrial(index int) *Trial {
	return &Trial{Run: a.NewRun(index), checkpoints: a.Checkpoints(), planner: a.Planner(), scored: make([]scoredPolicy, len(a.Scenario.Learners))}
}

// Done reports whether the budget is spent.
func (t *Trial) Done() bool { return len(t.Curves) == len(t.checkpoints) }

// Next advances to the next checkpoint, and adds its scores to Curves.
func (t *Trial) Next(pace mdp.Pace) error {
	scores, err := t.ScoreAt(t.checkpoints[len(t.Curves)], pace)
	if err == nil {
		t.Curves = append(t.Curves, scores)
	}
	return err
}

// ScoreAt advances to a step, and scores each learner there.
func (t *Trial) ScoreAt(step int, pace mdp.Pace) ([]Score, error) {
	if err := t.Reach(step, pace); err != nil {
		return nil, err
	}
	sub, err := t.Sub(pace)
	if err != nil {
		return nil, err
	}
	scores := make([]Score, len(t.Learners))
	for i, l := range t.Learners {
		q, err := l.Q(pace)
		if err != nil {
			return nil, err
		}
		if t.scored[i], err = t.scorePolicy(t.analysis.Greedy(q, sub.Kept), sub, pace); err != nil {
			return nil, err
		}
		progress := l.Progress()
		scores[i] = t.scored[i].score
		scores[i].QError, scores[i].Samples, scores[i].Phases = plan.QError(q, sub.Q, sub.Kept), progress.Samples, progress.Phases
	}
	return scores, pace()
}

func (t *Trial) scorePolicy(policy mdp.Policy, sub *prune.SubMDP, pace mdp.Pace) (scoredPolicy, error) {
	for _, known := range t.scored {
		if known.sub == sub && slices.Equal(known.policy, policy) {
			return known, nil
		}
	}
	a, scored := t.analysis, scoredPolicy{policy: policy, sub: sub}
	v, err := a.valueOf(policy, t.planner, pace)
	if err != nil {
		return scored, err
	}
	scored.score.Regret, scored.score.WorstRegret = plan.Shortfall(a.MDP, a.Optimum.V, v)
	if len(sub.DeadEnds) > 0 {
		if v, err = t.planner.Evaluate(policy, sub.DeadEnds, pace); err != nil {
			return scored, err
		}
	}
	scored.score.SubRegret, _ = plan.Shortfall(a.MDP, sub.V, v)
	return scored, pace()
}

// valueOf is V^π. For an optimal policy it is V* itself, so that rounding leaves no regret where V* is 0.
func (w *World) valueOf(policy mdp.Policy, planner *plan.Planner, pace mdp.Pace) ([]float64, error) {
	if w.Optimum.Attains(policy) {
		return w.Optimum.V, nil
	}
	return planner.Evaluate(policy, nil, pace)
}

// Results is every run's curves, and the first run at its end.
type Results struct {
	Curves []Curves
	First  *Run // nil if there are no runs
}

// RunAll shares the runs among goroutines; their number does not change the results. Progress is told of
// steps as they are taken, from any of them, and may cancel.
func (a *Analysis) RunAll(goroutines int, progress func(steps int) error) (*Results, error) {
	results := &Results{Curves: make([]Curves, a.Scenario.Runs)}
	errs := make([]error, goroutines)
	var taken atomic.Int64
	var group sync.WaitGroup
	for g := range goroutines {
		group.Go(func() {
			for errs[g] == nil {
				index := int(taken.Add(1)) - 1
				if index >= len(results.Curves) {
					return
				}
				trial, told := a.NewTrial(index), 0
				for !trial.Done() && errs[g] == nil {
					errs[g] = trial.Next(func() error {
						fresh := trial.Steps - told
						told = trial.Steps
						return progress(fresh)
					})
				}
				if results.Curves[index] = trial.Curves; index == 0 {
					results.First = trial.Run
				}
			}
		})
	}
	group.Wait()
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}
