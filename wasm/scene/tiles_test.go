package scene

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/mixwell/core/format/importer"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/wasm/scene/picture"
)

func analysed(text []byte) *analysis.Analysis {
	s := mdptest.Must(importer.Read(text, nil, mdp.Unpaced)).Scenario
	return mdptest.Must(new(analysis.Analyser).Analyse(s, nil, mdp.Unpaced))
}

// gymnasium makes a map's P by the rules of FrozenLake, or of CliffWalking if steps cost. A # is a wall.
func gymnasium(rows []string, slips []int, stepReward float64, withStart bool) []byte {
	letters, cols := strings.Join(rows, ""), len(rows[0])
	p, start := map[int]map[int][][]any{}, make([]float64, len(letters))
	for s := range letters {
		p[s] = map[int][][]any{}
		for action := range 4 {
			for _, slip := range slips {
				way := [][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}[(action+slip+4)%4]
				next := min(max(s/cols+way[0], 0), len(rows)-1)*cols + min(max(s%cols+way[1], 0), cols-1)
				reward := stepReward
				switch {
				case letters[next] == '#' || stepReward == 0 && strings.ContainsAny(letters[s:s+1], "HG"):
					next = s
				case letters[next] == 'C':
					next, reward = strings.Index(letters, "S"), -100
				case letters[next] == 'G' && stepReward == 0:
					reward = 1
				}
				done := strings.ContainsAny(letters[next:next+1], "HG")
				p[s][action] = append(p[s][action], []any{1 / float64(len(slips)), next, reward, done})
			}
		}
	}
	file := map[string]any{"P": p}
	if start[strings.Index(letters, "S")] = 1; withStart {
		file["start"] = start
	}
	return mdptest.Must(json.Marshal(file))
}

func TestAnImportedGridShowsTheTilesOfItsMap(t *testing.T) {
	lake := []string{"S...", ".H.H", "...H", "H..G"}
	for name, c := range map[string]struct {
		rows       []string
		slips      []int
		stepReward float64
		want       string
	}{
		"slippery lake": {lake, []int{-1, 0, 1}, 0, ".....H.H...HH..G"},
		"firm lake":     {lake, []int{0}, 0, ".....H.H...HH..G"},
		"cliff":         {[]string{"......", "......", "......", "SCCCCG"}, []int{0}, -1, "...................CCCCE"},
		"wall":          {[]string{".....", ".....", "..#..", "S...G"}, []int{0}, -1, "...................E"},
	} {
		for _, withStart := range []bool{false, true} {
			a := analysed(gymnasium(c.rows, c.slips, c.stepReward, withStart))
			board, s := NewBoard(a), New(a, false)
			s.Optimal()
			got := []byte(strings.Repeat(".", board.Rows*board.Cols))
			for _, mark := range board.Marks {
				if mark.Kind == "start" {
					continue
				}
				got[mark.Cell] = map[string]byte{"pit": 'H', "prize": 'G', "cliff": 'C', "end": 'E'}[mark.Kind]
				if own := s.Picture[picture.Texel*(picture.Header+5*mark.Cell):]; own[3] != picture.Solid {
					t.Errorf("%s: cell %d is no tile", name, mark.Cell)
				}
			}
			if string(got) != c.want || board.Diagram != nil {
				t.Errorf("%s, with a start %v: got %s, want %s and no diagram", name, withStart, got, c.want)
			}
		}
	}
}

func TestOnlyATableWithNoPlacesOfItsOwnIsADiagram(t *testing.T) {
	for world, want := range map[string]bool{
		`"transitions": [["a", "go", "b", 1, 0], ["b", "go", "a", 1, 1]]`:               true,
		`"transitions": [["a", "go", "b", 1, 0], ["b", "go", "a", 1, 1]], "columns": 2`: false,
		`"transitions": [["0,0", "go", "0,1", 1, 0], ["0,1", "go", "0,0", 1, 1]]`:       false,
		`"map": ["SG"]`: false,
	} {
		if got := NewBoard(analysed([]byte(`{"world": {`+world+`}}`))).Diagram != nil; got != want {
			t.Errorf("%s: a diagram is %v", world, got)
		}
	}
}
