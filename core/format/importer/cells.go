package importer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/mixwell/core/util/sheet"
)

// bare is a line without the quotes and the empty cells that a spreadsheet adds to it.
func bare(line string) string { return strings.TrimSpace(unquoted(line)) }

func unquoted(line string) string {
	line = strings.ReplaceAll(strings.ReplaceAll(line, `"`, ""), "'", "")
	if end := strings.TrimRight(line, ",;\t "); strings.Trim(line[len(end):], " ") != "" {
		return end
	}
	return line
}

func hasLetters(line string) bool { return strings.Trim(bare(line), ",;\t") != "" }

// splitLines finds the cells: between a sheet's separators, between spaces, or one to a character.
func splitLines(lines []string) drawing {
	if cells, isSheet := sheetCells(lines); isSheet {
		return drawing{cells: withoutPadding(withoutIndex(cells)), inSheet: true}
	}
	var filled, trimmed []string
	var fields [][]string
	for _, line := range lines {
		if hasLetters(line) {
			filled, trimmed = append(filled, unquoted(line)), append(trimmed, bare(line))
			fields = append(fields, strings.Fields(bare(line)))
		}
	}
	all, inner := slices.Concat(fields...), withoutIndex(fields)
	isWide := func(cell string) bool { return utf8.RuneCountInString(cell) > 1 }
	spacesAreCells := hasUnevenBlanks(filled) || strings.Contains(strings.Join(trimmed, "\n"), "  ") && lacksFloor(all)
	switch {
	case len(all) == len(fields) && !spacesAreCells:
		return drawing{cells: letterByLetter(trimmed)}
	case len(all) == len(fields) || !areTiles(all) || raggedRow(inner) >= 0:
	case !spacesAreCells || len(inner) < len(fields) || slices.ContainsFunc(all, isWide):
		return drawing{cells: inner}
	}
	return drawing{cells: withBlanks(lines)}
}

// lacksFloor reports whether every cell is a standard letter for something other than the floor.
func lacksFloor(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		meaning := standardMeaning(cell)
		return meaning == "" || meaning == asFloor
	})
}

var numberTile = regexp.MustCompile(`^[-+]?(0|[1-9]\d*)(\.\d+)?$`)

// areTiles reports whether each cell is empty, one character or a number.
func areTiles(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		return utf8.RuneCountInString(cell) > 1 && !numberTile.MatchString(asWhole(cell))
	})
}

// hasUnevenBlanks reports whether the lines have one length but spaces in different places. Such spaces are cells.
func hasUnevenBlanks(lines []string) bool {
	rows, uneven := letterByLetter(lines), false
	for _, row := range rows {
		uneven = uneven || !slices.EqualFunc(row, rows[0], func(a, b string) bool { return (a == blank) == (b == blank) })
	}
	return uneven && raggedRow(rows) < 0
}

// sheetCells reads a map with a tile to a cell. If the map has empty cells, a line of separators is a row of them.
func sheetCells(lines []string) (cells [][]string, isSheet bool) {
	text := strings.Join(lines, "\n")
	separator := sheet.Separator(text, sheet.Separators, nil)
	rows, err := sheet.Rows(text, separator)
	rows = slices.DeleteFunc(rows, isRule)
	if err != nil || len(rows) == 0 {
		return nil, false
	}
	severalColumns := false
	for _, row := range withoutEmptyMargins(rows) {
		if !areTiles(row.Cells) {
			return nil, false
		}
		cells, severalColumns = append(cells, row.Cells), severalColumns || len(row.Cells) > 1
	}
	if !hasBlank(withoutIndex(cells)) {
		return cells, severalColumns
	}
	cells = nil
	for i, line := range lines {
		if len(rows) > 0 && rows[0].Line == i+1 {
			cells, rows = append(cells, rows[0].Cells), rows[1:]
		} else if count := strings.Count(line, string(separator)); count > 0 && !hasLetters(line) {
			cells = append(cells, make([]string, count+1))
		}
	}
	return cells, severalColumns
}

// withoutIndex drops the numbers that pandas puts above the columns and before the rows.
func withoutIndex(cells [][]string) [][]string {
	if len(cells) < 3 {
		return cells
	}
	columns, rest := filledCells(cells[0]), cells[1:]
	var index []string
	var inner [][]string
	for _, row := range rest {
		if len(row) > len(columns) {
			index, inner = append(index, row[0]), append(inner, row[1:])
		}
	}
	switch {
	case len(columns) < 2 || !countsUp(columns):
		return cells
	case len(index) == len(rest) && countsUp(index):
		return inner
	case countNumbers(slices.Concat(rest...)) == 0:
		return rest
	}
	return cells
}

// countsUp reports whether the cells are 0, 1, 2, … or 1, 2, 3, ….
func countsUp(cells []string) bool {
	first, _ := strconv.Atoi(cells[0])
	for i, cell := range cells {
		if first > 1 || cell != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}
