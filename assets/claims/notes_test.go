package claims_test

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"gonum.org/v1/gonum/floats"
)

func notes() map[string]account {
	return map[string]account{
		"note two-prizes": twoPrizesNote(), "note four-rooms": fourRoomsNote(), "note four-by-three": fourByThreeNote(),
		"note cliff-walking": cliffNote(), "note frozen-lake": frozenLakeNote(), "note frozen-lake-8x8": largeLakeNote(),
		"note dyna-maze": dynaNote(), "note river-swim": riverNote(), "note combination-lock": lockNote(),
		"note narrow-door": narrowDoorNote(), "note big-maze": bigMazeNote(),
	}
}

// Two prizes is worth 0.49 from the start, and 0.22 to a policy that goes for the small prize.
const smallPrizeRegret = 0.274

func twoPrizesNote() account {
	return account{claims: []claim{
		{`It favours left, so it seldom sees that room.`, func(s *student) {
			r := exact(s.figure(1))
			s.atLeast("left over right",
				r.Explore.Policy[0][r.action("left")]/r.Explore.Policy[0][r.action("right")], 1.1)
			s.atMost("the room's share", r.share(lowerRightRoom), 0.02)
		}},
		{`Help the agent find the +1. Under Action weights, try “→ right” at 2.`, func(s *student) {
			before, after := exact(s.figure(1)), exact(weighted(s.figure(1), object{"right": 2}))
			finds := func(r *report) (share float64) { // of the moves that head into the +1
				for state, action := range map[string]string{"5,7": "down", "6,6": "right", "6,8": "left", "7,7": "up"} {
					share += r.Explore.Stationary[r.state(state)][r.action(action)]
				}
				return share
			}
			s.atLeast("the room's gain", after.share(lowerRightRoom)/before.share(lowerRightRoom), 3)
			s.atLeast("the prize's gain", finds(after)/finds(before), 2.5)
			s.atLeast("the rarest move's gain", after.Explore.MinProbability/before.Explore.MinProbability, 2.5)
		}},
	}}
}

func fourRoomsNote() account {
	return account{claims: []claim{
		{`Open the Mixing view, under More, and play it to watch the probability of where the agent is spread through the
		doors.`, func(s *student) {
			r, firstRoom := exact(s.figure(1)), func(row, col int) bool { return row < 5 && col < 5 }
			s.atLeast("the chance of the first room at step 20", r.mass(spread(s.figure(1), 20), firstRoom), 0.8)
			s.between("that at step 100", r.mass(spread(s.figure(1), 100), firstRoom), 0.45, 0.7)
			s.near("that at step 700", r.mass(spread(s.figure(1), 700), firstRoom), r.share(firstRoom), 0.01)
		}},
		{`Then clear the whole middle column with Floor, under World:
		the mixing time falls from 176 to 110.`, func(s *student) {
			cleared := floored(s.figure(1), func(_, col int) bool { return col == 5 })
			s.near("the mixing time at first", exact(s.figure(1)).Explore.MixingTime, 176, 0)
			s.near("the mixing time after", exact(cleared).Explore.MixingTime, 110, 0)
		}},
	}}
}

func fourByThreeNote() account {
	return account{background: []string{"Small enough"}, claims: []claim{
		{`Press Step to see what each learner does with one sample.`, func(s *student) {
			r := run(s.figure(1) + "&budget=1")
			start := r.state("2,0")
			taken := slices.Index(r.Visits[start], 1)
			for i, want := range []float64{-0.04, 0, -0.04, -0.04} { // the phased learner waits for its phase to end
				s.holds("the learner has taken in the step", math.Abs(*r.Learners[i].Q[start][taken]-want) < 1e-6)
			}
		}},
		{`Then, under World, set the reward of a plain step to −2:
		in the Optimal view, under More, even the pit is a way out.`, func(s *student) {
			for state, intoPit := range map[string]string{"1,2": "right", "2,3": "up"} {
				s.holds("it shuns the pit at first", !slices.Contains(arrows(s.figure(1), state), intoPit))
				s.holds("it then heads in", slices.Equal(arrows(s.figure(1)+"&stepReward=-2", state), []string{intoPit}))
			}
		}},
	}}
}

