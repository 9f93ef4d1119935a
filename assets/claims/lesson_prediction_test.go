package claims_test

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

func predictionLesson() account {
	return account{background: []string{
		"This agent acts", "What is each state", "Press **Sweep**", "The *value of a policy*", "Finding it is", "Each sweep above", "That is *policy evaluation*",
		"*Policy iteration* does", "Press **Round**", "A learner that is not", "Below, an agent", "*Monte Carlo* waits", "*TD(0)* does not",
		"After each step it", "That is called", "Both start with", "The *RMS error*", "*n-step TD* waits", "The walk below", "Open the learner",
	}, claims: []claim{
		{`The values fall towards −14, −20 and −22. The arrows are greedy on those values, and from the third sweep on they are all optimal.`,
			func(s *student) { evaluationConverges(s, s.figure(1)) }},
		{`So evaluating a poor policy shows how to improve it.`, func(s *student) {
			a := analyse(s.figure(2))
			values, _, err := a.Planner().Iterate(a.Policy, 1, mdp.Unpaced)
			s.holds("one round gains", err == nil && a.AtStart(values.V) > a.AtStart(exact(s.figure(2)).Explore.Value)+1)
		}},
		{`Which is nearer to the true values after 100 episodes? Answer: TD(0).
		A return is the luck of a whole episode, and TD's target is the luck of one step. So TD(0) can afford a larger step size.`, func(s *student) {
			tdBeatsMonteCarlo(s, s.figure(3))
			alike := run(s.figure(3) + "&learners.1.step=0.1").Learners
			s.atLeast("Monte Carlo's error over TD's, at TD's step size", alike[1].RMSError.mean(-1)/alike[0].RMSError.mean(-1), 2)
		}},
		{`With $n = 1$ it is TD(0), and with a very large $n$ it is Monte Carlo.`, func(s *student) {
			long := run(s.figure(3) + "&learners.0.n=1000&learners.0.step=0.02").Learners
			s.holds("their errors are the same", slices.Equal(long[0].RMSError[0], long[1].RMSError[0]))
		}},
		{`Bring the RMS error after 10 episodes below 0.22.
		With 1, news of a reward spreads too slowly. With 64, the targets are too noisy.`, func(s *student) {
			s.fairChallenge(func(link string) bool { return rmsError(link) < 0.22 })
			s.atLeast("the error at n = 64", rmsError(s.figure(4)+"&learners.0.n=64"), 0.4)
		}},
	}}
}
