package lab

import (
	"errors"
	"slices"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/study/scenario"
)

// maxCoverSteps is the most steps that one run of this experiment may be expected to take.
const maxCoverSteps = 2e7

func walkCost() Experiment {
	return Experiment{
		Name: "walk-cost", Title: "How many steps it takes to sample every pair once", World: twoPrizes(), run: runWalkCost,
		Claim: "Kearns and Singh's section 6: an agent with a fixed policy samples every state-action pair once in at most about t_mix/p_min steps. " +
			"That stands in for one call of the parallel sampler. " +
			"In fact the mixing time counts only once, and each later call takes about 1/p_min steps.",
		Settings: withRuns(30,
			Setting{Key: "m", Label: "Calls m, in your world", Default: 100, Low: 2, High: 10_000, Whole: true, Log: true},
			Setting{Key: "many", Label: "Calls m, in the two rooms", Default: 10_000, Low: 2, High: 100_000, Whole: true, Log: true}, deltaSetting()),
		Findings: []string{
			"firstCall", "firstCallSlope", "laterCalls", "raritySlope", "scenarioFirstCall",
			"scenarioLaterCalls", "scenarioOverFloor",
		},
		Charts: []Chart{
			{Name: "mixing", Title: "Two rooms and an ever rarer door: p_min stays at 1/8", X: "mixing time, in steps", Y: "steps for each call", LogX: true, LogY: true},
			{Name: "rarity", Title: "Two rooms and an ever rarer action: the mixing time stays at 4", X: "1/p_min", Y: "steps for each call", LogX: true, LogY: true},
			{Name: "scenario", Title: "Steps to sample each of the scenario's kept pairs m times", X: "calls m (samples of each pair)", Y: "steps for each call", LogX: true, LogY: true},
		},
	}
}

func runWalkCost(b *bench) error {
	door, action := newRoomsChart(b, 0), newRoomsChart(b, 1)
	crossings := []float64{0.1, 0.03, 0.01, 0.003, 0.001}
	for i, crossing := range crossings {
		if err := errors.Join(door.add(crossing, 0.5), b.show(0.1*float64(i+1)/float64(len(crossings)))); err != nil {
			return err
		}
	}
	for _, rare := range []float64{0.5, 0.2, 0.1, 0.05, 0.02} {
		if err := errors.Join(action.add(0.1, rare), b.show(0.1+0.008/rare)); err != nil {
			return err
		}
	}
	b.Findings["firstCallSlope"], b.Findings["raritySlope"] = door.one.fitFrom(30, true).slope, action.one.fitFrom(0, true).slope
	b.Findings["firstCall"], b.Findings["laterCalls"] = door.one.last(), door.many.last()
	b.remark(0, "With a mixing time of %v, one call takes %v steps. But %v calls take %v steps each, and 1/p_min is 8.",
		door.one.X[len(crossings)-1], door.one.last(), b.Settings["many"], door.many.last())
	return walkScenario(b)
}

type roomsChart struct {
	*bench
	againstMixing           bool
	one, many, limit, paper *Series
}

func newRoomsChart(b *bench, chart int) roomsChart {
	return roomsChart{
		b, chart == 0, b.series(chart, "one call", measured, phasedColour), b.series(chart, "many calls", measured, indirectColour),
		b.series(chart, "bound for one call", bounding, phasedColour), b.series(chart, "(2·t_mix+1)/p_min", reference, neutral),
	}
}

// add plots one world: two rooms of two states. A step changes room with probability crossing, and lands anywhere in the room.
func (c roomsChart) add(crossing, rareAction float64) error {
	m := build(4, 2, 0, func(s, _ int) (outcomes []mdp.Outcome) {
		for next := range 4 {
			outcomes = append(outcomes, mdp.Outcome{Next: next, Prob: [2]float64{1 - crossing, crossing}[(s^next)/2]})
		}
		return outcomes
	})
	policy := slices.Repeat([]float64{1 - rareAction, rareAction}, m.N())
	walk, err := chain.New(m, sparse.NewPattern(m), policy, c.Pace)
	if err != nil {
		return err
	}
	mixing, mixingErr := walk.Mixing(c.Pace)
	waits, waitErr := walk.Waits(c.Pace)
	if err := errors.Join(mixingErr, waitErr); err != nil {
		return err
	}
	tables, many := sample.Walk(m, policy), c.whole("many")
	steps, err := c.overRuns(func(run int) ([]float64, error) {
		each, err := newCover(tables.Sampler(c.stream(run)), m.KeepAll()).stepsPerCall(many, c.Pace)
		return []float64{each}, err
	})
	// One call is cheap and its cost varies widely, so it gets ten times the runs.
	firstCalls := make([]float64, 10*c.whole("runs"))
	for run := 0; run < len(firstCalls) && err == nil; run++ {
		firstCalls[run], err = newCover(tables.Sampler(c.stream(run)), m.KeepAll()).stepsPerCall(1, c.Pace)
	}
	if err != nil {
		return err
	}
	x := 1 / walk.MinProbability()
	if c.againstMixing {
		x = float64(mixing.Steps)
	}
	c.one.addRuns(x, firstCalls)
	c.many.addRuns(x, steps[0])
	c.limit.add(x, bound.For(m, m.KeepAll(), c.Settings["delta"]).Walk(1, walk.MinProbability(), slices.Max(waits)))
	c.paper.add(x, bound.Wait(mixing.Steps, walk.MinProbability()))
	return nil
}

