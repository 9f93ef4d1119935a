// Package study turns a scenario into an analysis, runs, a replay and a report. The command line and the
// page both call it.
//
// The analysis is a line of stages, each cached by its inputs, so that an edit redoes only what it touches:
// world → optimum → policy → chain → sub-MDP.
package study

import (
	"errors"
	"sync"
	"sync/atomic"

	"example.com/mixwell/core/chain"
	"example.com/mixwell/core/explore"
	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/memo"
	"example.com/mixwell/core/plan"
	"example.com/mixwell/core/prune"
	"example.com/mixwell/core/sample"
	"example.com/mixwell/core/scenario"
	"example.com/mixwell/core/script"
	"example.com/mixwell/core/sparse"
)

// Study holds the caches. The zero value is ready, and goroutines may share it.
type Study struct {
	worlds  memo.Memo[*World]
	scripts memo.Memo[*script.Result]
	walks   memo.Memo[*walk]
	subs    memo.Memo[*prune.SubMDP]
	curves  memo.Memo[[]prune.Level]
	bests   memo.Memo[*chain.Best]
	pattern atomic.Pointer[sparse.Pattern] // the latest
}

// World is an MDP with its optimum.
type World struct {
	*mdp.MDP
	Placement scenario.Placement
	Optimum   plan.Solution

	pattern  *sparse.Pattern
	key      string
	dynamics string // the key without γ
	parallel func() *sample.Tables
}

// Planner is a new solver for the world.
func (w *World) Planner() *plan.Planner { return plan.New(w.MDP, w.pattern) }

// walk is all that depends on the dynamics and the policy alone.
type walk struct {
	key    string
	chain  *chain.Chain
	tables func() *sample.Tables
	mixing memo.Memo[*chain.Mixing]
	waits  memo.Memo[[]float64]
}

// Analysis is all that is known of a scenario before any sample. It never changes.
type Analysis struct {
	*World
	Scenario *scenario.Scenario
	Policy   mdp.Policy
	Faint    mdp.Faint      // the chances that are too small for Policy to hold
	Script   *script.Result // nil for other kinds of explorer
	Chain    *chain.Chain
	Sub      *prune.SubMDP
	Budget   int // under parallel sampling, rounded down to whole calls

	study *Study
	walk  *walk
}

// ScriptError is a script's mistake, together with what it printed first.
type ScriptError struct{ *script.Result }

func (e ScriptError) Error() string { return e.Mistake.Error() }
func (e ScriptError) Unwrap() error { return e.Mistake }

// Analyse works out all but the slow figures, which are methods of the Analysis.
func (st *Study) Analyse(s *scenario.Scenario, host script.Host, pace mdp.Pace) (*Analysis, error) {
	a := &Analysis{Scenario: s, Budget: s.Budget, study: st}
	var err error
	if a.World, err = st.World(s, pace); err != nil {
		return nil, err
	}
	if !s.Walks() {
		if a.Budget -= a.Budget % a.K(); a.Budget == 0 {
			return nil, fault.At("budget", "one parallel call takes %d steps, one for each pair; raise the budget to at least that", a.K())
		}
	}
	if err = a.choosePolicy(host, pace); err != nil {
		return nil, err
	}
	key := keyOf(a.dynamics, a.Policy, a.Faint)
	a.walk, err = st.walks.Get(key, func() (*walk, error) {
		world, policy := a.World, a.Policy
		c, err := chain.NewWithFaint(world.MDP, world.pattern, policy, a.Faint, pace)
		return &walk{key: key, chain: c, tables: sync.OnceValue(func() *sample.Tables { return sample.Walk(world.MDP, policy) })}, err
	})
	if errors.Is(err, chain.ErrTooFaint) { // only softmax makes such chances
		return nil, fault.At("explore.temperature", "at this temperature %v; raise it", err)
	}
	if err != nil {
		return nil, err
	}
	a.Chain = a.walk.chain
	kept := a.KeepAll()
	if s.Walks() {
		kept = prune.Keep(a.Chain.P, s.Alpha)
	}
	a.Sub, err = st.subs.Get(keyOf(a.key, kept), func() (*prune.SubMDP, error) { return a.solveSub(kept, pace) })
	if err != nil {
		return nil, err
	}
	return a, nil
}

