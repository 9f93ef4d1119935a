// Package roster reads a class's submissions, as a course platform exports them. It takes a sheet, a zip or a folder, and
// guesses as little as it can: no student is left out, and a sheet keeps every column but that of the links.
package roster

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/sheet"
)

// Roster is a class's submissions.
type Roster struct {
	Header   []string  `json:"header,omitempty"` // of the columns that are copied
	Students []Student `json:"students"`
	Assumed  []string  `json:"assumed,omitempty"` // what the file left in doubt
	// Links is the column that held them, if the class came as a sheet.
	Links *Column `json:"links,omitempty"`
	// Platform is Moodle or Canvas, if that named a folder's files, so that the column "id" is its own.
	Platform string `json:"platform,omitempty"`
}

// Column is one of a sheet.
type Column struct {
	Heading string `json:"heading"`
	Place   int    `json:"place"` // from 0
}

// Student is one row.
type Student struct {
	Place      string   `json:"place"` // where the row is, as "line 4"
	Line       int      `json:"line"`
	Cells      []string `json:"cells,omitempty"`
	Submission string   `json:"submission"` // the text in which to look for their link
	Unreadable error    `json:"-"`          // why a file of theirs could not be read, if no other holds a link
}

// Options says how to find the links.
type Options struct {
	Column string // a heading or a number, if several columns hold answers
	// IsAnswer tells a student's link from one to the homework itself.
	IsAnswer func(link string) bool
	Pace     mdp.Pace // is called after each file of a folder, if it is set
}

// HeaderBeside is the header, with a mark on each heading that one of the columns to be added also has.
func (r *Roster) HeaderBeside(added []string) []string {
	header := slices.Clone(r.Header)
	for i, heading := range header {
		if slices.ContainsFunc(added, func(other string) bool { return strings.EqualFold(other, heading) }) {
			header[i] = heading + " (copied)"
		}
	}
	return header
}

// Read takes a CSV file, a workbook, or a zip of submissions.
func Read(data []byte, options Options) (*Roster, error) {
	if isZip(data) {
		return readZip(data, options)
	}
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("this workbook is in Excel's old format, or has a password; save it as .xlsx with none")
	}
	text, err := scenario.Text(data)
	if err != nil {
		return nil, err
	}
	rows, err := sheet.Rows(text, sheet.Separator(text, sheet.Separators, partsLink))
	if err != nil {
		return nil, err
	}
	return readRows(rows, options)
}

func readRows(rows []sheet.Row, options Options) (*Roster, error) {
	if !slices.ContainsFunc(rows, isLinked) {
		return nil, errors.New(`no cell holds a Mixwell link; each has "#s=" or "&work=" in it`)
	}
	class := &Roster{}
	header, rows := class.splitHeader(rows, options)
	links, err := linkColumn(header, rows, options)
	if err != nil {
		return nil, err
	}
	width := len(header.Cells)
	for _, row := range rows {
		width = max(width, len(row.Cells))
	}
	others := func(cell func(place int) string) (cells []string) {
		for place := range width {
			if place != links {
				cells = append(cells, cell(place))
			}
		}
		return cells
	}
	class.Links = &Column{header.Cell(links), links}
	class.Header = others(func(place int) string { return cmp.Or(header.Cell(place), fmt.Sprint("column ", place+1)) })
	for _, row := range rows {
		class.Students = append(class.Students, Student{
			Place: fmt.Sprint("line ", row.Line), Line: row.Line, Cells: others(row.Cell), Submission: row.Cell(links),
		})
	}
	return class, nil
}

// partsLink scores a guess at the file's separator. It is 1 if a cell of the row then starts with a link, as it mostly
// does under the right separator.
func partsLink(row sheet.Row) int {
	starts := func(cell string) bool { return strings.HasPrefix(cell, "http") && hasLink(cell) }
	if len(row.Cells) > 1 && slices.ContainsFunc(row.Cells, starts) {
		return 1
	}
	return 0
}

func isLinked(row sheet.Row) bool { return slices.ContainsFunc(row.Cells, hasLink) }

