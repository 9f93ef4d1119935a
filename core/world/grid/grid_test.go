package grid_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/world/grid"
)

func checked(spec grid.Spec) grid.Spec { return mdptest.Must(spec, spec.Check()) }

func TestMoves(t *testing.T) {
	spec := checked(grid.Spec{Slip: new(0.5), StepReward: new(-0.25), Map: []string{
		"#G#.",
		"CS.#",
	}})
	m, cells := spec.Build(0.5)
	want := [][]mdp.Outcome{
		{{Next: m.End(), Prob: 0.5, Reward: 1}, {Next: 1, Prob: 0.25, Reward: -0.25}, {Next: m.Restart(), Prob: 0.25, Reward: -100}},
		{{Next: 1, Prob: 0.5, Reward: -0.25}, {Next: 0, Prob: 0.25, Reward: -0.25}, {Next: m.End(), Prob: 0.25, Reward: 1}},
	}
	if diff := cmp.Diff([]any{want, []string{"1,1", "1,2"}, []int{5, 6}}, []any{m.Outcomes[:2], m.States, cells}); diff != "" {
		t.Error(diff)
	}
}

func TestDrawingInventsReusesAndForgetsLetters(t *testing.T) {
	blank := checked(grid.Spec{Map: []string{"S..."}})
	spec := mdptest.Must(blank.Draw(grid.Brush{Tool: "prize", Value: 0.3}, []int{1}))
	spec = mdptest.Must(spec.Draw(grid.Brush{Tool: "prize", Value: 0.3}, []int{2}))
	spec = mdptest.Must(spec.Draw(grid.Brush{Tool: "pit", Value: 0}, []int{3}))
	if spec.Map[0] != "SggH" || *spec.Tiles["g"].Reward != 0.3 || blank.Map[0] != "S..." || blank.Tiles != nil {
		t.Errorf("got %v from %v", spec, blank)
	}
	spec = mdptest.Must(spec.Draw(grid.Brush{Tool: "wall"}, []int{1, 2}))
	if spec.Map[0] != "S##H" || len(spec.Tiles) > 0 {
		t.Errorf("got %v", spec)
	}
}

func TestEditsKeepAStart(t *testing.T) {
	spec := checked(grid.Spec{Map: []string{"..", ".S"}})
	_, err := spec.Draw(grid.Brush{Tool: "wall"}, []int{3})
	mdptest.Refuses(t, err, "last start")
	_, err = spec.Resize(1, 2)
	mdptest.Refuses(t, err, "last start")
	if diff := cmp.Diff([]string{"...", ".S.", "..."}, mdptest.Must(spec.Resize(3, 3)).Map); diff != "" {
		t.Error(diff)
	}
}

func TestWindGoesSidewaysFirstAndStopsAtWalls(t *testing.T) {
	spec := checked(grid.Spec{
		Map: []string{".#.", "...", "Sw."}, StepReward: new(-1.0), BumpReward: new(-5.0),
		Tiles: map[string]grid.Tile{"w": {Wind: []int{-2, 0}}},
	})
	m, _ := spec.Build(0.9)
	var got []string
	for _, from := range []string{"2,1", "2,0"} {
		s := slices.Index(m.States, from)
		for _, outcomes := range m.Outcomes[m.First[s]:m.First[s+1]] {
			got = append(got, fmt.Sprint(m.States[outcomes[0].Next], " ", outcomes[0].Reward))
		}
	}
	want := []string{"1,1 -1", "0,2 -1", "1,1 -1", "0,0 -1", "1,0 -1", "2,1 -1", "2,0 -5", "2,0 -5"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDrawnTeleportsAndExitsPayOnLeaving(t *testing.T) {
	spec := checked(grid.Spec{Map: []string{"S..."}, Slip: new(0.5)})
	spec = mdptest.Must(spec.Draw(grid.Brush{Tool: "teleport", Value: 10}, []int{1, 2, 3}))
	spec = checked(mdptest.Must(spec.Draw(grid.Brush{Tool: "exit", Value: -2}, []int{3})))
	m, _ := spec.Build(0.9)
	want := [][]mdp.Outcome{{{Next: 1, Prob: 0.5}, {Next: 0, Prob: 0.5}}, {{Next: 2, Prob: 1, Reward: 10}}, {{Next: m.End(), Prob: 1, Reward: -2}}}
	if diff := cmp.Diff([]any{want, []string{"0,0", "0,1", "0,3"}}, []any{[][]mdp.Outcome{m.Outcomes[1], m.Outcomes[4], m.Outcomes[11]}, m.States}); diff != "" {
		t.Error(diff)
	}
	walled := mdptest.Must(spec.Draw(grid.Brush{Tool: "wall"}, []int{3}))
	mdptest.Refuses(t, walled.Check(), "row 0, column 3", "must be a state")
}
