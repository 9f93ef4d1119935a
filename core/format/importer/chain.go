package importer

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/world/table"
)

// chain makes a world with one action and no rewards.
func (r *reading) chain(m matrix) error {
	if m.broken != nil {
		return m.broken
	}
	p, err := r.entries(&m)
	if err != nil {
		return err
	}
	if err := r.nameStates(&m); err != nil {
		return err
	}
	var rows []table.Row
	var lines []int
	for s, probs := range p {
		before := len(rows)
		for next, prob := range probs {
			if prob != 0 {
				rows = append(rows, table.Row{State: m.from[s], Action: "0", Next: m.to[next], Prob: prob})
				lines = append(lines, m.rows[s].Line)
			}
		}
		if len(rows) == before {
			return fmt.Errorf("line %d: state %s %s", m.rows[s].Line, fault.Quote(m.from[s]), leadsNowhere)
		}
		if len(rows) > table.MaxRows {
			return errTooManyRows
		}
	}
	title := ""
	for _, row := range m.titles {
		if text := strings.Join(filledCells(row.Cells), " "); !strings.HasPrefix(text, "sep=") {
			r.noteTitle(&title, row.Line, text)
		}
	}
	r.noteChain(false)
	return r.setTable(table.Spec{}, rows, func(i int) string { return fmt.Sprintf("line %d", lines[i]) }, title)
}

const leadsNowhere = "has only zeros, so it leads nowhere; if it absorbs, give it a probability of 1 to itself"

func (r *reading) noteChain(hasRewards bool) {
	r.assume("The matrix is a Markov chain, with a row for each state. It becomes a world with one action.")
	if !hasRewards {
		r.assume("Every reward is 0.")
	}
}

// entries reads the numbers. An empty cell is 0; if it was left out by mistake, its row will not sum to 1.
func (r *reading) entries(m *matrix) ([][]float64, error) {
	var all []string
	for _, row := range m.rows {
		if len(row.Cells) != len(m.rows) {
			return nil, fmt.Errorf("line %d has %d entries, but there are %d rows. A Markov chain's matrix is square, and "+
				"a list of transitions needs a header with state, action, next, probability and reward",
				row.Line, len(row.Cells), len(m.rows))
		}
		all = append(all, row.Cells...)
	}
	numbers, p := findNotation(all, nil, m.separator), make([][]float64, len(m.rows))
	for s, row := range m.rows {
		p[s] = make([]float64, len(row.Cells))
		for next, cell := range row.Cells {
			if cell == "" || cell == "0" {
				continue
			}
			var err error
			if p[s][next], err = numbers.read(cell); err != nil {
				return nil, fmt.Errorf("line %d, entry %d: %w", row.Line, next+1, err)
			}
		}
		if err := r.pace(); err != nil {
			return nil, err
		}
	}
	return p, checkOrientation(p)
}

// checkOrientation refuses a square matrix whose columns sum to 1 where its rows don't.
func checkOrientation(p [][]float64) error {
	rows, columns := make([]float64, len(p)), make([]float64, len(p))
	for s, probs := range p {
		for next, prob := range probs {
			rows[s] += prob
			columns[next] += prob
		}
	}
	notOne := func(sum float64) bool { return math.Abs(sum-1) > table.SumSlack }
	if slices.ContainsFunc(rows, notOne) && !slices.ContainsFunc(columns, notOne) {
		return errors.New("the columns sum to 1, but the rows don't; transpose the matrix, so that a row says where " +
			"its state leads")
	}
	return nil
}

// nameStates fills in the labels that are missing. Columns are matched to rows by name, unless no name is shared.
func (r *reading) nameStates(m *matrix) error {
	if m.from == nil && m.to != nil {
		r.assume("The line above the matrix is taken as the names of its states.")
		m.from = m.to
	}
	for s := len(m.from); s < len(m.rows); s++ {
		m.from = append(m.from, strconv.Itoa(s))
	}
	for _, labels := range [][]string{m.from, m.to} {
		for i, label := range labels {
			if slices.Contains(labels[:i], label) {
				return fmt.Errorf("two states are labelled %s; rename one", fault.Quote(label))
			}
		}
	}
	isRow := func(label string) bool { return slices.Contains(m.from, label) }
	isRowInAnyCase := func(label string) bool {
		return slices.ContainsFunc(m.from, func(row string) bool { return strings.EqualFold(row, label) })
	}
	switch strangers := slices.DeleteFunc(slices.Clone(m.to), isRow); {
	case m.to == nil:
		m.to = m.from
	case !slices.ContainsFunc(m.to, isRowInAnyCase):
		r.assume("The columns are not labelled as the rows are, and are taken to be in the same order.")
		m.to = m.from
	case len(strangers) > 0:
		return fmt.Errorf("no row is labelled %s; label the rows and the columns alike", listed(strangers))
	}
	return nil
}
