package grid

// This file says where each action leads, and what it pays.

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

// directions is the change of row and of column that each of Actions makes.
var directions = [4][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}

// board is a checked map, laid out by cell.
type board struct {
	*Spec
	letters    []rune
	tiles      []Tile
	rows, cols int
}

func (s *Spec) board() *board {
	b, legend := &board{Spec: s, letters: s.Letters()}, s.Legend()
	b.rows, b.cols = s.Size()
	b.tiles = make([]Tile, len(b.letters))
	for cell, letter := range b.letters {
		b.tiles[cell] = legend[letter]
	}
	return b
}

// Build makes the MDP of a checked map, and gives each state's cell.
func (s *Spec) Build(gamma float64) (m *mdp.MDP, cells []int) {
	b := s.board()
	count := len(b.letters)
	draft := mdp.Draft{Actions: Actions(), States: make([]string, count), Start: make([]float64, count), Choices: make([][]mdp.Choice, count)}
	for cell, letter := range b.letters {
		if letter == Wall || b.node(cell) != cell {
			continue
		}
		draft.States[cell] = Name(cell/b.cols, cell%b.cols)
		if letter == Start {
			draft.Start[cell] = 1
		}
		around := b.around(cell)
		for i := range around {
			around[i].Next = b.node(around[i].Next)
		}
		draft.Choices[cell] = moves(around, b.slipAt(cell))
	}
	return draft.Build(gamma)
}

// Landings gives, for each pair of the map's MDP, the cells that a step can land on.
func (s *Spec) Landings(m *mdp.MDP) [][]mdp.Landing {
	b, landings := s.board(), make([][]mdp.Landing, m.K())
	for state, name := range m.States {
		row, col, _ := Position(name)
		cell := row*b.cols + col
		for action, choice := range moves(b.around(cell), b.slipAt(cell)) {
			k := m.First[state] + action
			for _, o := range choice.Outcomes {
				landing := mdp.Landing{Place: Exit, Prob: o.Prob, Ends: b.node(o.Next) == mdp.ToEnd, Restarts: b.node(o.Next) == mdp.ToRestart}
				if o.Next != mdp.ToEnd {
					landing.Place = Name(o.Next/b.cols, o.Next%b.cols)
				}
				landings[k] = append(landings[k], landing)
			}
		}
	}
	return landings
}

// node is what follows a step that lands on a cell: the cell itself if it is a state, or else mdp.ToEnd or mdp.ToRestart.
func (b *board) node(cell int) int {
	switch {
	case cell == mdp.ToEnd || b.tiles[cell].Ends():
		return mdp.ToEnd
	case b.tiles[cell].Restarts():
		return mdp.ToRestart
	}
	return cell
}

func (b *board) slipAt(cell int) float64 {
	if b.tiles[cell].To != "" {
		return 0
	}
	return *or(b.tiles[cell].Slip, b.Slip)
}

// around gives the cell that a move in each direction lands on, with its reward. From an exit that is mdp.ToEnd.
func (b *board) around(cell int) (around [4]mdp.Outcome) {
	here := &b.tiles[cell]
	if here.To != "" {
		jump := mdp.Outcome{Next: mdp.ToEnd, Reward: *or(here.Reward, new(0.0))}
		if row, col, isCell := Position(here.To); isCell {
			jump.Next = row*b.cols + col
		}
		return [4]mdp.Outcome{jump, jump, jump, jump}
	}
	for direction, move := range directions {
		if here.Wind != nil {
			move = [2]int{move[0] + here.Wind[0], move[1] + here.Wind[1]}
		}
		to := b.slide(b.slide(cell, 0, move[1]), move[0], 0)
		reward := b.StepReward
		if b.tiles[to].To == "" { // a teleport pays on leaving
			reward = or(b.tiles[to].Reward, reward)
		}
		if to == cell && move != [2]int{} {
			reward = or(b.BumpReward, reward)
		}
		around[direction] = mdp.Outcome{Next: to, Reward: *reward}
	}
	return around
}

// slide goes that many rows, or else columns, a cell at a time, until a wall or the edge stops it.
func (b *board) slide(cell, down, across int) int {
	for range max(down, -down, across, -across) {
		row, col := cell/b.cols+max(-1, min(down, 1)), cell%b.cols+max(-1, min(across, 1))
		if row < 0 || row >= b.rows || col < 0 || col >= b.cols || b.letters[row*b.cols+col] == Wall {
			break
		}
		cell = row*b.cols + col
	}
	return cell
}

// moves gives each action's outcomes: as meant, then a slip to its right, then to its left, with equal
// outcomes merged. The sampler's mapping from draws to steps depends on this order.
func moves(around [4]mdp.Outcome, slip float64) []mdp.Choice {
	choices, store := make([]mdp.Choice, len(around)), make([]mdp.Outcome, 3*len(around))
	for action := range choices {
		outcomes := store[3*action : 3*action : 3*action+3]
		for turn, chance := range [4]float64{1 - slip, slip / 2, 0, slip / 2} {
			if chance == 0 {
				continue
			}
			o := around[(action+turn)%4]
			at := slices.IndexFunc(outcomes, func(other mdp.Outcome) bool { return other.Next == o.Next && other.Reward == o.Reward })
			if at < 0 {
				at, outcomes = len(outcomes), append(outcomes, o)
			}
			outcomes[at].Prob += chance
		}
		choices[action] = mdp.Choice{Action: action, Outcomes: outcomes}
	}
	return choices
}
