package claims_test

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

func raceNotes() map[string]account {
	return map[string]account{
		"note small-prize": smallPrizeNote(), "note bandit": banditNote(), "note sarsa-cliff": sarsaCliffNote(),
		"note dyna-planning": planningNote(), "note casino": casinoNote(), "note river-race": riverRaceNote(),
		"note six-arms": sixArmsNote(), "note deep-sea": deepSeaNote(),
	}
}

func prefersSmallPrize(r *report) bool {
	return r.visitedIn(besideSmallPrize) > 10*r.visitedIn(besideLargePrize)
}

func prefersLargePrize(r *report) bool {
	return r.visitedIn(besideLargePrize) > 2*r.visitedIn(besideSmallPrize)
}

func smallPrizeNote() account {
	return account{claims: []claim{
		{`Q-learning settles for the +0.3. Set its Initial Q to 0.5, and it goes for the +1.`, func(s *student) {
			hopeful := s.figure(1) + "&explore.initial=0.5"
			s.mostSeeds("it keeps to the small prize", s.figure(1), prefersSmallPrize)
			s.mostSeeds("it then goes for the large one", hopeful, prefersLargePrize)
			s.atLeast("its gain", reward(hopeful)/reward(s.figure(1)), 1.25)
		}},
	}}
}

func banditNote() account {
	return account{background: []string{"Each wedge"}, claims: []claim{
		{`Never exploring costs far more than ε = 0.1 does. Try ε = 0.5: so does exploring too much.`, func(s *student) {
			for _, link := range seeded(s.figure(1), 5) {
				usual := cumulativeRegret(link)
				s.atLeast("the cost of ε = 0", cumulativeRegret(entrant(link, "Greedy"))/usual, 3)
				s.atLeast("the cost of ε = 0.5", cumulativeRegret(link+"&epsilon=0.5")/usual, 3)
			}
		}},
	}}
}

func pathsDiffer(s *student, link string) {
	s.mostSeeds("Q-learning keeps to the edge", link, func(r *report) bool { return r.visitedIn(cliffEdge) > 0.5 })
	s.mostSeeds("Sarsa keeps away", entrant(link, "Sarsa"), func(r *report) bool {
		return r.visitedIn(offTheEdge) > 0.6 && r.visitedIn(cliffEdge) < 0.15
	})
}

func sarsaCliffNote() account {
	return account{claims: []claim{
		{`Q-learning walks along the edge, where a random action can be a fall. Sarsa keeps away, and loses less.
		Set ε to 0, and Q-learning wins.`, func(s *student) {
			pathsDiffer(s, s.figure(1))
			for _, link := range seeded(s.figure(1), 3) {
				sarsa := reward(entrant(link, "Sarsa"))
				s.atLeast("Q-learning's loss over Sarsa's", reward(link)/sarsa, 1.8)
				s.atMost("that with ε = 0", reward(link+"&epsilon=0")/sarsa, 0.85)
			}
		}},
	}}
}

func planningNote() account {
	return account{claims: []claim{
		{`Planning replays old steps, which spreads the value of the prize to earlier states.
		Raise Planning steps from 0 to just 1, and several times as many episodes end.`, func(s *student) {
			for _, link := range seeded(unwatched(s.figure(1)), 5) {
				without, planning := run(link), run(link+"&explore.planning=1")
				s.atLeast("the gain in episodes", planning.Earned.Episodes.final()/without.Earned.Episodes.final(), 4)
			}
			atStart := func(r *report) float64 { return slices.Max(r.Explore.Q[r.state("2,0")]) }
			s.atMost("the start's value without planning", atStart(run(s.figure(1))), 0.001)
			s.atLeast("that with it", atStart(run(entrant(s.figure(1), "Dyna-Q, planning = 20"))), 0.3)
		}},
	}}
}

