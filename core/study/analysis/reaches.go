package analysis

import (
	"maps"
	"slices"

	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/world/grid"
	"example.com/mixwell/core/world/table"
)

// Reaches is the chance that an episode under the optimal policy, which is uniform over ties, enters a cell or starts
// there. It is that of ending in the trap "hit", in a chain where entering the cell leads there, and the end of an
// episode leads to the trap "missed".
func (a *Analysis) Reaches(cell string, pace mdp.Pace) (float64, error) {
	target, hit, missed := slices.Index(a.States, cell), a.N(), a.N()+1
	world, marker := a.MDP, mdp.MaxReward
	marks := target < 0 || a.Scenario.World.Transitions != nil // a table's row can enter a state and end the episode
	if marks {
		least, most := a.Rewards()
		for marker = (least + most) / 2; a.pays(marker); marker += 0.37 { // any reward that no step has will do
		}
		world = marked(a.Scenario.World, cell, marker)
	}
	draft := mdp.Draft{Actions: []string{"on"}, States: append(make([]string, a.N()), "hit", "missed"), Start: append(slices.Clone(a.Start), 0, 0)}
	for s := range a.N() {
		var outcomes []mdp.Outcome
		for k := a.First[s]; k < a.First[s+1]; k++ {
			for _, o := range world.Outcomes[k] {
				next := o.Next
				switch {
				case s == target || marks && o.Reward == marker:
					next = hit
				case next == a.End():
					next = missed
				case next == a.Restart():
					next = mdp.ToRestart
				}
				if chance := a.Optimum.Policy[k] * o.Prob; chance > 0 {
					outcomes = append(outcomes, mdp.Outcome{Next: next, Prob: chance})
				}
			}
		}
		draft.Choices = append(draft.Choices, []mdp.Choice{{Outcomes: outcomes}})
	}
	for _, trap := range []int{hit, missed} {
		draft.Choices = append(draft.Choices, []mdp.Choice{{Outcomes: []mdp.Outcome{{Next: trap, Prob: 1}}}})
	}
	trapped, _ := draft.Build(0)
	c, err := chain.New(trapped, sparse.NewPattern(trapped), trapped.Uniform(), pace)
	if at := slices.Index(trapped.States, "hit"); err == nil && at >= 0 {
		return c.Mu[at], nil
	}
	return 0, err
}

func (w *World) pays(reward float64) bool {
	return slices.ContainsFunc(w.Outcomes, func(own []mdp.Outcome) bool {
		return slices.ContainsFunc(own, func(o mdp.Outcome) bool { return o.Reward == reward })
	})
}

// marked is the world with the same states and pairs, in which a step into the cell pays the marker.
func marked(w scenario.World, cell string, marker float64) *mdp.MDP {
	if w.IsMap() {
		const spare = "\x00" // no checked map has it
		row, col, _ := grid.Position(cell)
		if letters := []rune(w.Map[row]); letters[col] != grid.Wall {
			letters[col] = 0
			w.Map = slices.Concat(w.Map[:row], []string{string(letters)}, w.Map[row+1:])
			tiles := map[string]grid.Tile{spare: {Reward: &marker, Terminal: new(true)}}
			maps.Copy(tiles, w.Tiles)
			w.Tiles = tiles
		}
	} else {
		rows := slices.Clone(w.Transitions.Rows)
		for i := range rows {
			if rows[i].Next == cell {
				rows[i].Reward = marker
			}
		}
		w.Transitions, _ = table.New(rows, table.RowPath) // they passed before
	}
	m, _ := w.Build(0)
	return m
}
