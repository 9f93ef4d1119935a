package analysis

import (
	"slices"
	"sync/atomic"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/memo"
	"example.com/mixwell/core/util/words"
)

// ScriptError is a script's mistake, together with what it printed first.
type ScriptError struct{ *script.Result }

func (e ScriptError) Error() string { return e.Mistake.Error() }
func (e ScriptError) Unwrap() error { return e.Mistake }

// ScriptLearns reports whether the explorer is a script that learns. A script's policy can't be read, so its
// action frequencies, n(s,a)/n(s), stand in for it.
func (a *Analysis) ScriptLearns() bool { return a.Script != nil && a.Learns() }

// runScript sets Script to the result of a job, and refuses one that has a mistake.
func (a *Analysis) runScript(key string, job func() *script.Job, host script.Host, pace mdp.Pace) (err error) {
	a.Script, err = Cached(a.World, "script", key, func() (*script.Result, error) {
		result, err := host(job(), pace)
		if err == nil && result.Mistake != nil {
			err = ScriptError{result}
		}
		return result, err
	})
	return err
}

func (a *Analysis) newJob(key string, qStar []float64, walk *script.Walk) *script.Job {
	spec := &a.Scenario.Explore
	job := script.NewJob(spec.Source, spec.Sliders, a.Scenario.World.Map, a.MDP, qStar)
	job.Key, job.Walk = key, walk
	if walk != nil {
		walk.TimeLimit = a.TimeLimit()
	}
	return job
}

// scriptedPolicy runs a fixed script, and gives the policy that its function policy(s) defines.
func (a *Analysis) scriptedPolicy(host script.Host, pace mdp.Pace) (mdp.Policy, error) {
	key := keyOf(a.key, a.Scenario.Explore.Source, a.Scenario.Explore.Sliders)
	if err := a.runScript(key, func() *script.Job { return a.newJob(key, a.Optimum.Q, nil) }, host, pace); err != nil {
		return nil, err
	}
	return a.Script.Policy, nil
}

// keyOfScriptedSteps includes the budget, because the budget decides where the checkpoints fall. The script's values(s) is
// called at each, and may change what the script does next.
func (a *Analysis) keyOfScriptedSteps() string {
	s := a.Scenario
	return keyOf(a.key, s.Seed, s.Explore.Source, s.Explore.Sliders, a.Budget, s.TimeLimit)
}

// openScript tries the start of a learning script's first run. The rest of each run is asked of the host when its
// steps are wanted, so a later mistake is an error of that run.
func (a *Analysis) openScript(host script.Host, pace mdp.Pace) error {
	if a.Budget > script.MaxSteps {
		return fault.At("budget", "a script that learns takes up to %s steps a run, and this is %s; lower the budget",
			words.Count(script.MaxSteps), words.Count(a.Budget))
	}
	key := keyOf(a.keyOfScriptedSteps(), "opening")
	opening := func() *script.Job {
		early := slices.DeleteFunc(a.Checkpoints(), func(step int) bool { return step > script.OpeningSteps })
		walk := &script.Walk{MDP: a.MDP, Stream: a.stream(0), Checkpoints: early, Opening: true}
		walk.Needs = walk.Steps()
		return a.newJob(key, nil, walk)
	}
	if err := a.runScript(key, opening, host, pace); err != nil {
		return err
	}
	a.Policy, a.HasValues = a.Uniform(), len(a.Script.Readings) > 0
	a.newSource = func(index int) sample.Cuttable {
		var opening agent.Recording
		if index == 0 {
			opening = a.Script.Recording
		}
		return agent.Scripted(&a.Layout, a.parallel(), a.stream(index), opening, a.fetcher(index, host))
	}
	return nil
}

const firstRunStage = "first run of a script"

// fetcher asks the host for a learning script's run. The first is cached, since the report, the trace and the replay all take it again.
func (a *Analysis) fetcher(index int, host script.Host) agent.Fetch {
	key := keyOf(a.keyOfScriptedSteps(), index)
	kept := a.CacheKey(firstRunStage, key)
	var latest atomic.Pointer[script.Result] // so that a run is not made again to learn of its mistake
	return func(steps int, pace mdp.Pace) (_ agent.Recording, err error) {
		result, held := memo.Find[*script.Result](a.cache, kept)
		if !held {
			result = latest.Load()
		}
		if result == nil || !result.Answers(steps) {
			walk := &script.Walk{MDP: a.MDP, Index: index, Stream: a.stream(index), Checkpoints: a.Checkpoints(), Needs: steps, Held: result}
			if result, err = host(a.newJob(key, nil, walk), pace); err != nil {
				return agent.Recording{}, err
			}
			latest.Store(result)
			if index == 0 {
				a.cache.Put(kept, result)
			}
		}
		switch {
		case len(result.Actions) >= steps:
			return result.Recording, nil
		case result.Mistake != nil:
			return agent.Recording{}, ScriptError{result}
		}
		return agent.Recording{}, fault.At("budget", "the script's run ends after %s", words.Plural(a.Budget, "step"))
	}
}

// Printed is what a script has printed: for one that learns, in as much of the first run as has been made.
func (a *Analysis) Printed() []string {
	if a.Script == nil {
		return nil
	}
	if first, held := memo.Find[*script.Result](a.cache, a.CacheKey(firstRunStage, keyOf(a.keyOfScriptedSteps(), 0))); held {
		return first.Printed
	}
	return a.Script.Printed
}
