package claims_test

import (
	"math"
	"slices"

	"example.com/mixwell/core/exact/bound"
)

func errorsHalve(s *student, link string, seeds int) {
	for _, link := range seeded(link, seeds) {
		left := func(label string) float64 { return math.Pow(4, experiment(link).curve("error", label).slope()) }
		s.between("what four times the samples leave of the model's error", left("Model-based"), 0.44, 0.56)
		s.between("and of the phased learner's", left("Phased Q-learning"), left("Model-based"), 0.62)
	}
}

func boundsAreLoose(s *student, link string) {
	line := func(label string) curve { return experiment(link).curve("error", label) }
	for limit, learner := range map[string]string{"Hoeffding": "Model-based", "Hoeffding, phased Q-learning": "Phased Q-learning"} {
		s.near("the slope of "+limit, line(limit).slope(), line(learner).slope(), 0.15)
		s.atLeast(limit+" over the error", slices.Min(line(limit).over(line(learner))), 40)
	}
	s.atLeast("Bernstein over the error", slices.Min(line("Bernstein").over(line("Model-based"))), 8)
	s.atMost("Bernstein over Hoeffding", slices.Max(line("Bernstein").over(line("Hoeffding"))), 0.6)
}

func callsGrowAsLogN(s *student, link string, seeds int) {
	for _, link := range seeded(link, seeds) {
		r := experiment(link)
		measured := r.curve("calls", "right in 1−δ of the runs")
		s.atLeast("the straightness of the exact line", r.curve("calls", "exact formula").straightness(), 0.999)
		s.atLeast("that of the measured one", measured.straightness(), 0.9)
		s.near("the calls for a factor of ten", measured.perDecade(), 50, 0.2)
	}
}

func samplesLesson() account {
	return account{background: []string{
		"How many samples", "So imagine", "One *call*", "They name it", "Two learners can",
		"- **Phased Q-learning** builds", "In each *phase*", "Then it forgets", "Say that there are",
		"By Hoeffding's inequality", "Asking for all", "The logarithm is", "Below, each of", "This learner is not",
		"It sees only *samples*", "This track follows", "It builds on the first", "The answer depends",
		"That is Kearns and",
	}, claims: []claim{
		{`Press **Play**, and watch its values close in on the true ones.`, func(s *student) {
			errorAfter := func(steps string) float64 {
				return run(s.figure(1) + "&budget=" + steps).Learners[modelBased].QError.final()
			}
			s.atLeast("the Q error as it opens", errorAfter("36"), 0.3)
			s.between("that after 3,600 samples", errorAfter("3600"), 0.03, 0.3)
			s.atMost("that at the end", errorAfter("1e5"), 0.03)
		}},
		{`You give either learner four times as many samples. What happens to its Q error?
		Answer: It falls to about a half.
		Both learners average. The error of an average of $m$ samples falls as $1/\sqrt{m}$.
		The phased learner gains a little less, since it also needs more phases.`,
			func(s *student) { errorsHalve(s, s.figure(2), 3) }},
		{`With probability at least $1-\delta$, every backup is right to within $$\tau = B \sqrt{\frac{\ln(2K/\delta)}{2m}},$$
		and after $\ell$ sweeps these errors have added up to at most
		$$\text{Q error} \le \frac{\tau}{1-\gamma} + \gamma^{\ell} B.$$
		For the phased learner, put $K\ell$ for $K$, since each phase has new averages.
		The dotted lines above are the bounds with their constants.`, func(s *student) {
			const pairs, span, gamma, delta = 36, 15, 0.9, 0.05
			const calls, phases = 5000, 41 // ℓ = ln(calls)/(2·ln(1/γ)), rounded up
			tau := func(pairs, m float64) float64 { return span * math.Sqrt(math.Log(2*pairs/delta)/(2*m)) }
			r := experiment(s.figure(2))
			s.near("the model's bound", r.curve("error", "Hoeffding").at(calls), tau(pairs, calls)/(1-gamma), 1e-9)
			s.near("the phased bound", r.curve("error", "Hoeffding, phased Q-learning").at(calls),
				tau(pairs*phases, calls/phases)/(1-gamma)+math.Pow(gamma, phases)*span, 1e-9)
		}},
		{`They give only orders of growth, which hide four factors of $1/(1-\gamma)$.`, func(s *student) {
			calls := func(gamma float64) float64 {
				return bound.Problem{Span: 1, Gamma: gamma, Pairs: 36, Delta: 0.05}.Sizes(0.1, bound.Indirect).Calls
			}
			s.near("the cost of ten times the horizon", calls(0.99)/calls(0.9), 1e4, 1e-3)
		}},
		{`Hoeffding's have the right slope, but are far above the truth.
		Bernstein's inequality uses the real variance in place of $B$, and comes closer.`,
			func(s *student) { boundsAreLoose(s, s.figure(2)) }},
		{`Ten times the states adds a fixed number of calls. Each factor of ten in N costs about 50 more calls.`,
			func(s *student) { callsGrowAsLogN(s, s.figure(3), 3) }},
		{`Change the coins so that it costs between 8 and 16.`, func(s *student) {
			s.challenge(3, func(link string) bool {
				cost := experiment(link).Findings["exactCallsPerDecade"]
				return 8 < cost && cost < 16
			})
		}},
		{`The error must fall below half the gap, and it falls as 1/√m. So twice the gap needs a quarter of the calls.`,
			func(s *student) {
				wide, narrow := experiment(s.figure(3)+"&set=gap=0.4"), experiment(s.figure(3))
				for _, share := range wide.curve("calls", "exact formula").over(narrow.curve("calls", "exact formula")) {
					s.near("the share of the calls", share, 0.25, 0.1)
				}
			}},
	}}
}
