// Package analysis works out all that is known of a scenario without a sample. The command line and the page both
// call it.
//
// The analysis is a line of stages, each cached by its inputs, so that an edit redoes only what it touches:
// world → optimum → policy → chain → sub-MDP.
package analysis

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/memo"
)

// Analyser makes analyses, and keeps their stages for the next. The zero value is ready, and goroutines may share it.
type Analyser struct {
	memo.Cache
	pattern atomic.Pointer[sparse.Pattern] // the latest world's, which the next can share if only its numbers differ
}

// World is an MDP with its optimum.
type World struct {
	*mdp.MDP
	Placement scenario.Placement
	Optimum   plan.Solution

	pattern  *sparse.Pattern
	cache    *memo.Cache
	key      string
	dynamics string // identifies the world apart from γ; key begins with it
	parallel func() *sample.Tables
	agentEnv func() agent.Env
}

// CacheKey names a result that depends on the world.
func (w *World) CacheKey(stage, id string) memo.Key {
	return memo.Key{Stage: stage, ID: id, Owner: memo.Owner{Name: w.key, Pairs: w.K()}}
}

// Cached works a result out, unless the cache still has it.
func Cached[T any](w *World, stage, id string, compute func() (T, error)) (T, error) {
	return memo.Get(w.cache, w.CacheKey(stage, id), compute)
}

// cachedAtAnyGamma is Cached, for a result that outlasts an edit of γ.
func cachedAtAnyGamma[T any](w *World, stage, id string, compute func() (T, error)) (T, error) {
	return memo.Get(w.cache, memo.Key{Stage: stage, ID: id, Owner: memo.Owner{Name: w.dynamics, Pairs: w.K()}}, compute)
}

// Planner is a new solver for the world.
func (w *World) Planner() *plan.Planner { return plan.New(w.MDP, w.pattern) }

// walk is a policy's Markov chain, and the tables for sampling its steps. Neither depends on γ.
type walk struct {
	key    string
	chain  *chain.Chain
	tables func() *sample.Tables
}

// Analysis is a scenario's exact results. It never changes. If the explorer learns, they are about its policy before the
// first step, and At gives those of a later step.
type Analysis struct {
	*World
	Scenario *scenario.Scenario
	Policy   mdp.Policy
	Faint    mdp.Faint      // the probabilities that are too small for Policy to hold
	Script   *script.Result // nil for other kinds of explorer; for a script that learns, the opening of its first run
	Chain    *chain.Chain
	// Shares is what α is compared with, by pair: the stationary probabilities, or if Counted is above 0 the visit
	// frequencies n(s,a)/t.
	Shares  []float64
	Counted int // t, the steps that Shares were counted over
	Sub     *prune.SubMDP
	Budget  int // in steps or episodes; under parallel sampling, rounded down to whole calls
	// FirstRun is the steps that the first run has taken at each of its checkpoints.
	FirstRun []int
	// HasValues is true of a learning agent that keeps action values, Q.
	HasValues bool

	walk        *walk
	logs        []agent.Log                     // by run, for a recording
	newSource   func(index int) sample.Cuttable // nil for a fixed explorer
	stepsKey    string
	checkpoints []int
	host        script.Host
}

// Analyse works out the results that are quick. The slow ones, such as Mixing, are methods of the Analysis.
func (an *Analyser) Analyse(s *scenario.Scenario, host script.Host, pace mdp.Pace) (*Analysis, error) {
	w, err := an.World(s, pace)
	if err != nil {
		return nil, err
	}
	return w.analyse(s, host, pace)
}

// analyse is all of Analyse after the world's stages.
func (w *World) analyse(s *scenario.Scenario, host script.Host, pace mdp.Pace) (_ *Analysis, err error) {
	a := &Analysis{World: w, Scenario: s, Budget: s.Budget, host: host}
	if !s.Walks() {
		a.Budget -= a.Budget % a.K()
		if a.Budget == 0 {
			return nil, fault.At("budget", "one call of the parallel sampler takes %d steps, one for each state-action pair; raise the budget to at least that", a.K())
		}
	}
	a.checkpoints = a.spaceCheckpoints()
	if err = a.checkEpisodes(); err != nil {
		return nil, err
	}
	if err = a.choosePolicy(host, pace); err != nil {
		return nil, err
	}
	if err = a.followPolicy(pace); errors.Is(err, chain.ErrTooFaint) { // only softmax makes such small probabilities
		return nil, fault.At("explore.temperature", "at this temperature %v; raise it", err)
	} else if err != nil {
		return nil, err
	}
	a.Shares, a.stepsKey = a.Chain.P, a.keyOfSteps()
	kept := a.KeepAll()
	if s.Walks() && !a.Learns() {
		kept = prune.Keep(a.Shares, s.Alpha)
	}
	if a.Sub, err = a.SolveSub(kept, pace); err != nil {
		return nil, err
	}
	if a.FirstRun, err = a.firstSchedule(pace); err != nil {
		return nil, err
	}
	return a, nil
}