func walkScenario(b *bench) error {
	a, err := b.analyse(func(*scenario.Scenario) {})
	if err != nil {
		return err
	}
	mixing, mixingErr := a.Mixing(b.Pace)
	h, waitErr := a.LongestWait(a.Sub.Kept, b.Pace)
	if err := errors.Join(mixingErr, waitErr); err != nil {
		return err
	}
	if a.TimeLimit() > 0 {
		b.remark(2, "The scenario has a time limit, under which these bounds do not hold, so it is left out.")
		return nil
	}
	least := a.LeastKept()
	if mixing == nil || least < 1/maxCoverSteps || float64(mixing.Steps) > maxCoverSteps {
		b.remark(2, "The scenario's agent would not try every kept pair within %v steps, so it is left out. Raise α, or change the exploration policy.", maxCoverSteps)
		return nil
	}
	steps, limit := b.series(2, "measured", measured, indirectColour), b.series(2, "bound", bounding, indirectColour)
	floor, paper := b.series(2, "1/p_min", reference, polynomialColour), b.series(2, "(2·t_mix+1)/p_min", reference, neutral)
	problem, covers := bound.For(a.MDP, a.Sub.Kept, b.Settings["delta"]), make([]*cover, b.whole("runs"))
	for run := range covers {
		covers[run] = newCover(a.Sampler(run), a.Sub.Kept)
	}
	most := min(b.whole("m"), int(maxCoverSteps*least))
	for _, m := range logSpaced(1, most, 3) {
		each, err := b.overRuns(func(run int) ([]float64, error) {
			steps, err := covers[run].stepsPerCall(m, b.Pace)
			return []float64{steps}, err
		})
		if err != nil {
			return err
		}
		calls := float64(m)
		steps.addRuns(calls, each[0])
		floor.add(calls, 1/least)
		if h != nil {
			limit.add(calls, problem.Walk(calls, least, *h)/calls)
		}
		if mixing.Exact && !mixing.Lazy {
			paper.add(calls, bound.Wait(mixing.Steps, least))
		}
		if err := b.show(0.5 + 0.5*calls/float64(most)); err != nil {
			return err
		}
	}
	b.Findings["scenarioFirstCall"], b.Findings["scenarioLaterCalls"], b.Findings["scenarioOverFloor"] = steps.Y[0], steps.last(), steps.last()*least
	b.remark(2, "In the scenario, the first call takes %s, and the mean over %s is %s. 1/p_min over the kept pairs is %v.",
		counted(steps.Y[0], "step", "steps"), counted(float64(most), "call", "calls"), counted(steps.last(), "step", "steps"), 1/least)
	return nil
}

// cover counts a run's steps until it has taken every kept pair m times.
type cover struct {
	sampler       sample.Sampler
	kept          mdp.Kept
	visits        []int
	steps         int
	batch, unread []mdp.Step
}

func newCover(sampler sample.Sampler, kept mdp.Kept) *cover {
	return &cover{sampler: sampler, kept: kept, visits: make([]int, len(kept)), batch: make([]mdp.Step, 4096)}
}

// stepsPerCall goes on from where the last, smaller m ended.
func (c *cover) stepsPerCall(m int, pace mdp.Pace) (float64, error) {
	short := 0
	for k, is := range c.kept {
		if is && c.visits[k] < m {
			short++
		}
	}
	for short > 0 {
		if len(c.unread) == 0 {
			if err := pace(); err != nil {
				return 0, err
			}
			c.sampler.Fill(c.batch)
			c.unread = c.batch
		}
		read := 0
		for ; read < len(c.unread) && short > 0; read++ {
			k := c.unread[read].Pair
			c.visits[k]++
			if c.visits[k] == m && c.kept[k] {
				short--
			}
		}
		c.steps, c.unread = c.steps+read, c.unread[read:]
	}
	return float64(c.steps) / float64(m), nil
}
