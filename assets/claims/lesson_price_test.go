package claims_test

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
)

func priceLesson() account {
	return account{background: []string{
		"One bandit could be", "So Sutton and Barto", "Its arms pay noisy",
		"Each arm pays", "Press **Play**", "A wedge is", "Otherwise it", "It adds a bonus", "Three *agents*, programs",
		"At each *step* an agent", "*Reinforcement learning* is", "An agent's *policy*", "The first agent, which",
		"With probability ε", "The third agent uses", "**Earning and learning", "Suppose that you only",
	}, claims: []claim{
		{`There too, ε = 0.1 ends up earning more for each pull than Greedy does.`, func(s *student) {
			s.atLeast("its lead", run(s.figure(4)).Earned.RewardRate.mean(-1)-run(entrant(s.figure(4), "Greedy")).Earned.RewardRate.mean(-1), 0.15)
		}},
		{`Each agent keeps an *action value* Q for every arm:
		the mean of what that arm has paid, or 0 at first.`, func(s *student) {
			for _, name := range []string{"Q-learning", "Greedy", "UCB"} {
				r := run(entrant(s.figure(1), name))
				s.near("its pulls times its values", floats.Dot(r.Visits[0], r.Explore.Q[0]), r.Earned.Reward.final(), 1e-9)
			}
		}},
		{`The second agent, Greedy, has ε = 0, so it always exploits. Which arm does it end up pulling? Answer: The first
		one that pays. After one win, that arm's Q stays above 0.
		The others stay at 0, since it never pulls them again.`, func(s *student) {
			favourites := map[int]bool{}
			for _, link := range seeded(entrant(s.figure(1), "Greedy"), 10) {
				r := run(link)
				favourite := floats.MaxIdx(r.Visits[0])
				favourites[favourite] = true
				s.atLeast("its pulls of one arm", r.Visits[0][favourite], 1980)
				for arm, q := range r.Explore.Q[0] {
					s.holds("no other arm has ever paid", (q > 0) == (arm == favourite))
				}
			}
			s.atLeast("the arms that it may end on", float64(len(favourites)), 3)
		}},
		{`The best arm pays with probability 0.8. So a pull of an arm that pays with probability 0.5 gives up 0.3, on average.
		Add that up over all the pulls, and we have the *cumulative regret*.`, func(s *student) {
			r, chances := run(s.figure(1)), analyse(s.figure(1)).Optimum.Q
			s.near("the best chance", slices.Max(chances), 0.8, 1e-12)
			s.near("the regret", r.Earned.Regret.final(), 0.8*2000-floats.Dot(r.Visits[0], chances), 1e-9)
		}},
		{`With ε = 0.1 the first agent's line never goes flat.
		One pull in ten is still random, long after the best arm is known.`, func(s *student) {
			s.between("its late slope", run(unwatched(s.figure(2))).regretRate(1000, 2000), 0.035, 0.06)
			s.near("that much later", run(unwatched(s.figure(2)+"&budget=20000")).regretRate(1e4, 2e4), 0.0395, 0.05)
		}},
		{`So it explores where it is unsure, and its line grows ever flatter.`, func(s *student) {
			for _, link := range seeded(unwatched(entrant(s.figure(2), "UCB")), 3) {
				r := run(link)
				s.atMost("its middle slope over its early one", r.regretRate(100, 500)/r.regretRate(10, 100), 0.5)
				s.atMost("its late slope over that", r.regretRate(500, 2000)/r.regretRate(100, 500), 0.5)
			}
		}},
		{`Raise the first agent's ε from 0 to 1. What does its cumulative regret do?
		Answer: It falls, and then rises. With too little, it stays on a poor arm for a long time.
		With too much, it wastes pulls on arms that it knows are poor.`, func(s *student) {
			for _, link := range seeded(s.figure(3), 5) {
				regrets := swept(link, cumulativeRegret)
				dip := floats.MinIdx(regrets)
				s.atLeast("the fall", regrets[0]/regrets[dip], 3)
				s.atLeast("the rise", regrets[len(regrets)-1]/regrets[dip], 5)
				s.holds("it rises from the dip on", slices.IsSorted(regrets[dip:]))
			}
		}},
		{`Then you need even the rarest arm to be pulled often, and its probability is ε/10.
		So you learn most with ε = 1, at which the agent earns little.`, func(s *student) {
			s.near("p_min", run(s.figure(1)).Explore.MinProbability, 0.01, 1e-9)
			random := s.figure(2) + "&epsilon=1"
			s.near("p_min with ε = 1, which is the most that ten arms allow", run(random).Explore.MinProbability, 0.1, 1e-9)
			s.atMost("the learner's error over that with ε = 0.1",
				run(random).Learners[0].QError.final()/run(s.figure(2)).Learners[0].QError.final(), 0.5)
			s.atLeast("its regret", cumulativeRegret(random), 750)
		}},
		{`Keep the first agent ε-greedy, and bring its cumulative regret below 45.`, func(s *student) {
			s.fairChallenge(func(link string) bool {
				return cumulativeRegret(link) < 45 && run(unwatched(link)).Earned.Tried.final() == 10
			})
		}},
		{`On its own, no constant ε will do.`, func(s *student) {
			for _, epsilon := range []float64{0, 0.01, 0.02, 0.025, 0.03, 0.035, 0.04, 0.05, 0.06, 0.08, 0.2} {
				for _, link := range seeded(fmt.Sprint(s.figure(5), "&epsilon=", epsilon), 3) {
					s.atLeast("the regret", cumulativeRegret(link), 45)
				}
			}
		}},
		{`Start with a high one, and let it decay: under More settings, Half-life of ε is the number of steps after which ε has
		halved.`, func(s *student) {
			r := run(s.figure(5) + "&epsilon=1&explore.decay=500&budget=500&runs=1")
			s.near("a poor arm's chance", slices.Min(r.Explore.Policy[0]), 0.5/10, 1e-9)
			for _, fading := range []string{"&epsilon=1&explore.decay=5", "&epsilon=0.5&explore.decay=30"} {
				s.atMost("the regret of another answer", cumulativeRegret(s.figure(5)+fading), 45)
			}
		}},
	}}
}
