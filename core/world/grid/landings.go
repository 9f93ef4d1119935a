package grid

import "example.com/mixwell/core/mdp"

// Landings gives, for each pair of the map's MDP, the cells that a step can land on.
func (s *Spec) Landings(m *mdp.MDP) [][]mdp.Landing {
	letters, legend := s.Letters(), s.Legend()
	rows, cols := s.Size()
	landings := make([][]mdp.Landing, m.K())
	for state, name := range m.States {
		row, col, _ := Position(name)
		cell := row*cols + col
		var around [4]mdp.Outcome // each Next is a cell, whether or not that is a state
		for direction, to := range neighbours(letters, rows, cols, cell) {
			around[direction].Next = to
		}
		for action, choice := range moves(around, *or(legend[letters[cell]].Slip, s.Slip)) {
			k := m.First[state] + action
			for _, o := range choice.Outcomes {
				tile, place := legend[letters[o.Next]], Name(o.Next/cols, o.Next%cols)
				landings[k] = append(landings[k], mdp.Landing{Place: place, Prob: o.Prob, Ends: tile.Ends(), Restarts: tile.Restarts()})
			}
		}
	}
	return landings
}

// neighbours gives the cell that a step in each direction leads to. At a wall or an edge, that is the same cell.
func neighbours(letters []rune, rows, cols, cell int) (around [4]int) {
	row, col := cell/cols, cell%cols
	for direction, to := range [4][2]int{{row - 1, col}, {row, col + 1}, {row + 1, col}, {row, col - 1}} {
		around[direction] = cell
		if next := to[0]*cols + to[1]; to[0] >= 0 && to[0] < rows && to[1] >= 0 && to[1] < cols && letters[next] != Wall {
			around[direction] = next
		}
	}
	return around
}
