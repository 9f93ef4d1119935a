package claims_test

import (
	"fmt"
	"slices"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
)

func textbookNotes() map[string]account {
	all := map[string]account{}
	for _, part := range []map[string]account{testbedNotes(), exactNotes(), differenceNotes()} {
		for name, note := range part {
			all["note "+name] = note
		}
	}
	return all
}

func oneClaim(quote string, check func(*student), background ...string) account {
	return account{claims: []claim{{quote, check}}, background: background}
}

// earns holds an agent's mean total to the book's. The error of a mean over 2,000 bandits is about 1%.
func (s *student) earns(name string, total float64) *report {
	r := run(entrant(s.figure(1), name))
	s.near("what "+name+" earns", r.Earned.Reward.mean(-1), total, 0.04)
	return r
}

func testbedNotes() map[string]account {
	return map[string]account{
		"figure-2-2": oneClaim(`The greedy agent soon stops improving, and ε = 0.1 earns the most in 1,000 pulls.`, func(s *student) {
			s.earns("ε = 0.1", 1304)
			s.earns("ε = 0.01", 1188)
			greedy := s.earns("Greedy", 1025).Earned
			s.near("its average reward at pull 100", greedy.RewardRate.mean(slices.Index(greedy.Steps, 100)), greedy.RewardRate.mean(-1), 0.04)
		}, "Each run has"),
		"figure-2-3": oneClaim(`An Initial Q of 5 makes a greedy agent try every arm.
			It starts worse than ε-greedy, and ends up taking the best arm more often.`, func(s *student) {
			hopeful, plain := s.earns("Optimistic", 1299).Earned, s.earns("Realistic", 1249).Earned
			s.near("the arms tried", hopeful.Tried.mean(-1), 10, 1e-9)
			early := slices.Index(plain.Steps, 100)
			s.atLeast("ε-greedy's early lead", plain.OptimalShare.mean(early)-hopeful.OptimalShare.mean(early), 10)
			s.atLeast("its late lag", hopeful.OptimalShare.mean(-1)-plain.OptimalShare.mean(-1), 5)
		}),
		"figure-2-4": oneClaim(`UCB with c = 2 earns more than ε-greedy. Its reward leaps at pull 11, once it has tried all ten arms.`, func(s *student) {
			s.earns("ε = 0.1", 1304)
			ucb := s.earns("UCB", 1392).Earned
			at := slices.Index(ucb.Steps, 11)
			s.atLeast("the leap", ucb.RewardRate.mean(at)-ucb.RewardRate.mean(at-1), 0.9)
		}),
	}
}

func (s *student) worth(link, state string, written float64, digits int) {
	r := exact(link)
	s.reads("V* of "+state, r.Optimal.Value[r.state(state)], written, digits)
}

func (s *student) goes(link, state string, actions ...string) {
	s.holds(fmt.Sprint("at ", state, " the best is ", actions, ", and not ", arrows(link, state)), slices.Equal(arrows(link, state), actions))
}

func sweptOnce(link string) []float64 {
	a := analyse(link)
	it := plan.NewValueIteration(a.MDP, a.KeepAll())
	it.Sweep()
	return it.V[:a.N()]
}

// evaluationConverges checks Sutton and Barto's figure 4.1.
func evaluationConverges(s *student, link string) {
	a := analyse(link)
	after := func(sweeps int) plan.Values {
		return mdptest.Must(plan.EvaluateBySweeps(a.MDP, a.Policy, sweeps, mdp.Unpaced))
	}
	for state, value := range []float64{-14, -20, -22} {
		s.near("a value in the limit", after(1000).V[state], value, 1e-9)
		s.reads("one after 3 sweeps", after(3).V[state], []float64{-2.4, -2.9, -3}[state], 2)
	}
	for sweeps := 2; sweeps < 300; sweeps++ {
		optimal := a.Optimum.Attains(a.Greedy(after(sweeps).Q, a.KeepAll()))
		s.holds(fmt.Sprint("whether the greedy actions are optimal after sweep ", sweeps), optimal == (sweeps >= 3))
	}
}

