package claims_test

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// known counts the pairs that have had 8 trials in the first run.
func (r *report) known() float64 {
	return float64(floats.Count(func(trials float64) bool { return trials >= 8 }, slices.Concat(r.Visits...)))
}

func optimismLesson() account {
	return account{background: []string{
		"This is *optimism", "It calls a pair", "It plans in a model", "If it can soon", "If not, it exploits",
		"**A sub-MDP, turned", "The known pairs are", "In the river below", "This Q-learning agent", "Starting every $Q$",
		"*R-max* is an agent", "*E³*, short for Explicit", "After pruning, a state", "A fixed policy can",
	}, claims: []claim{
		{`Press **Play**, and watch those hopes wear away.
		An action that it tries turns out worse than it hoped, so the others look better.
		That draws it on, until it has tried nearly every pair and found the +1.`, func(s *student) {
			hope := func(link string) float64 { return floats.Sum(slices.Concat(run(link).Explore.Q...)) / 284 }
			opening := fmt.Sprint(s.figure(1), "&budget=", *open(s.figure(1)).View.Step)
			s.between("the mean Q where the figure opens", hope(opening), 0.8, 0.99)
			s.atMost("that at the end", hope(s.figure(1)), 0.7)
			s.mostSeeds("it tries nearly all, and takes the +1", s.figure(1), func(r *report) bool {
				return r.Earned.Tried.final() >= 280 && prefersLargePrize(r)
			})
		}},
		{`Go back to $\varepsilon = 0.1$, and raise the initial $Q$ from 0 to 2.
		What happens to the reward from 30,000 steps? Answer: It rises, and then falls.
		With no hope, it settles for the +0.3. With too much, it spends the whole run being disappointed.`, func(s *student) {
			for _, link := range seeded(s.figure(2), 3) {
				rewards := swept(link, reward)
				s.atLeast("the rise", slices.Max(rewards)/rewards[0], 1.25)
				s.atMost("the reward with too much hope", rewards[len(rewards)-1], 0.1*rewards[0])
			}
			s.mostSeeds("it keeps to the small prize", s.figure(2), prefersSmallPrize)
			r := run(s.figure(2) + "&explore.initial=2&runs=1")
			s.atLeast("its last value of the start, over V*", slices.Max(r.Explore.Q[r.state("1,1")])/r.Optimal.Start, 1.5)
		}},
		{`So it heads for what it does not know, even from far away. Press **Play** to see both known sets spread.
		R-max gives what lies outside the highest, so its sub-MDP grows.`, func(s *student) {
			for _, name := range []string{"R-max", "E³"} {
				for _, link := range seeded(entrant(s.figure(3), name), 3) {
					s.between(name+"'s known pairs at first", run(link+"&budget=1000").known(), 20, 140)
					s.atLeast("those at the end", run(link).known(), 240)
				}
			}
			s.atMost("a uniform walk's", run(s.figure(3)+"&explore.kind=uniform").known(), 220)
		}},
		{`By the end, R-max has found the +1. If it goes on for ever, what is its $p_{\min}$? Answer: 0.
		It has stopped trying the actions that it thinks poor. A learning agent can try it enough times, and leave.`,
			func(s *student) {
				for _, link := range seeded(s.figure(3), 5) {
					s.atLeast("what a late episode pays", run(link).Earned.EpisodeReward.late().final(), 0.8)
					s.near("p_min", run(link).Explore.MinProbability, 0, 0)
				}
			}},
		{`R-max never revises its model of a known pair, so a few unlucky trials can mislead it for good.
		With too few trials, it decides that the river can't be swum. With too many, it has little time left to earn.`,
			func(s *student) {
				s.atMost("its reward a step in a long run", reward(s.figure(4)+"&budget=100000")/100_000, 5)
				s.atMost("its reward with m = 128", reward(s.figure(4)+"&explore.m=128"), 1.2e6)
				s.atLeast("that a step in a long run", reward(s.figure(4)+"&explore.m=128&budget=100000")/100_000, 600)
			}},
		{`Choose m so that R-max earns more than 2.5 million.`, func(s *student) {
			s.fairChallenge(func(link string) bool { return reward(link) > 2.5e6 })
		}},
	}}
}
