package sheet

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// Writer writes rows of strings, numbers, truth values and nils.
type Writer struct {
	csv   *csv.Writer
	cells []string
}

// NewWriter starts with the header.
func NewWriter(out io.Writer, header ...any) *Writer {
	w := &Writer{csv: csv.NewWriter(bufio.NewWriterSize(out, 1<<18))}
	w.Write(header...)
	return w
}

// Write adds a row. Numbers are written in full. Close reports any failure.
func (w *Writer) Write(values ...any) {
	w.cells = w.cells[:0]
	for _, value := range values {
		w.cells = append(w.cells, cell(value))
	}
	_ = w.csv.Write(w.cells)
}

// Close flushes the rows.
func (w *Writer) Close() error {
	w.csv.Flush()
	return w.csv.Error()
}

// Bytes is a whole sheet.
func Bytes(rows [][]any) []byte {
	var out bytes.Buffer
	w := &Writer{csv: csv.NewWriter(&out)}
	for _, row := range rows {
		w.Write(row...)
	}
	_ = w.Close() // a write to memory can't fail
	return out.Bytes()
}

// Line is one row, with its line's end.
func Line(values ...any) []byte { return Bytes([][]any{values}) }

// Cells is a row of texts, to which other values can be added.
func Cells(texts []string) (cells []any) {
	for _, text := range texts {
		cells = append(cells, text)
	}
	return cells
}

func cell(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return asText(v)
	case int:
		return strconv.Itoa(v)
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return fmt.Sprint(value)
}

// asText puts an apostrophe before what a spreadsheet would run as a formula. A spreadsheet that splits cells at
// semicolons, tabs or bars takes no notice of the quotes around a cell, so each piece between those is guarded too.
func asText(text string) string {
	if !strings.ContainsAny(text, "=+-@") {
		return text
	}
	return piece.ReplaceAllStringFunc(text, func(part string) string {
		if lead := strings.TrimLeft(part, ` "`); len(lead) > 1 && strings.ContainsRune("=+-@", rune(lead[0])) {
			if _, err := strconv.ParseFloat(strings.TrimSpace(part), 64); err != nil {
				return "'" + part
			}
		}
		return part
	})
}

// Unguarded undoes what a Writer does to keep a cell from being a formula.
func Unguarded(cell string) string {
	if rest, guarded := strings.CutPrefix(cell, "'"); guarded && asText(rest) == cell {
		return rest
	}
	return cell
}

var piece = regexp.MustCompile(`[^;\t|\r\n]+`)
