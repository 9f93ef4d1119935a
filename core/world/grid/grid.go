package grid

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/mixwell/core/util/fault"
)

// MaxSide is the most rows, and the most columns, of a map.
const MaxSide = 128

// Actions lists the four directions clockwise, so that an action slips to one of its neighbours in the list.
func Actions() []string { return []string{"up", "right", "down", "left"} }

// Spec is a map as a scenario holds it.
type Spec struct {
	Map        []string        `json:"map,omitempty"`
	Slip       *float64        `json:"slip,omitempty"`
	StepReward *float64        `json:"stepReward,omitempty"`
	BumpReward *float64        `json:"bumpReward,omitempty"` // for a move that is stopped where it began; nil pays as any step
	Tiles      map[string]Tile `json:"tiles,omitempty"`
}

// Size gives the rows and columns.
func (s *Spec) Size() (rows, cols int) { return len(s.Map), utf8.RuneCountInString(s.Map[0]) }

// Letters gives the map row by row, so that a cell's number is row·cols + column.
func (s *Spec) Letters() []rune { return []rune(strings.Join(s.Map, "")) }

// Name is the name of the state in a cell.
func Name(row, col int) string { return strconv.Itoa(row) + "," + strconv.Itoa(col) }

// Position is the inverse of Name.
func Position(name string) (row, col int, ok bool) {
	first, second, _ := strings.Cut(name, ",")
	row, rowErr := strconv.Atoi(first)
	col, colErr := strconv.Atoi(second)
	return row, col, rowErr == nil && colErr == nil && row >= 0 && col >= 0 && Name(row, col) == name
}

// Check refuses a map that makes no MDP, and fills in the defaults.
func (s *Spec) Check() error {
	s.Slip, s.StepReward = or(s.Slip, new(0.0)), or(s.StepReward, new(0.0))
	if len(s.Map) == 0 || s.Map[0] == "" {
		return fault.At("world.map", `the map is empty; give a string for each row, such as ["S..", "..G"]`)
	}
	rows, cols := s.Size()
	if rows > MaxSide || cols > MaxSide {
		return fault.At("world.map", "%d rows by %d columns is past the limit of %d by %d", rows, cols, MaxSide, MaxSide)
	}
	legend := s.Legend()
	if err := fault.First(checkSlipAndReward("world.slip", s.Slip, "world.stepReward", s.StepReward), s.checkTiles(legend)); err != nil {
		return err
	}
	if err := checkSlipAndReward("", nil, "world.bumpReward", s.BumpReward); err != nil {
		return err
	}
	for row, line := range s.Map {
		if width := utf8.RuneCountInString(line); width != cols {
			return fault.At(fmt.Sprintf("world.map row %d", row), "it has %d tiles, but row 0 has %d; make all rows the same length", width, cols)
		}
		for col, letter := range []rune(line) {
			if _, known := legend[letter]; !known {
				return unknownTile(row, col, letter, legend)
			}
		}
	}
	if !slices.Contains(s.Letters(), Start) {
		return fault.At("world.map", `there is no start; put an "S" on the map`)
	}
	return s.checkTeleports(legend)
}

func unknownTile(row, col int, letter rune, legend map[rune]Tile) error {
	var known []string
	for _, candidate := range slices.Sorted(maps.Keys(legend)) {
		known = append(known, string(candidate))
	}
	return fault.Unknown(fmt.Sprintf("world.map row %d, column %d", row, col), "tile", string(letter), known)
}
