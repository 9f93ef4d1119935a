package scene

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/wasm/scene/picture"
)

// move is an action that changes the row and the column by one of some steps, each as likely as another.
type move struct {
	name  string
	steps [][2]int
}

// room is a table of 4 rows by 5 columns. A step out of it stays put.
func room(moves ...move) []byte {
	var rows [][]any
	for s := range 20 {
		for _, m := range moves {
			for _, by := range m.steps {
				next := s
				if row, col := s/5+by[0], s%5+by[1]; row >= 0 && row < 4 && col >= 0 && col < 5 {
					next = 5*row + col
				}
				rows = append(rows, []any{fmt.Sprint(s), m.name, fmt.Sprint(next), 1 / float64(len(m.steps)), 0})
			}
		}
	}
	return mdptest.Must(json.Marshal(map[string]any{"world": map[string]any{"transitions": rows, "columns": 5}}))
}

func TestEachActionIsDrawnOnTheSideThatItLeadsTo(t *testing.T) {
	up, right, down, left, stay := [2]int{-1, 0}, [2]int{0, 1}, [2]int{1, 0}, [2]int{0, -1}, [2]int{}
	m := func(name string, steps ...[2]int) move { return move{name, steps} }
	for name, c := range map[string]struct {
		table  []byte
		wedges string // clockwise from the top, or left and right
		arrows bool
	}{
		"FrozenLake's order":     {room(m("0", left), m("1", down), m("2", right), m("3", up)), "3 2 1 0", true},
		"slippery":               {room(m("0", up, left, down), m("1", left, down, right), m("2", down, right, up), m("3", right, up, left)), "3 2 1 0", true},
		"slippery, among holes":  {gymnasium([]string{"S...", ".H.H", "...H", "H..G"}, []int{-1, 0, 1}, 0, true), "0 1 2 3", true},
		"names that mislead":     {room(m("up", down), m("right", right), m("down", up), m("left", left)), "down right up left", true},
		"two halves":             {room(m("a", right), m("b", left)), "b a", true},
		"against a current":      {room(m("swim", left, left, right), m("drift", left)), "drift swim", true},
		"right and down alone":   {room(m("a", down), m("b", right)), " b a ", true},
		"one that stays":         {room(m("wait", stay), m("w", left), m("e", right), m("s", down), m("n", up)), "n wait e  s  w ", false},
		"diagonals too":          {room(m("w", left), m("e", right), m("s", down), m("n", up), m("se", [2]int{1, 1})), "n  e se s  w ", true},
		"two that go alike":      {room(m("a", right), m("b", right, stay), m("c", left)), "a b c", false},
		"jumps, which go no way": {room(m("a", [2]int{0, 3}), m("b", [2]int{2, 2})), "a b", false},
	} {
		a := analysed(c.table)
		board := NewBoard(a)
		if got := strings.Join(board.Wedges, " "); got != c.wedges || board.Arrows != c.arrows {
			t.Errorf("%s: the wedges are %q with arrows %v, want %q with %v", name, got, board.Arrows, c.wedges, c.arrows)
		}
		if board.Marks == nil {
			t.Errorf("%s: the page would get null for the list of marks", name)
		}
		if _, _, wedges := New(a, false).Picture.Size(); wedges != len(board.Wedges) || len(board.Actions) != len(a.Actions) {
			t.Errorf("%s: the picture has %d wedges, for the actions %q", name, wedges, board.Actions)
		}
	}
}

func TestVisitsHatchWhatAlphaPrunes(t *testing.T) {
	a := analysed([]byte(`{"world": {"map": ["S....G"]}, "alpha": 0.03}`))
	s := New(a, false)
	s.Visits(make([]int, a.K()), 0, a.Sub.Kept)
	hatched := 0
	for k, state := range a.StateOf {
		_, flags := s.Picture.Wedge(a.Placement.Cells[state], a.ActionOf[k])
		if flags&picture.Hatched != 0 {
			hatched++
		}
		if (flags&picture.Hatched != 0) != (a.Chain.P[k] < 0.03) {
			t.Errorf("%s, with a share of %v, has the flags %b", a.PairName(k), a.Chain.P[k], flags)
		}
	}
	if hatched == 0 || hatched == a.K() {
		t.Errorf("%d pairs are hatched, so the test shows nothing", hatched)
	}
}

func TestARewardIsWrittenOnlyWhereItTellsStatesApart(t *testing.T) {
	for rows, want := range map[string]int{
		`["s", "a", "", 1, 1, true], ["s", "b", "", 1, 0, true]`: 0,
		`["s", "a", "t", 1, 0], ["t", "a", "s", 1, 2]`:           1,
	} {
		if got := tableBonuses(analysed([]byte(`{"world": {"transitions": [` + rows + `]}}`))); len(got) != want {
			t.Errorf("%s: got the marks %v, want %d", rows, got, want)
		}
	}
}
