package claims_test

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// explorerExperiments are those whose samples come from an exploration policy.
func explorerExperiments() map[string]account {
	return map[string]account{
		"experiment walk-cost": walkCostWords(), "experiment alpha-tradeoff": alphaTradeoffWords(),
		"experiment anytime": anytimeWords(), "experiment pessimism": pessimismWords(),
	}
}

// twoRooms writes walk-cost's world out as a table: states 0 and 1 are one room, and 2 and 3 the other.
func twoRooms(crossing, rareAction float64) string {
	var rows [][]any
	for state := range 4 {
		for next := range 4 {
			chance := crossing / 2
			if state/2 == next/2 {
				chance = (1 - crossing) / 2
			}
			rows = append(rows, []any{state, "common", next, chance, 0}, []any{state, "rare", next, chance, 0})
		}
	}
	weights := object{"common": 1 - rareAction, "rare": rareAction}
	return linkTo(object{"world": object{"transitions": rows}, "explore": object{"weights": weights}})
}

func walkCostWords() account {
	const leftOut = `The scenario's agent would not try every kept pair within %v steps, so it is left out.
		Raise α, or change the exploration policy.`
	const limited = `The scenario has a time limit, under which these bounds do not hold, so it is left out.`
	return account{background: []string{"How many steps it takes", "Steps to sample each"}, claims: []claim{
		{`Kearns and Singh's section 6: an agent with a fixed policy samples every state-action pair once in at most
		about t_mix/p_min steps. That stands in for one call of the parallel sampler.`,
			func(s *student) { oneCallIsUnderThePapersBound(s, s.figure(1)) }},
		{`In fact the mixing time counts only once, and each later call takes about 1/p_min steps.`, func(s *student) {
			mixingIsPaidOnce(s, s.figure(1), 1)
			r := experiment(s.figure(1))
			many := r.curve("rarity", "many calls")
			for i, rarity := range many.X {
				s.near("the steps for each of many calls", many.Y[i], rarity, 0.05)
			}
			s.near("those in the scenario",
				r.curve("scenario", "measured").last(), r.curve("scenario", "1/p_min").last(), 0.1)
		}},
		{`Two rooms and an ever rarer door: p_min stays at 1/8.`, func(s *student) {
			drawn := experiment(s.figure(1)).curve("mixing", "one call")
			for i, crossing := range []float64{0.1, 0.03, 0.01, 0.003, 0.001} {
				walk := exact(twoRooms(crossing, 0.5)).Explore
				s.near("p_min", walk.MinProbability, 1.0/8, 1e-9)
				s.near("the mixing time that is drawn", drawn.X[i], walk.MixingTime, 0)
			}
		}},
		{`Two rooms and an ever rarer action: the mixing time stays at 4.`, func(s *student) {
			r := experiment(s.figure(1))
			paper := r.curve("rarity", "(2·t_mix+1)/p_min")
			for i, rarity := range paper.X {
				s.near("the mixing time", exact(twoRooms(0.1, 4/rarity)).Explore.MixingTime, 4, 0)
				s.near("the line that is drawn from it", paper.Y[i], (2*4+1)*rarity, 1e-9)
			}
		}},
		reports(`With a mixing time of %v, one call takes %v steps. But %v calls take %v steps each, and 1/p_min is 8.`,
			func(r result) []float64 {
				return []float64{347, r.curve("mixing", "one call").last(), 10_000, r.curve("mixing", "many calls").last()}
			}),
		reports(`In the scenario, the first call takes %s, and the mean over %s is %s.
		1/p_min over the kept pairs is %v.`, func(r result) []float64 {
			shares := slices.Concat(exact("#example=two-prizes").Explore.Stationary...)
			kept := slices.DeleteFunc(shares, func(share float64) bool { return share < 1e-4 })
			steps := r.curve("scenario", "measured")
			return []float64{steps.first(), steps.lastX(), steps.last(), 1 / slices.Min(kept)}
		}),
		{limited, func(s *student) {
			quick := s.figure(1) + "&set=m=2&set=many=2&set=runs=2"
			r := experiment(on(quick, "#example=two-prizes&timeLimit=20"))
			s.says(r, limited)
			s.holds("its chart has no line", r.Charts[2].Series == nil)
			s.holds("a scenario with no limit is spared the remark", experiment(on(quick, "#example=two-prizes")).numbersIn(limited) == nil)
		}},
		{leftOut, func(s *student) {
			quick := s.figure(1) + "&set=m=2&set=many=2&set=runs=2"
			steep := weighted("#example=two-prizes&alpha=0", object{"left": 10})
			s.says(experiment(on(quick, steep)), leftOut, 2e7)
			for _, mended := range []string{steep + "&alpha=1e-4", weighted(steep, object{"left": 1})} {
				s.atLeast("the steps that are then measured",
					experiment(on(quick, mended)).Findings["scenarioFirstCall"], 1)
			}
		}},
	}}
}

func alphaTradeoffWords() account {
	return account{background: []string{"Regret at the end"}, claims: []claim{
		{`Pruning helps, up to a point.
		With a fixed budget of steps, a small α leaves phased Q-learning waiting for rare state-action pairs, and a
		large α cuts off the prize.`,
			func(s *student) { phasedRegretDips(s, s.figure(1), 2) }},
		{`The model-based learner waits for no pair, so it gains nothing from pruning.`,
			func(s *student) { modelHasNoDip(s, s.figure(1), 2) }},
		reports(`Phased Q-learning does best at α = %v, with regret %v. Its regret is %v at the smallest α, and %v at
		the largest.`,
			func(r result) []float64 {
				regret := r.curve("regret", "Phased Q-learning")
				return []float64{regret.X[floats.MinIdx(regret.Y)], slices.Min(regret.Y), regret.first(), regret.last()}
			}),
		reports(`The best α lowers the model-based learner's regret by %v.`, func(r result) []float64 {
			regret := r.curve("regret", "Model-based")
			return []float64{regret.first() - slices.Min(regret.Y)}
		}),
	}}
}

func anytimeWords() account {
	const neverWhole = `Some pair has stationary probability 0 under this exploration policy, so the kept set
		never becomes the whole MDP.`
	return account{background: []string{"Letting α shrink", "Pairs that the learners", "Regret, just before"}, claims: []claim{
		{`If α falls with the number of steps t, here as t^(−2/3), no α has to be chosen. In time the learners keep
		every state-action pair that the agent keeps returning to.`, everyPairGetsIn},
		reports(`The kept set goes from %v to %v of %s, and the model-based learner's regret goes from %v to %v.`,
			func(r result) []float64 {
				kept, regret := r.curve("kept", "by visit frequency"), r.curve("regret", "Model-based")
				return []float64{kept.first(), kept.last(), 284, regret.first(), regret.last()}
			}),
		{neverWhole, func(s *student) {
			r := neverUp(s.figure(1))
			s.says(r, neverWhole)
			s.atMost("the share of the pairs kept", r.Findings["lastKept"]/r.Findings["pairs"], 0.75)
			s.holds("another explorer is spared the remark", experiment(s.figure(1)).numbersIn(neverWhole) == nil)
		}},
	}}
}
