package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/scenario"
	"example.com/mixwell/core/sheet"
)

// roster is a class's submissions.
type roster struct {
	header   []any // of the columns that say who a student is
	students []student
}

type student struct {
	names []any
	links []string
}

var (
	whoColumn  = regexp.MustCompile(`(?i)name|student|e-?mail|login|user|identifier|section|(^|[ _])id($|[ _])`)
	whatColumn = regexp.MustCompile(`(?i)link|url|lien|enlace|answer|response|submission|text`)
	// surelyHeading is no student's name, so it marks a header even where the question holds a link.
	surelyHeading = regexp.MustCompile(`(?i)^((first|last|full|sur|user|student) ?)?(name|id|student|timestamp|e-?mail( address)?)$`)
)

// readRoster finds the links by their look, and the names by the header.
func readRoster(data []byte, column string) (*roster, error) {
	text, err := scenario.Text(data)
	if err != nil {
		return nil, err
	}
	rows, err := sheet.Rows(text, sheet.Separator(text, sheet.Separators, nil))
	if err != nil {
		return nil, err
	}
	header, rows := splitHeader(rows)
	links, err := linkColumn(header, rows, column)
	if err != nil {
		return nil, err
	}
	class, who := &roster{header: []any{"line"}}, whoColumns(header, rows, links)
	for _, place := range who {
		class.header = append(class.header, cmp.Or(header.Cell(place), fmt.Sprint("column ", place+1)))
	}
	for _, row := range rows {
		own := student{names: []any{row.Line}, links: findLinks(row.Cell(links))}
		for _, place := range who {
			own.names = append(own.names, row.Cell(place))
		}
		class.students = append(class.students, own)
	}
	return class, nil
}

// splitHeader takes the first of the fullest rows that look like a header, down to the first link. Titles
// above it have fewer cells. In doubt a row is a student's, so that nobody is lost.
func splitHeader(rows []sheet.Row) (header sheet.Row, below []sheet.Row) {
	below = rows
	for i, row := range rows {
		has := func(pattern *regexp.Regexp) bool { return slices.ContainsFunc(row.Cells, pattern.MatchString) }
		linked := slices.ContainsFunc(row.Cells, hasLink)
		if filled(row) > filled(header) && (has(surelyHeading) || !linked && (has(whoColumn) || has(whatColumn))) {
			header, below = row, rows[i+1:]
		}
		if linked {
			break
		}
	}
	return header, below
}

func filled(row sheet.Row) int {
	return len(slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" }))
}

// whoColumns takes those whose headings name a student, or else every column of short cells.
func whoColumns(header sheet.Row, rows []sheet.Row, links int) []int {
	const longestHeading, longestName = 24, 80
	var named, short []int
	for place := range slices.MaxFunc(rows, func(a, b sheet.Row) int { return len(a.Cells) - len(b.Cells) }).Cells {
		switch heading := header.Cell(place); {
		case place == links:
		case len(heading) <= longestHeading && whoColumn.MatchString(heading):
			named = append(named, place)
		case !slices.ContainsFunc(rows, func(row sheet.Row) bool { return len(row.Cell(place)) > longestName }):
			short = append(short, place)
		}
	}
	if named == nil {
		return short
	}
	return named
}

func linkColumn(header sheet.Row, rows []sheet.Row, name string) (int, error) {
	var holding []int
	for _, row := range rows {
		for place, cell := range row.Cells {
			if !slices.Contains(holding, place) && hasLink(cell) {
				holding = append(holding, place)
			}
		}
	}
	if holding == nil {
		return 0, errors.New(`no cell holds a Mixwell link; each has "#s=" in it`)
	}
	var numbers []string
	for _, place := range holding {
		if numbers = append(numbers, fmt.Sprint(place+1)); name == fmt.Sprint(place+1) || name != "" && strings.EqualFold(name, header.Cell(place)) {
			return place, nil
		}
	}
	if len(holding) > 1 || name != "" {
		return 0, fault.At("--column", "give the heading or the number of one of the columns that hold links: %s", strings.Join(numbers, ", "))
	}
	return holding[0], nil
}
