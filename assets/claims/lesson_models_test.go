package claims_test

import (
	"math"
	"slices"

	"example.com/mixwell/core/exact/bound"
)

func poorModelActsWell(s *student, link string, seeds int) {
	for _, link := range seeded(link, seeds) {
		r := experiment(link)
		regret, blind := r.curve("policy", "Model-based"), r.curve("policy", "uniform random policy")
		s.atMost("the share of transitions seen", r.Findings["nonZerosPerRow"]/r.Settings["states"], 0.07)
		s.atMost("regret over a blind policy's, at any N", slices.Max(regret.over(blind)), 0.15)
	}
}

func modelIsSparse(s *student, link string) {
	r := experiment(link)
	entries := r.curve("entries", "learned")
	for i, states := range entries.X {
		s.atMost("the entries for each pair", entries.Y[i]/(4*states), r.Settings["m"])
	}
	s.near("the power of N in the entries", entries.from(entries.lastX()/5).slope(), 1, 0.15)
}

func gapGrowsAsLog(s *student, link string) {
	for _, link := range seeded(link, 2) {
		ratio := experiment(link).curve("ratio", "ratio of samples")
		s.atLeast("the straightness of the ratio in log(1/ε)", ratio.straightness(), 0.9)
		s.near("its growth", ratio.last()/ratio.first(), 3, 0.3)
	}
}

func rewardsCostLogL(s *student, link string, seeds int) {
	for _, link := range seeded(link, seeds) {
		for _, learner := range []string{"Model-based", "Phased Q-learning"} {
			cost := experiment(link).curve("cost", learner)
			s.atLeast("the straightness of the cost in log L", cost.straightness(), 0.95)
			s.between("the cost of 1,000 rewards over that of one", cost.at(1000)/cost.at(1), 2, 8)
		}
	}
}

func modelsLesson() account {
	return account{background: []string{
		"An old argument", "A world with $N$ states", "Learning them all", "So the argument fails",
		"The model-based learner reuses", "Phased Q-learning draws", "An argument *for*", "These two learners",
		"Kearns and Singh conclude",
	}, claims: []claim{
		{`In this small world, the one that builds a model ends with the smaller error.`, func(s *student) {
			for _, link := range seeded(s.figure(1), 10) {
				learners := run(link).Learners
				s.atMost("its error over Q-learning's", learners[modelBased].QError.final()/learners[1].QError.final(), 0.8)
			}
		}},
		{`A world has 1,000 states, and any action can lead to any of them.
		With only 64 samples of each pair, the model misses over nine tenths of the transitions.
		How good is the policy that is planned in it? Answer: Close to optimal.
		A backup uses the model only to take the average of $V(s')$.
		Sixty-four samples give a fair average, however many states they were drawn from.
		The model need not be accurate.`, func(s *student) {
			settings := experiment(s.figure(2)).Settings
			s.holds("the figure has those sizes", settings["states"] == 1000 && settings["m"] == 64)
			poorModelActsWell(s, s.figure(2), 2)
		}},
		{`And since it has at most $m$ entries for each pair, and $m$ grows only as $\log N$, it takes memory in
		$N \log N$, not $N^2$.`, func(s *student) {
			modelIsSparse(s, s.figure(2))
			m := func(pairs float64) float64 {
				return bound.Problem{Span: 10, Gamma: 0.9, Pairs: pairs, Delta: 0.05}.Sizes(0.1, bound.Indirect).Samples
			}
			s.near("what a second factor of 1,000 in N adds to m", m(1e9)-m(1e6), m(1e6)-m(1e3), 1e-6)
		}},
		{`To shrink the term $\gamma^{\ell} B$ to $\varepsilon$ it needs
		$$\ell \approx \frac{\ln(B/\varepsilon)}{1-\gamma}$$
		phases, so its calls are greater by a factor that grows as $\log(1/\varepsilon)$.
		It grows slowly: from a hundred samples to a billion, it only about triples.`, func(s *student) {
			r := experiment(s.figure(3))
			samples, phases := r.curve("error", "Model-based"), r.curve("ratio", "best number of phases ℓ")
			s.holds("the figure has that range", samples.X[0] == 100 && samples.lastX() == 1e9)
			for i, accuracy := range phases.X {
				s.near("the best ℓ", phases.Y[i], math.Log(15*accuracy)/(1-0.9), 0.25)
			}
			gapGrowsAsLog(s, s.figure(3))
		}},
		{`That is the main gap between the two in Theorem 1.`, func(s *student) {
			problem := bound.Problem{Span: 15, Gamma: 0.9, Pairs: 36, Delta: 0.05}
			need := problem.Sizes(0.01, bound.Phased)
			s.between("the gap, apart from the phases", need.Calls/need.Sweeps/problem.Sizes(0.01, bound.Indirect).Calls, 1, 2)
		}},
		{`But if $L$ reward functions are known in advance, a phased learner can keep $L$ tables and update them all from
		the same samples. For both learners the bound just gets $KL$ in place of $K$, inside the logarithm.
		That is true of the orders of growth.`, func(s *student) { rewardsCostLogL(s, s.figure(4), 2) }},
		{`At a fixed budget, a factor of 10 to 30 is still worth having.`, func(s *student) {
			r := experiment(s.figure(4))
			factors := slices.Concat(r.curve("cost", "Phased Q-learning").over(r.curve("cost", "Model-based")),
				experiment(s.figure(3)).curve("ratio", "ratio of samples").Y)
			for _, factor := range factors {
				s.between("the phased learner's calls over the model's", factor, 10, 35)
			}
		}},
		{`Find a number of samples at which the model is still terrible, but its policy is good.`, func(s *student) {
			s.challenge(2, func(link string) bool {
				f := experiment(link).Findings
				return f["distance"] > 0.85 && f["regret"] < 0.1*f["blindRegret"]
			})
		}},
		{`Regret falls with the first few dozen samples. The model has hardly improved by then.`, func(s *student) {
			few, dozens := experiment(s.figure(5)).Findings, experiment(s.figure(5)+"&set=m=36").Findings
			s.atMost("what is left of the regret", dozens["regret"]/few["regret"], 0.5)
			s.atLeast("and of the model's distance", dozens["distance"]/few["distance"], 0.95)
		}},
	}}
}
