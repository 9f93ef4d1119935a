package importer

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/sheet"
	"example.com/mixwell/core/world/table"
)

var (
	// listStart passes over comments, imports, a name and a call such as np.array, to the first bracket.
	listStart = regexp.MustCompile(`^(?:\s*(?:#|import |from ).*\n)*\s*(?:[\w.]+\s*=\s*)?(?:[\w.]+\(\s*)?` +
		`(\[\s*[-\d.#'"\[(bunr]|\(\s*[b'"\[(])`)
	// listToken is one of a mark, a string, a value with no quotes, and what can be passed over. NumPy 2 wraps a
	// value in its type, as in np.int64(1).
	listToken = regexp.MustCompile(`^(?:([\[\]();\n])|(?:np\.\w+\()?(?:[bur]?('[^'\n]*'|"[^"\n]*")|([-+\w./]+))|[ \t,]+|#.*)`)
	// listEnd is what may follow the last bracket: the rest of the call, and comments.
	listEnd = regexp.MustCompile(`^[\s,]*(?:\w+\s*=\s*(?:\([\d, ]*\)|[\w.'"|<>]+)[\s,]*)*\)?(?:[\s;]|#.*)*$`)
)

// list reads a map or a matrix as Python, NumPy, JSON or MATLAB writes it. Its first bracket is at start.
func (r *reading) list(text string, start int) error {
	l := listReader{rest: text[start:], line: 1 + strings.Count(text[:start], "\n")}
	if err := l.read(r.pace); err != nil {
		return err
	}
	if len(l.rows) == 0 {
		return errUnknownForm
	}
	if m := (matrix{rows: l.rows, separator: ','}); !l.hasStrings && len(r.tiles) == 0 && m.isChain() {
		return r.chain(m)
	}
	if l.values*2 > maxMapBytes {
		return errMapTooLarge
	}
	var cells [][]string
	for _, row := range l.rows {
		cells = append(cells, row.Cells)
	}
	isRowOfLetters := func(row []string) bool { return len(row) > 1 }
	switch {
	case !l.hasStrings:
	case l.deepest == 1 && l.lists == 1 || !slices.ContainsFunc(cells, isRowOfLetters) || len(cells) == 1 && areDrawnRows(cells[0]):
		cells = splitStrings(slices.Concat(cells...))
	case areDrawnRows(slices.Concat(cells...)) && strings.ContainsAny(strings.Join(cells[0], ""), "#. "):
		return fmt.Errorf("the list holds %d maps, each a list of rows; keep one", len(cells))
	}
	return r.setMap(drawing{cells: cells}, "")
}

// cellName is what a longer string in one cell looks like: a word, a number or a code of two signs.
var cellName = regexp.MustCompile(`^(\p{Lu}?\p{Ll}{2,}|[-+]?\d+\.\d+|.{0,2})$`)

// areDrawnRows reports whether the strings are rows of a map, as in a game's list of levels, and not names of cells.
func areDrawnRows(texts []string) bool {
	names := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !cellName.MatchString(text) })
	return 2*len(names) < len(texts)
}

// splitStrings makes a row of each string. A space is a cell, unless the same mark stands between all the letters.
func splitStrings(rows []string) [][]string {
	cells := letterByLetter(rows)
	for _, separator := range anySeparator {
		if closed, spaced := everyOther(cells, string(separator)); spaced && !hasBlank(closed) {
			return closed
		}
	}
	return cells
}

// listReader gathers the values of each innermost list as a row.
type listReader struct {
	rest                 string
	line, depth, deepest int
	lists, values        int
	row                  sheet.Row
	rows                 []sheet.Row
	hasStrings           bool
}

func (l *listReader) read(pace func() error) error {
	for l.depth > 0 || l.deepest == 0 || !listEnd.MatchString(l.rest) {
		if l.rest == "" {
			return errors.New("the list has no closing bracket; copy the whole of it")
		}
		token := listToken.FindStringSubmatch(l.rest)
		if token == nil {
			return l.stray(l.rest)
		}
		l.rest = l.rest[len(token[0]):]
		if strings.HasPrefix(token[0], "np.") {
			l.rest = strings.TrimPrefix(l.rest, ")")
		}
		if err := fault.First(l.take(token[1], token[2], token[3]), pace()); err != nil {
			return err
		}
	}
	return nil
}

func (l *listReader) take(mark, quoted, bare string) error {
	switch {
	case mark == "[" || mark == "(":
		l.depth++
		if l.depth > 2 {
			return errors.New(`the list has more than two dimensions; for an MDP, write {"P": …, "R": …} as JSON`)
		}
		l.deepest, l.lists = max(l.deepest, l.depth), l.lists+1
		l.endRow()
	case mark == "]" || mark == ")":
		l.depth--
		if l.depth < 0 {
			return l.stray(mark)
		}
		l.endRow()
	case mark == ";" || mark == "\n":
		if l.deepest == 1 && !l.hasStrings { // MATLAB ends a row either way
			l.endRow()
		}
		l.line += strings.Count(mark, "\n")
	case quoted == "" && bare == "":
	case bare == "...":
		return errors.New(`the array was printed with "..." for some of its entries; print array.tolist() instead`)
	case l.depth == 0 || bare != "" && !looksNumeric.MatchString(bare) && !isConstant(bare):
		return l.stray(quoted + bare)
	default:
		l.values++
		if l.values > table.MaxStates*table.MaxStates {
			return errMapTooLarge
		}
		if quoted != "" {
			bare, l.hasStrings = quoted[1:len(quoted)-1], true
		}
		l.row.Line, l.row.Cells = l.line, append(l.row.Cells, bare)
	}
	if len(l.rows) > table.MaxStates {
		return fmt.Errorf("the list is past the limit of %d rows", table.MaxStates)
	}
	return nil
}

func isConstant(word string) bool {
	return slices.Contains([]string{"true", "false", "none", "null", "nan"}, strings.ToLower(word))
}

func (l *listReader) endRow() {
	if l.row.Cells != nil {
		l.rows, l.row = append(l.rows, l.row), sheet.Row{}
	}
}

func (l *listReader) stray(text string) error {
	text, _, _ = strings.Cut(text, "\n")
	return fmt.Errorf("line %d: the list should hold only numbers, or letters in quotes, but it has %s",
		l.line, fault.Quote(text))
}