func casinoNote() account {
	return account{claims: []claim{
		{`Every bet loses on average, but Q-learning trusts the luckiest, and goes back in.`, func(s *student) {
			a := analyse(s.figure(1))
			for pair, q := range a.Optimum.Q {
				if a.States[a.StateOf[pair]] == "tables" {
					s.near("a bet's worth", q, -0.1, 1e-9)
				}
			}
			luckiest := 0.0
			for _, link := range seeded(s.figure(1)+"&budget=40&runs=1", 20) {
				luckiest += slices.Max(run(link).Explore.Q[run(link).state("tables")]) / 20
			}
			s.atLeast("what the luckiest bet seems worth early on, on average", luckiest, 0.02)
			const chanceEntries = 0.05 * 500 // at most, since ε/2 of its choices at the door are to go in
			s.atLeast("its entries, at 0.1 each", cumulativeRegret(s.figure(1))/0.1, 3*chanceEntries)
		}},
		{`Set ε to 0: it is still fooled more than Double Q-learning.`, func(s *student) {
			for _, link := range seeded(s.figure(1)+"&epsilon=0", 5) {
				s.atLeast("its regret over Double Q's", cumulativeRegret(link)/cumulativeRegret(entrant(link, "Double Q")), 1.4)
			}
		}},
	}}
}

func riverRaceNote() account {
	return account{claims: []claim{
		{`Q-learning stays by the bank for 5 a step, while the optimistic agents swim up to the 10,000.
		Set its Initial Q to 10,000, and it joins them.`, func(s *student) {
			s.mostSeeds("it stays by the bank", s.figure(1), func(r *report) bool { return r.visited("0") > 0.9 })
			for _, link := range seeded(s.figure(1), 5) {
				s.near("its reward a step", reward(link)/5000, 5, 0.1)
				s.atLeast("R-max's reward", reward(entrant(link, "R-max")), 2.5e6)
				s.atLeast("MBIE-EB's", reward(entrant(link, "MBIE-EB")), 2.5e6)
				s.atLeast("its own with a high first Q", reward(link+"&explore.initial=10000"), 1.5e6)
			}
		}},
	}}
}

func sixArmsNote() account {
	return account{claims: []claim{
		{`The harder a room is to enter, the more it pays.`, func(s *student) {
			entry, pay := map[string]float64{}, map[string]float64{}
			for _, row := range open(s.figure(1)).Scenario.World.Transitions.Rows {
				if row.State != "hub" {
					pay[row.State] = max(pay[row.State], row.Reward)
				} else if row.Next != "hub" {
					entry[row.Next] = row.Prob
				}
			}
			s.near("the rooms", float64(len(entry)), 6, 0)
			for room := range entry {
				for other := range entry {
					s.holds(room+" and "+other+" are in order", (entry[room] < entry[other]) == (pay[room] > pay[other]))
				}
			}
		}},
		{`Sarsa settles for the easiest. Set its Initial Q to 10,000, and it finds a better one.`, func(s *student) {
			s.mostSeeds("it stays in room 1", s.figure(1), func(r *report) bool { return r.visited("room 1") > 0.8 })
			const mostFromRoom1 = 50 * 5000
			for _, link := range seeded(s.figure(1), 5) {
				s.between("its reward", reward(link), 0.9*mostFromRoom1, mostFromRoom1)
				s.atLeast("that with a high first Q", reward(link+"&explore.initial=10000"), 1.5*mostFromRoom1)
			}
		}},
	}}
}

// onePathWins checks that a deep sea's prize needs one action in each cell of the diagonal.
func onePathWins(s *student, link string) {
	a, winning := analyse(link), 0
	diagonal := region(func(row, col int) bool { return row == col })
	for pair, q := range a.Optimum.Q {
		if q > 0 {
			winning++
			s.holds("a winning pair is on the diagonal", diagonal.has(a.States[a.StateOf[pair]]))
		}
	}
	s.near("the winning pairs", float64(winning), 8, 0)
}

func deepSeaNote() account {
	return account{claims: []claim{
		{`Just one path leads to the prize, and random actions seldom take it.`, func(s *student) {
			onePathWins(s, s.figure(1))
			wins := run(entrant(s.figure(1), "Uniform")).Earned.Reward.finals()
			s.atMost("the uniform walk's reward in 375 dives", floats.Max(wins), 5)
		}},
		{`Under World, raise Size to 12: the two optimistic agents still find it.`, func(s *student) {
			for _, name := range []string{"R-max", "MBIE-EB"} {
				s.atLeast(name+"'s worst run", floats.Min(run(entrant(s.figure(1)+"&size=12", name)).Earned.Reward.finals()), 50)
			}
		}},
	}}
}