// World builds and solves the scenario's MDP.
func (st *Study) World(s *scenario.Scenario, pace mdp.Pace) (*World, error) {
	dynamics := keyOf(s.World.Grid, s.World.Transitions.Digest(), s.World.Start, s.World.Columns)
	key := keyOf(dynamics, s.Gamma)
	return st.worlds.Get(key, func() (*World, error) {
		w := &World{key: key, dynamics: dynamics}
		w.MDP, w.Placement = s.World.Build(s.Gamma)
		if err := pace(); err != nil {
			return nil, err
		}
		w.parallel = sync.OnceValue(func() *sample.Tables { return sample.Parallel(w.MDP) })
		w.pattern = sparse.NewPattern(w.MDP)
		if latest := st.pattern.Load(); latest != nil && latest.Same(w.pattern) {
			w.pattern = latest
		}
		st.pattern.Store(w.pattern)
		var err error
		w.Optimum, err = w.Planner().Solve(w.KeepAll(), pace)
		return w, err
	})
}

func (a *Analysis) choosePolicy(host script.Host, pace mdp.Pace) (err error) {
	spec := &a.Scenario.Explore
	var scripted mdp.Policy
	if spec.Kind == explore.Script {
		key := keyOf(a.key, spec.Source, spec.Sliders)
		a.Script, err = a.study.scripts.Get(key, func() (*script.Result, error) {
			job := script.NewJob(spec.Source, spec.Sliders, a.Scenario.World.Map, a.MDP, a.Optimum.Q)
			job.Key = key
			result, err := host(job, pace)
			if err == nil && result.Mistake != nil {
				err = ScriptError{result}
			}
			return result, err
		})
		if err != nil {
			return err
		}
		scripted = a.Script.Policy
	}
	a.Policy, a.Faint, err = spec.Policy(a.MDP, a.Optimum, scripted)
	return err
}

func (w *World) solveSub(kept mdp.Kept, pace mdp.Pace) (*prune.SubMDP, error) {
	return prune.Solve(w.MDP, w.Planner(), w.Optimum, kept, pace)
}

// Mixing is nil if the chain has several closed classes.
func (a *Analysis) Mixing(pace mdp.Pace) (*chain.Mixing, error) {
	return a.walk.mixing.Get("", func() (*chain.Mixing, error) { return a.Chain.Mixing(pace) })
}

// LongestWait is h over the given pairs, or nil where it is undefined or the world is too large.
func (a *Analysis) LongestWait(kept mdp.Kept, pace mdp.Pace) (*float64, error) {
	waits, err := a.walk.waits.Get("", func() ([]float64, error) { return a.Chain.Waits(pace) })
	if h, ok := chain.LongestWait(waits, kept); ok {
		return &h, nil
	}
	return nil, err
}

// BestExplorer is nil where it can't be worked out.
func (a *Analysis) BestExplorer(pace mdp.Pace) (*chain.Best, error) {
	return a.study.bests.Get(a.dynamics, func() (*chain.Best, error) { return chain.BestExplorer(a.MDP, a.pattern, pace) })
}

// LossCurve is the pruning loss against α, under the walk.
func (a *Analysis) LossCurve(pace mdp.Pace) ([]prune.Level, error) {
	return a.study.curves.Get(a.WalkKey(), func() ([]prune.Level, error) {
		return prune.LossCurve(a.MDP, a.Planner(), a.Optimum.Values, a.Chain.P, a.affordable(64), pace)
	})
}

// affordable cuts the number of solves for a large world.
func (w *World) affordable(solves int) int {
	outcomes := 0
	for _, own := range w.Outcomes {
		outcomes += len(own)
	}
	switch {
	case outcomes > 60_000:
		return solves / 4
	case outcomes > 12_000:
		return solves / 2
	}
	return solves
}

// WorldKey is equal for two analyses of the same MDP.
func (w *World) WorldKey() string { return w.key }

// WalkKey is equal for two analyses of the same MDP and policy.
func (a *Analysis) WalkKey() string { return keyOf(a.key, a.walk.key) }

// RunKey is equal for two analyses whose runs are the same.
func (a *Analysis) RunKey() string {
	s := a.Scenario
	inputs := []any{a.key, s.Sampling, a.Budget, s.Seed, s.Learners}
	switch {
	case !s.Walks():
	case s.Detect == scenario.DetectExact:
		inputs = append(inputs, a.walk.key, a.Sub.Kept)
	case s.Detect == scenario.DetectCounts:
		inputs = append(inputs, a.walk.key, s.Alpha)
	default:
		inputs = append(inputs, a.walk.key)
	}
	return keyOf(inputs...)
}
