package prune

import (
	"math"
	"slices"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
)

// Level is the pruning loss for every α in (From, To]. The loss is a step function of α, since the kept set
// changes only where α passes a pair's stationary probability.
type Level struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
	Loss float64 `json:"loss"`
}

// LossCurve solves at most the given number of levels, in ascending order. Where it can't solve them all, it
// halves the gap that hides the greatest area; the loss within a gap lies between its neighbours'.
func LossCurve(m *mdp.MDP, planner *plan.Planner, optimum plan.Values, p []float64, points int, pace mdp.Pace) ([]Level, error) {
	levels := allLevels(p)
	solve := func(i int) error {
		values, err := planner.Optimal(Keep(p, levels[i].To), pace)
		if err == nil {
			levels[i].Loss, _ = plan.Shortfall(m, optimum.V, values.V)
		}
		return err
	}
	solved := slices.Compact([]int{0, len(levels) - 1})
	for _, i := range solved {
		if err := solve(i); err != nil {
			return nil, err
		}
	}
	for len(solved) < points {
		widest, most := 0, 0.0
		for g := 1; g < len(solved); g++ {
			low, high := levels[solved[g-1]], levels[solved[g]]
			if area := (high.Loss - low.Loss) * (math.Log(high.From) - math.Log(low.To)); area > most {
				widest, most = g, area
			}
		}
		if widest == 0 {
			break
		}
		low, high := solved[widest-1], solved[widest]
		middle, i := math.Sqrt(levels[low].To)*math.Sqrt(levels[high].From), low+1
		for i < high-1 && levels[i].To < middle {
			i++
		}
		if err := solve(i); err != nil {
			return nil, err
		}
		solved = slices.Insert(solved, widest, i)
	}
	curve := make([]Level, len(solved))
	for at, i := range solved {
		curve[at] = levels[i]
	}
	return curve, nil
}

func allLevels(p []float64) []Level {
	var levels []Level
	from := 0.0
	for _, share := range append(slices.Sorted(slices.Values(p)), 1) {
		if from < share*(1-slack) {
			levels = append(levels, Level{From: from, To: share})
			from = share
		}
	}
	return levels
}
