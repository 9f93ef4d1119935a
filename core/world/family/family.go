// Package family builds the worlds that come in every size, one family to a file.
package family

import (
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/world/table"
)

// Kinds lists the families.
var Kinds = kind.List[*Kind]{&deepSeaKind, &riverSwimKind}

// Kind declares a family. Each state has the actions left and right.
type Kind struct {
	kind.Declaration
	Usual int `json:"usual"` // the size, where none is given
	Least int `json:"least"`
	Most  int `json:"most"`
	// Sizes lists the sizes that a sweep tries by default.
	Sizes []float64 `json:"-"`

	// rows lists the outcomes state by state, from the start.
	rows func(size int) []table.Row
}

const left, right = "left", "right"

// Spec is a family's member, as a scenario holds it.
type Spec struct {
	Family     string `json:"family,omitempty"`
	FamilySize *int   `json:"size,omitempty"`
	// Shuffle, if it is above 0, names the actions a and b, and decides for each state which is which.
	Shuffle int `json:"shuffle,omitempty"`
}

// Build checks the spec, fills in its defaults, and builds the member.
func (s *Spec) Build() (built table.Spec, err error) {
	if s.Family, err = fault.Word("world.family", "family", s.Family, Kinds.Names()); err != nil {
		return built, err
	}
	k := s.Declared()
	if s.FamilySize == nil {
		s.FamilySize = new(k.Usual)
	}
	err = fault.First(fault.Within("world.size", *s.FamilySize, k.Least, k.Most), fault.Within("world.shuffle", s.Shuffle, 0, 1e9))
	if err != nil {
		return built, err
	}
	rows := k.rows(*s.FamilySize)
	if s.Shuffle > 0 {
		rows = shuffled(rows, s.Shuffle)
	}
	built.Start = map[string]float64{rows[0].State: 1}
	built.Transitions, err = table.New(rows, table.RowPath)
	return built, err
}

// Declared is the family of a checked spec.
func (s *Spec) Declared() *Kind {
	k, _ := Kinds.Find("", s.Family)
	return k
}

// shuffled renames left and right as a and b, with a coin for each state to say which is which. The rows of a come
// first, so that their order gives nothing away.
func shuffled(rows []table.Row, key int) (renamed []table.Row) {
	coins := sample.ForRun(uint64(key), 0)
	for len(rows) > 0 {
		end := 0
		for end < len(rows) && rows[end].State == rows[0].State {
			end++
		}
		first := [2]string{left, right}[coins.Uint64()>>63]
		for _, name := range []string{"a", "b"} {
			for _, row := range rows[:end] {
				if (row.Action == first) == (name == "a") {
					row.Action = name
					renamed = append(renamed, row)
				}
			}
		}
		rows = rows[end:]
	}
	return renamed
}
