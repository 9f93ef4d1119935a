package claims_test

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

const pessimismLink = "#lab=pessimism"

func coverageAndRarityPartWays(s *student) {
	r := experiment(pessimismLink)
	rarity, coverage := r.curve("coverage", "1/p_min"), r.curve("coverage", "coverage")
	s.near("how much rarer the rarest pair gets", rarity.at(0.1)/rarity.at(1), 400, 0.05)
	s.reads("the uniform policy's coverage", coverage.at(1), 40, 2)
	s.reads("the near-expert's", coverage.at(0.1), 1.5, 2)
	for i, epsilon := range coverage.X {
		walk := exact(fmt.Sprint(ownWorld(pessimismLink), "&explore.kind=epsilon-greedy&epsilon=", epsilon)).Explore
		s.near("the coverage that is drawn", coverage.Y[i], *walk.Coverage, 1e-9)
		s.near("the p_min that is drawn", 1/rarity.Y[i], walk.MinProbability, 1e-9)
	}
}

// With next to no penalty, the pessimistic learner still shuns untried pairs. So it is the lucky ones that mislead.
func pessimismIsNotMisled(s *student) {
	for _, link := range seeded(pessimismLink, 3) {
		r := experiment(link)
		s.atLeast("the model-based learner's regret at 10,000 steps", r.curve("expert", "Model-based").at(10_000), 0.1)
		s.atMost("the pessimistic learner's, from 316 steps on", slices.Max(r.curve("expert", "Pessimistic").from(316).Y), 0.015)
	}
	s.atLeast("its regret with next to no penalty",
		experiment(pessimismLink+"&set=penalty=0.001").curve("expert", "Pessimistic").at(10_000), 0.1)
}

func pessimismGainsLittleOnUniformSteps(s *student) {
	overModel := func(penalty string) float64 {
		found := experiment(pessimismLink + "&set=penalty=" + penalty).Findings
		return found["uniformPessimistic"] / found["uniformIndirect"]
	}
	for _, penalty := range []string{"0.001", "0.01", "0.03", "0.1"} {
		s.atLeast("its regret over the model-based learner's", overModel(penalty), 0.85)
	}
	s.atLeast("the same at the default penalty", overModel("0.3"), 1.4)
	s.atLeast("the same at a large one", overModel("1"), 3)
}

func pessimismWords() account {
	averages := func(chart string) func(result) []float64 {
		return func(r result) []float64 {
			return []float64{stat.Mean(r.curve(chart, "Model-based").Y, nil), stat.Mean(r.curve(chart, "Pessimistic").Y, nil)}
		}
	}
	return account{background: []string{"Regret, on a near", "Regret, on uniform", "Two measures of"}, claims: []claim{
		{`A near-expert's steps have a tiny p_min, but good coverage.`, coverageAndRarityPartWays},
		{`Pessimism learns from a near-expert's steps.
		The model-based learner is misled by pairs that were lucky in a few trials, and the pessimistic learner is not.`, pessimismIsNotMisled},
		{`On uniform random steps, pessimism gains little and can do harm.`, pessimismGainsLittleOnUniformSteps},
		reports(`On the near-expert's steps, the model-based learner's regret averages %v over the chart, and the pessimistic learner's %v.`,
			averages("expert")),
		reports(`On uniform random steps, the model-based learner's regret averages %v, and the pessimistic learner's %v.`, averages("uniform")),
		reports(`The near-expert's p_min is %v, and its coverage is %v. The uniform random policy's are %v and %v.`, func(r result) []float64 {
			rarity, coverage := r.curve("coverage", "1/p_min"), r.curve("coverage", "coverage")
			return []float64{1 / rarity.at(0.1), coverage.at(0.1), 1 / rarity.at(1), coverage.at(1)}
		}),
	}}
}

