package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/sheet"
)

// The columns of a table. All but done are needed.
const (
	stateColumn = iota
	actionColumn
	nextColumn
	probabilityColumn
	rewardColumn
	doneColumn
	columnCount
)

// columnNames are compared in lower case, with only letters, digits and primes kept. The first is the usual one.
func columnNames() [columnCount][]string {
	return [...][]string{
		{"state", "s", "from", "fromstate", "statefrom", "idstatefrom", "currentstate", "source", "obs", "observation"},
		{"action", "a", "idaction", "act"},
		{
			"next", "nextstate", "s'", "s′", "s’", "sp", "sprime", "snext", "nexts", "s2", "to", "tostate", "stateto",
			"idstateto", "successor", "target", "state'", "stateprime", "statenext", "newstate", "snew", "nextobs", "nextobservation",
		},
		{"probability", "prob", "p", "pr", "proba", "chance", "transitionprobability"},
		{"reward", "r", "rew", "payoff"},
		{"done", "terminal", "terminated", "end", "isterminal", "isdone"},
	}
}

var notInName = regexp.MustCompile(`[^\pL\pN'′’]`)

func plainName(heading string) string {
	return notInName.ReplaceAllString(strings.ToLower(heading), "")
}

// anySeparator lists the separators to try. The space comes first, so that any other wins a tie with it.
const anySeparator = " " + sheet.Separators

// header is the row that names the columns of a CSV of transitions.
type header struct {
	sheet.Row
	separator rune
	places    [columnCount][]int
	found     int      // how many of the columns it names
	unused    []string // its other headings
	title     string
}

func readHeader(row sheet.Row) header {
	h, names := header{Row: row}, columnNames()
	for place, cell := range row.Cells {
		name := plainName(cell)
		column := slices.IndexFunc(names[:], func(synonyms []string) bool { return slices.Contains(synonyms, name) })
		if column >= 0 {
			h.places[column] = append(h.places[column], place)
			if len(h.places[column]) == 1 {
				h.found++
			}
		} else if cell != "" {
			h.unused = append(h.unused, cell)
		}
	}
	return h
}

// findHeader looks near the top for the row that names the most columns.
func findHeader(text string) (best header, found bool) {
	separator := sheet.Separator(top(text), anySeparator, func(row sheet.Row) int { return readHeader(row).found })
	rows, _ := sheet.Rows(top(text), separator) // a broken row is reported later
	title := ""
	for _, row := range rows {
		if h := readHeader(row); h.found > best.found {
			best = h
			best.separator, best.title = separator, title
		}
		if title == "" && !strings.HasPrefix(row.Cells[0], "sep=") {
			title = row.Cells[0]
		}
	}
	// A map's row may hold S, A and P, and a matrix may have states named a, p and r, so three single
	// letters are no header.
	hasWord := slices.ContainsFunc(best.places[:], func(places []int) bool {
		return places != nil && len(best.Cells[places[0]]) > 1
	})
	return best, best.found > 3 || best.found == 3 && hasWord
}

// check refuses a column that is missing or doubled. Needed lists those that the form must have.
func (h *header) check(needed string) error {
	for column, places := range h.places {
		name := columnNames()[column][0]
		if len(places) == 0 && column != doneColumn {
			return h.blameUnused(fmt.Errorf("line %d: the header has no %q column; it needs %s", h.Line, name, needed))
		}
		if len(places) > 1 {
			return fmt.Errorf("line %d: both %s and %s could be the %s column; rename one",
				h.Line, fault.Quote(h.Cells[places[0]]), fault.Quote(h.Cells[places[1]]), name)
		}
	}
	return nil
}

// blameUnused names the columns that were passed over, since they may hold what the mistake lacks: a needed column
// under another name, or the number of one model among several.
func (h *header) blameUnused(err error) error {
	switch {
	case err == nil || h.unused == nil:
		return err
	case len(h.unused) == 1:
		return fmt.Errorf("%w. The column %s is not used, which may be the cause", err, listed(h.unused))
	}
	return fmt.Errorf("%w. The columns %s are not used, which may be the cause", err, listed(h.unused))
}

// checkWidth refuses a row that has filled cells beyond the header's.
func (h *header) checkWidth(row sheet.Row) error {
	extra := row.Cells[min(len(h.Cells), len(row.Cells)):]
	if strings.Join(extra, "") == "" {
		return nil
	}
	mend := fmt.Sprintf("if a name or a number holds %q, put it in quotes", h.separator)
	if len(extra) == 1 && integer.MatchString(row.Cells[0]) {
		mend = "if its first cell is an index, as pandas and R print one, leave that out (index=False); " + mend
	}
	return fmt.Errorf("line %d has more cells than the header; %s", row.Line, mend)
}
