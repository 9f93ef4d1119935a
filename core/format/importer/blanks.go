package importer

import (
	"slices"
	"strings"
)

// withBlanks reads lines in which a space is a cell. Unless they are all of one length, it drops the indent that they
// share and the spaces past the last letter of the longest. A row such as "# # #" shows that the cells are spaced too.
func withBlanks(lines []string) [][]string {
	var kept []string
	for _, line := range lines {
		if line = unquoted(line); line != "" {
			kept = append(kept, line)
		}
	}
	rows := letterByLetter(kept)
	left, right := maxMapBytes, 0
	for _, row := range rows {
		for place, cell := range row {
			if cell != blank {
				left, right = min(left, place), max(right, place+1)
			}
		}
	}
	if raggedRow(rows) >= 0 {
		rows = slices.DeleteFunc(rows, func(row []string) bool {
			return len(row) < right && strings.TrimSpace(strings.Join(row, "")) == ""
		})
		for i, row := range rows {
			rows[i] = row[min(left, right, len(row)):min(right, len(row))]
		}
	}
	rows = withoutPadding(rows)
	isFull := func(row []string) bool { return len(row) > 2 && !slices.Contains(row, blank) }
	if closed, spaced := everyOther(rows, blank); spaced && slices.ContainsFunc(closed, isFull) {
		return closed
	}
	return rows
}

// withoutPadding drops the blank rows and columns outside a side of the map that has no blank, such as a wall.
func withoutPadding(cells [][]string) [][]string {
	if raggedRow(cells) >= 0 {
		return cells
	}
	top, bottom, left, right := len(cells), 0, maxMapBytes, 0
	for i, row := range cells {
		for j, cell := range row {
			if strings.TrimSpace(cell) != "" {
				top, bottom, left, right = min(top, i), max(bottom, i+1), min(left, j), max(right, j+1)
			}
		}
	}
	if bottom == 0 {
		return cells
	}
	part := func(top, bottom, left, right int) (rows [][]string) {
		for _, row := range cells[top:bottom] {
			rows = append(rows, row[left:right])
		}
		return rows
	}
	edge := func(side [][]string, inner, outer int) int {
		if hasBlank(side) {
			return outer
		}
		return inner
	}
	return part(
		edge(part(top, top+1, left, right), top, 0), edge(part(bottom-1, bottom, left, right), bottom, len(cells)),
		edge(part(top, bottom, left, left+1), left, 0), edge(part(top, bottom, right-1, right), right, len(cells[0])),
	)
}

func letterByLetter(lines []string) (cells [][]string) {
	for _, line := range lines {
		cells = append(cells, strings.Split(line, ""))
	}
	return cells
}

// everyOther drops every second column, if all its cells are the separator.
func everyOther(cells [][]string, separator string) (closed [][]string, spaced bool) {
	closed = make([][]string, len(cells))
	for i, row := range cells {
		for place, cell := range row {
			if place%2 == 0 {
				closed[i] = append(closed[i], cell)
			} else if cell != separator {
				return nil, false
			}
		}
	}
	return closed, true
}
