package family

import (
	"strconv"

	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/world/table"
)

// After Strehl and Littman 2008, whose river has size 6.
var riverSwimKind = Kind{
	Declaration: kind.Declaration{
		Name: "river-swim", Title: "RiverSwim",
		About: "Swimming left always works, and pays 5 at the bank. Swimming right mostly fails, and pays 10,000 at the far end.",
	},
	Usual: 6, Least: 2, Most: table.MaxStates, Sizes: []float64{3, 4, 6, 8, 10, 12},
	rows: riverSwim,
}

func riverSwim(size, _ int) (rows []table.Row) {
	for s := range size {
		add := func(action string, next int, chance, reward float64) {
			rows = append(rows, table.Row{State: strconv.Itoa(s), Action: action, Next: strconv.Itoa(next), Prob: chance, Reward: reward})
		}
		switch s {
		case 0:
			add(left, s, 1, 5)
			add(right, s, 0.7, 0)
			add(right, s+1, 0.3, 0)
		case size - 1:
			add(left, s-1, 1, 0)
			add(right, s, 0.3, 10_000)
			add(right, s-1, 0.7, 0)
		default:
			add(left, s-1, 1, 0)
			add(right, s-1, 0.1, 0)
			add(right, s, 0.6, 0)
			add(right, s+1, 0.3, 0)
		}
	}
	return rows
}
