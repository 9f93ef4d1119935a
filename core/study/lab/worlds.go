package lab

import (
	"errors"
	"slices"
	"strconv"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/util/kind"
)

// garden is small, noisy and endless, so that errors shrink at the rate that γ allows and no faster.
const garden = `{"title": "Garden", "gamma": 0.9,
	"world": {"map": ["S..", ".x.", "..f"], "slip": 0.3, "tiles": {"f": {"reward": 1}, "x": {"reward": -0.5}}}}`

func twoPrizes() string {
	text, _ := assets.Example("two-prizes")
	return text
}

// build makes an MDP with numbered states, each of which may be the start. Outcomes returns nil for an
// action that a state lacks.
func build(states, actions int, gamma float64, outcomes func(s, a int) []mdp.Outcome) *mdp.MDP {
	draft := mdp.Draft{Start: slices.Repeat([]float64{1}, states), Choices: make([][]mdp.Choice, states)}
	for a := range actions {
		draft.Actions = append(draft.Actions, strconv.Itoa(a))
	}
	for s := range states {
		draft.States = append(draft.States, strconv.Itoa(s))
		for a := range actions {
			if ofPair := outcomes(s, a); ofPair != nil {
				draft.Choices[s] = append(draft.Choices[s], mdp.Choice{Action: a, Outcomes: ofPair})
			}
		}
	}
	m, _ := draft.Build(gamma)
	return m
}

// world is the scenario's MDP, solved.
func (b *bench) world() (*analysis.World, error) {
	w, err := b.analyser.World(b.Scenario, b.Pace)
	if err == nil && w.Span() == 0 {
		err = errors.New("this world has no reward in reach, so there is nothing to measure; add a prize")
	}
	return w, err
}

// caller feeds learners from the parallel sampler, each call of which takes one step from every pair.
type caller struct {
	*run.Run
	pairs int
}

func newCaller(m *mdp.MDP, sampler sample.Sampler, specs ...learn.Spec) *caller {
	return &caller{run.Plain(m, sampler.Source(), specs...), m.K()}
}

// errorsAfter goes on until there have been that many calls, and gives each learner's Q error.
func (c *caller) errorsAfter(calls int, qStar []float64, pace mdp.Pace) ([]float64, error) {
	if err := c.Advance(calls*c.pairs, pace); err != nil {
		return nil, err
	}
	errs := make([]float64, len(c.Learners))
	for i, learner := range c.Learners {
		q, err := learner.Q(pace)
		if err != nil {
			return nil, err
		}
		errs[i] = plan.QError(q, qStar, c.Kept)
	}
	return errs, pace()
}

// overRuns calls one for each run, and transposes the results: byQuantity[i] has every run's ith value.
func (b *bench) overRuns(one func(run int) ([]float64, error)) (byQuantity [][]float64, err error) {
	for run := range b.whole("runs") {
		values, err := one(run)
		if err != nil {
			return nil, err
		}
		if byQuantity == nil {
			byQuantity = make([][]float64, len(values))
		}
		for i, value := range values {
			byQuantity[i] = append(byQuantity[i], value)
		}
	}
	return byQuantity, nil
}

// learners is Kearns and Singh's two learners, with the experiment's m for the phased one.
func (b *bench) learners() []learn.Spec {
	return []learn.Spec{learn.Of(learn.KindIndirect, nil), learn.Of(learn.KindPhased, kind.Values{"m": b.whole("m")})}
}

func phaseSetting() Setting {
	return Setting{Key: "m", Label: "Samples of each pair in a phase, m", Default: 8, Low: 1, High: 1000, Whole: true, Log: true}
}
