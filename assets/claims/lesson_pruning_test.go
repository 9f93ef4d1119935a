package claims_test

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

const settleLine = "the sub-MDP's optimal policy"

func phasedRegretDips(s *student, link string, seeds int) {
	for _, link := range seeded(link, seeds) {
		r := experiment(link)
		regret, settled := r.curve("regret", "Phased Q-learning"), r.curve("regret", settleLine)
		dip := floats.MinIdx(regret.Y)
		s.atLeast("what waiting costs at the smallest α", regret.first()-settled.first(), 0.4)
		s.atMost("regret in the dip", regret.Y[dip], 0.1)
		s.atLeast("where learners settle a little past it", settled.Y[dip+2], 0.95*smallPrizeRegret)
		s.atLeast("regret at the largest α", regret.last(), 0.4)
	}
}

func modelHasNoDip(s *student, link string, seeds int) {
	for _, link := range seeded(link, seeds) {
		regret := experiment(link).curve("regret", "Model-based")
		s.atMost("what any α saves the model", regret.first()-slices.Min(regret.Y), 0.001)
	}
}

func pruningLesson() account {
	return account{background: []string{
		"Drag $\\alpha$", "Their triangles", "We score a learner",
	}, claims: []claim{
		{`If one pair is almost never tried, $p_{\min}$ is tiny and the bound is useless, even when that pair has nothing
		to do with the best route.`, func(s *student) {
			whole := s.figure(1) + "&alpha=0"
			neglect := func(link string) string {
				return edited(link, func(scenario object) {
					corner := object{"up": 1e-6, "right": 1, "down": 1, "left": 1}
					scenario["explore"].(object)["overrides"] = object{"0,10": corner}
				})
			}
			s.atLeast("the growth of the bound", theoremSteps(neglect(whole))/theoremSteps(whole), 1e4)
			s.atMost("the loss without that pair", exact(neglect(whole+"&alpha=1e-6")).SubMDP.Loss, 1e-9)
		}},
		{`Kearns and Singh's way out is to choose a threshold $\alpha$, and delete every pair whose stationary probability
		is below it:
		$$M(\alpha) = \{ (s,a) : p(s,a) \ge \alpha \}.$$ In this *sub-MDP* the rarest pair has a stationary probability of at least $\alpha$,
		so it is quick to learn. The price is that its best policy may be worse than the true one. The table above shows
		the steps that Theorem 1 then asks for.`, func(s *student) {
			pruned := s.figure(1) + "&alpha=0.001"
			r := exact(pruned)
			shares := slices.Concat(r.Explore.Stationary...)
			for pair, kept := range slices.Concat(r.SubMDP.Kept...) {
				s.holds("a pair is kept just when its share reaches α", kept == (shares[pair] >= 0.001))
			}
			s.atLeast("the saving in steps", theoremSteps(s.figure(1))/theoremSteps(pruned), 8)
			s.atLeast("the price", r.SubMDP.Regret, 0.2)
		}},
		{`A state can lose all its actions while kept pairs still lead to it.
		We give such a *dead end* the lowest value that any policy could have.
		Were it worth 0, a pruned pit would look safe.`, func(s *student) {
			r := exact(s.figure(1) + "&alpha=0.001")
			besidePit := r.state("1,7")
			s.holds("the cell beside the pit has no action left", !slices.Contains(r.SubMDP.Kept[besidePit], true))
			s.near("its value, which is the pit's", r.SubMDP.Value[besidePit], -1, 1e-12)
		}},
		{`It is at most the sum of two parts:
		$$\text{regret} \le \underbrace{V^* - V^*_{\alpha}}_{\text{pruning loss}} +
		\underbrace{V^*_{\alpha} - V^{\pi}_{\alpha}}_{\text{sub-regret}}$$
		Samples can drive the second to 0. No number of samples touches the first.`, func(s *student) {
			r := run("#example=two-prizes&alpha=0.001")
			for _, l := range r.Learners {
				excess := slices.Concat(l.Regret...)
				floats.Sub(excess, slices.Concat(l.SubRegret...))
				s.atMost("regret less sub-regret, at any time", slices.Max(excess), r.SubMDP.Loss+1e-9)
			}
			s.atMost("the final sub-regret", r.Learners[modelBased].SubRegret.final(), 0.001)
			s.between("the final regret", r.Learners[modelBased].Regret.final(), smallPrizeRegret, r.SubMDP.Loss)
			s.near("the loss after one step",
				exact("#example=two-prizes&alpha=0.001&budget=1").SubMDP.Loss, r.SubMDP.Loss, 0)
		}},
		{`Fix the number of steps, and raise $\alpha$ from 0. What does the regret of phased Q-learning do?
		Answer: It falls, and then rises. A phase waits for the rarest kept pair.
		A little pruning lets many more phases end. Too much cuts off the large prize.`,
			func(s *student) { phasedRegretDips(s, s.figure(2), 2) }},
		{`The model-based learner has no such dip.
		It waits for no pair, and uses whatever it has, so pruning improves its guarantee and not its results.`,
			func(s *student) {
				modelHasNoDip(s, s.figure(2), 2)
				s.atLeast("the gain in its guarantee", theoremSteps(s.figure(1)+"&alpha=0")/theoremSteps(s.figure(1)), 2)
			}},
		{`The dashed line on the regret chart below is *where learners settle*: the true regret of the policy that is
		optimal in the sub-MDP. It is not a floor, and a learner can pass below it on the way.`, func(s *student) {
			r := run("#example=two-prizes")
			regret := r.Learners[modelBased].Regret
			s.near("the final regret", regret.final(), r.SubMDP.Regret, 0.01)
			s.atMost("the least regret on the way", slices.Min(slices.Concat(regret...)), 0.9*r.SubMDP.Regret)
		}},
		{`With a million steps, bring the regret of phased Q-learning below 0.1.`, func(s *student) {
			s.near("the steps", float64(open(s.figure(3)).Scenario.Budget), 1e6, 0)
			s.challenge(3, func(link string) bool { return run(link).Learners[0].Regret.final() < 0.1 })
		}},
		{`Prune the far corner of the lower right room, but keep a way to the +1.`, func(s *student) {
			r := exact(s.solved())
			s.holds("the solution prunes the corner", !slices.Contains(r.SubMDP.Kept[r.state("7,10")], true))
			s.atMost("where learners then settle", r.SubMDP.Regret, 0.1*smallPrizeRegret)
		}},
	}}
}
