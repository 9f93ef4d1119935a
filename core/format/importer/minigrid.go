package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// MiniGrid prints two characters for each cell: a letter for the object and one for its colour, or the agent's
// heading twice.
var (
	miniGridWall = regexp.MustCompile(`^(WG){3,}$`)
	// miniGridLetters has the standard letter for each cell that has one, less its colour. V is lava, and __ an open door.
	miniGridLetters = map[string]string{
		"W": "#", "G": "G", "V": "H", "F": ".", "  ": ".", "__": ".", ">>": "S", "<<": "S", "^^": "S", "VV": "S",
	}
	miniGridObjects = map[string]string{"D": "a door", "L": "a locked door", "K": "a key", "A": "a ball", "B": "a box"}
)

// fromMiniGrid translates a grid as MiniGrid prints it into the standard letters. It recognises one by its top wall, and
// returns any other drawing as it is.
func (r *reading) fromMiniGrid(d drawing) (drawing, error) {
	if len(d.cells) == 0 || !miniGridWall.MatchString(strings.Join(d.cells[0], "")) {
		return d, nil
	}
	cells := make([][]string, len(d.cells))
	for i, row := range d.cells {
		for code := range slices.Chunk([]rune(strings.Join(row, "")), 2) {
			object := string(code)
			if strings.ContainsRune("RGBPY", code[len(code)-1]) {
				object = string(code[0])
			}
			if miniGridLetters[object] == "" {
				return d, fmt.Errorf("this is a grid as MiniGrid prints it, with two characters to a cell, and %q is %s; "+
					"a map can hold only walls, floor, lava, goals and the agent", string(code), cmp.Or(miniGridObjects[object], "unknown"))
			}
			cells[i] = append(cells[i], miniGridLetters[object])
		}
	}
	r.assume("The map is as MiniGrid prints it, with two characters to a cell. Here the agent moves in four directions " +
		"without turning, and the goal pays 1 however late it is reached.")
	return drawing{cells: cells}, nil
}
