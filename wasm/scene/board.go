// Package scene decides what the grid shows: the colour and marks of every cell, and the legend.
package scene

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/world/grid"
	"example.com/mixwell/wasm/scene/diagram"
)

// Board is the part of a scene that no view changes.
type Board struct {
	Rows    int      `json:"rows"`
	Cols    int      `json:"cols"`
	IsMap   bool     `json:"isMap"`
	Actions []string `json:"actions"` // in the order in which controls list them
	Wedges  []string `json:"wedges"`  // the action of each wedge; "" for a side that no action leads to
	Arrows  bool     `json:"arrows"`  // each wedge points the way that its action goes
	Marks   []Mark   `json:"marks"`
	Names   []string `json:"names,omitempty"` // of a table's states, by cell
	// Placed is true of a family's member whose states are named for their cells, and so need no labels.
	Placed bool `json:"placed,omitempty"`
	// Diagram, if a table has one, is drawn in the place of its cells.
	Diagram *diagram.Diagram `json:"diagram,omitempty"`
}

// placementKey is all that decides where a table's states are drawn.
func placementKey(a *analysis.Analysis) string {
	world := &a.Scenario.World
	return fmt.Sprintf("%s %#v %d", world.Transitions.Digest(), world.Start, world.Columns)
}

// diagramOf is nil for a table that says where its states lie, or that is too large or dense to draw.
func diagramOf(a *analysis.Analysis) *diagram.Diagram {
	if hasFloorPlan(a) {
		return nil
	}
	d, _ := analysis.Cached(a.World, "diagram", placementKey(a), func() (*diagram.Diagram, error) { // it can't fail
		return diagram.New(a.MDP, a.Placement.Cells, WedgesOf(a)), nil
	})
	return d
}

// Mark is a cell that the page labels. Its kind is "start", "prize", "pit", "cliff", "bonus", "ice", "end", "exit",
// "teleport" or "wind".
type Mark struct {
	Cell   int     `json:"cell"`
	Kind   string  `json:"kind"`
	Reward float64 `json:"reward"`
	By     []int   `json:"by,omitempty"` // the rows and columns that wind or a teleport moves the agent
}

// NewBoard lays out an analysis.
func NewBoard(a *analysis.Analysis) Board {
	world := &a.Scenario.World
	b := Board{Rows: a.Placement.Rows, Cols: a.Placement.Cols, IsMap: world.IsMap(), Marks: []Mark{}}
	wedges := compassOf(a)
	b.Actions, b.Wedges, b.Arrows = compassByName(a.Actions).actions, wedges.actions, wedges.arrows
	if !b.IsMap {
		b.Placed = world.Family != "" && placedByName(a)
		b.Names = make([]string, b.Rows*b.Cols)
		for s, cell := range a.Placement.Cells {
			b.Names[cell] = a.States[s]
			if world.Start[a.States[s]] > 0 {
				b.Marks = append(b.Marks, Mark{Cell: cell, Kind: "start"})
			}
		}
		b.Marks, b.Diagram = append(b.Marks, slices.Concat(tableTiles(a), tableBonuses(a))...), diagramOf(a)
		return b
	}
	legend := world.Legend()
	for cell, letter := range world.Letters() {
		tile := legend[letter]
		if kind, reward := markOf(letter, tile, *world.StepReward); kind != "" {
			b.Marks = append(b.Marks, Mark{Cell: cell, Kind: kind, Reward: reward})
		}
		if tile.Wind != nil {
			b.Marks = append(b.Marks, Mark{Cell: cell, Kind: "wind", By: tile.Wind})
		}
		if tile.To == "" {
			continue
		}
		jump := Mark{Cell: cell, Kind: "exit", Reward: *cmp.Or(tile.Reward, new(0.0))}
		if row, col, isCell := grid.Position(tile.To); isCell {
			jump.Kind, jump.By = "teleport", []int{row - cell/b.Cols, col - cell%b.Cols}
		}
		b.Marks = append(b.Marks, jump)
	}
	return b
}

func markOf(letter rune, tile grid.Tile, stepReward float64) (kind string, reward float64) {
	reward = stepReward
	if tile.Reward != nil {
		reward = *tile.Reward
	}
	switch {
	case letter == grid.Start:
		kind = "start"
	case tile.Restarts():
		kind = "cliff"
	case tile.Ends() && (reward > 0 || letter == 'G'):
		kind = "prize"
	case tile.Ends():
		kind = "pit"
	case tile.Reward != nil && tile.To == "":
		kind = "bonus"
	case tile.Slip != nil:
		kind = "ice"
	}
	return kind, reward
}