func exactNotes() map[string]account {
	return map[string]account{
		"figure-3-2": oneClaim(`The first is worth only 8.8, since it leads to the edge.`, func(s *student) {
			values := exact(s.figure(1)).Explore.Value
			for state, written := range []float64{3.3, 8.8, 4.4} {
				s.reads("V^π", values[state], written, 2)
			}
			s.atMost("the value of where it leads", values[21], 0)
		}, "Two teleports"),
		"figure-3-5": oneClaim(`The optimal policy goes round and round through the teleport that pays 10, which is then worth 24.4.`, func(s *student) {
			s.worth(s.figure(1), "0,1", 24.4, 3)
			s.near("that of a loop of five steps", exact(s.figure(1)).Optimal.Value[1], 10/(1-0.9*0.9*0.9*0.9*0.9), 1e-9)
		}),
		"figure-4-1": oneClaim(`Press Sweep, and the random policy's values fall towards −14, −20 and −22. The greedy actions are optimal from sweep 3.`,
			func(s *student) { evaluationConverges(s, s.figure(1)) }, "Every step costs"),
		"policy-iteration": oneClaim(`On this slippery grid, the policy is optimal after 4 rounds.`, func(s *student) {
			a := analyse(s.figure(1))
			values, improved, err := a.Planner().Iterate(a.Policy, 10, mdp.Unpaced)
			s.holds(fmt.Sprint("it takes ", improved, " rounds"), improved == 4 && err == nil)
			s.near("its value", a.AtStart(values.V), a.AtStart(a.Optimum.V), 1e-9)
		}, "Press Round", "Each round"),
		"figure-4-3": oneClaim(`With 50 it is best to stake it all. With 51, stakes of 1 and 49 tie.`, func(s *student) {
			s.goes(s.figure(1), "50", "50")
			s.goes(s.figure(1), "51", "1", "49")
		}, "The gambler"),
		"book-grid": oneClaim(`The cell beside the +1 is worth 0.85, and the start 0.49.`, func(s *student) {
			s.worth(s.figure(1), "0,2", 0.85, 2)
			s.worth(s.figure(1), "2,0", 0.49, 2)
		}, "In an exit"),
		"bridge-grid": oneClaim(`A slip off the bridge costs 100, so the agent takes the near +1. Set Slip to 0.01, and it crosses for the +10.`, func(s *student) {
			s.goes(s.figure(1), "1,1", "left")
			s.goes(s.figure(1)+"&slip=0.01", "1,1", "right")
		}),
		"discount-grid": oneClaim(`The agent takes the long, safe way to the +10. Set Slip to 0, and it walks along the cliff.`, func(s *student) {
			s.goes(s.figure(1), "3,0", "up")
			s.goes(s.figure(1), "1,2", "right")
			for _, state := range []string{"3,0", "3,2"} {
				s.goes(s.figure(1)+"&slip=0", state, "right")
			}
		}),
		"russell-norvig": oneClaim(`The start is worth 0.745, and the cell beside it goes the long way round.`, func(s *student) {
			s.worth(s.figure(1), "2,0", 0.745, 3)
			s.goes(s.figure(1), "2,1", "left")
		}, "Each step costs"),
	}
}

func tdBeatsMonteCarlo(s *student, link string) {
	for _, seed := range seeded(link, 3) {
		learners := run(seed).Learners
		s.near("TD(0)'s error", learners[0].RMSError.mean(-1), 0.055, 0.15)
		s.near("Monte Carlo's", learners[1].RMSError.mean(-1), 0.080, 0.15)
	}
}

func rmsError(link string) float64 { return run(link).Learners[0].RMSError.final() }

func differenceNotes() map[string]account {
	return map[string]account{
		"example-6-2": oneClaim(`After 100 episodes, TD(0) is nearer to the true values than Monte Carlo is.`,
			func(s *student) { tdBeatsMonteCarlo(s, s.figure(1)) }, "A random walk"),
		"example-6-5": oneClaim(`Wind blows the agent up, so the shortest way to the goal takes 15 steps. Sarsa's episodes soon come close to that.`, func(s *student) {
			s.worth(s.figure(1), "3,0", -15, 9)
			s.between("a late episode", run(s.figure(1)).Earned.EpisodeSteps.late().final(), 15, 23)
		}),
		"example-6-6": oneClaim(`Q-learning learns the path along the edge, but falls off while it explores.
			Sarsa learns a safer path, and loses about half as much in an episode.`, func(s *student) {
			pathsDiffer(s, s.figure(1)+"&runs=1")
			late := func(name string) float64 { return run(entrant(s.figure(1), name)).Earned.EpisodeReward.late().final() }
			s.near("Sarsa's loss over Q-learning's", late("Sarsa")/late("Q-learning"), 0.5, 0.15)
		}),
		"figure-6-3": oneClaim(`Over the first 100 episodes, a larger step size helps Expected Sarsa all the way to 1. Sarsa does worse at 1 than at 0.7.`, func(s *student) {
			for _, link := range seeded(s.figure(1), 3) {
				s.holds("Expected Sarsa's reward rises", slices.IsSorted(swept(link, reward)))
				sarsa := entrant(link, "Sarsa")
				s.atLeast("Sarsa's loss", reward(sarsa+"&explore.step=0.7")-reward(sarsa+"&explore.step=1"), 1)
			}
		}),
		"figure-6-5": oneClaim(`Entering the casino loses 0.1 on average, and makes an episode last two steps.
			Q-learning soon enters in most episodes, and Double Q-learning does not.`, func(s *student) {
			s.atLeast("Q-learning's 25th episode", run(s.figure(1)).Earned.EpisodeSteps.mean(24), 1.8)
			s.atMost("Double Q-learning's", run(entrant(s.figure(1), "Double")).Earned.EpisodeSteps.mean(24), 1.4)
		}),
		"figure-7-2": oneClaim(`After 10 episodes at this step size, a middling n has the least error.`, func(s *student) {
			errors := swept(s.figure(1), rmsError)
			s.between("the place of the least", float64(slices.Index(errors, slices.Min(errors))), 2, 3)
		}, "A walk of"),
		"figure-8-2": oneClaim(`With 50 planning steps, episodes are short from the third on. With none, that takes over 20 episodes.`, func(s *student) {
			s.atMost("the third episode", run(s.figure(1)).Earned.EpisodeSteps.at(2), 25)
			s.atLeast("the twentieth with none", run(entrant(s.figure(1), "No")).Earned.EpisodeSteps.mean(19), 25)
		}),
	}
}
