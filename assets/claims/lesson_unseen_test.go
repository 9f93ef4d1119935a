package claims_test

import (
	"slices"
)

// keptIn counts the pairs of a region that the sub-MDP has.
func (r *report) keptIn(in region) (pairs float64) {
	for s, name := range r.States {
		for _, kept := range r.SubMDP.Kept[s] {
			if kept && in.has(name) {
				pairs++
			}
		}
	}
	return pairs
}

func unseenLesson() account {
	return account{background: []string{
		"At the bandit", "Suppose that it", "A learner can be trusted", "In the last figure", "Its regret tells",
		"This agent learns by", "Now its policy is fixed", "A learning agent keeps",
	}, claims: []claim{
		{`Press **Play**, and watch it wear a path.
		It usually finds the +0.3 first, and from then on it keeps going back.`, func(s *student) {
			s.mostSeeds("it keeps to the small prize", s.figure(1), prefersSmallPrize)
			small := 0.0
			for _, episodes := range run(unwatched(s.figure(1) + "&budget=3000&runs=100")).Earned.EpisodeReward {
				first := slices.IndexFunc(episodes, func(paid float64) bool { return paid > 0 })
				if episodes[first] == 0.3 {
					small++
				}
			}
			s.atLeast("the runs in 100 whose first prize is the small one", small, 70)
		}},
		{`Here the +1 is many steps off the path, and after each random action the agent turns back.`, func(s *student) {
			s.mostSeeds("it stays in the left rooms", s.figure(1), func(r *report) bool {
				return r.share(func(_, col int) bool { return col < 4 }) > 0.99
			})
		}},
		{`Every action still has a probability above 0.
		How much time does it spend in the room of the +1, compared with an agent that acts wholly at random?
		Answer: Less than a twentieth as much. To get there, it must go against its own values several times in a row.
		Those small probabilities multiply.`, func(s *student) {
			uniform := exact(entrant(s.figure(2), "Uniform")).share(lowerRightRoom)
			s.mostSeeds("the room's share is that small", s.figure(2), func(r *report) bool {
				return r.share(lowerRightRoom) < uniform/20
			})
			s.near("the least chance of a move", slices.Min(slices.Concat(run(s.figure(2)).Explore.Policy...)), 0.025, 1e-9)
		}},
		{`So “never” is not quite true: every pair's stationary probability is above 0. But the smallest of them, which we
		call $p_{\min}$, is so small that the rarest pair comes less than once in a million steps.`, func(s *student) {
			s.mostSeeds("p_min is tiny", s.figure(2), func(r *report) bool {
				return 0 < r.Explore.MinProbability && r.Explore.MinProbability < 1e-6
			})
		}},
		{`For its sub-MDP we use the visit frequencies: each pair's count, divided by the number of steps.
		Below, we keep the pairs that took at least one step in a thousand.`, func(s *student) {
			r := run(s.figure(3))
			counts := slices.Concat(r.Visits...)
			for pair, kept := range slices.Concat(r.SubMDP.Kept...) {
				s.holds("a pair is kept just when it took 30 of 30,000 steps", kept == (counts[pair] >= 30))
			}
		}},
		{`What is left is a strip around its path, and the +1 is not in it.`, func(s *student) {
			s.mostSeeds("only the left rooms are kept", s.figure(3), func(r *report) bool {
				return r.keptIn(everywhere) < r.pairs()/4 && r.keptIn(besideSmallPrize) > 0 && r.keptIn(lowerRightRoom) == 0
			})
		}},
		{`We let it run ten times as long. What does it do at the end? Answer: It still goes to the +0.3.
		Nearly all the new steps are spent on the old path. Set Steps to 300,000 above, and see.`, func(s *student) {
			s.mostSeeds("it still keeps to the small prize", unwatched(s.figure(3)+"&budget=300000"), func(r *report) bool {
				return prefersSmallPrize(r) && r.share(besideSmallPrize) > 100*r.share(besideLargePrize)
			})
		}},
		{`Choose ε so that the learner's regret ends below 0.02, while the agent still earns more than 100.`,
			func(s *student) {
				s.fairChallenge(func(link string) bool {
					return run(link).Learners[0].Regret.final() < 0.02 && run(link).Earned.Reward.final() > 100
				})
			}},
		{`Doubling ε is not nearly enough. The agent has to give up most of what it earns.`, func(s *student) {
			for _, epsilon := range []string{"0.2", "0.3", "0.4", "0.5"} {
				s.atLeast("the regret with ε = "+epsilon, run(s.figure(4) + "&epsilon=" + epsilon).Learners[0].Regret.final(), 0.02)
			}
			s.atMost("what it keeps with ε = 0.5", reward(s.figure(4)+"&epsilon=0.5")/reward(s.figure(4)), 0.5)
		}},
	}}
}
