package run

// This file scores the values that an explorer holds itself. It splits their regret as Kearns and Singh split learning:
// what a planner still loses on the very same steps is due to exploration, and the rest to the explorer's update.

import (
	"math"
	"slices"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
)

// Own is one run's score of the explorer's own Q. All but Readings is set when the run ends.
type Own struct {
	Readings []OwnRegret
	// PlannerRegret is that of the model-based learner's CautiousPolicy, with no pruning, on all of the run's steps.
	PlannerRegret  float64
	Untried, Wrong int  // the states with each Fault
	Rewarded       bool // some step paid other than 0
	Changed        bool // the values were not the same at every reading
}

// OwnRegret is the regret of the policy that is greedy on the explorer's Q after a step. It is +Inf if Q has diverged, and at
// γ = 1 if that policy may pay for ever.
type OwnRegret struct {
	Step     int // or episode, as with a Point
	Regret   float64
	Diverged bool
}

// Final is the regret at the latest reading.
func (o Own) Final() float64 { return o.Readings[len(o.Readings)-1].Regret }

type ownScorer struct {
	*Scored
	counts   *learn.Indirect // of every step
	rewarded bool
	all      mdp.Kept
	first    []float64  // Q at the first reading
	policy   mdp.Policy // the latest that was evaluated, with its regret
	regret   float64
}

// newOwnScorer borrows the counts of a learner that gets every step, if there is one, since counting is slow.
func newOwnScorer(r *Scored) *ownScorer {
	s := &ownScorer{Scored: r, all: r.analysis.KeepAll()}
	for _, l := range r.Learners {
		if counter, is := l.(learn.Counter); is && s.counts == nil && !r.analysis.Detects() {
			s.counts = counter.Counts()
		}
	}
	borrows := s.counts != nil
	if !borrows {
		s.counts = learn.NewCounts(learn.SettingOf(r.analysis.MDP))
	}
	r.Tap = func(steps []mdp.Step) {
		if !borrows {
			s.counts.Learn(steps)
		}
		s.rewarded = s.rewarded || slices.ContainsFunc(steps, func(step mdp.Step) bool { return step.Reward != 0 })
	}
	return s
}

// update adds the readings since the last checkpoint.
func (s *ownScorer) update(own *Own, checkpoint int, ended bool, pace mdp.Pace) (err error) {
	fresh := []agent.Reading{{Step: checkpoint, Q: s.ExplorerQ()}}
	if readings, given := s.Readings(); given {
		fresh = readings[len(own.Readings):]
	}
	own.Readings = slices.Grow(own.Readings, max(0, len(s.checkpoints)-len(own.Readings)))
	for _, reading := range fresh {
		if s.first == nil {
			s.first = slices.Clone(reading.Q)
		}
		regret := math.Inf(1)
		if reading.Q != nil {
			if regret, err = s.regretOf(s.analysis.Greedy(reading.Q, s.all), pace); err != nil {
				return err
			}
		}
		own.Readings = append(own.Readings, OwnRegret{reading.Step, regret, reading.Q == nil})
		own.Changed = own.Changed || reading.Q == nil || !slices.Equal(s.first, reading.Q)
	}
	if !ended {
		return nil
	}
	own.Rewarded = s.rewarded
	if q := s.ExplorerQ(); q != nil {
		faults := Faults(s.analysis.World, q, s.Visits)
		own.Untried, own.Wrong = Count(faults, Untried), Count(faults, Wrong)
	}
	planned, err := s.counts.CautiousPolicy(pace)
	if err == nil {
		own.PlannerRegret, err = s.regretOf(planned, pace)
	}
	return err
}

func (s *ownScorer) regretOf(policy mdp.Policy, pace mdp.Pace) (float64, error) {
	if a := s.analysis; !slices.Equal(policy, s.policy) {
		value, err := a.ValueOf(policy, s.planner, pace)
		if err != nil {
			return 0, err
		}
		s.policy = policy
		s.regret, _ = plan.Shortfall(a.MDP, a.Optimum.V, value)
	}
	return s.regret, nil
}

// Fault says what is amiss at a state with the policy that is greedy on some Q.
type Fault uint8

// A state is on the route or off it. One on it has a fault if a greedy action there is not optimal.
const (
	OffRoute Fault = iota
	Right
	Untried // and no optimal action was ever tried there
	Wrong   // though an optimal action was tried
)

// Faults judges each state. The optimal route is the states that optimal actions lead to from the start. Where
// several actions are optimal it keeps to any that are also greedy, so a policy with no regret has no fault.
func Faults(w *analysis.World, q []float64, visits []int) []Fault {
	faults, greedy := make([]Fault, w.N()), w.Greedy(q, w.KeepAll())
	var queue []int
	enter := func(s int) {
		if s < w.N() && faults[s] == OffRoute {
			faults[s], queue = Right, append(queue, s)
		}
	}
	for s, chance := range w.Start {
		if chance > 0 {
			enter(s)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		var route []int
		faults[queue[0]], route = judge(w, queue[0], greedy, visits)
		for _, k := range route {
			for _, o := range w.Outcomes[k] {
				if w.Gamma > 0 { // otherwise nothing after the first step counts
					enter(o.Next)
				}
			}
		}
	}
	return faults
}

// judge gives the fault of a state on the route, and the pairs by which the route goes on.
func judge(w *analysis.World, s int, greedy mdp.Policy, visits []int) (fault Fault, route []int) {
	var optimal []int
	tried, errs := false, false
	for k := w.First[s]; k < w.First[s+1]; k++ {
		if w.Optimum.Policy[k] == 0 {
			errs = errs || greedy[k] > 0
			continue
		}
		optimal, tried = append(optimal, k), tried || visits[k] > 0
		if greedy[k] > 0 {
			route = append(route, k)
		}
	}
	if route == nil {
		route = optimal
	}
	switch {
	case !errs:
		return Right, route
	case tried:
		return Wrong, route
	}
	return Untried, route
}

// Count is the number of states with a fault.
func Count(faults []Fault, wanted Fault) (count int) {
	for _, fault := range faults {
		if fault == wanted {
			count++
		}
	}
	return count
}
