package run

import (
	"cmp"
	"slices"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
)

// Scored is a run that is measured exactly at each checkpoint.
type Scored struct {
	*Run
	Curves Curves

	analysis    *analysis.Analysis
	checkpoints []int
	planner     *plan.Planner
	sub         *prune.SubMDP  // of the pairs that the learners kept when Sub was last called
	valued      []valuedPolicy // by learner
	own         *ownScorer     // nil unless the explorer holds values
}

// valuedPolicy is a greedy policy with its exact values, kept so that the same policy is not evaluated twice.
type valuedPolicy struct {
	policy mdp.Policy
	Evidence
}

// NewScored is the run with that index, before its first checkpoint.
func NewScored(a *analysis.Analysis, index int) *Scored {
	length := a.RunLength(index)
	checkpoints := append(slices.DeleteFunc(a.Checkpoints(), func(step int) bool { return step >= length }), length)
	r := &Scored{
		Run: New(a, index), analysis: a, checkpoints: checkpoints, planner: a.Planner(), sub: a.Sub,
		valued: make([]valuedPolicy, len(a.Scenario.Learners)),
	}
	if a.HasValues {
		r.own = newOwnScorer(r)
	}
	return r
}

// Done reports whether the run has ended.
func (r *Scored) Done() bool { return r.Curves.Ended }

// Next advances to the next checkpoint, and adds it to Curves.
func (r *Scored) Next(pace mdp.Pace) error {
	scores, err := r.ScoreAt(r.checkpoints[len(r.Curves.Points)], pace)
	if err != nil {
		return err
	}
	point := Point{Step: r.Steps, Scores: scores, Costs: make([]float64, len(Costs))}
	for i, cost := range Costs {
		if !cost.ByEpisode {
			point.Costs[i] = cost.ofRun(r.analysis.World, r.Run)
		}
	}
	curves := Curves{Points: append(r.Curves.Points, point), Episodes: slices.Clip(r.Episodes), Own: r.Curves.Own}
	curves.Ended = len(curves.Points) == len(r.checkpoints)
	if r.own != nil {
		if err := r.own.update(&curves.Own, curves.Ended, pace); err != nil {
			return err
		}
	}
	r.Curves = curves
	return nil
}

// Sub is the solved sub-MDP of the pairs that the learners keep now.
func (r *Scored) Sub(pace mdp.Pace) (*prune.SubMDP, error) {
	if !slices.Equal(r.sub.Kept, r.Kept) {
		a := r.analysis
		sub, err := prune.Solve(a.MDP, r.planner, a.Optimum, r.Kept, pace)
		if err != nil {
			return nil, err
		}
		r.sub = sub
	}
	return r.sub, nil
}

// ScoreAt advances to a step, and scores each learner there.
func (r *Scored) ScoreAt(step int, pace mdp.Pace) ([]Score, error) {
	if err := r.Reach(step, pace); err != nil {
		return nil, err
	}
	scores := make([]Score, len(r.Learners))
	for i, l := range r.Learners {
		if err := pace(); err != nil {
			return nil, err
		}
		q, err := l.Q(pace)
		if err != nil {
			return nil, err
		}
		valued, err := r.value(r.analysis.Greedy(q, r.Kept), pace)
		if err != nil {
			return nil, err
		}
		r.valued[i], valued.Q = valued, q
		for _, measure := range Measures {
			scores[i].Values = append(scores[i].Values, measure.Of(&valued.Evidence))
		}
		if bounded, is := l.(learn.Bounded); is {
			scores[i].Basis = bounded.Basis(r.Steps, r.analysis.Scenario.Walks())
		}
	}
	return scores, pace()
}

func (r *Scored) value(policy mdp.Policy, pace mdp.Pace) (valued valuedPolicy, err error) {
	sub, err := r.Sub(pace)
	if err != nil {
		return valued, err
	}
	for _, known := range r.valued {
		if known.Sub == sub && slices.Equal(known.policy, policy) {
			return known, nil
		}
	}
	valued = valuedPolicy{policy, Evidence{World: r.analysis.World, Sub: sub}}
	if valued.Value, err = valued.ValueOf(policy, r.planner, pace); err != nil {
		return valued, err
	}
	valued.SubValue = valued.Value
	if len(sub.DeadEnds) > 0 {
		valued.SubValue, err = r.planner.Evaluate(policy, sub.DeadEnds, pace)
	}
	return valued, cmp.Or(err, pace())
}
