package family

import (
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/world/grid"
	"example.com/mixwell/core/world/table"
)

// After Osband, Van Roy, Russo and Wen 2019. Its N(N+1)/2 states fit a table up to N = 62.
var deepSeaKind = Kind{
	Declaration: kind.Declaration{
		Name: "deep-sea", Title: "Deep sea",
		About: "Each step goes one row down. Only going right every time finds the prize, and each step right costs a little.",
	},
	Usual: 10, Least: 1, Most: 62, Sizes: []float64{2, 4, 6, 8, 10, 12},
	rows: deepSea,
}

func deepSea(size, _ int) (rows []table.Row) {
	cost := 0.01 / float64(size)
	for r := range size {
		for c := range r + 1 {
			state, last := grid.Name(r, c), r == size-1
			aside := table.Row{State: state, Action: left, Prob: 1, Done: last}
			onward := table.Row{State: state, Action: right, Prob: 1, Reward: -cost, Done: last}
			if !last {
				aside.Next, onward.Next = grid.Name(r+1, max(0, c-1)), grid.Name(r+1, c+1)
			} else if c == r {
				onward.Reward = 1 - cost
			}
			rows = append(rows, aside, onward)
		}
	}
	return rows
}
