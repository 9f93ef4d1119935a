package scenario

import (
	"encoding/json"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/world/family"
	"example.com/mixwell/core/world/grid"
	"example.com/mixwell/core/world/table"
)

// Grid is a world as a map.
type Grid = grid.Spec

// Table is a world as a list of transitions.
type Table = table.Spec

// Member is a world as one of a family.
type Member = family.Spec

// World is a map or a table. A family's member is a table that Check builds.
type World struct {
	Grid
	Table
	Member
	built bool // Table has been filled in from Member
}

// MarshalJSON writes a family's member by its name and size alone.
func (w World) MarshalJSON() ([]byte, error) {
	if w.Family != "" {
		return json.Marshal(w.Member)
	}
	type fields World
	return json.Marshal(fields(w))
}

// IsMap reports whether the world is a map, and not a table.
func (w *World) IsMap() bool { return w.Transitions == nil }

// ListsRows reports whether the world is a table written out in the scenario, and not one built from a family.
func (w *World) ListsRows() bool { return !w.IsMap() && w.Family == "" }

func (w *World) check() (err error) {
	hasMapKeys := w.Map != nil || w.Slip != nil || w.StepReward != nil || w.BumpReward != nil || w.Tiles != nil
	switch {
	case w.built:
		return nil
	case w.Family != "" && (hasMapKeys || w.Transitions != nil || w.Start != nil || w.Columns != 0):
		return fault.At("world", `a "family" makes the whole world, and takes only "size", "shuffle", "draw" and "redraw"; remove the other keys`)
	case w.Family != "":
		w.Table, err = w.Member.Build()
		w.built = err == nil
		return err
	case w.Member != (Member{}):
		return fault.At("world", `"size", "shuffle", "draw" and "redraw" belong to a "family", such as "deep-sea"; name one or remove them`)
	case w.IsMap() && w.Map == nil:
		return fault.At("world", `give a "map", "transitions" or a "family", such as {"world": {"map": ["S..G"]}}`)
	case w.IsMap() && (w.Start != nil || w.Columns != 0):
		return fault.At("world", `"start" and "columns" belong to a table; on a map, mark each start with "S"`)
	case w.IsMap():
		return w.Grid.Check()
	case hasMapKeys:
		return fault.At("world", `"map", "slip", "stepReward", "bumpReward" and "tiles" can't go with "transitions"; remove one or the other`)
	}
	return w.Table.Check()
}

// OfRun is the world of the run with that index, which differs from the first run's only if it is redrawn.
func (w *World) OfRun(index int) (World, error) {
	redrawn := World{Member: w.Member.OfRun(index)}
	return redrawn, redrawn.check()
}

// Actions lists the names of the world's actions.
func (w *World) Actions() []string {
	if w.IsMap() {
		return grid.Actions()
	}
	return w.Transitions.Actions()
}

// checkState accepts any cell of a map, wall or not, and any state of a table, in reach or not.
func (w *World) checkState(path, name string) error {
	if !w.IsMap() {
		if slices.Contains(w.Transitions.States(), name) {
			return nil
		}
		return fault.Unknown(path, "state", name, w.Transitions.States())
	}
	rows, cols := w.Size()
	if row, col, ok := grid.Position(name); !ok || row >= rows || col >= cols {
		return fault.At(path, `%s is no cell of the map; write "row,column", from "0,0" to %q`, fault.Quote(name), grid.Name(rows-1, cols-1))
	}
	return nil
}

// CheckPlace is checkState, but also accepts the name that a table gives to the end of an episode.
func (w *World) CheckPlace(path, name string) error {
	if !w.IsMap() && slices.ContainsFunc(w.Transitions.Rows, func(row table.Row) bool { return row.Next == name }) {
		return nil
	}
	return w.checkState(path, name)
}

// Landings gives, for each pair of the world's MDP, the places that a step can land on.
func (w *World) Landings(m *mdp.MDP) [][]mdp.Landing {
	if w.IsMap() {
		return w.Grid.Landings(m)
	}
	return w.Table.Landings(m)
}

// Placement is where the states are drawn.
type Placement struct {
	Rows, Cols int
	Cells      []int // by state: row·Cols + column
}

// Build makes the MDP of a checked world.
func (w *World) Build(gamma float64) (*mdp.MDP, Placement) {
	if w.IsMap() {
		m, cells := w.Grid.Build(gamma)
		rows, cols := w.Size()
		return m, Placement{rows, cols, cells}
	}
	m, cells := w.Table.Build(gamma)
	if named, ok := placeByName(m.States); ok {
		return m, named
	}
	const longestRow = 12
	count, cols := len(w.Transitions.States()), w.Columns
	if cols == 0 && count > longestRow {
		cols = int(math.Ceil(math.Sqrt(float64(count))))
	}
	if cols == 0 || cols > count {
		cols = count
	}
	return m, Placement{(count + cols - 1) / cols, cols, cells}
}

// placeByName draws each state named "row,column" there, and any others in rows below.
func placeByName(names []string) (p Placement, ok bool) {
	position := func(name string) (row, col int, ok bool) {
		row, col, ok = grid.Position(name)
		return row, col, ok && row < grid.MaxSide && col < grid.MaxSide
	}
	for _, name := range names {
		if row, col, ok := position(name); ok {
			p.Rows, p.Cols = max(p.Rows, row+1), max(p.Cols, col+1)
		}
	}
	if p.Rows == 0 {
		return p, false
	}
	spare := p.Rows * p.Cols
	for _, name := range names {
		if row, col, ok := position(name); ok {
			p.Cells = append(p.Cells, row*p.Cols+col)
			continue
		}
		p.Cells = append(p.Cells, spare)
		spare++
	}
	p.Rows = (spare + p.Cols - 1) / p.Cols
	return p, true
}