var (
	// surelyHeading is no student's name or answer.
	surelyHeading = regexp.MustCompile(`(?i)^((first|last|full|sur|user|student) ?)?(name|id|student|timestamp|e-?mail( address)?|link|url|answer)$`)
	likeHeading   = regexp.MustCompile(`(?i)^[^@]*(name|nom|student|mail|login|user|link|url|lien|enlace|answer|response|submission|text)[^@]*$`)
)

// splitHeader takes the first row of several cells as the header, unless it is more like a student's, or a later one
// is surely the header. What stands above a header is a title. Where it can't be sure, it says what it did.
func (r *Roster) splitHeader(rows []sheet.Row, options Options) (header sheet.Row, below []sheet.Row) {
	linked := slices.IndexFunc(rows, isLinked)
	first := slices.IndexFunc(rows[:linked+1], func(row sheet.Row) bool { return filled(row) >= min(2, filled(rows[linked])) })
	if sure := slices.IndexFunc(rows[first:linked], isSurelyHeader); sure > 0 {
		first += sure
	}
	row := rows[first]
	has := func(pattern *regexp.Regexp) bool { return slices.ContainsFunc(row.Cells, pattern.MatchString) }
	// A platform may put the question, with the homework's link, in a heading.
	question := slices.ContainsFunc(row.Cells, func(cell string) bool { return hasLink(cell) && len(strings.Fields(cell)) > 2 })
	isHeader, doubt := false, ""
	switch answered := slices.ContainsFunc(row.Cells, options.holdsAnswer); {
	case has(surelyHeading) && (!answered || question) && len(rows) > first+1:
		isHeader = true
	case answered || first == linked && !question:
	case (question || has(likeHeading)) && len(rows) > first+1:
		isHeader, doubt = true, "the header, and not as a student"
	default:
		doubt = "a student, and not as the header"
	}
	for _, above := range rows[:first] {
		taken := "a title"
		if !isHeader && len(above.Cells) > 1 { // such as a name with no link beside it
			taken, below = "a student, and not as a title", append(below, above)
		}
		r.assume(above, taken)
	}
	if doubt != "" {
		r.assume(row, doubt)
	}
	if isHeader {
		return row, rows[first+1:]
	}
	return header, append(below, rows[first:]...)
}

func (r *Roster) assume(row sheet.Row, taken string) {
	r.Assumed = append(r.Assumed, fmt.Sprintf("Line %d was taken as %s.", row.Line, taken))
}

func isSurelyHeader(row sheet.Row) bool {
	headings := slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return !likeHeading.MatchString(cell) })
	return len(headings) > 1 && slices.ContainsFunc(row.Cells, surelyHeading.MatchString)
}

func filled(row sheet.Row) int {
	return len(slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" }))
}

func (o Options) holdsAnswer(cell string) bool { return slices.ContainsFunc(Links(cell), o.IsAnswer) }

// linkColumn passes over a column whose links are all to the homework itself, unless every column is so.
func linkColumn(header sheet.Row, rows []sheet.Row, options Options) (int, error) {
	holding := func(test func(cell string) bool) (places []int) {
		for _, row := range rows {
			for place, cell := range row.Cells {
				if !slices.Contains(places, place) && test(cell) {
					places = append(places, place)
				}
			}
		}
		return places
	}
	places := holding(hasLink)
	if len(places) == 0 {
		return 0, errors.New("no student's row holds a Mixwell link")
	}
	var numbers []string
	for _, place := range places {
		numbers = append(numbers, fmt.Sprint(place+1))
		if name := options.Column; name == fmt.Sprint(place+1) || name != "" && strings.EqualFold(name, header.Cell(place)) {
			return place, nil
		}
	}
	if len(places) > 1 {
		places = holding(options.holdsAnswer)
	}
	if len(places) != 1 || options.Column != "" {
		return 0, fault.At("--column", "give the heading or the number of one of the columns that hold links: %s", strings.Join(numbers, ", "))
	}
	return places[0], nil
}
