// Package family builds the worlds that come in every size, one family to a file.
package family

import (
	"cmp"

	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/world/table"
)

// Kinds lists the families.
var Kinds = kind.List[*Kind]{&deepSeaKind, &riverSwimKind, &banditKind}

// Kind declares a family.
type Kind struct {
	kind.Declaration
	Usual int `json:"usual"` // the size, where none is given
	Least int `json:"least"`
	Most  int `json:"most"`
	// Sizes lists the sizes that a sweep tries by default.
	Sizes []float64 `json:"-"`

	// Drawn is true of a family whose members are random, and take a draw. The others have the actions left and right, and take a shuffle.
	Drawn bool `json:"drawn,omitempty"`

	// rows lists the outcomes state by state, from the start.
	rows func(size, draw int) []table.Row
}

const left, right = "left", "right"

// Spec is a family's member, as a scenario holds it.
type Spec struct {
	Family     string `json:"family,omitempty"`
	FamilySize *int   `json:"size,omitempty"`
	// Shuffle, if it is above 0, names the actions a and b, and decides for each state which is which.
	Shuffle int `json:"shuffle,omitempty"`
	// Draw decides which member of a random family it is.
	Draw *int `json:"draw,omitempty"`
	// Redraw gives run i the draw, or the shuffle, plus i.
	Redraw bool `json:"redraw,omitempty"`
}

// maxKey is the greatest draw or shuffle that a scenario may give.
const maxKey = 1_000_000_000

// OfRun is the member that a run has, if the spec has been built and is redrawn.
func (s Spec) OfRun(index int) Spec {
	if s.Draw != nil {
		s.Draw = new((*s.Draw + index) % (maxKey + 1))
	} else {
		s.Shuffle = (s.Shuffle+index-1)%maxKey + 1
	}
	return s
}

func (s *Spec) checkKeys(k *Kind) error {
	switch {
	case k.Drawn && s.Shuffle != 0:
		return fault.At("world.shuffle", `%s has nothing to shuffle; use "draw"`, k.Name)
	case k.Drawn:
		s.Draw = cmp.Or(s.Draw, new(1))
		return fault.Within("world.draw", *s.Draw, 0, maxKey)
	case s.Draw != nil:
		return fault.At("world.draw", `%s is not drawn at random; use "shuffle"`, k.Name)
	case s.Redraw && s.Shuffle == 0:
		return fault.At("world.redraw", `%s is the same for every run unless it is shuffled; set "shuffle" to 1 or more`, k.Name)
	}
	return fault.Within("world.shuffle", s.Shuffle, 0, maxKey)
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
	err = fault.First(fault.Within("world.size", *s.FamilySize, k.Least, k.Most), s.checkKeys(k))
	if err != nil {
		return built, err
	}
	rows := k.rows(*s.FamilySize, *cmp.Or(s.Draw, new(0)))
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
