package analysis

// This file says when a run is measured, and when it ends.

import (
	"fmt"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/words"
)

// maxEpisodeSteps is the longest that an episode may be, where the budget counts episodes.
const maxEpisodeSteps = 10_000_000

// Checkpoints is 0, and then steps, or episodes, evenly spaced in log up to the budget. Under parallel sampling they are
// whole calls.
func (a *Analysis) Checkpoints() []int { return slices.Clone(a.checkpoints) }

func (a *Analysis) spaceCheckpoints() []int {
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

// CheckpointsOf is those of the run with that index. Only a recorded run can end before the budget.
func (a *Analysis) CheckpointsOf(index int) []int {
	if !a.Recorded() {
		return a.Checkpoints()
	}
	length := len(a.logs[index].Codes)
	return append(slices.DeleteFunc(a.Checkpoints(), func(step int) bool { return step >= length }), length)
}

// FirstRunSteps is the length of the first run.
func (a *Analysis) FirstRunSteps() int { return a.FirstRun[len(a.FirstRun)-1] }

// checkEpisodes refuses what needs episodes to end, where none can.
func (a *Analysis) checkEpisodes() error {
	s := a.Scenario
	waiting := slices.IndexFunc(s.Learners, func(l learn.Spec) bool { return l.Kind == learn.KindMonteCarlo })
	switch {
	case (waiting < 0 && !s.ByEpisode()) || a.HasEpisodes():
	case waiting >= 0:
		return fault.At(fmt.Sprintf("learners[%d]", waiting), "Monte Carlo learns only when an episode ends, and in this world none does; use TD")
	case s.TimeLimit == 0:
		return fault.At("unit", "no episode ends in this world; set a time limit (timeLimit), or count the budget in steps")
	}
	return nil
}

func (a *Analysis) firstSchedule(pace mdp.Pace) ([]int, error) {
	switch {
	case !a.Scenario.ByEpisode():
		return a.CheckpointsOf(0), nil
	case a.Scenario.Runs == 0:
		return []int{0}, nil
	}
	return Cached(a.World, "schedule", keyOf(a.stepsKey, a.Budget, a.TimeLimit()), func() ([]int, error) { return a.scout(0, pace) })
}

// Schedule is the steps that the run with that index has taken at each of its checkpoints.
func (a *Analysis) Schedule(index int, pace mdp.Pace) ([]int, error) {
	switch {
	case !a.Scenario.ByEpisode():
		return a.CheckpointsOf(index), nil
	case index == 0 && a.Scenario.Runs > 0:
		return a.FirstRun, nil
	}
	return a.scout(index, pace)
}

// scout takes a run's steps, with no learners, to find the step at which each checkpoint's episode ends. All else then goes by steps.
func (a *Analysis) scout(index int, pace mdp.Pace) ([]int, error) {
	source, checkpoints, batch := a.Source(index), a.Checkpoints(), make([]mdp.Step, 256)
	truncating, _ := source.(sample.Truncating)
	schedule, steps, began, ended := []int{0}, 0, 0, 0
	for len(schedule) < len(checkpoints) {
		taken, err := source.Fill(batch, pace)
		if err = fault.First(err, pace()); err != nil {
			return nil, err
		}
		for i, step := range batch[:taken] {
			steps++
			if int(step.Next) != a.End() && (i < taken-1 || truncating == nil || !truncating.Truncated()) {
				continue
			}
			began, ended = steps, ended+1
			if len(schedule) < len(checkpoints) && ended == checkpoints[len(schedule)] {
				schedule = append(schedule, steps)
			}
		}
		if steps-began > maxEpisodeSteps {
			return nil, fault.At("unit", "episode %s of run %d has not ended after %s steps; set a time limit (timeLimit), or count the budget in steps",
				words.Count(ended+1), index+1, words.Count(maxEpisodeSteps))
		}
		if ended < a.Budget && steps > scenario.MaxSteps {
			return nil, fault.At("budget", "run %d is past the limit of %s steps after %s; lower the budget",
				index+1, words.Count(scenario.MaxSteps), words.Plural(ended, "episode"))
		}
	}
	return schedule, nil
}
