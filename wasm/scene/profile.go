package scene

// This file has the pictures that are charts: of a table whose states are numbers in a line, and of the testbed's arms.

import (
	"slices"
	"strconv"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
)

// Profile is a chart of something by state, or by arm.
type Profile struct {
	XLabel string        `json:"xLabel"`
	YLabel string        `json:"yLabel"`
	Series []ProfileLine `json:"series"`
}

// ProfileLine is one series of a Profile.
type ProfileLine struct {
	Label  string      `json:"label"`
	X      []float64   `json:"x"`
	Y      run.Plotted `json:"y"`
	Joined bool        `json:"joined,omitempty"`
	Truth  bool        `json:"truth,omitempty"` // it is what the others estimate, and the same for every explorer
}

// numbers reads names that are all integers, and otherwise gives nil.
func numbers(names []string) (all []float64) {
	for _, name := range names {
		number, err := strconv.Atoi(name)
		if err != nil {
			return nil
		}
		all = append(all, float64(number))
	}
	return all
}

// lineOf gives the number of each state of a table that has no floor plan and no diagram, if those are consecutive.
func lineOf(a *analysis.Analysis) []float64 {
	const fewest = 13
	if world := &a.Scenario.World; !world.ListsRows() || a.N() < fewest || hasFloorPlan(a) || diagramOf(a) != nil {
		return nil
	}
	if states := numbers(a.States); states != nil && int(slices.Max(states)-slices.Min(states)) == a.N()-1 {
		return states
	}
	return nil
}

// alongLine charts values against states that lie in a line. If the actions are numbers too, a second chart has the greedy ones.
func (s *Scene) alongLine(label string, v, truth []float64, greedy mdp.Policy) {
	a, states := s.a, lineOf(s.a)
	if states == nil {
		return
	}
	inOrder := make([]int, a.N())
	for state, number := range states {
		inOrder[int(number-slices.Min(states))] = state
	}
	line := func(label string, values []float64, isTruth bool) ProfileLine {
		l := ProfileLine{Label: label, Joined: true, Truth: isTruth}
		for _, state := range inOrder {
			l.X, l.Y = append(l.X, states[state]), append(l.Y, values[state])
		}
		return l
	}
	values := Profile{XLabel: "state", YLabel: "value", Series: []ProfileLine{line(label, v, false)}}
	if !slices.Equal(v[:a.N()], truth[:a.N()]) {
		values.Series = append(values.Series, line("true value", truth, true))
	}
	s.Profiles = []Profile{values}
	if actions := numbers(a.Actions); len(actions) > 1 && greedy != nil {
		best := ProfileLine{Label: "best actions"}
		for k, chance := range greedy {
			if chance > 0 {
				best.X, best.Y = append(best.X, states[a.StateOf[k]]), append(best.Y, actions[a.ActionOf[k]])
			}
		}
		s.Profiles = append(s.Profiles, Profile{XLabel: "state", YLabel: "best action, with any ties", Series: []ProfileLine{best}})
	}
}

// Arms charts each arm of a bandit: its mean with the agent's estimate, if it has one, and its pulls.
func (s *Scene) Arms(visits []int, estimates []float64) {
	var arms, pulls []float64
	for arm, count := range visits {
		arms, pulls = append(arms, float64(arm+1)), append(pulls, float64(count))
	}
	values := Profile{XLabel: "arm", YLabel: "mean reward", Series: []ProfileLine{{Label: "true mean", X: arms, Y: s.a.Optimum.Q, Truth: true}}}
	if estimates != nil {
		values.Series = append(values.Series, ProfileLine{Label: "estimate", X: arms, Y: slices.Clone(estimates)})
	}
	s.Profiles = []Profile{values, {XLabel: "arm", YLabel: "pulls", Series: []ProfileLine{{Label: "pulls", X: arms, Y: pulls}}}}
}
