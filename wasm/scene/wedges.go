package scene

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/world/grid"
)

// compass says which action each wedge of a cell stands for. Package picture says where the wedges lie.
type compass struct {
	actions []string // by wedge; "" for a side that no action leads to
	arrows  bool     // every action leads the way that its wedge points
}

// compassOf puts each action on the side that it leads to, which a table's rows tell more surely than its names.
func compassOf(a *analysis.Analysis) compass {
	named := compassByName(a.Actions)
	if world := &a.Scenario.World; world.IsMap() || world.Family != "" || len(a.Actions) == 1 {
		return named
	}
	found, _ := analysis.Cached(a.World, "compass", placementKey(a), func() (compass, error) { // it can't fail
		headings := newFloorPlan(a).headings()
		if named.arrows && named.follows(headings) || 2*len(headings) < len(a.Actions) {
			return named, nil
		}
		for _, wedges := range []int{2, 4, 8, 16} {
			if wedges < len(a.Actions) {
				continue
			}
			if c := compassByHeading(a.Actions, headings, wedges); c.follows(headings) {
				return c, nil
			}
		}
		return compass{actions: named.actions}, nil
	})
	return found
}

// compassByName places actions that are all named for directions. Any others keep their order.
func compassByName(actions []string) compass {
	for _, directions := range [][]string{grid.Actions(), {"north", "east", "south", "west"}, {"left", "right"}} {
		var order []string
		for _, direction := range directions {
			if at := slices.IndexFunc(actions, func(a string) bool { return strings.EqualFold(a, direction) }); at >= 0 {
				order = append(order, actions[at])
			}
		}
		if len(order) == len(directions) && len(order) == len(actions) {
			return compass{order, true}
		}
	}
	return compass{actions: actions}
}

// compassByHeading gives each action that has a heading the nearest wedge, and the other actions what is left.
// Of two that want one wedge, the first gets none.
func compassByHeading(actions []string, headings map[string]float64, wedges int) compass {
	c := compass{actions: make([]string, wedges)}
	all := make([]int, wedges)
	for wedge := range all {
		all[wedge] = wedge
	}
	var aimless []string
	for _, action := range actions {
		heading, has := headings[action]
		if !has {
			aimless = append(aimless, action)
			continue
		}
		c.actions[slices.MinFunc(all, func(i, j int) int { return cmp.Compare(c.gap(i, heading), c.gap(j, heading)) })] = action
	}
	for _, action := range aimless {
		c.actions[slices.Index(c.actions, "")] = action
	}
	c.arrows = aimless == nil
	return c
}

// gap is the angle between the middle of a wedge and a heading.
func (c compass) gap(wedge int, heading float64) float64 {
	middle := 2 * math.Pi * float64(wedge) / float64(len(c.actions))
	if len(c.actions) == 2 {
		middle -= math.Pi / 2
	}
	return math.Abs(math.Remainder(middle-heading, 2*math.Pi))
}

// follows reports whether every action that has a heading has a wedge on that side.
func (c compass) follows(headings map[string]float64) bool {
	const mostGap = 50 * math.Pi / 180 // so that a diagonal counts for either side
	for action, heading := range headings {
		if wedge := slices.Index(c.actions, action); wedge < 0 || c.gap(wedge, heading) > mostGap {
			return false
		}
	}
	return true
}

// WedgesOf gives each action's wedge.
func WedgesOf(a *analysis.Analysis) []int {
	order, wedges := compassOf(a).actions, make([]int, len(a.Actions))
	for i, action := range a.Actions {
		wedges[i] = slices.Index(order, action)
	}
	return wedges
}

// headings gives the way that each action leads, as an angle clockwise from the top. An action has none if it mostly
// jumps, or leads no way more than the opposite one.
//
// Each of the eight ways to a neighbour pulls an action by its part in all the movement that way. Walls, holes and a
// wind bear on all actions alike, so they cancel, and so does a slip to both sides.
func (f *floorPlan) headings() map[string]float64 {
	const leastPull = 0.05
	type ways [3][3]float64 // chances, by the change of row and of column, each plus 1
	var total ways
	byAction, near, moving := map[string]ways{}, map[string]float64{}, map[string]float64{}
	for _, row := range f.rows {
		from := f.cells[row.State]
		to, placed := f.cells[row.Next]
		if !placed || to == from {
			continue
		}
		moving[row.Action] += row.Prob
		if down, right := to/f.cols-from/f.cols, to%f.cols-from%f.cols; max(down, -down, right, -right) == 1 {
			chances := byAction[row.Action]
			chances[down+1][right+1] += row.Prob
			total[down+1][right+1] += row.Prob
			byAction[row.Action] = chances
			near[row.Action] += row.Prob
		}
	}
	headings := map[string]float64{}
	for action, chances := range byAction {
		var up, right float64
		for way := range 9 {
			if row, col := way/3, way%3; chances[row][col] > 0 {
				pull := chances[row][col] / total[row][col] / math.Hypot(float64(row-1), float64(col-1))
				up, right = up+pull*float64(1-row), right+pull*float64(col-1)
			}
		}
		if 3*near[action] >= moving[action] && math.Hypot(up, right) > leastPull {
			headings[action] = math.Atan2(right, up)
		}
	}
	return headings
}
