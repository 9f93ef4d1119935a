package claims_test

import (
	"fmt"
	"math"
	"slices"
)

// mistakes lists the pairs that the learners keep or drop wrongly, each as its stationary probability over α.
func mistakes(link string) (shares []float64) {
	r, alpha := run(link), open(link).Scenario.Alpha
	for state, row := range r.SubMDP.Kept {
		for action, kept := range row {
			if kept != r.holdsPair(state, action) {
				shares = append(shares, r.Explore.Stationary[state][action]/alpha)
			}
		}
	}
	return shares
}

func everyPairGetsIn(s *student) {
	r := experiment("#lab=anytime")
	kept := r.curve("kept", "by visit frequency")
	s.holds("the kept set only grows", slices.IsSorted(kept.Y))
	s.near("its size at the end", kept.last(), exact("#example=two-prizes").pairs(), 0)
}

// neverUp is an anytime experiment whose explorer leaves a quarter of the pairs untried.
func neverUp(link string) result {
	return experiment(on(link+"&set=budget=1e5", weighted("#example=two-prizes", object{"up": 0})))
}

func anytimeLesson() account {
	findsLargePrize := func(link string) bool { return run(link).Learners[modelBased].Regret.final() < 0.05 }
	return account{background: []string{
		"The last lesson", "The learners were told", "The first is easy", "This is an *anytime*", "So it all comes back",
		"Here nobody tells", "They decide for", "Kearns and Singh call", "Their closing idea",
		"They say that $M(\\alpha)$",
	}, claims: []claim{
		{`Spend some steps just counting, and keep the pairs whose visit frequency is at least $\alpha$.
		Above, the learners count for the first tenth of their steps.`, func(s *student) {
			r, tenth := run(s.figure(1)), run(s.figure(1)+"&budget=1e5")
			for state, row := range tenth.Visits {
				for action, visits := range row {
					s.holds("a pair is kept just when it came up 10 times", r.holdsPair(state, action) == (visits >= 10))
				}
			}
		}},
		{`Near the threshold, though, the counts are small and noisy.
		Change the seed, and look for the few mistakes. With a tenth of the steps there are more.`, func(s *student) {
			var last []float64
			for _, link := range seeded(s.figure(1), 3) {
				wrong := mistakes(link)
				s.between("the mistakes", float64(len(wrong)), 2, 15)
				s.holds("they change with the seed", !slices.Equal(wrong, last))
				s.holds("they are near the threshold", slices.Min(wrong) > 0.3 && slices.Max(wrong) < 3)
				s.holds("a tenth of the steps makes more", len(mistakes(link+"&budget=1e5")) > len(wrong)+2)
				last = wrong
			}
		}},
		{`Each time that the number of steps $t$ doubles, we keep the pairs seen at least $t^{1/3}$ times, which is
		$$\alpha(t) = t^{-2/3}.$$
		And each kept pair has come up at least $t^{1/3}$ times, which grows without end.`, func(s *student) {
			for _, t := range []float64{2048, 8192, 65_536} {
				r := run(fmt.Sprintf("%s&runs=1&budget=%v", s.figure(3), t))
				for state, row := range r.Visits {
					for action, visits := range row {
						s.holds("a pair is kept just when seen that often",
							r.holdsPair(state, action) == (visits >= math.Cbrt(t)))
					}
				}
			}
		}},
		{`The threshold falls to 0, so every pair with a stationary probability above 0 gets in at last.`, everyPairGetsIn},
		{`So we can stop when we like: the learners keep closing in on a good policy for the part of the world that they
		have seen enough of.`, func(s *student) {
			for _, link := range seeded(s.figure(2), 3) {
				r := experiment(link)
				settled := r.curve("regret", settleLine).from(30_000)
				for i, regret := range r.curve("regret", "Model-based").from(30_000).Y {
					s.atMost("the model's regret above where learners settle", regret-settled.Y[i], 0.02)
				}
				s.atMost("the phased learner's at the end", r.curve("regret", "Phased Q-learning").last()-settled.last(), 0.05)
			}
		}},
		{`How does the regret of the model-based learner fall, as the kept set spreads out from the start?
		Answer: In two big drops.
		The regret stays level until the kept set reaches something worth having: first the small prize, and much later
		the large one.`, func(s *student) {
			for _, link := range seeded(s.figure(2), 3) {
				regret := experiment(link).curve("regret", "Model-based")
				for _, level := range []struct{ from, to, regret float64 }{
					{0, 8191, exact(s.figure(3)).Optimal.Start}, {32_767, 524_287, smallPrizeRegret}, {1_048_575, 4e6, 0},
				} {
					for i, t := range regret.X {
						if level.from <= t && t <= level.to {
							s.between(fmt.Sprint("regret at step ", t), regret.Y[i], level.regret-0.02, level.regret+0.02)
						}
					}
				}
			}
		}},
		{`That holds only if every pair has a stationary probability above 0.
		No learner can find out about an action that the exploration policy never takes.
		It decides when each part of the world comes into view, and whether it ever does.`, func(s *student) {
			f := neverUp(s.figure(2)).Findings
			s.atMost("the share of the pairs kept", f["lastKept"]/f["pairs"], 0.75)
		}},
		{`In the chart below, the model-based learner's regret jumps back up at step 1,024.`, func(s *student) {
			for _, link := range seeded(s.figure(3), 3) {
				l := run(link).Learners[modelBased]
				after, _ := slices.BinarySearch(l.Steps, 1024)
				s.atLeast("the jump", l.Regret.at(after)-l.Regret.at(after-1), 0.1)
			}
		}},
		{`Until that first detection the learners hold the whole world, and then they give up all but the part near the
		start.`, func(s *student) {
			held := func(link string, in region) (pairs float64) {
				r := run(link + "&runs=1")
				for state, name := range r.States {
					for action := range r.Actions {
						if in.has(name) && r.holdsPair(state, action) {
							pairs++
						}
					}
				}
				return pairs
			}
			for _, link := range seeded(s.figure(3), 3) {
				s.near("the pairs held before", held(link+"&budget=1023", everywhere), 284, 0)
				after := held(link+"&budget=1024", everywhere)
				s.between("those held after", after, 10, 60)
				s.atLeast("the start room's part of them", held(link+"&budget=1024", startRoom)/after, 0.85)
			}
		}},
		{`With only 300,000 steps, change the exploration policy so that the model-based learner finds the large prize.`,
			func(s *student) {
				s.near("the steps", float64(open(s.figure(3)).Scenario.Budget), 300_000, 0)
				s.challenge(3, findsLargePrize)
			}},
		{`What counts is the stationary probability of the pairs on the way to the +1, not of every pair.`, func(s *student) {
			headlong := weighted(s.figure(3), object{"right": 4, "down": 4, "left": 1})
			s.atMost("p_min of a headlong walk",
				exact(headlong).Explore.MinProbability, exact(s.figure(3)).Explore.MinProbability)
			s.holds("it finds the large prize all the same", findsLargePrize(headlong))
		}},
	}}
}