// followPolicy finds the chain of the analysis's policy.
func (a *Analysis) followPolicy(pace mdp.Pace) (err error) {
	key, world, policy := keyOf(a.dynamics, a.Policy, a.Faint, a.TimeLimit()), a.World, a.Policy
	a.walk, err = cachedAtAnyGamma(a.World, "walk", key, func() (*walk, error) {
		c, err := a.chainOf(policy, a.Faint, pace)
		tables := sync.OnceValue(func() *sample.Tables { return sample.Walk(world.MDP, policy) })
		return &walk{key: key, chain: c, tables: tables}, err
	})
	if err == nil {
		a.Chain = a.walk.chain
	}
	return err
}

// chainOf is the chain of a policy, under the scenario's time limit if it has one.
func (a *Analysis) chainOf(policy mdp.Policy, faint mdp.Faint, pace mdp.Pace) (*chain.Chain, error) {
	if a.TimeLimit() > 0 {
		return chain.NewLimited(a.MDP, policy, faint, a.TimeLimit(), pace)
	}
	return chain.NewWithFaint(a.MDP, a.pattern, policy, faint, pace)
}

// World builds and solves the scenario's MDP.
func (an *Analyser) World(s *scenario.Scenario, pace mdp.Pace) (*World, error) {
	dynamics := keyOf(s.World.Grid, s.World.Transitions.Digest(), s.World.Start, s.World.Columns)
	key := fmt.Sprintf("%s %v;", dynamics, s.Gamma)
	w, known := memo.Find[*World](&an.Cache, memo.Key{Stage: "world", ID: key})
	if !known {
		w = &World{cache: &an.Cache, key: key, dynamics: dynamics}
		w.MDP, w.Placement = s.World.Build(s.Gamma)
		if err := an.solve(w, pace); err != nil {
			return nil, err
		}
	}
	an.Put(w.CacheKey("world", key), w)
	return w, nil
}

// solve finds a new world's optimum, reusing the latest world's sparse pattern if theirs are the same.
func (an *Analyser) solve(w *World, pace mdp.Pace) error {
	if err := pace(); err != nil {
		return err
	}
	w.parallel = sync.OnceValue(func() *sample.Tables { return sample.Parallel(w.MDP) })
	w.pattern = sparse.NewPattern(w.MDP)
	if latest := an.pattern.Load(); latest != nil && latest.Same(w.pattern) {
		w.pattern = latest
	}
	an.pattern.Store(w.pattern)
	return w.findOptimum(pace)
}

func (w *World) findOptimum(pace mdp.Pace) (err error) {
	w.agentEnv = sync.OnceValue(func() agent.Env { return agent.EnvOf(w.MDP) })
	if w.Undiscounted() {
		if err = plan.CheckUndiscounted(w.MDP, pace); err != nil {
			return err
		}
	}
	w.Optimum, err = w.Planner().Solve(w.KeepAll(), pace)
	return err
}

func (a *Analysis) choosePolicy(host script.Host, pace mdp.Pace) (err error) {
	spec := &a.Scenario.Explore
	if spec.Kind == explore.Recorded {
		return a.openRecording(pace)
	}
	if spec.Learns() && spec.Kind == explore.Script {
		return a.openScript(host, pace)
	}
	if spec.Learns() {
		return a.chooseAgent(pace)
	}
	var scripted mdp.Policy
	if spec.Kind == explore.Script {
		if scripted, err = a.scriptedPolicy(host, pace); err != nil {
			return err
		}
	}
	a.Policy, a.Faint, err = spec.Policy(explore.Given{MDP: a.MDP, Optimum: a.Optimum, Scripted: scripted})
	return err
}

// SolveSub is the sub-MDP of those pairs.
func (a *Analysis) SolveSub(kept mdp.Kept, pace mdp.Pace) (*prune.SubMDP, error) {
	return Cached(a.World, "sub-MDP", keyOf(a.key, kept), func() (*prune.SubMDP, error) {
		return prune.Solve(a.MDP, a.Planner(), a.Optimum, kept, pace)
	})
}
