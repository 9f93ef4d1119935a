package service

import (
	"cmp"
	"errors"
	"slices"

	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/study/sweep"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/scene"
)

// maxBars is about the width of a chart, in pixels.
const maxBars = 400

// ranking orders the pairs by their stationary probability or visit frequency, most visited first.
type ranking struct {
	pairs, rankOf []int
}

func (c *call) ranking(a *analysis.Analysis) *ranking {
	r, _ := analysis.Cached(a.World, "ranking", a.WalkKey(), func() (*ranking, error) { // it can't fail
		r := &ranking{pairs: make([]int, a.K()), rankOf: make([]int, a.K())}
		for k := range r.pairs {
			r.pairs[k] = k
		}
		slices.SortFunc(r.pairs, func(i, j int) int { return cmp.Or(cmp.Compare(a.Shares[j], a.Shares[i]), i-j) })
		for rank, k := range r.pairs {
			r.rankOf[k] = rank
		}
		return r, nil
	})
	return r
}

func pairOf(a *analysis.Analysis, k int) protocol.Pair {
	return protocol.Pair{Name: a.PairName(k), Cell: a.Placement.Cells[a.StateOf[k]], Wedge: scene.WedgesOf(a)[a.ActionOf[k]]}
}

func (c *call) analyse(source protocol.Source) (result protocol.Analysis, err error) {
	a, err := c.analysis(source)
	if err != nil {
		return result, err
	}
	result = protocol.Analysis{
		RunKey: a.RunKey(), WorldKey: a.WorldKey(), Board: scene.NewBoard(a), States: a.N(), Pairs: a.K(),
		Start:   a.Placement.Cells[slices.Index(a.Start, slices.Max(a.Start))],
		Optimal: a.AtStart(a.Optimum.V), ValueSize: a.ValueSize(), Budget: a.Budget, Checkpoints: a.Checkpoints(),
		FirstRun: a.FirstRunSteps(), Stops: a.FirstRun, PolicyIsCounted: a.PolicyIsCounted(),
		Learners: []learn.Names{}, Facts: a.Scenario.Facts(), Learns: a.Learns(), HasValues: a.HasValues,
	}
	entrants, err := c.entrants(source)
	if err != nil {
		return result, err
	}
	result.Entrants = a.Scenario.EntrantNames()
	for _, entrant := range entrants {
		result.RunKeys = append(result.RunKeys, entrant.RunKey())
	}
	result.Knobs = sweep.Knobs(entrants)
	for _, spec := range a.Scenario.Learners {
		result.Learners = append(result.Learners, spec.Names())
	}
	if a.Script != nil {
		result.Sliders, result.Printed = a.Script.Sliders, a.Script.Printed
	}
	result.Standing, err = c.standingOf(a)
	return result, err
}

func (c *call) standing(params protocol.StepParams) (protocol.Standing, error) {
	a, err := c.analysisAt(params)
	if err != nil {
		return protocol.Standing{}, err
	}
	return c.standingOf(a)
}

func (c *call) standingOf(a *analysis.Analysis) (s protocol.Standing, err error) {
	ranked, least := c.ranking(a).pairs, slices.Min(a.Shares)
	s = protocol.Standing{
		WalkKey: a.WalkKey(), Counted: a.Counted, Bars: bars(a, ranked), ZeroLabel: scene.ZeroShare(a.Chain),
		MinProbability: least, Rarest: pairOf(a, a.Chain.Rarest), Commonest: pairOf(a, ranked[0]),
		Kept: a.Sub.Kept.Count(), DeadEnds: len(a.Sub.DeadEnds), Loss: a.Sub.Loss,
	}
	for _, share := range a.Shares {
		if share == 0 {
			s.Zeros++
		}
	}
	if a.Counted > 0 {
		s.ZeroLabel, s.Rarest = "never tried", pairOf(a, slices.Index(a.Shares, least))
	}
	if s.Kept < a.K() && !a.Learns() && a.Scenario.Detect != scenario.DetectAnytime {
		s.Settles = map[string]float64{run.Regret: a.Sub.Regret, run.WorstRegret: a.Sub.WorstRegret}
	}
	s.Notes, err = explain.NotesOn(a, c.Pace)
	return s, err
}

func bars(a *analysis.Analysis, ranked []int) []protocol.Bar {
	scale, wedges := scene.ShareScale(a).Stepped(), scene.WedgesOf(a)
	bars := make([]protocol.Bar, min(maxBars, len(ranked)))
	for i := range bars {
		rank := i * (len(ranked) - 1) / max(1, len(bars)-1)
		k := ranked[rank]
		bars[i] = protocol.Bar{
			Rank: rank, Share: a.Shares[k], Colour: scene.CSS(scale.Colour(a.Shares[k])),
			Cell: a.Placement.Cells[a.StateOf[k]], Wedge: wedges[a.ActionOf[k]],
		}
	}
	return bars
}

// details sends what it has only if the rest is slow, so that a quick answer arrives whole.
func (c *call) details(params protocol.StepParams) (d protocol.Details, err error) {
	a, err := c.analysisAt(params)
	if err != nil {
		return d, err
	}
	if d.Curve, err = a.LossCurve(c.Pace); err != nil {
		return d, err
	}
	if d.Coverage, err = a.Coverage(a.Shares, c.Pace); err != nil {
		return d, err
	}
	rate, err := a.OptimalRate(c.Pace)
	if err != nil {
		return d, err
	}
	d.OptimalRate = &rate
	unsent := true
	pace := func() error {
		if unsent && c.due() {
			unsent = false
			return errors.Join(c.emit(d, nil), c.Pace())
		}
		return c.Pace()
	}
	mixing, err := a.Mixing(pace)
	if err != nil {
		return d, err
	}
	d.Mixed, unsent = true, true
	if mixing != nil {
		d.Mixing = &protocol.Mixing{Steps: mixing.Steps, Lazy: mixing.Lazy, Exact: mixing.Exact, Times: mixing.Times, Distances: mixing.Distances}
	}
	if d.LongestWait, err = a.LongestWait(a.KeepAll(), c.Pace); err != nil {
		return d, err
	}
	best, err := a.BestExplorer(pace)
	if best != nil {
		d.Best = &best.MinProbability
	}
	return d, err
}
