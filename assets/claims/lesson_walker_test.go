package claims_test

import (
	"slices"
)

func rightHandRoom(_, col int) bool { return col > 4 }

// wayToTheLargePrize reports whether Two rooms keeps a pair that can end on the +1.
func wayToTheLargePrize(r *report) bool {
	return slices.Contains(slices.Concat(r.SubMDP.Kept[r.state("1,8")], r.SubMDP.Kept[r.state("2,7")]), true)
}

func walkerLesson() account {
	finalRegret := func(link string) float64 { return run(link).Learners[0].Regret.final() }
	found := func(link string) bool { return finalRegret(link) < 0.05 }
	return account{background: []string{
		"A cell is a", "Each cell has four", "A triangle's colour", "So we may give up", "A *learner* watches",
		"Its *regret* is", "A number on the map", "Unlike at the bandit", "One action in one state",
		"The policy that chooses", "Here it is fixed: it", "Together, these probabilities", "The card below shows",
		"Rare pairs take a long", "Many books use α for", "A world of states", "What pruning leaves",
		"The card below shows", "Ours is *model-based*", "That scores what it", "The card below shows",
		"Now change that policy.",
	}, claims: []claim{
		{`This agent lives on a grid, and chooses its actions at random. Press **Play**, and watch it colour in the floor.`,
			func(s *student) {
				for _, chance := range slices.Concat(exact(s.figure(1)).Explore.Policy...) {
					s.near("an action's chance", chance, 0.25, 1e-12)
				}
				early := run(s.figure(1) + "&budget=20")
				s.near("the far room's visits as it opens", slices.Max(early.gather(early.Visits, rightHandRoom)), 0, 0)
				s.atLeast("the fewest visits at the end", slices.Min(slices.Concat(run(s.figure(1)).Visits...)), 1)
			}},
		{`The floor is slippery, so now and then the agent goes sideways. When it finds a prize, that *episode* ends, and
		the next one starts from S.`,
			func(s *student) {
				world := open(s.figure(1)).Scenario.World
				s.between("the slip", *world.Slip, 0.05, 0.3)
				r := exact(s.figure(1))
				s.holds("no step is taken from a prize", r.state("2,1") < 0 && r.state("2,8") < 0)
				s.near("S's share, which is the largest", r.stateShares()[r.state("1,0")], slices.Max(r.stateShares()), 0)
			}},
		{`The two rooms are the same size.
		In the long run, how many of its steps does the agent take in the right-hand room? Answer: About one in eight.
		The door is hard to find, and every prize sends the agent back to the left.`, func(s *student) {
			r := exact(s.figure(2))
			noPrizes := floored(s.figure(2), func(row, col int) bool { return row == 2 && (col == 1 || col == 8) })
			noWall := floored(s.figure(2), func(_, col int) bool { return col == 4 })
			s.near("the room's moves, as a part of all but the door's",
				float64(len(r.gather(r.Explore.Stationary, rightHandRoom)))/(r.pairs()-4), 0.5, 0)
			s.near("its share", r.share(rightHandRoom), 1.0/8, 0.07)
			s.near("its share with no prizes", exact(noPrizes).share(rightHandRoom), 0.5, 0.05)
			s.atLeast("its gain with no wall", exact(noWall).share(rightHandRoom)/r.share(rightHandRoom), 1.1)
		}},
		{`In a long run, each pair's visit frequency settles down to a steady number, its *stationary probability*.`,
			func(s *student) { visitsSettle(s, s.figure(1)+"&budget=1e6") }},
		{`The rarest pair comes about once in 700 steps.`, func(s *student) {
			s.near("the steps for each visit", 1/exact(s.figure(2)).Explore.MinProbability, 700, 0.02)
		}},
		{`We pick a *threshold* α (alpha), and *prune*, or drop, every pair whose stationary probability is below it. Here
		it only ever means this threshold. Raise α to 0.003. The pruned pairs are hatched, and the way to the +1 is
		gone.`, func(s *student) {
			r := exact(s.figure(3) + "&alpha=0.003")
			shares := slices.Concat(r.Explore.Stationary...)
			for pair, kept := range slices.Concat(r.SubMDP.Kept...) {
				s.holds("a move is kept just when its share reaches α", kept == (shares[pair] >= 0.003))
			}
			s.holds("there is a way at first", wayToTheLargePrize(exact(s.figure(3))))
			s.holds("there is none after", !wayToTheLargePrize(r))
		}},
		{`With nothing pruned, it falls to about zero.`, func(s *student) {
			for _, link := range seeded(s.figure(4), 3) {
				s.atLeast("the regret at the chart's left", run(link).Learners[0].Regret.at(1), 0.1)
				s.atMost("that at its right", finalRegret(link), 0.005)
			}
		}},
		{`With α at 0.003, the learner may use only the pairs that are kept. What does a very long run do for its regret?
		Answer: It leaves it stuck well above zero. The learner settles for the +0.3.
		No amount of watching brings back a pruned pair. Set α to 0.003 above to see it.`, func(s *student) {
			onlySmall := floored(s.figure(4), func(row, col int) bool { return row == 2 && col == 8 })
			settled := exact(s.figure(4)).Optimal.Start - exact(onlySmall).Optimal.Start
			s.atLeast("what the small prize gives up", settled, 0.2)
			for _, budget := range []string{"1e5", "2e6"} {
				s.near("the regret", finalRegret(s.figure(4)+"&alpha=0.003&budget="+budget), settled, 0.01)
			}
		}},
		{`So the exploration policy decides what can be learned.
		Here α stays at 0.003. Help the learner find the +1, so that its regret ends below 0.05.`, func(s *student) {
			s.near("α", open(s.figure(5)).Scenario.Alpha, 0.003, 0)
			s.challenge(5, found)
		}},
		{`Each slider below is the *weight* of one action, and the agent takes each action in proportion to its weight.
		The pairs near the +1 need a larger stationary probability. Try “→ right” at 2.`, func(s *student) {
			leaning := weighted(s.figure(5), object{"right": 2})
			r := exact(leaning)
			s.near("the chance of right", r.Explore.Policy[0][r.action("right")], 2.0/5, 1e-12)
			s.holds("the way is kept, and the learner finds it", wayToTheLargePrize(r) && found(leaning))
		}},
	}}
}
