package claims_test

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// placeOnScale is a region's mean place on the Stationary view's log scale, from 0 at the rarest pair to 1.
func placeOnScale(r *report, in region) float64 {
	mean := stat.GeometricMean(r.gather(r.Explore.Stationary, in), nil)
	return math.Log(mean/r.Explore.MinProbability) / math.Log(r.unevenness())
}

func chapter() account {
	return account{background: []string{
		"A sample chapter", "Its source shows", "A learner that is handed", "Before we ask", "We can choose to ignore",
	}, claims: []claim{
		{`That depends on the exploration policy alone.`, func(s *student) {
			walk := s.figure(1) + "&runs=1&budget=1e4"
			visits := func(link string) []float64 { return slices.Concat(run(link).Visits...) }
			otherLearner := alone(walk+"&alpha=0.01", object{"kind": "phased"})
			s.holds("α and the learners change no visit", slices.Equal(visits(walk), visits(otherLearner)))
			s.holds("the policy does", !slices.Equal(visits(walk), visits(weighted(walk, object{"up": 2}))))
		}},
		{`Fix a policy and let it run.
		The fraction of its steps that the agent spends on each state-action pair settles down to the stationary distribution.`,
			func(s *student) { visitsSettle(s, s.figure(1)+"&runs=1&budget=1e6") }},
		{`Most episodes end before they get far, and a small bias compounds from one cell to the next, so the stationary
		probabilities in a far room can be hundreds of times smaller than those near the start.`, func(s *student) {
			r := exact(s.figure(1))
			near, far := r.gather(r.Explore.Stationary, startRoom), r.gather(r.Explore.Stationary, lowerRightRoom)
			s.between("the ratio", stat.Mean(near, nil)/slices.Min(far), 200, 1000)
			s.atLeast("the bias's part", r.unevenness()/exact(weighted(s.figure(1), object{"left": 1})).unevenness(), 3)
		}},
		{`Raise the weights of “right” and “down” to 3, and watch the lower right room fill in:
		its stationary probability goes from 1% to about 15%.`, func(s *student) {
			before, after := exact(s.figure(1)), exact(weighted(s.figure(1), object{"right": 3, "down": 3}))
			s.near("its share at first", before.share(lowerRightRoom), 0.01, 0.05)
			s.near("its share after", after.share(lowerRightRoom), 0.15, 0.05)
			s.atLeast("its move up the colour scale",
				placeOnScale(after, lowerRightRoom)-placeOnScale(before, lowerRightRoom), 0.25)
		}},
		{`What is left is quicker to learn, but the best policy in it may be worse.`, func(s *student) {
			pruned := s.figure(2) + "&alpha=0.01"
			s.atLeast("the saving in Theorem 1's steps", theoremSteps(s.figure(2))/theoremSteps(pruned), 3)
			s.atLeast("the regret that it adds", exact(pruned).SubMDP.Regret-exact(s.figure(2)).SubMDP.Regret, 0.3)
		}},
		{`Below, a small prize is near and a large one is far. Raise α until the arrow at the start turns round.`,
			func(s *student) {
				for change, want := range map[string]string{"": "right", "&alpha=0.004": "left", "&alpha=0.01": "left"} {
					s.holds("the arrow points "+want, slices.Equal(arrows(s.figure(2)+change, "0,2"), []string{want}))
				}
			}},
		{`Once every pair is sampled equally often, learning is a matter of averaging.
		Four times the samples gives about half the error, with a model or without one.`,
			func(s *student) { errorsHalve(s, s.figure(3), 1) }},
		{`Hoeffding's bounds have the right slope, and all the bounds sit far above the errors.`,
			func(s *student) { boundsAreLoose(s, s.figure(3)) }},
		{`Open Figure 1 in the playground.
		Find a policy whose rarest pair has a stationary probability above 0.001, and hand in its link.`, func(s *student) {
			s.atMost("p_min at first", exact(s.figure(1)).Explore.MinProbability, 1e-4)
			s.atLeast("p_min at best", exact(withBestExplorer(s.figure(1))).Explore.MinProbability, 0.002)
		}},
	}}
}
