package analysis

import (
	"fmt"
	"strconv"

	"example.com/mixwell/core/world/grid"
)

// StateName is "row 7, column 10" on a map, and "state 3" in a table.
func (w *World) StateName(s int) string {
	if row, col, ok := grid.Position(w.States[s]); ok {
		return fmt.Sprintf("row %d, column %d", row, col)
	}
	return "state " + w.States[s]
}

// PairName is "row 7, column 10, down".
func (w *World) PairName(k int) string {
	action := w.Actions[w.ActionOf[k]]
	if _, err := strconv.Atoi(action); err == nil {
		action = "action " + action
	}
	return w.StateName(w.StateOf[k]) + ", " + action
}
