package importer

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/sheet"
	"example.com/mixwell/core/world/table"
)

type record struct {
	line  int
	cells [columnCount]string
}

func (r *reading) csv(text string, h header) error {
	if err := h.check("state, action, next, probability and reward"); err != nil && h.isOfSteps() {
		return fmt.Errorf("%w. If its rows are steps that an agent took, name their world: mixwell import FILE --onto SCENARIO", err)
	} else if err != nil {
		return err
	}
	records, err := r.records(text, &h)
	if err != nil {
		return err
	}
	for _, name := range h.unused {
		r.assume("The column %s is not used.", fault.Quote(name))
	}
	if h.places[doneColumn] == nil {
		r.assume("There is no done column, so no step ends an episode.")
	}
	var probs, rewards []string
	for _, record := range records {
		probs, rewards = append(probs, record.cells[probabilityColumn]), append(rewards, record.cells[rewardColumn])
	}
	numbers, states, actions := findNotation(probs, rewards, h.separator), spellings{}, spellings{}
	if numbers.decimal == ',' {
		r.assume("Commas in numbers are decimal marks.")
	}
	place := func(i int) string { return fmt.Sprintf("line %d", records[i].line) }
	rows := make([]table.Row, len(records))
	for i, record := range records {
		var errs [columnCount]error
		row := &rows[i]
		row.State, errs[stateColumn] = states.name(record.cells[stateColumn])
		row.Action, errs[actionColumn] = actions.name(record.cells[actionColumn])
		row.Next, errs[nextColumn] = states.name(record.cells[nextColumn])
		row.Prob, errs[probabilityColumn] = numbers.read(record.cells[probabilityColumn])
		row.Reward, errs[rewardColumn] = numbers.read(record.cells[rewardColumn])
		row.Done, errs[doneColumn] = readTruth(record.cells[doneColumn])
		if column := slices.IndexFunc(errs[:], func(err error) bool { return err != nil }); column >= 0 {
			return fault.At(place(i)+", "+columnNames()[column][0], "%v", errs[column])
		}
		if err := r.pace(); err != nil {
			return err
		}
	}
	if i := slices.IndexFunc(rewards, numbers.mayMislead); i >= 0 {
		r.assume("The reward %s on line %d is read as %v.", fault.Quote(rewards[i]), records[i].line, rows[i].Reward)
	}
	return h.blameUnused(r.setTable(table.Spec{}, rows, place, h.title))
}

// isRule reports whether a row is the line under the header of a Markdown table.
func isRule(row sheet.Row) bool {
	notRule := func(cell string) bool { return strings.Trim(cell, "-:") != "" }
	return !slices.ContainsFunc(row.Cells, notRule) && strings.Contains(strings.Join(row.Cells, " "), "--")
}

func (r *reading) records(text string, h *header) (records []record, err error) {
	err = sheet.Each(text, h.separator, func(row sheet.Row) error {
		if row.Line <= h.Line || slices.Equal(row.Cells, h.Cells) || isRule(row) {
			return nil
		}
		if len(records) == table.MaxRows {
			return errTooManyRows
		}
		if err := h.checkWidth(row); err != nil {
			return err
		}
		entry := record{line: row.Line}
		for column, places := range h.places {
			if places != nil {
				entry.cells[column] = row.Cell(places[0])
			}
		}
		records = append(records, entry)
		return r.pace()
	})
	if err == nil && records == nil {
		err = errors.New("the table has a header but no rows")
	}
	return records, err
}

// spellings maps each name seen so far, in lower case, to how it was first spelt.
type spellings map[string]string

// floatName is a whole number as pandas writes it in a column that has gaps.
var floatName = regexp.MustCompile(`^(-?\d+)\.0$`)

// plainCell spells a name one way, however it was saved.
func plainCell(cell string) string {
	if strings.HasSuffix(cell, ".0") {
		cell = floatName.ReplaceAllString(cell, "$1")
	}
	return norm.NFC.String(cell)
}

func (seen spellings) name(cell string) (string, error) {
	cell = plainCell(cell)
	folded := strings.ToLower(norm.NFKC.String(cell))
	if other, met := seen[folded]; met && other != cell {
		return "", fmt.Errorf("%s and %s differ only in letter case or form; spell them alike, or give them different names", fault.Quote(other), fault.Quote(cell))
	}
	seen[folded] = cell
	return cell, nil
}

func readTruth(cell string) (bool, error) {
	switch strings.ToLower(cell) {
	case "true", "t", "yes", "y", "wahr", "vrai", "verdadero":
		return true, nil
	case "", "false", "f", "no", "n", "falsch", "faux", "falso":
		return false, nil
	}
	if x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64); err == nil && (x == 0 || x == 1) {
		return x == 1, nil
	}
	return false, fmt.Errorf("%s is neither true nor false", fault.Quote(cell))
}
