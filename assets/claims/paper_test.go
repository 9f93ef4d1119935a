package claims_test

// paperFindings holds docs/paper.md to what each experiment gives with its default settings.
func paperFindings() account {
	type written struct {
		finding string
		value   float64
		digits  int
	}
	finds := func(name string, numbers ...written) func(*student) {
		return func(s *student) {
			for _, f := range numbers {
				s.reads(f.finding, experiment("#lab=" + name).Findings[f.finding], f.value, f.digits)
			}
		}
	}
	return account{claims: []claim{
		{`At most 0.49 of the bound.`, func(s *student) {
			s.between("the share", experiment("#lab=value-iteration").Findings["errorOverBound"], 0.48, 0.49)
		}},
		{`They differ by up to 0.30 at the start.`, finds("value-iteration", written{"ownValueGap", 0.30, 2})},
		{`Losses of 4.23 and 0.423.`,
			finds("value-iteration", written{"trapStationaryLoss", 4.23, 3}, written{"trapNonStationaryLoss", 0.423, 3})},
		{`Slopes of −0.47 (indirect) and −0.41 (phased).`,
			finds("sample-rate", written{"indirectSlope", -0.47, 2}, written{"phasedSlope", -0.41, 2})},
		{`48 more for each factor of ten; exactly, 52.`,
			finds("log-n", written{"callsPerDecade", 48, 2}, written{"exactCallsPerDecade", 52, 2})},
		{`Total variation 0.96 and 63 entries a row; regret 0.24, against 2.43 blind.`, finds("sparse-model",
			written{"distance", 0.96, 2}, written{"nonZerosPerRow", 63, 2},
			written{"regret", 0.24, 2}, written{"blindRegret", 2.43, 3})},
		{`The ratio of calls goes from 10.5 to 34, and the phases from 37 to 112.`, func(s *student) {
			finds("phased-gap", written{"firstRatio", 10.5, 3}, written{"lastRatio", 34, 2}, written{"lastPhases", 112, 3})(s)
			s.near("the first phases", experiment("#lab=phased-gap").curve("ratio", "best number of phases ℓ").first(), 37, 0)
		}},
		{`1,000 rewards take 4.7 times the samples (indirect) and 3.5 times (phased).`,
			finds("many-rewards", written{"indirectGrowth", 4.7, 2}, written{"phasedGrowth", 3.5, 2})},
		{`A slope of −0.1, and an error of 2.35 in 10 after 1e6 updates.`,
			finds("learning-rate", written{"singleSlope", -0.1, 2}, written{"singleError", 2.35, 3})},
		{`At t_mix = 347 and 1/p_min = 8, one call takes 674 steps, and many take 8.7 each.`, func(s *student) {
			finds("walk-cost", written{"firstCall", 674, 3}, written{"laterCalls", 8.7, 2})(s)
			s.near("the mixing time", experiment("#lab=walk-cost").curve("mixing", "one call").lastX(), 347, 0)
		}},
		{`Phased regret goes 0.45, 0.031, 0.49 as α rises. The indirect learner gains nothing.`, finds("alpha-tradeoff",
			written{"phasedUnpruned", 0.45, 2}, written{"phasedBest", 0.031, 2},
			written{"phasedOverPruned", 0.49, 2}, written{"indirectGain", 0, 1})},
		{`The kept set grows to all 284 pairs, and regret falls from 0.49 to 1e-8.`, finds("anytime",
			written{"lastKept", 284, 3}, written{"pairs", 284, 3},
			written{"firstRegret", 0.49, 2}, written{"lastRegret", 1e-8, 1})},
		{`p_min is 4.4e-6 and coverage 1.5; average regret 0.0086, against the indirect learner's 0.11.`, finds("pessimism",
			written{"expertMinProbability", 4.4e-6, 2}, written{"expertCoverage", 1.5, 2},
			written{"expertPessimistic", 0.0086, 2}, written{"expertIndirect", 0.11, 2})},
		{`On uniform random steps, average regret 0.29, against the indirect learner's 0.17.`,
			finds("pessimism", written{"uniformPessimistic", 0.29, 2}, written{"uniformIndirect", 0.17, 2})},
	}}
}
