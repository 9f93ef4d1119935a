package claims_test

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
)

func deepLesson() account {
	return account{background: []string{
		"Each step goes", "Press **Play**", "A step to the right", "Let a model-based", "That is *deep",
		"The script below", "Before each step", "After it, `learn`", "Four agents dive for", "It takes many unrewarding",
		"It is written in Starlark", "At the end of an episode",
	}, claims: []claim{
		{`In a sea of size $N$, an episode lasts $N$ steps, and only going right every time wins the prize.`, func(s *student) {
			onePathWins(s, s.figure(1))
			s.near("the dives in 3,000 steps", run(s.figure(1)).Earned.Episodes.final(), 3000/8, 0)
		}},
		{`The two actions are called a and b, and which of them goes right is shuffled from cell to cell.
		So giving one of them more weight is no help.`, func(s *student) {
			uniform := exact(s.figure(2)).Explore.MinProbability
			winning := func(r *report) float64 { // the share of the last move of a winning dive
				return r.Explore.Stationary[r.state("7,7")][r.action(arrows(s.figure(2), "7,7")[0])]
			}
			for _, lean := range []float64{0.1, 0.5, 0.8, 1.25, 2, 10} {
				r := exact(weighted(s.figure(2), object{"a": lean}))
				s.atMost("p_min over the uniform walk's", r.Explore.MinProbability/uniform, 1)
				s.atMost("the gain in wins", winning(r)/uniform, 1.5)
			}
		}},
		{`A uniform random policy wins one episode in $2^N$, and the winning pair takes one of that episode's $N$ steps.
		No pair is rarer, so
		$$p_{\min} = \frac{1}{N \cdot 2^N}.$$ At size 8, the rarest pair comes once in 2,048 steps. How often does it come at size 16? Answer: Once in about a million.
		Each new row halves the probability of a win. The steps that it takes to see every pair grow with $1/p_{\min}$, so here they are exponential in $N$.`, func(s *student) {
			s.near("1/p_min at size 8", 1/exact(s.figure(2)).Explore.MinProbability, 2048, 1e-9)
			s.near("that at size 16", 1/exact(s.figure(2)+"&size=16").Explore.MinProbability, 16<<16, 1e-9)
			s.atLeast("the growth of the bound", theoremSteps(s.figure(2)+"&size=16")/theoremSteps(s.figure(2)), 256)
		}},
		{`We count the steps until its regret stays under 0.1, which
		can't happen until the agent has found the prize.`, func(s *student) {
			for _, link := range seeded(entrant(s.figure(3), "Uniform")+"&budget=1500&runs=1", 10) {
				r := run(link)
				seen := r.Visits[r.state("7,7")][r.action(arrows(link, "7,7")[0])] > 0
				s.holds("the regret is low only after a win", seen || r.Learners[0].Regret.final() > 0.1)
			}
		}},
		{`In a sea of size 10, how does ε-greedy Q-learning compare with the uniform random policy? Answer: It does even worse.
		All that it learns at first is that going right costs something.
		So it goes left, and only a long string of random actions could take it to the prize.`, func(s *student) {
			for _, link := range seeded(s.figure(3)+"&size=10", 3) {
				s.atMost("the uniform walk's steps", stepsToTarget(entrant(link, "Uniform")), 20_000)
				s.holds("Q-learning's learner does not get there", math.IsInf(stepsToTarget(link), 1))
			}
			s.mostSeeds("it keeps left", s.figure(3)+"&size=10", func(r *report) bool {
				return r.visitedIn(func(_, col int) bool { return col == 0 }) > 0.85
			})
		}},
		{`The uniform random policy's steps more than double with each row, on average. R-max's steps grow only as a power
		of $N$.`,
			func(s *student) {
				sizes := []float64{4, 6, 8, 10, 12}
				for _, link := range seeded(s.figure(3), 3) {
					sweepOf := func(name string) []float64 {
						return log10s(swept(entrant(link, name)+"&vary="+open(link).View.Vary, stepsToTarget))
					}
					_, perRow := stat.LinearRegression(sizes, sweepOf("Uniform"), nil, false)
					_, power := stat.LinearRegression(log10s(sizes), sweepOf("R-max"), nil, false)
					s.between("the uniform walk's factor for a row", math.Pow(10, perRow), 2, 2.7)
					s.between("R-max's power", power, 2, 4)
				}
			}},
		{`So far it learns nothing, so its policy is uniform random.`, func(s *student) {
			r := run(s.figure(4))
			s.near("one action's share at the start", r.Visits[0][0]/400, 0.5, 0.2)
			s.atMost("its best reward", slices.Max(r.Earned.Reward.finals()), 3)
		}},
		{`Finish the script, so that it earns more than 200 in its 400 episodes.`, func(s *student) {
			s.near("the dives", run(s.solved()).Earned.Episodes.final(), 400, 0)
			s.fairChallenge(func(link string) bool { return reward(link) > 200 })
			for shuffle := 3; shuffle < 6; shuffle++ {
				s.atLeast("its reward in another sea", reward(fmt.Sprint(s.solved(), "&shuffle=", shuffle)), 200)
			}
		}},
		{`Nothing slips, so set Q[s, action] to the reward, plus gamma * best(next) if there is a next.
		That alone is not enough. What should an untried action be worth?`, func(s *student) {
			hopeless := strings.Replace(open(s.solved()).Scenario.Explore.Source, "lambda: 1", "lambda: 0", 1)
			for _, link := range seeded(with(s.solved(), "explore", object{"kind": "script", "source": hopeless}), 10) {
				s.atMost("the reward with a first Q of 0", reward(link), 1)
			}
		}},
	}}
}
