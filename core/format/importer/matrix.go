package importer

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/util/sheet"
	"example.com/mixwell/core/world/table"
)

// matrix is a Markov chain's transition matrix, as its cells are written.
type matrix struct {
	rows      []sheet.Row // without their labels
	from, to  []string    // the labels of the rows and of the columns, if it has them
	titles    []sheet.Row
	separator rune
	broken    error // the sheet could not be read to its end
}

// looksNumeric takes decimals with either mark, percentages and fractions.
var looksNumeric = regexp.MustCompile(`^[-+−]?[.,]?\d+[.,]?\d*([eE][-+]?\d+)?( ?%| ?/ ?\d+)?$`)

func countNumbers(cells []string) (count int) {
	for _, cell := range cells {
		if cell == "0" || looksNumeric.MatchString(cell) { // most cells of a large matrix are 0
			count++
		}
	}
	return count
}

// findMatrix reads a sheet that is mostly numbers, and reports whether they are a chain's.
func findMatrix(text string) (m matrix, found bool) {
	if !strings.ContainsAny(top(text), "0123456789") {
		return m, false
	}
	m.separator = sheet.Separator(top(text), anySeparator, func(row sheet.Row) int { return countNumbers(row.Cells) })
	const mostRows = table.MaxStates + 100 // with room for titles
	var rows []sheet.Row
	cells := 0
	m.broken = sheet.Each(text, m.separator, func(row sheet.Row) error {
		cells += len(row.Cells)
		if len(rows) == mostRows || cells > mostRows*mostRows {
			return fmt.Errorf("the file has no header of transitions, and as a matrix is past the limit of %d states",
				table.MaxStates)
		}
		if !isRule(row) {
			rows = append(rows, row)
		}
		return nil
	})
	found = m.arrange(rows) && m.isChain()
	return m, found
}

// arrange sorts the rows into titles, labels and entries. It fails unless most of the entries are numbers.
func (m *matrix) arrange(rows []sheet.Row) bool {
	rows = withoutEmptyMargins(rows)
	first := slices.IndexFunc(rows, func(row sheet.Row) bool { return startsEntries(row, rows[len(rows)-1]) })
	if first < 0 {
		return false
	}
	if hasNumberedColumns(rows[first:]) {
		first++
	}
	m.titles, m.rows = rows[:first], slices.Clone(rows[first:])
	states, numbers, filled := len(m.rows), 0, 0
	for _, row := range m.rows {
		numbers, filled = numbers+countNumbers(row.Cells[1:]), filled+len(filledCells(row.Cells[1:]))
	}
	if first > 0 && !isComment(rows[first-1]) { // the corner above the rows' labels may be empty, filled or missing
		if labels := filledCells(rows[first-1].Cells); states > 1 && (len(labels) == states || len(labels) == states+1) {
			m.titles, m.to = rows[:first-1], labels[len(labels)-states:]
		}
	}
	unnamed := func(row sheet.Row) bool { return row.Cells[0] == "" || looksNumeric.MatchString(row.Cells[0]) }
	if !slices.ContainsFunc(m.rows, unnamed) || m.to != nil && len(m.rows[0].Cells) == states+1 {
		for i, row := range m.rows {
			m.from, m.rows[i].Cells = append(m.from, row.Cells[0]), row.Cells[1:]
		}
	}
	return 2*numbers > filled
}

// startsEntries reports whether a row holds the matrix's numbers, and is not a title such as "Table 1". If it is as wide
// as the last row, it may also have a label, or a typo.
func startsEntries(row, last sheet.Row) bool {
	if len(row.Cells) < 2 || isComment(row) {
		return false
	}
	if countNumbers(row.Cells) == len(filledCells(row.Cells)) {
		return true
	}
	rest := filledCells(row.Cells[1:])
	onlyNumbers := len(rest) > 0 && countNumbers(rest) == len(rest)
	return len(row.Cells) == len(last.Cells) && (onlyNumbers || slices.ContainsFunc(rest, isFractional))
}

// isComment reports whether a row is a comment, such as NumPy's savetxt puts above an array.
func isComment(row sheet.Row) bool { return strings.HasPrefix(row.Cells[0], "#") }

// hasNumberedColumns reports whether the first row gives the size, counts the columns, or repeats the rows' labels.
func hasNumberedColumns(rows []sheet.Row) bool {
	labels, states := filledCells(rows[0].Cells), len(rows)-1
	if size := strconv.Itoa(states); states > 2 && slices.Equal(labels, []string{size, size}) {
		return true
	}
	if len(labels) == states+1 && countNumbers(labels[:1]) == 0 {
		labels = labels[1:]
	}
	if states < 2 || len(labels) != states {
		return false
	}
	var rowLabels []string
	for _, row := range rows[1:] {
		if len(row.Cells) > states {
			rowLabels = append(rowLabels, row.Cells[0])
		}
	}
	return countsUp(labels) || slices.Equal(slices.Sorted(slices.Values(labels)), slices.Sorted(slices.Values(rowLabels)))
}

func filledCells(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
}

// withoutEmptyMargins drops the columns at either side that are empty in every row.
func withoutEmptyMargins(rows []sheet.Row) []sheet.Row {
	left, right := math.MaxInt, 0
	for _, row := range rows {
		for place, cell := range row.Cells {
			if cell != "" {
				left, right = min(left, place), max(right, place+1)
			}
		}
	}
	rows = slices.Clone(rows)
	for i, row := range rows {
		rows[i].Cells = row.Cells[min(left, right, len(row.Cells)):min(right, len(row.Cells))]
	}
	return rows
}

// isChain reports whether this is a Markov chain's matrix, and not a map of digits. A chain has an entry that is not
// whole, or one set of names for its rows and columns, or else it is square with a single 1 in each row.
func (m *matrix) isChain() bool {
	oneStepEach := len(m.rows) > 1
	for _, row := range m.rows {
		var steps []string
		for _, cell := range row.Cells {
			if isFractional(cell) {
				return true
			}
			if whole := asWhole(cell); whole != "0" && whole != "" {
				steps = append(steps, whole)
			}
		}
		oneStepEach = oneStepEach && len(row.Cells) == len(m.rows) && slices.Equal(steps, []string{"1"})
	}
	return oneStepEach || m.from != nil && countNumbers(m.from) == 0 && slices.Equal(m.from, m.to)
}

func isFractional(cell string) bool {
	return strings.ContainsAny(asWhole(cell), ".,/%eE") && looksNumeric.MatchString(cell)
}

// asWhole writes a number such as 1.0, 1. or 1.00e+00 as 1, and leaves any other cell as it is.
func asWhole(cell string) string {
	if strings.ContainsAny(cell, ".eE") && looksNumeric.MatchString(cell) {
		if x, err := strconv.ParseFloat(cell, 64); err == nil && x == math.Trunc(x) && math.Abs(x) < 1e9 {
			return strconv.Itoa(int(x))
		}
	}
	return cell
}
