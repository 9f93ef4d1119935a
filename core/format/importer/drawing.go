package importer

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/world/grid"
)

// blank is the letter of a space or an empty cell.
const blank = " "

// drawing is a map in its author's own letters. A letter is what one cell holds, and may be a number such as -1.
type drawing struct {
	cells   [][]string
	inSheet bool // it came from a spreadsheet, where an empty cell may be a mistake, and not floor
}

func hasBlank(cells [][]string) bool {
	return slices.ContainsFunc(slices.Concat(cells...), func(cell string) bool { return strings.TrimSpace(cell) == "" })
}

// raggedRow is the first row that is not as long as row 0, or −1.
func raggedRow(cells [][]string) int {
	return slices.IndexFunc(cells, func(row []string) bool { return len(row) != len(cells[0]) })
}

// hasSize compares the map with a size, given in either order. A lone number is the count of rows, unless it is as
// wide as they are, and so is one of them.
func (d drawing) hasSize(first, second string) bool {
	if len(d.cells) == 0 {
		return false
	}
	rows, columns := strconv.Itoa(len(d.cells)), strconv.Itoa(len(d.cells[0]))
	if second == "" {
		return first == rows && len(first) != len(d.cells[0])
	}
	return first == rows && second == columns || first == columns && second == rows
}

// letters counts the cells of each letter, in the order in which they first appear.
func (d drawing) letters() (letters []Letter) {
	places := map[string]int{}
	for _, cell := range slices.Concat(d.cells...) {
		if _, met := places[cell]; !met {
			places[cell], letters = len(letters), append(letters, Letter{Letter: cell})
		}
		letters[places[cell]].Count++
	}
	return letters
}

// borderFraction is the fraction of the map's outermost cells that hold the letter.
func (d drawing) borderFraction(letter string) float64 {
	var border, matching float64
	for i, row := range d.cells {
		for j, cell := range row {
			if i == 0 || j == 0 || i == len(d.cells)-1 || j == len(row)-1 {
				border++
				if cell == letter {
					matching++
				}
			}
		}
	}
	return matching / border
}

// preview gives a string for each row. If some letter is longer than one character, all stand in spaced columns.
func (d drawing) preview() (rows []string) {
	width, gap := 1, ""
	for _, cell := range slices.Concat(d.cells...) {
		if length := utf8.RuneCountInString(cell); length > width {
			width, gap = length, " "
		}
	}
	for _, row := range d.cells {
		padded := make([]string, len(row))
		for i, cell := range row {
			padded[i] = fmt.Sprintf("%*s", width, cell)
		}
		rows = append(rows, strings.Join(padded, gap))
	}
	return rows
}

// check refuses a drawing of the wrong shape, and text that is no map at all, before anything is asked about it.
func (d drawing) check() error {
	const mostForeign, mostIfIrregular, longestLetter = 24, 5, 12
	foreign := slices.DeleteFunc(d.letters(), func(l Letter) bool { return standardMeaning(l.Letter) != "" })
	tooLong := func(l Letter) bool { return utf8.RuneCountInString(l.Letter) > longestLetter }
	isDelimiter := func(l Letter) bool { return l.Letter == "," || l.Letter == ";" }
	switch ragged := raggedRow(d.cells); {
	case len(d.cells) == 0 || len(foreign) > mostForeign || slices.ContainsFunc(foreign, tooLong):
		return errUnknownForm
	case len(foreign) > mostIfIrregular && (ragged >= 0 || slices.ContainsFunc(foreign, isDelimiter)):
		return errUnknownForm
	case ragged >= 0:
		return fmt.Errorf("the map's row %s has %d tiles, but its first row, %s, has %d; make all rows the same length",
			fault.Quote(strings.Join(d.cells[ragged], "")), len(d.cells[ragged]),
			fault.Quote(strings.Join(d.cells[0], "")), len(d.cells[0]))
	case len(d.cells[0]) == 0:
		return errUnknownForm
	case max(len(d.cells), len(d.cells[0])) > grid.MaxSide:
		return fmt.Errorf("a map of %d rows by %d columns is past the limit of %d by %d; a list of transitions needs a header",
			len(d.cells), len(d.cells[0]), grid.MaxSide, grid.MaxSide)
	}
	return nil
}

// setMap writes the drawing in the standard letters.
func (r *reading) setMap(d drawing, title string) error {
	for _, row := range d.cells {
		for i, cell := range row {
			row[i] = asWhole(strings.TrimSpace(cell))
			if row[i] == "" {
				row[i] = blank
			}
		}
	}
	d, err := r.fromMiniGrid(d)
	if err != nil {
		return err
	}
	if err := d.check(); err != nil {
		return err
	}
	legend, tiles, err := r.legend(d)
	if err != nil {
		return err
	}
	rows := make([]string, len(d.cells))
	for i, row := range d.cells {
		for _, cell := range row {
			rows[i] += legend[cell]
		}
	}
	if !strings.ContainsRune(strings.Join(rows, ""), grid.Start) {
		return errors.New(`the map has no start; mark a cell with "S", or with a letter of its own that means start`)
	}
	r.assume("The map is %d by %d.", len(rows), len(d.cells[0]))
	if r.onto != nil {
		return r.replaceMap(rows, tiles)
	}
	r.assume("The agent never slips; FrozenLake's slippery ice is slip 2/3.")
	return r.setWorld(scenario.World{Grid: grid.Spec{Map: rows, Tiles: tiles}}, title)
}
