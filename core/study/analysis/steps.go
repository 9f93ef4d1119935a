package analysis

import (
	"errors"

	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/study/scenario"
)

// Learns reports whether the explorer is one that learns.
func (a *Analysis) Learns() bool { return a.newSource != nil }

// ReadsOptimum reports whether the explorer acts on Q*, and so knows the answer.
func (a *Analysis) ReadsOptimum() bool {
	return a.Scenario.Explore.UsesOptimum() || a.Script != nil && a.Script.UsesQ
}

// Detects reports whether the learners must find the kept set for themselves. They must under an explorer
// that learns, which has no stationary distribution to prune by.
func (a *Analysis) Detects() bool {
	s := a.Scenario
	return s.Walks() && (s.Detect != scenario.DetectExact || a.Learns() && s.Alpha > 0)
}

func (a *Analysis) stream(index int) sample.Random {
	return sample.ForRun(uint64(a.Scenario.Seed), index)
}

// Sampler draws the steps of a fixed explorer's run with that index, with no time limit.
func (a *Analysis) Sampler(index int) sample.Sampler {
	tables := a.parallel
	if a.Scenario.Walks() {
		tables = a.walk.tables
	}
	return tables().Sampler(a.stream(index))
}

// Source makes the steps of the run with that index, under any explorer.
func (a *Analysis) Source(index int) sample.Source {
	var source sample.Cuttable
	if a.Learns() {
		source = a.newSource(index)
	} else {
		source = a.Sampler(index).Source()
	}
	if a.TimeLimit() == 0 || !a.Scenario.Walks() || a.Recorded() { // a recording has its own cuts
		return source
	}
	return &sample.Limited{Cuttable: source, Limit: a.TimeLimit(), End: int32(a.End())}
}

// TimeLimit is the steps after which an episode is cut, or 0.
func (a *Analysis) TimeLimit() int { return a.Scenario.TimeLimit }

// CutsEpisodes reports whether a run can have an episode that is cut short.
func (a *Analysis) CutsEpisodes() bool {
	return a.Scenario.Walks() && a.TimeLimit() > 0 || a.Recorded()
}

// chooseAgent sets the analysis up for a built-in learning agent. Policy is that agent's before its first step.
func (a *Analysis) chooseAgent(pace mdp.Pace) error {
	build, err := a.Scenario.Explore.Agent(a.MDP)
	if err != nil {
		return err
	}
	newWalk := func(index int) *agent.Walk { return agent.NewWalk(build, a.agentEnv(), a.parallel(), a.stream(index)) }
	a.newSource = func(index int) sample.Cuttable { return newWalk(index) }
	first := newWalk(0)
	if _, err := first.Fill(nil, pace); err != nil {
		return err
	}
	a.Policy = agent.PolicyOf(first.Agent, &a.Layout)
	_, a.HasValues = first.Agent.(agent.Valuer)
	return nil
}

// At is the analysis at a step of a learning agent's first run. Its Markov chain is exact, for the agent's policy at that
// step: where it would go if it stopped learning. Its Shares and its sub-MDP come from the visits so far.
func (a *Analysis) At(steps int, visits []int, explorer agent.Chooser, pace mdp.Pace) (*Analysis, error) {
	at := *a
	at.Counted, at.Shares, at.Policy, at.Faint = steps, make([]float64, a.K()), agent.PolicyOf(explorer, &a.Layout), nil
	for k, n := range visits {
		at.Shares[k] = float64(n) / float64(steps)
	}
	if chooser, is := explorer.(agent.FaintChooser); is {
		at.Faint = chooser.Faint()
	}
	err := at.followPolicy(pace)
	if errors.Is(err, chain.ErrTooFaint) { // take the faint probabilities as 0: no run is long enough to differ
		at.Faint = nil
		err = at.followPolicy(pace)
	}
	if err == nil {
		at.Sub, err = a.SolveSub(prune.Keep(at.Shares, a.Scenario.Alpha), pace)
	}
	return &at, err
}
