package run

import (
	"cmp"
	"slices"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
)

// Scored is a run that is measured exactly at each checkpoint.
type Scored struct {
	*Run
	Curves Curves

	analysis    *analysis.Analysis
	checkpoints []int // in the budget's unit
	schedule    []int // the same, in steps
	told        bool  // each checkpoint's step has its story, for the replay
	tallied     tally // at the last checkpoint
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

// NewScored is the run with that index, before its first checkpoint. The budget must count steps, and the world must not be redrawn.
func NewScored(a *analysis.Analysis, index int) *Scored {
	r := &Scored{
		Run: New(a, index), analysis: a, checkpoints: a.CheckpointsOf(index), planner: a.Planner(), sub: a.Sub,
		valued: make([]valuedPolicy, len(a.Scenario.Learners)), told: index == 0,
	}
	r.schedule, r.Curves.Points = r.checkpoints, make([]Point, 0, len(r.checkpoints))
	if a.HasValues {
		r.own = newOwnScorer(r)
	}
	return r
}

// Start is NewScored for any scenario. It may have to draw the run's world, or to find where its episodes end.
func Start(a *analysis.Analysis, index int, pace mdp.Pace) (_ *Scored, err error) {
	if a, err = a.OfRun(index, pace); err != nil {
		return nil, err
	}
	r := NewScored(a, index)
	r.schedule, err = a.Schedule(index, pace)
	return r, err
}

// Done reports whether the run has ended.
func (r *Scored) Done() bool { return r.Curves.Ended }

// Spent is how much of the budget the run has used, in steps or in episodes.
func (r *Scored) Spent() int {
	if r.analysis.Scenario.ByEpisode() {
		return r.source.Ends()
	}
	return r.Steps
}

// Next advances to the next checkpoint, and adds it to Curves.
func (r *Scored) Next(pace mdp.Pace) error {
	at := len(r.Curves.Points)
	scores, err := r.ScoreAt(r.schedule[at], pace)
	if err != nil {
		return err
	}
	now := tallyOf(r.analysis.World, r.Run)
	point := Point{Step: r.checkpoints[at], Scores: scores, Costs: make([]float64, len(Costs))}
	for i := range Costs {
		if cost := &Costs[i]; !cost.ByEpisode {
			point.Costs[i] = cost.at(&now, &r.tallied)
		}
	}
	if given, is := r.chooser().(*agent.Given); is {
		point.Plots = given.Plotted()
	}
	curves := Curves{Points: append(r.Curves.Points, point), Episodes: slices.Clip(r.Episodes), Own: r.Curves.Own}
	curves.Ended = len(curves.Points) == len(r.checkpoints)
	if r.own != nil {
		if err := r.own.update(&curves.Own, point.Step, curves.Ended, pace); err != nil {
			return err
		}
	}
	r.Curves, r.tallied = curves, now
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
	advance := r.Advance
	if r.told {
		advance = r.Reach
	}
	if err := advance(step, pace); err != nil {
		return nil, err
	}
	scores := make([]Score, len(r.Learners))
	for i, l := range r.Learners {
		if err := pace(); err != nil {
			return nil, err
		}
		evidence, err := r.evidence(i, pace)
		if err != nil {
			return nil, err
		}
		for _, measure := range Measures {
			value := 0.0
			if measure.OfPrediction == predicts(l) {
				value = measure.Of(evidence)
			}
			scores[i].Values = append(scores[i].Values, value)
		}
		if bounded, is := l.(learn.Bounded); is {
			scores[i].Basis = bounded.Basis(r.Steps, r.analysis.Scenario.Walks())
		}
	}
	return scores, pace()
}

func (r *Scored) evidence(learner int, pace mdp.Pace) (*Evidence, error) {
	if predictor, is := r.Learners[learner].(learn.Predictor); is {
		value, err := r.analysis.PolicyValue(pace)
		return &Evidence{V: predictor.V(), Value: value}, err
	}
	q, err := r.Learners[learner].Q(pace)
	if err != nil {
		return nil, err
	}
	valued, err := r.value(r.analysis.Greedy(q, r.Kept), pace)
	if err != nil {
		return nil, err
	}
	r.valued[learner], valued.Q = valued, q
	return &valued.Evidence, nil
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
