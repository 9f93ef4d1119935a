package service

import (
	"cmp"
	"errors"
	"slices"

	"example.com/mixwell/core/study"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/scene"
)

// maxBars is about the width of a chart, in pixels.
const maxBars = 400

// ranking orders the pairs by their share of steps, commonest first.
type ranking struct {
	pairs, rankOf []int
}

func (c *call) ranking(a *study.Analysis) *ranking {
	r, _ := c.rankings.Get(a.WalkKey(), func() (*ranking, error) { // it can't fail
		r := &ranking{pairs: make([]int, a.K()), rankOf: make([]int, a.K())}
		for k := range r.pairs {
			r.pairs[k] = k
		}
		slices.SortFunc(r.pairs, func(i, j int) int { return cmp.Or(cmp.Compare(a.Chain.P[j], a.Chain.P[i]), i-j) })
		for rank, k := range r.pairs {
			r.rankOf[k] = rank
		}
		return r, nil
	})
	return r
}

func pairOf(a *study.Analysis, k int) protocol.Pair {
	return protocol.Pair{Name: a.PairName(k), Cell: a.Placement.Cells[a.StateOf[k]], Wedge: scene.WedgesOf(a.Actions)[a.ActionOf[k]]}
}

func (c *call) analyse(source protocol.Source) (result protocol.Analysis, err error) {
	a, err := c.analysis(source)
	if err != nil {
		return result, err
	}
	ranked := c.ranking(a).pairs
	result = protocol.Analysis{
		RunKey: a.RunKey(), WalkKey: a.WalkKey(), WorldKey: a.WorldKey(), Board: scene.NewBoard(a), States: a.N(), Pairs: a.K(),
		Optimal: a.AtStart(a.Optimum.V), Budget: a.Budget, Checkpoints: a.Checkpoints(), Learners: []protocol.Names{},
		Facts: a.Scenario.Facts(), ZeroLabel: scene.ZeroShare(a.Chain),
		Bars: bars(a, ranked), MinProbability: a.Chain.MinProbability(), Rarest: pairOf(a, a.Chain.Rarest), Commonest: pairOf(a, ranked[0]),
		Start: a.Placement.Cells[slices.Index(a.Start, slices.Max(a.Start))],
		Kept:  a.Sub.Kept.Count(), DeadEnds: len(a.Sub.DeadEnds), Loss: a.Sub.Loss, Regret: a.Sub.Regret, WorstRegret: a.Sub.WorstRegret,
	}
	for _, spec := range a.Scenario.Learners {
		label, short := spec.Names()
		result.Learners = append(result.Learners, protocol.Names{Label: label, Short: short})
	}
	if a.Script != nil {
		result.Sliders, result.Printed = a.Script.Sliders, a.Script.Printed
	}
	result.Notes, err = a.Notes(c.Pace)
	return result, err
}

func bars(a *study.Analysis, ranked []int) []protocol.Bar {
	scale, wedges := scene.Frequency(a.Chain.P).Stepped(), scene.WedgesOf(a.Actions)
	bars := make([]protocol.Bar, min(maxBars, len(ranked)))
	for i := range bars {
		rank := i * (len(ranked) - 1) / max(1, len(bars)-1)
		k := ranked[rank]
		bars[i] = protocol.Bar{
			Rank: rank, Share: a.Chain.P[k], Colour: scene.CSS(scale.Colour(a.Chain.P[k])),
			Cell: a.Placement.Cells[a.StateOf[k]], Wedge: wedges[a.ActionOf[k]],
		}
	}
	return bars
}

// details sends what it has only if the rest is slow, so that a quick answer arrives whole.
func (c *call) details(source protocol.Source) (d protocol.Details, err error) {
	a, err := c.analysis(source)
	if err != nil {
		return d, err
	}
	if d.Curve, err = a.LossCurve(c.Pace); err != nil {
		return d, err
	}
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
	if d.Mixed, unsent = true, true; mixing != nil {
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
