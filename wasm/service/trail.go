package service

import "slices"

// trail is the cells that the agent's last few steps joined, oldest first, and ends with its own. It goes back no
// further than the start of the episode, nor, on a map, than a jump back to a start.
func (m *moment) trail(state int) []int {
	cells := []int{m.Placement.Cells[state]}
	for _, step := range slices.Backward(m.run.Recent()) {
		from := m.StateOf[step.Pair]
		if int(step.Next) != state || m.isJump(m.Placement.Cells[from], m.Placement.Cells[state]) {
			break
		}
		cells, state = append(cells, m.Placement.Cells[from]), from
	}
	slices.Reverse(cells)
	return cells
}

func (m *moment) isJump(from, to int) bool {
	cols := m.Placement.Cols
	down, across := to/cols-from/cols, to%cols-from%cols
	return m.Scenario.World.IsMap() && down*down+across*across > 1
}
