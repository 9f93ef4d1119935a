package scene

import (
	"cmp"
	"math"
	"slices"

	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/world/grid"
	"example.com/mixwell/core/world/table"
	"example.com/mixwell/wasm/scene/picture"
)

// floorPlan is a table that says where its states lie, as Gymnasium's grids do.
type floorPlan struct {
	cols  int
	cells map[string]int // by name, with the states that are out of reach
	rows  []table.Row    // those that can happen
}

// hasFloorPlan tells whether a table says where its states lie, by their names or by its columns.
func hasFloorPlan(a *analysis.Analysis) bool {
	return a.Scenario.World.Columns > 0 || placedByName(a)
}

func placedByName(a *analysis.Analysis) bool {
	return slices.ContainsFunc(a.States, func(name string) bool {
		row, col, ok := grid.Position(name)
		return ok && row < grid.MaxSide && col < grid.MaxSide
	})
}

// tableTiles marks the cells of a table that act as a map's goals, holes and cliffs do.
func tableTiles(a *analysis.Analysis) []Mark {
	world := &a.Scenario.World
	if world.IsMap() || !hasFloorPlan(a) {
		return nil
	}
	marks, _ := analysis.Cached(a.World, "tiles", placementKey(a), func() ([]Mark, error) { // it can't fail
		f := newFloorPlan(a)
		marks := append(f.endings(), f.cliffs()...)
		for name, weight := range world.Start {
			if cell, placed := f.cells[name]; placed && weight > 0 {
				marks = slices.DeleteFunc(marks, func(m Mark) bool { return m.Cell == cell })
			}
		}
		slices.SortFunc(marks, func(m, n Mark) int { return cmp.Compare(m.Cell, n.Cell) })
		return marks, nil
	})
	return marks
}

func newFloorPlan(a *analysis.Analysis) *floorPlan {
	transitions, byName := a.Scenario.World.Transitions, placedByName(a)
	f := &floorPlan{cols: a.Placement.Cols, cells: map[string]int{}}
	for i, name := range transitions.States() {
		if !byName {
			f.cells[name] = i
		} else if row, col, ok := grid.Position(name); ok && row < a.Placement.Rows && col < f.cols {
			f.cells[name] = row*f.cols + col
		}
	}
	for _, row := range transitions.Rows {
		if _, placed := f.cells[row.State]; placed && row.Prob > 0 {
			f.rows = append(f.rows, row)
		}
	}
	return f
}

func (f *floorPlan) nextDoor(from, to int) bool {
	down, right := to/f.cols-from/f.cols, to%f.cols-from%f.cols
	return to >= 0 && down*down+right*right == 1
}

// entries gives the rows that lead into each cell from another.
func (f *floorPlan) entries() map[int][]table.Row {
	into := map[int][]table.Row{}
	for _, row := range f.rows {
		if cell, placed := f.cells[row.Next]; placed && row.Next != row.State {
			into[cell] = append(into[cell], row)
		}
	}
	return into
}

// endings are the cells that are entered only from next door, and always end the episode with one reward. One that
// pays is a prize, and one that pays less than another is a pit. Of the rest the table says only that they are ends.
func (f *floorPlan) endings() (marks []Mark) {
	for cell, rows := range f.entries() {
		differs := func(row table.Row) bool {
			return !row.Done || !f.nextDoor(f.cells[row.State], cell) || row.Reward != rows[0].Reward
		}
		if !slices.ContainsFunc(rows, differs) {
			marks = append(marks, Mark{Cell: cell, Kind: "end", Reward: rows[0].Reward})
		}
	}
	for i, mark := range marks {
		if mark.Reward > 0 {
			marks[i].Kind = "prize"
		} else if slices.ContainsFunc(marks, func(other Mark) bool { return other.Reward > mark.Reward }) {
			marks[i].Kind = "pit"
		}
	}
	return marks
}

// cliffs are the cells that nothing enters, because every move towards them surely lands in one other place, at one
// cost. A wall is none, since it leaves each agent where it was.
func (f *floorPlan) cliffs() (marks []Mark) {
	headings, entries, towards := f.headings(), f.entries(), map[int][]table.Row{}
	for _, row := range f.rows {
		from := f.cells[row.State]
		heading, known := headings[row.Action]
		if by := int(math.Round(math.Sin(heading))) - f.cols*int(math.Round(math.Cos(heading))); known && f.nextDoor(from, from+by) && entries[from+by] == nil {
			towards[from+by] = append(towards[from+by], row)
		}
	}
	for _, cell := range f.cells {
		rows := towards[cell]
		differs := func(row table.Row) bool {
			return row.Done || row.Prob != 1 || row.Next != rows[0].Next || row.Reward != rows[0].Reward
		}
		moves := func(row table.Row) bool { return row.Next != row.State }
		if slices.ContainsFunc(rows, moves) && !slices.ContainsFunc(rows, differs) && rows[0].Reward < 0 {
			marks = append(marks, Mark{Cell: cell, Kind: "cliff", Reward: rows[0].Reward})
		}
	}
	return marks
}

// paintTableTiles gives a table's goals, holes and cliffs the colours of a map's, in the place of their wedges.
func (s *Scene) paintTableTiles() {
	for _, mark := range tableTiles(s.a) {
		s.Picture.SetCell(mark.Cell, s.tileColour(0, mark.Kind), picture.Solid)
	}
}

// tableBonuses marks the states where an action pays more than 0 on average, with the most that it can pay, if they
// are few and the table shows no prize. A bandit's one state has no mark, which would seem to be that of an arm.
func tableBonuses(a *analysis.Analysis) (marks []Mark) {
	const most = 8
	if a.N() == 1 || slices.ContainsFunc(tableTiles(a), func(m Mark) bool { return m.Kind == "prize" }) {
		return nil
	}
	for state, cell := range a.Placement.Cells {
		best := 0.0
		for _, outcomes := range a.Outcomes[a.First[state]:a.First[state+1]] {
			mean, greatest := 0.0, 0.0
			for _, outcome := range outcomes {
				mean, greatest = mean+outcome.Prob*outcome.Reward, max(greatest, outcome.Reward)
			}
			if mean > 0 {
				best = max(best, greatest)
			}
		}
		if best > 0 {
			marks = append(marks, Mark{Cell: cell, Kind: "bonus", Reward: best})
		}
		if len(marks) > most {
			return nil
		}
	}
	return marks
}
