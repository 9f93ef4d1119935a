package service

import (
	"cmp"
	"errors"
	"slices"

	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/race"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/util/words"
	"example.com/mixwell/wasm/protocol"
)

// entrants is the analysis of the scenario, and then those of its rivals.
func (c *call) entrants(source protocol.Source) ([]*analysis.Analysis, error) {
	a, err := c.analysis(source)
	if err != nil {
		return nil, err
	}
	if len(a.Scenario.Rivals) == 0 {
		return []*analysis.Analysis{a}, nil
	}
	return c.Entrants(a.Scenario, c.host, c.Pace)
}

// withRace gives each entrant's analysis, and its part of the runs that came with the call. With no sizes, they are
// all the first's.
func (c *call) withRace(source protocol.Source, sizes []int) (entrants []*analysis.Analysis, runs [][]run.Curves, err error) {
	if entrants, err = c.entrants(source); err != nil {
		return nil, nil, err
	}
	if sizes == nil {
		sizes = []int{len(c.Bytes)}
	}
	rest := c.Bytes
	for i, a := range entrants {
		if len(sizes) != len(entrants) || sizes[i] < 0 || sizes[i] > len(rest) {
			return nil, nil, errors.New("the runs are not those of this race")
		}
		theirs, err := run.Unpack(rest[:sizes[i]], len(a.Scenario.Learners))
		if err != nil {
			return nil, nil, err
		}
		runs, rest = append(runs, theirs), rest[sizes[i]:]
	}
	return entrants, runs, nil
}

func (c *call) rank(params protocol.RankParams) (race.Ranking, error) {
	entrants, runs, err := c.withRace(params.Source, params.Sizes)
	if err != nil {
		return race.Ranking{}, err
	}
	for i, a := range entrants {
		if len(runs[i]) == 0 || !run.AllEnded(a, runs[i]) {
			return race.Ranking{}, errors.New("a race is ranked once all its runs have ended")
		}
	}
	return race.Rank(entrants[0].Scenario.EntrantNames(), runs, max(0, slices.Index(run.CostNames(), params.Cost))), nil
}

// sharedCaption is true of every picture of a view, whether its explorer learns or not.
func (m *moment) sharedCaption() string {
	steps := words.Plural(m.run.Steps, "step")
	return map[string]string{
		"visits":     "How often each has tried each state-action pair, in " + steps + ".",
		"stationary": "Where each would spend its steps in the long run, with the policy that it has after " + steps + ".",
		"submdp":     "The pairs that α keeps: by visit frequency for a learning agent, and by stationary probability for a fixed policy.",
		"learned":    "The estimated values and greedy actions after " + steps + ".",
		"verdict":    "Where each one's greedy policy goes wrong on the optimal route, after " + steps + ".",
		"policy":     "The probability that each takes each action, after " + steps + ".",
	}[cmp.Or(m.view.View, "visits")]
}
