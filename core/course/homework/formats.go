package homework

// This file writes a class's marks as each course platform imports them.

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/course/roster"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/sheet"
	"example.com/mixwell/core/util/words"
)

// File is the marks in one format, with whatever was assumed to write them.
type File struct {
	Data    []byte
	Assumed []string
}

// Write gives the marks as "csv", "moodle", "canvas" or "gradescope". Before the class is Marked, it only shows whether
// that can be done.
func (c *Class) Write(format string) (*File, error) {
	format, err := fault.Word("", "format", format, []string{"csv", "moodle", "canvas", "gradescope"})
	if err != nil {
		return nil, err
	}
	return map[string]func() (*File, error){"csv": c.spreadsheet, "moodle": c.moodle, "canvas": c.canvas, "gradescope": c.gradescope}[format]()
}

var notLetters = regexp.MustCompile(`\PL`)

// column finds the first of some headings, which are given in lower case with only their letters. It gives −1 for none.
func (c *Class) column(headings ...string) int {
	for _, wanted := range headings {
		is := func(heading string) bool { return strings.ToLower(notLetters.ReplaceAllString(heading, "")) == wanted }
		if at := slices.IndexFunc(c.Roster.Header, is); at >= 0 {
			return at
		}
	}
	return -1
}

func (c *Class) cell(student int, headings ...string) string {
	return sheet.Row{Cells: c.Roster.Students[student].Cells}.Cell(c.column(headings...))
}

// grade is nil where a platform should keep what it has: the student handed nothing in, or an answer is not marked.
func (c *Class) grade(student int) *float64 {
	if c.HandIns[student].Link == "" {
		return nil
	}
	return c.ResultOf(student).Total
}

// moodle fills in a grading worksheet: the one that was given, or else one made from the names of Moodle's own files.
func (c *Class) moodle() (*File, error) {
	sheeted := *c
	if c.Roster.Platform == roster.Moodle {
		sheeted.Roster = c.blankWorksheet()
	}
	grades, feedback := sheeted.column("grade"), sheeted.column("feedbackcomments")
	if sheeted.column("identifier") < 0 || grades < 0 || sheeted.column("lastmodifiedgrade") < 0 {
		return nil, errors.New(`marks for Moodle need the assignment's grading worksheet, in English, with the columns "Identifier", "Grade" and ` +
			`"Last modified (grade)"; or else its zip from "Download all submissions"`)
	}
	file, links := new(File), sheeted.Roster.Links
	withLinks := func(cells []any, text string) []any {
		if links == nil {
			return cells
		}
		return slices.Insert(cells, links.Place, any(text))
	}
	rows := [][]any{sheet.Cells(sheeted.Roster.Header)}
	if links != nil {
		rows[0] = withLinks(rows[0], links.Heading)
	}
	for i, student := range sheeted.Roster.Students {
		row := sheet.Cells(student.Cells)
		if total := c.grade(i); total != nil {
			scaled, err := c.scaled(*total, sheeted.cell(i, "maximumgrade"), file)
			if err != nil {
				return nil, err
			}
			row[grades] = scaled
		}
		if feedback >= 0 && (c.HandIns[i].Link != "" || student.Submission != "" || links == nil) { // Moodle shows it as HTML
			row[feedback] = html.EscapeString(strings.Join(c.ResultOf(i).Notes, ". "))
		}
		rows = append(rows, withLinks(row, student.Submission))
	}
	if sheeted.column("scale") >= 0 {
		return nil, errors.New("this assignment is graded on a scale; set its grade's type to Point, and download the worksheet again")
	}
	if feedback < 0 {
		file.Assumed = append(file.Assumed, `The worksheet has no "Feedback comments", so the notes are left out.`)
	}
	file.Data = sheet.Bytes(rows)
	return file, nil
}

func (c *Class) blankWorksheet() *roster.Roster {
	blank := &roster.Roster{Header: []string{"Identifier", "Full name", "Grade", "Last modified (grade)", "Feedback comments"}}
	for i := range c.Roster.Students {
		cells := []string{strings.TrimSpace("Participant " + c.cell(i, "id")), c.cell(i, "name"), "", "-", ""}
		blank.Students = append(blank.Students, roster.Student{Cells: cells})
	}
	return blank
}

