package claims_test

import (
	"fmt"
	"math"
	"slices"

	"example.com/mixwell/core/exact/plan"
)

// Two prizes has γ = 0.95, and its values lie from −1 to 1.
const (
	twoPrizesGamma = 0.95
	twoPrizesSpan  = 2
)

// stepsToAPrize is a breadth-first search on the letters of a map, by the names of its states.
func stepsToAPrize(rows []string) map[string]int {
	steps := map[string]int{}
	var queue [][3]int // row, column and steps
	for row, line := range rows {
		for col, letter := range line {
			if letter == 'g' || letter == 'G' {
				queue = append(queue, [3]int{row, col, 0})
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, way := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			row, col := queue[0][0]+way[0], queue[0][1]+way[1]
			name, inside := fmt.Sprintf("%d,%d", row, col), row >= 0 && row < len(rows) && col >= 0 && col < len(rows[0])
			if inside && steps[name] == 0 && (rows[row][col] == '.' || rows[row][col] == 'S') {
				steps[name] = queue[0][2] + 1
				queue = append(queue, [3]int{row, col, steps[name]})
			}
		}
	}
	return steps
}

// sweeper is value iteration on a link's world, before its first sweep.
func sweeper(link string) *plan.ValueIteration {
	scenario := open(link).Scenario
	m, _ := scenario.World.Build(scenario.Gamma)
	return plan.NewValueIteration(m, m.KeepAll())
}

func errorIsUnderItsBound(s *student, link string) {
	errors := experiment(link).curve("error", "value iteration")
	for i, h := range errors.X {
		s.atMost("the Q error", errors.Y[i], math.Pow(twoPrizesGamma, h)*twoPrizesSpan)
		if i > 0 {
			s.atMost("what a sweep leaves of it", errors.Y[i]/errors.Y[i-1], twoPrizesGamma)
		}
	}
}

func backupsLesson() account {
	return account{background: []string{
		"States need not", "Below, a state is", "Only reaching 100",
		"The floor is slippery", "A reward $t$ steps", "With $Q^*$ in hand", "In this lesson", "Doing it for all",
		"Sweeping over and over", "Each cell shows", "An arrow is flagged", "A cell has none", "We call the left side",
		"There is a second way", "*Policy iteration* is beside", "Where do these", "That is called *planning*.",
		"In each state $s$", "The sum of the discounted", "We want the *optimal", "An action is worth",
		"That is the *Bellman", "Some sources print", "The lecture note \"Value",
	}, claims: []claim{
		{`After one sweep, only a capital of 50 or more has a value, since one bet can then win the game.`, func(s *student) {
			for state, value := range sweptOnce(s.figure(3)) {
				s.holds(fmt.Sprint("the value of ", state+1), (value > 0) == (state+1 >= 50))
			}
		}},
		{`Each cell below shows the most reward that can be expected from there, and an arrow for the best action.`,
			func(s *student) {
				it, r := sweeper(s.figure(1)), exact(s.figure(1)+"&alpha=0")
				for range 1000 {
					it.Sweep()
				}
				s.holds("the view is Optimal", open(s.figure(1)).View.View == "optimal")
				for state, value := range r.SubMDP.Value {
					s.near("a cell's value", value, it.V[state], 1e-6)
				}
			}},
		{`The only rewards below are the two prizes and the pit. After three sweeps, which cells have a value above 0?
		Answer: Those within three steps of a prize.
		A backup looks one step ahead, so news of a prize travels one cell in each sweep.
		Press **Sweep** a few times.`, func(s *student) {
			it, distance := sweeper(s.figure(2)), stepsToAPrize(open(s.figure(2)).Scenario.World.Map)
			for sweeps := 1; sweeps <= 5; sweeps++ {
				it.Sweep()
				for state, name := range exact(s.figure(2)).States {
					s.holds(fmt.Sprintf("after %d sweeps, %s has a value only if it is that near", sweeps, name),
						it.V[state] > 0 == (distance[name] <= sweeps))
				}
			}
		}},
		{`A backup multiplies the old values by $\gamma$, so it multiplies their error by at most $\gamma$.
		If all values lie in a range of width $B$, the first guess is wrong by at most $B$, and
		$$\max_{s,a} \left| Q_h(s,a) - Q^*(s,a) \right| \le \gamma^h B.$$`,
			func(s *student) { errorIsUnderItsBound(s, s.figure(4)+"&set=sweeps=50") }},
		{`$Q_h$ is exactly the best return that can be had in $h$ steps, and all that comes after step $h$ is worth at
		most $\gamma^h B$.`, func(s *student) { countdownEarnsQ(s, s.figure(4)+"&set=sweeps=50") }},
		{`That is false: with a reward of 1 at every step, the error is $\gamma^h/(1-\gamma)$.`, func(s *student) {
			loop := linkTo(object{"gamma": 0.9, "world": object{"transitions": [][]int{{0, 0, 0, 1, 1}}}})
			errors := experiment(on(s.figure(4), loop)).curve("error", "value iteration")
			s.near("the error after 8 sweeps", errors.at(8), math.Pow(0.9, 8)/(1-0.9), 1e-9)
		}},
		{`The chart has a log scale, so the bound is a straight line.`, func(s *student) {
			r := experiment(s.figure(4))
			bound := r.curve("error", "γ^h·B")
			s.holds("only the vertical scale is logarithmic", r.Charts[0].LogY && !r.Charts[0].LogX)
			s.near("its fall in the last sweep", bound.at(8)/bound.at(7), bound.at(2)/bound.at(1), 1e-9)
		}},
		{`The true error falls faster here, because episodes end.`, func(s *student) {
			endless := edited("#example=two-prizes", func(scenario object) {
				goOn := func(reward float64) object { return object{"reward": reward, "terminal": false} }
				scenario["world"].(object)["tiles"] = object{"G": goOn(1), "g": goOn(0.3), "X": goOn(-1)}
			})
			lateFall := func(link string) float64 {
				errors := experiment(link+"&set=sweeps=50").curve("error", "value iteration")
				return errors.at(50) / errors.at(49)
			}
			s.atMost("what a late sweep leaves", lateFall(s.figure(4)), 0.85)
			s.near("that with no ending", lateFall(on(s.figure(4), endless)), twoPrizesGamma, 0.001)
		}},
		{`It needs few rounds, but each is much more work. The second chart shows a policy's *loss*, or *worst-state
		regret*: how much less return it earns than the optimal
		policy, from the state where that gap is largest.`, func(s *student) {
			rounds := experiment(s.figure(4)).curve("loss", "policy iteration")
			s.atMost("its loss at the end", rounds.last(), 0)
			s.atMost("its rounds", rounds.lastX(), 7)
		}},
		{`The policy can be right long before the values are.
		Find a number of sweeps at which the greedy policy loses nothing, although Q is still clearly wrong.`,
			func(s *student) { s.challenge(1, rightTooSoon) }},
		{`Try many sweeps first. On the chart of what is lost, see where the line for the greedy policy drops to the floor.`,
			func(s *student) {
				loss := experiment(s.figure(4)+"&set=sweeps=100").curve("loss", "greedy π_h")
				drop := loss.X[slices.Index(loss.Y, 0)]
				s.holds("that place meets the goal", rightTooSoon(fmt.Sprintf("%s&set=sweeps=%v", s.figure(4), drop)))
			}},
	}}
}

func rightTooSoon(link string) bool {
	findings := experiment(link).Findings
	return findings["greedyLoss"] == 0 && findings["qError"] > 0.04
}
