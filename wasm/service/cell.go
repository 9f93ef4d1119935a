package service

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/util/words"
	"example.com/mixwell/core/world/grid"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/scene"
)

// maxOutcomes is the most that are listed for one action.
const maxOutcomes = 5

func (c *call) rows(params protocol.RowsParams) ([]protocol.Cell, error) {
	m, err := c.moment(params.Source, params.View)
	if err == nil {
		m, err = m.asDriven(c.Pace)
	}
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
	cell.Title, cell.Remark = strings.ToUpper(name[:1])+name[1:], "Worth "+words.Number(m.Optimum.V[state], 4)+" at best (V*)"
	if slices.Contains(m.sub.DeadEnds, state) {
		cell.Remark += " · α prunes all its actions, so the sub-MDP counts it as a dead end, at the lowest value, " + words.Number(m.Lo, 4)
	} else if m.sub.Kept.Count() < m.K() {
		cell.Remark += " · " + words.Number(m.sub.V[state], 4) + " with only the kept actions"
	}
	if plain := m.Scenario.World.StepReward; plain != nil && *plain != 0 {
		cell.Remark += " · a plain step pays " + words.Number(*plain, 6)
	}
	cell.Remark += m.describeForces(at)
	if m.driving && m.explorerQ != nil {
		cell.Remark += " · from your own steps, but π and the agent's Q are the exploration policy's"
	} else if m.driving {
		cell.Remark += " · from your own steps, but π is the exploration policy's"
	}
	wedges := scene.WedgesOf(m.Analysis)
	for k := m.First[state]; k < m.First[state+1]; k++ {
		action := protocol.Action{
			Name: m.Actions[m.ActionOf[k]], Wedge: wedges[m.ActionOf[k]], Rank: m.ranking.rankOf[k], Policy: m.Policy[k], Share: m.Shares[k],
			Visits: m.run.Visits[k], Kept: m.sub.Kept[k], Optimal: m.Optimum.Q[k], IsBest: m.Optimum.Policy[k] > 0,
		}
		if m.driving {
			action.Share = float64(action.Visits) / float64(max(1, m.run.Steps))
		} else if m.view.View == "stationary" {
			action.Share = m.Chain.P[k]
		}
		if m.explorerQ != nil {
			action.AgentQ = new(run.Extended(m.explorerQ[k]))
		}
		if m.learned != nil && m.run.Kept[k] {
			action.Learned = &m.learned[k]
		}
		action.Outcomes, action.More = m.outcomes(k)
		cell.Actions = append(cell.Actions, action)
	}
	return cell
}

// describeForces says what wind, a teleport or an exit does at a state's cell.
func (m *moment) describeForces(at int) string {
	world := &m.Scenario.World
	if !world.IsMap() {
		return ""
	}
	switch tile := world.Legend()[world.Letters()[at]]; {
	case tile.To == grid.Exit:
		return " · an exit: every action here ends the episode"
	case tile.To != "":
		return " · a teleport: every action here leads to " + tile.To
	case tile.Wind != nil:
		return fmt.Sprintf(" · wind adds %d to the row and %d to the column of each move", tile.Wind[0], tile.Wind[1])
	}
	return ""
}

func (m *moment) describeTile(at int) string {
	world := &m.Scenario.World
	if !world.IsMap() {
		return "No state is drawn here."
	}
	letter := world.Letters()[at]
	tile := world.Legend()[letter]
	pays := "A step onto it pays " + words.Number(*cmp.Or(tile.Reward, world.StepReward), 6)
	switch {
	case letter == grid.Wall:
		return "A wall. A step into it leaves the agent where it is."
	case tile.Ends():
		return pays + " and ends the episode. The agent then goes on from a start."
	case tile.Restarts():
		return pays + " and sends the agent back to a start. The episode goes on."
	}
	return "No path leads here, so it is no part of the MDP."
}

func (m *moment) outcomes(k int) (listed []protocol.Outcome, more int) {
	likeliest, model := m.ByNext(k), m.model()
	for _, outcome := range likeliest[:min(maxOutcomes, len(likeliest))] {
		next, o := outcome.Next, protocol.Outcome{Name: "end", Cell: -1, Chance: outcome.Prob, Reward: outcome.Reward}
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

// model is the chosen learner if that has one, or else the first that does.
func (m *moment) model() (first learn.Modeller) {
	for i, l := range m.run.Learners {
		if modeller, is := l.(learn.Modeller); is && (first == nil || i == m.view.Learner) {
			first = modeller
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