// scaled is a total out of the assignment's maximum grade, since Moodle would take 7 of 10 points as 7 of its usual 100.
func (c *Class) scaled(total float64, maximum string, file *File) (float64, error) {
	if maximum == "" || c.Points() == 0 {
		return total, nil
	}
	most, err := strconv.ParseFloat(strings.Replace(maximum, ",", ".", 1), 64)
	if err != nil || !(most > 0) || math.IsInf(most, 0) {
		return 0, fmt.Errorf("the worksheet's maximum grade, %s, is not a number above 0", fault.Quote(maximum))
	}
	if most != c.Points() {
		file.Assumed = []string{fmt.Sprintf("The homework has %v points, so each grade is scaled to the worksheet's maximum of %v.", c.Points(), most)}
	}
	return math.Round(total*most/c.Points()*1e5) / 1e5, nil
}

// canvas writes a gradebook. An ID goes in only if it is Canvas's own, since any other would name the wrong student.
func (c *Class) canvas() (*File, error) {
	names, logins := []string{"name", "student", "fullname", "studentname"}, []string{"sisloginid", "email", "emailaddress"}
	ownIDs := c.Roster.Platform == roster.Canvas || c.column("id") >= 0 && c.column("sisid", "sisuserid") >= 0
	file := new(File)
	if !ownIDs {
		if c.column(append(names, logins...)...) < 0 {
			return nil, errors.New(`marks for Canvas need its own file of the class, or a column headed "Name" or "Email"`)
		}
		file.Assumed = []string{"The file has no IDs from Canvas, so Canvas will look for each student by email or by name."}
	}
	rows := [][]any{{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", c.Title}}
	type attempt struct{ row, number int }
	latest := map[string]attempt{}
	for i := range c.Roster.Students {
		id, login := "", c.cell(i, logins...)
		if ownIDs {
			id = c.cell(i, "id")
		}
		row := []any{c.cell(i, names...), id, c.cell(i, "sisid", "sisuserid"), login, c.cell(i, "section", "sectionnames"), orBlank(c.grade(i))}
		number, _ := strconv.Atoi(c.cell(i, "attempt")) // without one, a later row is a later attempt
		who := id + strings.ToLower(login)
		switch earlier, again := latest[who]; {
		case !again || id == "" && !strings.Contains(login, "@"): // a form may give everyone the email "anonymous"
			latest[who], rows = attempt{len(rows), number}, append(rows, row)
		case number >= earlier.number:
			latest[who], rows[earlier.row] = attempt{earlier.row, number}, row
		}
	}
	if earlier := len(c.Roster.Students) + 1 - len(rows); earlier > 0 {
		file.Assumed = append(file.Assumed, "Each student has the marks of their latest attempt, which leaves out "+words.Plural(earlier, "earlier one")+".")
	}
	file.Data = sheet.Bytes(rows)
	return file, nil
}

// gradescope writes an autograder's results.json. A written answer is left to Gradescope's own manual grading.
func (c *Class) gradescope() (*File, error) {
	student := slices.IndexFunc(c.HandIns, func(h HandIn) bool { return h.Link != "" })
	if slices.ContainsFunc(c.HandIns[student+1:], func(h HandIn) bool { return h.Link != "" && h.Link != c.HandIns[student].Link }) {
		return nil, errors.New("results for Gradescope are those of one hand-in, and there are several here")
	}
	type test struct {
		Name   string  `json:"name"`
		Score  float64 `json:"score"`
		Most   float64 `json:"max_score"`
		Output string  `json:"output,omitempty"`
	}
	results := struct {
		Score      float64 `json:"score"`
		Output     string  `json:"output,omitempty"`
		Format     string  `json:"output_format"`
		TestFormat string  `json:"test_output_format"`
		Tests      []test  `json:"tests"`
	}{Format: "text", TestFormat: "text", Tests: []test{}}
	h := c.HandIns[max(0, student)]
	for i, task := range c.Tasks {
		if h.Marks[i].Unmarked { // a score of 0 would pass for a mark
			return nil, fmt.Errorf("question %s was %s", fault.Quote(task.ID), strings.Join(h.Marks[i].Notes, ", and "))
		}
		if task.Written {
			results.Tests = append(results.Tests, test{Name: task.ID, Output: "To be marked by hand:\n" + h.Marks[i].Text})
		} else {
			results.Tests = append(results.Tests, test{task.ID, h.Marks[i].Points, task.Points, strings.Join(h.Marks[i].Notes, ", and ")})
		}
	}
	results.Score, results.Output = *c.ResultOf(max(0, student)).Total, strings.Join(h.Notes, ". ")
	data, err := json.MarshalIndent(results, "", "  ")
	return &File{Data: append(data, '\n')}, err
}
