package claims_test

import (
	"slices"
)

func cliffLesson() account {
	atStart := func(r *report) float64 { return slices.Max(r.Explore.Q[r.state("3,0")]) }
	return account{background: []string{
		"TD learning needs no", "Below, wind blows", "Now back to",
		"A step costs", "*Q-learning* counts", "*Sarsa* uses", "So Sarsa learns", "It is *on-policy*",
		"It is *off-policy*", "Below are the values", "That is why", "Two agents learn to", "These agents are not",
		"In its place they use", "From that step they", "The gap in brackets", "The fraction $\\eta$",
		"The two agents differ", "The model-based learner", "It watches an agent's", "To an off-policy learner",
	}, claims: []claim{
		{`Its first episodes take hundreds of steps, and its late ones about twenty.`, func(s *student) {
			steps := run(s.figure(5)).Earned.EpisodeSteps
			s.atLeast("the third episode", steps.at(2), 200)
			s.near("a late one", steps.late().final(), 20, 0.15)
		}},
		{`Both take one action in ten at random, and yet they settle on different paths.`,
			func(s *student) { pathsDiffer(s, s.figure(1)) }},
		{`Q-learning finds the shortest path, along the edge. Which agent loses less in an episode, late in the run?
		Answer: Sarsa. On the edge, one random action can be a fall.
		Q-learning's values leave that out, so it loses about 50 an episode.
		Sarsa goes the long way round, and loses about half as much.`, func(s *student) {
			for _, link := range seeded(unwatched(s.figure(2)), 3) {
				s.near("Q-learning's late episode", run(link).Earned.EpisodeReward.late().final(), -51, 0.15)
				s.near("Sarsa's", run(entrant(link, "Sarsa")).Earned.EpisodeReward.late().final(), -26, 0.15)
			}
		}},
		{`Q-learning learns the values of the optimal policy, while it follows another. At S, Q-learning says about −13,
		which is right for an agent that never errs. Sarsa's
		value is lower, since it allows for its own mistakes.`, func(s *student) {
			s.reads("V* at the start", exact(s.figure(3)).Optimal.Start, -13, 2)
			for _, link := range seeded(s.figure(3), 5) {
				s.near("Q-learning's value", atStart(run(link)), exact(link).Optimal.Start, 1e-3)
				s.between("Sarsa's", atStart(run(entrant(link, "Sarsa"))), -35, -16)
			}
		}},
		{`A model-based learner watches Sarsa, which keeps away from the edge. Which path does the learner recommend?
		Answer: The shortest path. Sarsa has tried the pairs along the edge too.
		Nothing slips here, so one try of a pair tells the learner all about it.
		Its regret falls to 0, whichever agent it watches.`, func(s *student) {
			for _, name := range []string{"Q-learning", "Sarsa"} {
				regret := run(entrant(s.figure(4), name)).Learners[modelBased].Regret
				s.atLeast("its regret at first", regret.at(0), 100)
				s.atMost("its worst at the end, watching "+name, slices.Max(regret.finals()), 1e-9)
			}
		}},
		{`Make Q-learning lose less than 17,000 in all, which beats Sarsa, and still try all 148 pairs.`, func(s *student) {
			s.atMost("Sarsa's reward", reward(entrant(s.figure(6), "Sarsa")), -17_000)
			s.fairChallenge(func(link string) bool {
				return reward(link) > -17_000 && run(unwatched(link)).Earned.Tried.final() == 148
			})
		}},
		{`Does it need random actions at all?
		Every Q starts at 0, and every step costs something, so an untried action looks best.`, func(s *student) {
			s.near("the moves tried with ε = 0", run(unwatched(s.solved())).Earned.Tried.final(), 148, 0)
			s.atMost("those with a low first Q", run(unwatched(s.solved()+"&explore.initial=-2000")).Earned.Tried.final(), 100)
		}},
	}}
}