func cliffNote() account {
	farEnd := func(_, col int) bool { return col >= 9 }
	return account{claims: []claim{
		{`Every fall sends the agent back, so the far end is seldom seen.`, func(s *student) {
			noCliff := floored(s.figure(1), func(row, col int) bool { return row == 3 && col > 0 && col < 11 })
			s.atMost("its share", exact(s.figure(1)).share(farEnd), 0.02)
			s.atLeast("its share with no cliff", exact(noCliff).share(farEnd), 0.08)
		}},
		{`Choose Action weights and lower “↓ down” to 0.5, or Script and its starter “Avoid the pit”,
		to see it several times as often.`,
			func(s *student) {
				starter := object{"kind": "script", "source": read("../starters/avoid-the-pit.star")}
				before := exact(s.figure(1)).share(farEnd)
				s.atLeast("the gain by weight", exact(weighted(s.figure(1), object{"down": 0.5})).share(farEnd)/before, 4)
				s.atLeast("the gain by code", exact(with(s.figure(1), "explore", starter)).share(farEnd)/before, 4)
			}},
	}}
}

func frozenLakeNote() account {
	return account{claims: []claim{
		{`Two steps in three go sideways, so it takes many samples to tell the actions apart.`, func(s *student) {
			s.near("the slip", *open(s.figure(1)).Scenario.World.Slip, 2.0/3, 1e-9)
			for _, link := range seeded(alone(s.figure(1)+"&budget=2e5", object{"kind": "indirect"}), 3) {
				needs := func(link string) float64 { return run(link).Learners[0].settlesBy(0.01) }
				s.atLeast("the steps needed, over those with no slip", needs(link)/needs(link+"&slip=0"), 5)
			}
		}},
		{`Under Learners, lower the phased learner's m to 2, and its regret stays high.
		With no slip, 2 is plenty.`, func(s *student) {
			best, hasty := exact(s.figure(1)).Optimal.Start, alone(s.figure(1), object{"kind": "phased", "m": 2})
			s.atMost("regret at first", run(s.figure(1)).Learners[phased].Regret.final(), 0.1*best)
			for _, link := range seeded(hasty, 3) {
				s.holds("regret ends above half of V*", math.IsInf(run(link).Learners[0].settlesBy(best/2), 1))
			}
			s.atMost("regret with no slip", run(hasty + "&slip=0").Learners[0].Regret.final(), 1e-9)
		}},
	}}
}

func largeLakeNote() account {
	return account{claims: []claim{
		{`The holes end most episodes early, so the cells near the goal are seldom visited.`, func(s *student) {
			nearGoal := func(row, col int) bool { return row >= 6 && col >= 6 }
			rows := open(s.figure(1)).Scenario.World.Map
			noHoles := floored(s.figure(1), func(row, col int) bool { return rows[row][col] == 'H' })
			s.atMost("their share", exact(s.figure(1)).share(nearGoal), 5e-4)
			s.atLeast("their share with no holes", exact(noHoles).share(nearGoal), 1e-2)
		}},
		{`Choose ε-greedy on Q*, or Best fixed policy under Compare,
		and the rarest state-action pair comes more often.`, func(s *student) {
			gain := func(link string) float64 {
				return exact(link).Explore.MinProbability / exact(s.figure(1)).Explore.MinProbability
			}
			asChosen := object{"kind": "epsilon-greedy", "epsilon": 0.5}
			s.atLeast("the best explorer's gain", gain(withBestExplorer(s.figure(1))), 100)
			s.between("the noisy expert's gain", gain(with(s.figure(1), "explore", asChosen)), 2, 10)
		}},
	}}
}

func dynaNote() account {
	return account{claims: []claim{
		{`Nothing slips, so the model is perfect after one try of each state-action pair.`, func(s *student) {
			oneCall := fmt.Sprintf("%s&sampling=parallel&budget=%v", s.figure(1), exact(s.figure(1)).pairs())
			s.atMost("the Q error", run(oneCall).Learners[modelBased].QError.final(), 1e-6)
		}},
		{`Open the Learned view and press Replay:
		a model carries the prize's value back at once, and Q-learning a step at a time.`,
			func(s *student) {
				for _, link := range seeded(s.figure(1), 3) {
					after := func(steps int) *report { return run(fmt.Sprintf("%s&runs=1&budget=%d", link, steps+1)) }
					r := after(sort.Search(1<<13, func(steps int) bool {
						r := after(steps)
						return r.Visits[r.state("1,8")][r.action("up")] > 0
					}))
					s.atLeast("the model's valued states at the first prize", r.Learners[modelBased].valued(), 20)
					for _, qLearning := range r.Learners[2:] {
						s.near("Q-learning's", qLearning.valued(), 1, 0)
					}
				}
			}},
	}}
}