func offlineLesson() account {
	const pruning = 3 // the figure with α
	return account{background: []string{
		"This agent is a", "Suppose that its", "Learning a policy", "Let $d^*", "The threshold $\\alpha$ trusts", "A *pessimistic* learner",
		"This is an exploration bonus", "Rashidinejad, Zhu", "They measure a log", "Our learner borrows",
	}, claims: []claim{
		{`Drag ε, and watch the far rows empty as it falls.`, func(s *student) {
			farRows, last := func(row, _ int) bool { return row < 2 }, 1.0
			for _, epsilon := range []string{"1", "0.5", "0.1"} {
				probability := exact(s.figure(1) + "&epsilon=" + epsilon).share(farRows)
				s.atMost("their probability, over that at the last ε", probability/last, 0.5)
				last = probability
			}
		}},
		{`By $p_{\min}$, this is a terrible log. But $p_{\min}$ asks for every pair, and a good policy needs only a few.`, func(s *student) {
			s.atMost("p_min", exact(s.figure(1)).Explore.MinProbability, 1e-5)
			few := exact(s.figure(1) + "&alpha=0.003")
			s.atMost("the fraction of the pairs that are kept", few.keptIn(everywhere)/few.pairs(), 0.25)
			s.atMost("the regret of the best policy on them", few.SubMDP.Regret, 0.01)
		}},
		{`The log's *coverage* compares that with the stationary probability, at the pair where the log falls shortest:
		$$\text{coverage} = \max_{s,a} \frac{d^*(s,a)}{p(s,a)}.$$ It is never under 1, and less is better.`, func(s *student) {
			s.atLeast("the least coverage that is drawn", slices.Min(experiment(s.figure(2)).curve("coverage", "coverage").Y), 1)
			s.near("the coverage of a bandit's best arm of ten, under the uniform policy",
				*exact(with("#example=bandit", "explore", object{"kind": "uniform"})).Explore.Coverage, 10, 1e-9)
		}},
		{`Go from the uniform random policy, ε = 1, to the near-expert, ε = 0.1. What happens to the two measures?
		Answer: $p_{\min}$ gets worse, and coverage gets better. The rarest pair becomes about 400 times rarer.
		But coverage improves from 40 to 1.5, since the steps go where the optimal policy goes.`, func(s *student) {
			coverageAndRarityPartWays(s)
			for _, figure := range []int{1, pruning} {
				s.near("p_min in the lesson's own figure", exact(s.figure(figure)).Explore.MinProbability,
					experiment(s.figure(2)).Findings["expertMinProbability"], 1e-9)
			}
		}},
		{`The model-based learner watches the near-expert. What does its regret do, between 300 steps and 3,000? Answer: It rises.
		Random actions give it a few trials of the pairs beside the pits.
		If none of those trials slipped, its model has a short cut that looks safe.`, func(s *student) {
			for _, link := range seeded(s.figure(pruning), 3) {
				s.atLeast("the growth of its regret", run(link).Learners[0].Regret.final()/run(link + "&budget=300").Learners[0].Regret.final(), 1.5)
			}
			r := run(s.figure(pruning))
			right, shortCuts := r.action("right"), 0.0
			for _, state := range []string{"4,1", "4,2", "4,3"} {
				q, trials := r.Learners[0].Q[r.state(state)], r.Visits[r.state(state)][right]
				isGreedy := !slices.ContainsFunc(q, func(other *float64) bool { return *other > *q[right] })
				if isGreedy && 0 < trials && trials < 15 && !slices.Contains(arrows(s.figure(pruning), state), "right") {
					shortCuts++
				}
			}
			s.atLeast("the states beside the pits where a few trials make it wrongly go right", shortCuts, 1)
		}},
		{`Pruning is one cure, since the lucky pairs are rare ones. Raise $\alpha$ to 0.003, and the regret at the end is nearly 0.
		At 0.03, pairs that the good route needs are pruned too.`, func(s *student) {
			for _, link := range seeded(s.figure(pruning), 3) {
				s.atMost("the regret at α = 0.003", run(link + "&alpha=0.003").Learners[0].Regret.final(), 0.01)
			}
			s.atLeast("where learners settle at 0.03", exact(s.figure(pruning)+"&alpha=0.03").SubMDP.Regret, 0.2)
		}},
		{`It plans in the same model, but lowers the reward of a pair that has had $n$ trials:
		$$\hat r(s,a) - \text{penalty} \cdot \frac{\max \vert r \vert}{\sqrt{n}}.$$
		An untried pair gets the lowest value that any policy could have.`, func(s *student) {
			r := run(linkTo(object{
				"world":   object{"transitions": [][]any{{"s", "tried", "", 1, 2, true}, {"s", "untried", "", 1, -4, true}}},
				"explore": object{"weights": object{"tried": 1, "untried": 0}},
				"alpha":   0, "budget": 100, "runs": 1, "learners": []object{{"kind": "pessimistic", "penalty": 0.5}},
			}))
			q := r.Learners[0].Q[0]
			s.near("the tried pair's value", *q[r.action("tried")], 2-0.5*4/math.Sqrt(100), 1e-9)
			s.near("the untried pair's", *q[r.action("untried")], -4, 1e-9)
		}},
		{`With a few hundred of the near-expert's steps, its policy is close to optimal.
		The model-based learner needs about a hundred times as many.`, func(s *student) {
			pessimismIsNotMisled(s)
			for _, link := range seeded(s.figure(4), 3) {
				regret := experiment(link).curve("expert", "Model-based")
				s.between("the steps until its regret is under 0.05", regret.X[slices.IndexFunc(regret.Y, func(y float64) bool { return y < 0.05 })], 2e4, 6e4)
			}
		}},
		{`Pessimism can't make up for poor coverage. If the log never reaches the prize, no penalty finds it.`, func(s *student) {
			neverRight := with(s.figure(pruning), "explore", object{"weights": object{"up": 0, "right": 0, "down": 0, "left": 1}})
			s.holds("the coverage is infinite", exact(neverRight).Explore.Coverage == nil)
			for _, penalty := range []float64{0, 0.1, 1} {
				r := run(alone(neverRight, object{"kind": "pessimistic", "penalty": penalty}))
				s.atLeast("the regret", r.Learners[0].Regret.final(), r.Optimal.Start)
			}
		}},
		{`On uniform random steps, it gains little.
		With a large penalty it does harm: while the counts are small, every long route looks worse than jumping into the nearest pit.`,
			func(s *student) {
				pessimismGainsLittleOnUniformSteps(s)
				r := run(alone(s.figure(pruning)+"&epsilon=1&budget=1000", object{"kind": "pessimistic", "penalty": 1}))
				s.between("the value of its policy, where a pit pays −1", r.Optimal.Start-r.Learners[0].Regret.final(), -1, -0.6)
			}},
		{`Find one penalty that suits both logs: an average regret below 0.03 on the near-expert's steps, and below 0.22 on the uniform ones.
		Lower the penalty, but not so far that the lucky pairs come back.`, func(s *student) {
			met := func(link string) bool {
				found := experiment(link).Findings
				return found["expertPessimistic"] < 0.03 && found["uniformPessimistic"] < 0.22
			}
			s.challenge(1, met)
			for penalty, want := range map[string]bool{"0.01": false, "0.05": true, "0.1": true} {
				s.holds(fmt.Sprintf("meeting the goal at %s is %v", penalty, want), met(s.figure(5)+"&set=penalty="+penalty) == want)
			}
		}},
	}}
}
