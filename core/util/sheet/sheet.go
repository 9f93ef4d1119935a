// Package sheet reads and writes CSV as spreadsheets know it.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Separators lists the marks that spreadsheets put between cells.
const Separators = ",;\t|"

// maxCells is the most cells in a row, as in Excel.
const maxCells = 1 << 14

// Row is a line of a sheet that is not blank.
type Row struct {
	Line  int // from 1
	Cells []string
}

// Cell is empty past the end of a short row.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Lines ends every line with \n.
func Lines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Each calls visit with each row, with its cells trimmed, until visit fails. A run of spaces is one separator.
func Each(text string, separator rune, visit func(Row) error) error {
	text = withoutBlankTail(Lines(text), separator)
	if err := checkWidth(text, separator); err != nil {
		return err
	}
	return each(csv.NewReader(strings.NewReader(text)), separator, visit)
}

// Stream is Each for a sheet that is too large to hold. Its lines must end in \n, and a row is valid only during its visit.
func Stream(text io.Reader, separator rune, visit func(Row) error) error {
	reader := csv.NewReader(&shortLines{Reader: text})
	reader.ReuseRecord = true
	return each(reader, separator, visit)
}

// shortLines fails at a very long line, before the CSV reader spends memory on each of its cells.
type shortLines struct {
	io.Reader
	length int
}

func (r *shortLines) Read(into []byte) (int, error) {
	const longest = 1 << 20
	n, err := r.Reader.Read(into)
	r.length += n
	if end := bytes.LastIndexByte(into[:n], '\n'); end >= 0 {
		r.length = n - end
	}
	if r.length > longest {
		return 0, errors.New("a line is past the limit of a million characters")
	}
	return n, err
}

func each(reader *csv.Reader, separator rune, visit func(Row) error) error {
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if broken, is := errors.AsType[*csv.ParseError](err); is { // a stray quote could swallow the rows after it
			return fmt.Errorf(`line %d has a stray or unclosed quote; put the whole cell in quotes, and write each " in it as ""`, broken.StartLine)
		}
		if err != nil {
			return err
		}
		blank := true
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
			blank = blank && cells[i] == ""
		}
		if separator == ' ' && cells[len(cells)-1] == "" { // spaces at the end of a line start no new cell
			cells = cells[:len(cells)-1]
		}
		if !blank {
			line, _ := reader.FieldPos(0)
			if err := visit(Row{line, cells}); err != nil {
				return err
			}
		}
	}
}

// withoutBlankTail drops the empty rows at the end, of which a spreadsheet may save a million.
func withoutBlankTail(text string, separator rune) string {
	filled := len(strings.TrimRight(text, " \n"+string(separator)))
	if rest := strings.IndexByte(text[filled:], '\n'); rest >= 0 {
		return text[:filled+rest+1]
	}
	return text
}

// checkWidth refuses a row past maxCells, before the CSV reader spends memory on each of its cells.
func checkWidth(text string, separator rune) error {
	line, cells, quoted, previous := 1, 1, false, '\n'
	for _, mark := range text {
		switch {
		case mark == '"':
			quoted = !quoted
		case mark == '\n':
			line++
			if !quoted {
				cells = 1
			}
		case mark == separator && !quoted && (mark != ' ' || previous != ' '):
			cells++
			if cells > maxCells {
				return fmt.Errorf("line %d is past the limit of %d cells", line, maxCells)
			}
		}
		previous = mark
	}
	return nil
}

// Separator finds which of the candidates separates the cells of text. In order of weight, it prefers the one that
// gives the row of the best fit, the most rows of one same width, and quotes that make sense. Of equals it takes
// the last, since names such as "Doe, Jo" hold commas. Fit scores a row by what the caller expects, and may be nil.
func Separator(text, candidates string, fit func(Row) int) (best rune) {
	var bestScore []int
	for _, separator := range candidates {
		bestFit, mostAlike, wellQuoted, widths := 0, 0, 0, map[int]int{}
		err := Each(text, separator, func(row Row) error {
			if fit != nil {
				bestFit = max(bestFit, fit(row))
			}
			if width := len(row.Cells); width > 1 {
				widths[width]++
				mostAlike = max(mostAlike, widths[width])
			}
			return nil
		})
		if err == nil {
			wellQuoted = 1
		}
		if score := []int{bestFit, mostAlike, wellQuoted}; slices.Compare(score, bestScore) >= 0 {
			best, bestScore = separator, score
		}
	}
	return best
}

// Rows gives the rows that Each visits, down to the first broken one.
func Rows(text string, separator rune) (rows []Row, err error) {
	err = Each(text, separator, func(row Row) error {
		rows = append(rows, row)
		return nil
	})
	return rows, err
}
