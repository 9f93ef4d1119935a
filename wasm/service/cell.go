package service

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/mixwell/core/grid"
	"example.com/mixwell/core/learn"
	"example.com/mixwell/core/study"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/scene"
)

// maxOutcomes is the most that are listed for one action.
const maxOutcomes = 5

func (c *call) rows(params protocol.RowsParams) ([]protocol.Cell, error) {
	m, err := c.moment(params.Source, params.View)
	if err != nil {
		return nil, err
	}
	cells := []protocol.Cell{}
	err = m.learn(c.Pace)
	for state := max(0, params.From); state < min(m.N(), params.From+params.Count) && err == nil; state++ {
		cells = append(cells, m.cell(m.Placement.Cells[state]))
	}
	return cells, err
}

func (m *moment) cell(at int) protocol.Cell {
	cell := protocol.Cell{Cell: at, Title: fmt.Sprintf("Row %d, column %d", at/m.Placement.Cols, at%m.Placement.Cols)}
	state := slices.Index(m.Placement.Cells, at)
	if state < 0 {
		cell.Remark = m.describeTile(at)
		return cell
	}
	name := m.StateName(state)
	cell.Title, cell.Remark = strings.ToUpper(name[:1])+name[1:], "V* "+study.Figure(m.Optimum.V[state], 3)
	if slices.Contains(m.sub.DeadEnds, state) {
		cell.Remark += " · a dead end, worth " + study.Figure(m.Lo, 3) + " in the sub-MDP"
	} else if m.sub.Kept.Count() < m.K() {
		cell.Remark += " · " + study.Figure(m.sub.V[state], 3) + " in the sub-MDP"
	}
	if plain := m.Scenario.World.StepReward; plain != nil && *plain != 0 {
		cell.Remark += " · a plain step pays " + study.Figure(*plain, 3)
	}
	wedges := scene.WedgesOf(m.Actions)
	for k := m.First[state]; k < m.First[state+1]; k++ {
		action := protocol.Action{
			Name: m.Actions[m.ActionOf[k]], Wedge: wedges[m.ActionOf[k]], Rank: m.ranking.rankOf[k], Policy: m.Policy[k], Share: m.Chain.P[k],
			Visits: m.run.Visits[k], Kept: m.run.Kept[k], Optimal: m.Optimum.Q[k], IsBest: m.Optimum.Policy[k] > 0,
		}
		if m.learned != nil && action.Kept {
			action.Learned = &m.learned[k]
		}
		action.Outcomes, action.More = m.outcomes(k)
		cell.Actions = append(cell.Actions, action)
	}
	return cell
}

func (m *moment) describeTile(at int) string {
	world := &m.Scenario.World
	if !world.IsMap() {
		return "No state is drawn here."
	}
	letter := world.Letters()[at]
	tile := world.Legend()[letter]
	pays := "A step onto it pays " + study.Figure(*cmp.Or(tile.Reward, world.StepReward), 6)
	switch {
	case letter == grid.Wall:
		return "A wall. A move into it leaves the walker where it is."
	case tile.Ends():
		return pays + " and ends the episode. The walk goes on from a start."
	case tile.Restarts():
		return pays + " and sends the walker back to a start. The episode goes on."
	}
	return "No path leads here, so it is no part of the MDP."
}

// outcomes groups a pair's outcomes as the indirect learner sees them: by the state that comes next.
func (m *moment) outcomes(k int) (listed []protocol.Outcome, more int) {
	byNext := map[int]protocol.Outcome{}
	add := func(next int, chance, reward float64) {
		o := byNext[next]
		o.Chance += chance
		o.Reward += (reward - o.Reward) * (chance / o.Chance)
		byNext[next] = o
	}
	for _, o := range m.Outcomes[k] {
		if o.Next != m.Restart() {
			add(o.Next, o.Prob, o.Reward)
			continue
		}
		for start, chance := range m.Start {
			if o.Prob*chance > 0 {
				add(start, o.Prob*chance, o.Reward)
			}
		}
	}
	likeliest := slices.SortedFunc(maps.Keys(byNext), func(i, j int) int { return cmp.Or(cmp.Compare(byNext[j].Chance, byNext[i].Chance), i-j) })
	model := m.model()
	for _, next := range likeliest[:min(maxOutcomes, len(likeliest))] {
		o := byNext[next]
		o.Name, o.Cell = "end", -1
		if next < m.N() {
			o.Name, o.Cell = m.wayTo(m.StateOf[k], next), m.Placement.Cells[next]
		}
		if model != nil && model.Samples(k) > 0 {
			o.Estimate = new(model.Estimate(k, next))
		}
		listed = append(listed, o)
	}
	return listed, len(likeliest) - len(listed)
}

// model is the chosen learner if that is indirect, or else the first that is.
func (m *moment) model() (first *learn.Indirect) {
	for i, l := range m.run.Learners {
		if indirect, is := l.(*learn.Indirect); is && (first == nil || i == m.view.Learner) {
			first = indirect
		}
	}
	return first
}

func (m *moment) wayTo(from, to int) string {
	if from == to {
		return "stay"
	}
	cols, here, there := m.Placement.Cols, m.Placement.Cells[from], m.Placement.Cells[to]
	arrows := map[[2]int]string{{-1, 0}: "↑", {0, 1}: "→", {1, 0}: "↓", {0, -1}: "←"}
	if arrow, near := arrows[[2]int{there/cols - here/cols, there%cols - here%cols}]; near && m.Scenario.World.IsMap() {
		return arrow
	}
	return "to " + m.States[to] + ":"
}
