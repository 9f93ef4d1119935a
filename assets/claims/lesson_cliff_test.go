package claims_test

import (
	"slices"
)

func cliffLesson() account {
	atStart := func(r *report) float64 { return slices.Max(r.Explore.Q[r.state("3,0")]) }
	return account{background: []string{
		"Two walkers learn", "A step costs", "After each step", "They differ only", "*Q-learning* counts",
		"*Sarsa* uses", "So Sarsa learns", "It is *on-policy*",
		"It is *off-policy*", "Below are the values", "They watch somebody", "That is why", "To its learners",
	}, claims: []claim{
		{`Both make one move in ten at random, and yet they settle on different paths.`,
			func(s *student) { pathsDiffer(s, s.figure(1)) }},
		{`Q-learning finds the shortest path, along the edge. Which walker loses less in an episode, late in the run?
		Answer: Sarsa. On the edge, one random move can be a fall.
		Q-learning's values leave that out, so it loses about 50 an episode.
		Sarsa goes the long way round, and loses about half as much.`, func(s *student) {
			for _, link := range seeded(unwatched(s.figure(2)), 3) {
				s.near("Q-learning's late episode", run(link).Earned.EpisodeReward.late().final(), -51, 0.15)
				s.near("Sarsa's", run(entrant(link, "Sarsa")).Earned.EpisodeReward.late().final(), -26, 0.15)
			}
		}},
		{`Q-learning learns the values of the best policy, while it follows another.
		At S, Q-learning says about −13, which is right for a walker that never errs.
		Sarsa's figure is lower, since it allows for its own mistakes.`, func(s *student) {
			s.reads("V* at the start", exact(s.figure(3)).Optimal.Start, -13, 2)
			for _, link := range seeded(s.figure(3), 5) {
				s.near("Q-learning's value", atStart(run(link)), exact(link).Optimal.Start, 1e-3)
				s.between("Sarsa's", atStart(run(entrant(link, "Sarsa"))), -35, -16)
			}
		}},
		{`A model-based learner watches Sarsa, which keeps away from the edge. Which path does the learner recommend?
		Answer: The shortest path. Sarsa has tried the moves along the edge too.
		Nothing slips here, so one try of a move tells the learner all about it.
		Its regret falls to 0 on both walks.`, func(s *student) {
			for _, name := range []string{"Q-learning", "Sarsa"} {
				regret := run(entrant(s.figure(4), name)).Learners[modelBased].Regret
				s.atLeast("its regret at first", regret.at(0), 100)
				s.atMost("its worst at the end, watching "+name, slices.Max(regret.finals()), 1e-9)
			}
		}},
		{`Make Q-learning lose less than 17,000 in all, which beats Sarsa, and still try all 148 moves.`, func(s *student) {
			s.atMost("Sarsa's reward", reward(entrant(s.figure(5), "Sarsa")), -17_000)
			s.fairChallenge(func(link string) bool {
				return reward(link) > -17_000 && run(unwatched(link)).Earned.Tried.final() == 148
			})
		}},
		{`Does it need random moves at all?
		Every Q starts at 0, and every step costs something, so an untried move looks best.`, func(s *student) {
			s.near("the moves tried with ε = 0", run(unwatched(s.solved())).Earned.Tried.final(), 148, 0)
			s.atMost("those with a low first Q", run(unwatched(s.solved()+"&explore.initial=-2000")).Earned.Tried.final(), 100)
		}},
	}}
}
