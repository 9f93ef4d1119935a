package service

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/util/words"
	"example.com/mixwell/wasm/protocol"
)

// asDriven is the moment with the person's own steps in place of the first run, or the same one if nobody drives.
func (m *moment) asDriven(pace mdp.Pace) (*moment, error) {
	if !m.view.Drive {
		return m, nil
	}
	if err := link.CheckMoves(len(m.view.Moves)); err != nil {
		return nil, err
	}
	source, steps := m.Drive(m.view.Moves)
	driven := *m
	driven.driving, driven.driven = true, steps
	driven.run = run.Plain(m.MDP, source, m.Scenario.Learners...)
	return &driven, driven.run.Reach(len(steps), pace)
}

// drawsDriven reports whether the view is of a run's visits or of a learner. The others are the scenario's alone.
func (m *moment) drawsDriven() bool {
	view := cmp.Or(m.view.View, "visits")
	return view == "visits" || view == "learned" && !m.showsExplorer()
}

func (m *moment) drive() *protocol.Drive {
	moves := m.driven
	state, _ := m.run.Walker()
	d := &protocol.Drive{Moves: len(m.view.Moves), Ways: m.ways(state), Status: "You are at " + m.StateName(state) + "."}
	for _, action := range m.ActionOf[m.First[state]:m.First[state+1]] {
		d.Actions = append(d.Actions, m.Actions[action])
	}
	if len(moves) > 0 {
		last := moves[len(moves)-1]
		d.Back = last.Place
		d.Status = fmt.Sprintf("Step %s: %s.%s Reward %s.%s", words.Count(len(moves)),
			m.Actions[m.ActionOf[last.Pair]], m.luck(last), words.Number(last.Reward, 3), m.sequel(last)+m.earned())
	}
	if passed := d.Moves - len(moves); passed > 0 {
		d.Status += fmt.Sprintf(" Left out: %s that the state did not offer.", words.Plural(passed, "action"))
	}
	return d
}

// luck says that a step on a map slipped, or how likely the outcome of a table's action was.
func (m *moment) luck(move analysis.DrivenStep) string {
	outcomes := m.Outcomes[move.Pair]
	came := func(o mdp.Outcome) bool { return o.Next == move.Drawn && o.Reward == move.Reward }
	if world := &m.Scenario.World; world.IsMap() {
		tile := world.Legend()[world.Letters()[m.Placement.Cells[m.StateOf[move.Pair]]]]
		// The outcome that was meant is listed first, unless it has no chance.
		if *cmp.Or(tile.Slip, world.Slip) == 1 && tile.To == "" || !came(outcomes[0]) {
			return " You slipped."
		}
		return ""
	}
	chance := 0.0
	for _, o := range outcomes {
		if came(o) {
			chance += o.Prob
		}
	}
	if figure := words.Number(100*chance, 3); figure != "100" {
		return " That outcome had a probability of " + figure + "%."
	}
	return ""
}

func (m *moment) earned() string { return " Earned so far: " + words.Number(m.run.Reward, 6) + "." }

// sequel says why the agent is not where it was sent.
func (m *moment) sequel(move analysis.DrivenStep) string {
	switch move.Drawn {
	case m.End():
		return " The episode ended, and a new one begins."
	case m.Restart():
		return " You were sent back to a start."
	case m.StateOf[move.Pair]:
		return " You stayed put."
	}
	return ""
}

// ways gives the action that a tap on another cell stands for. On a map those cells are the four neighbours. In a
// table they are the states within one step, each with the action that is likeliest to reach it.
func (m *moment) ways(state int) (ways []protocol.Way) {
	place := m.Placement
	if m.Scenario.World.IsMap() {
		row, col := place.Cells[state]/place.Cols, place.Cells[state]%place.Cols
		for action, to := range [4][2]int{{row - 1, col}, {row, col + 1}, {row + 1, col}, {row, col - 1}} {
			if to[0] >= 0 && to[0] < place.Rows && to[1] >= 0 && to[1] < place.Cols {
				ways = append(ways, protocol.Way{Cell: to[0]*place.Cols + to[1], Action: m.Actions[action]})
			}
		}
		return ways
	}
	best, byNext := make([]float64, m.N()), make([]protocol.Way, m.N())
	for k := m.First[state]; k < m.First[state+1]; k++ {
		for _, o := range m.ByNext(k) {
			if o.Next < m.N() && o.Next != state && o.Prob > best[o.Next] {
				best[o.Next], byNext[o.Next] = o.Prob, protocol.Way{Cell: place.Cells[o.Next], Action: m.Actions[m.ActionOf[k]]}
			}
		}
	}
	return slices.DeleteFunc(byNext, func(way protocol.Way) bool { return way == protocol.Way{} })
}