func riverNote() account {
	return account{claims: []claim{
		{`The current drags the agent left, to a reward of 5. The 10,000 is at the far right.`, func(s *student) {
			mu := exact(s.figure(1)).stateShares()
			s.holds("each state is rarer than the last",
				slices.IsSorted([]float64{mu[5], mu[4], mu[3], mu[2], mu[1], mu[0]}))
			s.atLeast("the left bank's share", mu[0], 0.5)
			myopic := exact(s.figure(1) + "&gamma=0").SubMDP.Value
			s.near("the reward on the left", myopic[0], 5, 1e-9)
			s.near("that on the right, which comes 3 times in 10", myopic[5], 0.3*10_000, 1e-9)
		}},
		{`Raise α to 0.001 to prune it,
		then choose Action weights and raise “→ right” to 2 to win it back.`, func(s *student) {
			missed := func(link string) float64 {
				return run(alone(link, object{"kind": "indirect"})).Learners[0].Regret.final() / exact(link).Optimal.Start
			}
			cut := s.figure(1) + "&alpha=0.001"
			s.atMost("the share of V* missed at first", missed(s.figure(1)), 0.01)
			s.atLeast("that when cut off", missed(cut), 0.95)
			s.atMost("that when won back", missed(weighted(cut, object{"right": 2})), 0.01)
		}},
	}}
}

func lockNote() account {
	return account{claims: []claim{
		{`One wrong letter sends the agent back to state 0, so each state gets half the visits of the last.`,
			func(s *student) {
				mu := exact(s.figure(1)).stateShares()
				for state := 1; state < len(mu); state++ {
					s.near("a state's share over the last one's", mu[state]/mu[state-1], 0.5, 1e-9)
				}
			}},
		{`Action weights help little; Best fixed policy, under Compare, knows the combination.`, func(s *student) {
			before := exact(s.figure(1)).Explore.MinProbability
			for _, weight := range []float64{0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 1.1, 1.5, 3, 10} {
				s.atMost("a bias's gain",
					exact(weighted(s.figure(1), object{"A": weight})).Explore.MinProbability/before, 1.2)
			}
			best := exact(withBestExplorer(s.figure(1)))
			s.atLeast("the best explorer's gain", best.Explore.MinProbability/before, 30)
			for state, letter := range strings.Split("ABBABAABB", "") { // at the last state, both lead to state 0
				s.atLeast("its chance of the right letter", best.Explore.Policy[state][best.action(letter)], 0.6)
			}
		}},
	}}
}

func farRoom(_, col int) bool { return col > 6 }

// evenButSlow checks the two rooms with a narrow door. After 20 steps the agent could be anywhere.
func evenButSlow(s *student) {
	r := exact(s.figure(1))
	s.near("the commonest share over the rarest", r.unevenness(), 1, 1e-9)
	s.atMost("the chance of the far room at step 20", r.mass(spread(s.figure(1), 20), farRoom), 0.02)
	s.near("that at step 800", r.mass(spread(s.figure(1), 800), farRoom), 0.5, 0.1)
}

func narrowDoorNote() account {
	return account{claims: []claim{
		{`Every state-action pair has the same stationary probability, yet the agent is slow to cross. Open the Mixing
		view, under More, and play it.`, evenButSlow},
		{`Then widen the door with Floor, under World:
		the smallest probability hardly changes, but the mixing time does.`, func(s *student) {
			before := exact(s.figure(1)).Explore
			for _, rows := range [][2]int{{2, 3}, {3, 4}, {2, 4}, {0, 6}} {
				door := func(row, col int) bool { return col == 6 && rows[0] <= row && row <= rows[1] }
				after := exact(floored(s.figure(1), door)).Explore
				s.near("p_min", after.MinProbability, before.MinProbability, 0.07)
				s.atMost("the mixing time", after.MixingTime, 0.7*before.MixingTime)
			}
		}},
	}}
}

func bigMazeNote() account {
	return account{background: []string{"Zoom in"}, claims: []claim{
		{`A random walk takes very long to get through.`, func(s *student) {
			lastCell := func(row, col int) bool { return row == 63 && col == 62 }
			s.atLeast("the steps for each visit next to the prize", 1/exact(s.figure(1)).share(lastCell), 10_000)
		}},
		{`Then choose Action weights, raise “→ right” to 1.5,
		and see the dead ends on the right become traps.`, func(s *student) {
			leaning, rightEdge := weighted(s.figure(1), object{"right": 1.5}), func(_, col int) bool { return col >= 56 }
			s.atMost("the share of the last eight columns at first", exact(s.figure(1)).share(rightEdge), 0.15)
			r := exact(leaning)
			s.holds("the busiest cell is the top right dead end", r.States[floats.MaxIdx(r.stateShares())] == "0,62")
			for _, link := range seeded(alone(leaning+"&runs=1", object{"kind": "q-learning"}), 2) {
				visits := run(link).Visits
				s.atLeast("their share of the visits after",
					floats.Sum(r.gather(visits, rightEdge))/floats.Sum(r.gather(visits, everywhere)), 0.6)
			}
		}},
	}}
}
