// Package rule tells whether an agent, such as a student's script, is the algorithm that it should be. It feeds the
// agent's own steps to Mixwell's version of the algorithm, and compares their values and how often they explore.
package rule

import (
	"cmp"
	"fmt"
	"math"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/words"
)

// Kinds lists the agents that can be a rule. Their updates draw no random numbers, so the steps decide their values.
var Kinds = []string{"q-learning", sarsa, "expected-sarsa"}

const (
	sarsa       = "sarsa"
	hiddenByCut = "Sarsa can't be told from a run with a cut episode, where its update uses an action that is never taken; use no time limit"
)

const (
	// tolerance is how far a value may be from the rule's, as a part of the largest in the rule's table.
	tolerance = 1e-6
	// The count of actions that are not greedy may be this many standard deviations, plus slack, from its mean.
	deviations, slack = 5, 4
)

// Rule is one of Kinds, with its settings.
type Rule struct{ explore.Spec }

// Read takes a rule as a scenario holds an agent, such as {"kind": "sarsa", "epsilon": 0.2}.
func Read(given map[string]any) (r Rule, err error) {
	if err = scenario.Decode(given, &r.Spec); err != nil {
		return r, err
	}
	if r.Kind, err = fault.Word("", "kind of rule", r.Kind, Kinds); err != nil {
		return r, err
	}
	return r, r.Check(nil, nil)
}

// Finding is whether an agent follows a rule. If it does not, Why names the first difference.
type Finding struct {
	Follows bool   `json:"follows"`
	Why     string `json:"why,omitempty"`
	// Undecided is set if there is no telling, and Why then says why not.
	Undecided bool `json:"undecided,omitempty"`
}

// Test compares every run of the analysis's explorer with the rule.
func (r Rule) Test(a *analysis.Analysis, pace mdp.Pace) (Finding, error) {
	switch {
	case !a.HasValues:
		return Finding{Why: "the agent shows no values to compare; a script that learns needs values(s), and a recording its table of Q", Undecided: true}, nil
	case a.Scenario.Runs == 0:
		return Finding{Why: "there is no run to compare", Undecided: true}, nil
	}
	var explored tally
	for index := range a.Scenario.Runs {
		difference, err := r.compareRun(a, index, &explored, pace)
		if difference == hiddenByCut {
			return Finding{Why: hiddenByCut, Undecided: true}, err
		}
		if difference != "" && a.Scenario.Runs > 1 {
			difference = fmt.Sprintf("in run %d, %s", index+1, difference)
		}
		if err != nil || difference != "" {
			return Finding{Why: difference}, err
		}
	}
	if math.Abs(float64(explored.count)-explored.mean) > deviations*math.Sqrt(explored.variance)+slack {
		return Finding{Why: fmt.Sprintf("its values are right, but it took %s that were not greedy, where the rule takes about %s",
			words.Plural(explored.count, "action"), words.Count(int(math.Round(explored.mean))))}, nil
	}
	return Finding{Follows: true}, nil
}

// tally counts the actions that were not greedy, beside the mean and the variance of that count under the rule.
type tally struct {
	count          int
	mean, variance float64
}

// compareRun gives the first difference in one run's values, or "".
func (r Rule) compareRun(a *analysis.Analysis, index int, explored *tally, pace mdp.Pace) (string, error) {
	schedule, err := a.Schedule(index, pace)
	if err == nil {
		a, err = a.OfRun(index, pace)
	}
	if err != nil {
		return "", err
	}
	build, _ := r.Agent(a.MDP) // a rule takes a world of any size
	theirs := run.Plain(a.MDP, a.Source(index))
	s := shadow{World: a.World, agent: build(agent.EnvOf(a.MDP)), explored: explored, latest: -1}
	cut := false // after the latest step, which matters only if the run goes on
	theirs.Tap = func(steps []mdp.Step) {
		if cut && r.Kind == sarsa {
			s.difference = cmp.Or(s.difference, hiddenByCut)
		} else if cut {
			s.agent.(agent.CutWatcher).Cut()
		}
		readings, _ := theirs.Readings()
		s.follow(steps, readings)
		cut = theirs.Truncated()
	}
	for _, checkpoint := range schedule {
		if err := fault.First(theirs.Advance(checkpoint, pace), pace()); err != nil {
			return "", err
		}
		if _, given := theirs.Readings(); !given {
			s.compare(theirs.ExplorerQ())
		}
		if s.difference != "" {
			break
		}
	}
	return s.difference, nil
}
