package roster_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/mixwell/core/course/roster"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
)

var forHandIns = roster.Options{IsAnswer: func(address string) bool { return strings.Contains(address, "work=") }}

const assignment = "https://example.org/#lesson=hw"

func handInFor(lesson string, answer int) string {
	work := link.Link{Lesson: lesson, Work: fmt.Sprintf(`{"version": 1, "answers": {"a": %d}}`, answer)}
	return "https://example.org/#" + work.Fragment()
}

func handIn(answer int) string { return handInFor("hw", answer) }

// rowsOf writes the header, and then each student's cells with the answers that their hand-ins hold.
func rowsOf(class *roster.Roster) []string {
	joined := func(cells []string) string { return strings.Join(cells, "|") }
	rows := []string{joined(class.Header)}
	for _, student := range class.Students {
		row := joined(student.Cells) + " →"
		for _, address := range roster.Links(student.Submission) {
			if forHandIns.IsAnswer(address) {
				row += " " + string(mdptest.Must(mdptest.Must(link.Parse(address, mdp.Unpaced)).Answers())["a"])
			}
		}
		if student.Unreadable != nil {
			row += " unreadable"
		}
		rows = append(rows, row)
	}
	return rows
}

func TestEveryRowOfASheetIsAStudent(t *testing.T) {
	for _, c := range []struct {
		sheet, column string
		want          []string
		assumed       string
	}{
		{sheet: "Name,Link,Id\nAna," + handIn(1) + ",007\nBo,forgot,8", want: []string{"Name|Id", "Ana|007 → 1", "Bo|8 →"}},
		{sheet: "Name;Link\nRuiz, Ana;" + handIn(1), want: []string{"Name", "Ruiz, Ana → 1"}},
		{sheet: "Ana," + handIn(1) + "\nBo," + handIn(2), want: []string{"column 1", "Ana → 1", "Bo → 2"}},
		{sheet: "Name,Link\nAna," + handIn(1) + ",late", want: []string{"Name|column 3", "Ana|late → 1"}},
		{sheet: "Name,Task,Link\nAna," + assignment + "," + handIn(1), want: []string{"Name|Task", "Ana|" + assignment + " → 1"}},
		{sheet: "Name,A,B\nAna," + handIn(1) + "," + handIn(2), column: "b", want: []string{"Name|A", "Ana|" + handIn(1) + " → 2"}},
		{sheet: "Week 3\nName,Link\nAna," + handIn(1), want: []string{"Name", "Ana → 1"}, assumed: "Line 1 was taken as a title."},
		{
			sheet: "Al,forgot\nBo," + handIn(2), want: []string{"column 1", "Al →", "Bo → 2"},
			assumed: "Line 1 was taken as a student, and not as the header.",
		},
	} {
		class := mdptest.Must(roster.Read([]byte(c.sheet), roster.Options{Column: c.column, IsAnswer: forHandIns.IsAnswer}))
		if diff := cmp.Diff(c.want, rowsOf(class)); diff != "" || strings.Join(class.Assumed, " ") != c.assumed {
			t.Errorf("%q assumes %q, and differs by %s", c.sheet, class.Assumed, diff)
		}
	}
}

func TestASheetWithNoOneColumnOfAnswersIsRefused(t *testing.T) {
	for sheet, phrase := range map[string]string{
		"Name,Link\nAna,none":                          "no cell holds a Mixwell link",
		"Name,A,B\nAna," + handIn(1) + "," + handIn(2): "columns that hold links: 2, 3",
	} {
		_, err := roster.Read([]byte(sheet), forHandIns)
		mdptest.Refuses(t, err, phrase)
	}
}

func TestALinkIsReadHoweverItWasDecoded(t *testing.T) {
	for _, lesson := range []string{"übung", "u\u0308bung-1", "作业", "домашка–2", "devoir-d'été(1)"} {
		encoded := handInFor(lesson, 7)
		decoded := mdptest.Must(url.PathUnescape(encoded))
		before, after, _ := strings.Cut(decoded, "lesson=")
		for _, cell := range []string{
			encoded, decoded, "我的作业" + decoded + "谢谢", "(" + decoded + ")", "«" + decoded + "»", "[" + decoded + "](" + encoded + ")",
			`<a href="` + strings.NewReplacer("&", "&amp;", "ü", "&uuml;").Replace(decoded) + `">here</a>`,
			"https://filter.example/?url=" + url.QueryEscape(decoded) + "&data=1",
			before + "lesson=\n" + after, strings.Replace(decoded, "&wo", "&wo\n", 1), decoded + "\nGrüße",
		} {
			links := roster.Links(cell)
			for _, address := range links {
				parsed, err := link.Parse(address, mdp.Unpaced)
				if err != nil || parsed.Lesson != lesson || !strings.Contains(parsed.Work, "7") {
					t.Errorf("%q gives %q: %v", cell, address, err)
				}
			}
			if links == nil {
				t.Errorf("%q gives no link", cell)
			}
		}
	}
	const settings = "#example=cliff&explore.label=Größe&alpha=0.01"
	if links := roster.Links("Mine: https://example.org/" + settings + "."); !cmp.Equal(links, []string{settings}) {
		t.Errorf("got %q", links)
	}
}

// Any bytes give an error or whole rows.
func FuzzRead(f *testing.F) {
	f.Add("Name,Link\nJo,https://example.org/#s=abc\n")
	f.Add("\ufeffsep=;\nA;\"<a href=\"\"https://example.org/#lesson=q&amp;work=abc\"\">here</a>\";B\r\n")
	f.Add("Jo\thttps://example.org/go?url=https%3A%2F%2Fexample.org%2F%23s%3Dabc\n")
	f.Fuzz(func(t *testing.T, text string) {
		class, err := roster.Read([]byte(text), roster.Options{IsAnswer: func(link string) bool { return strings.Contains(link, "=") }})
		if err != nil {
			return
		}
		for _, student := range class.Students {
			roster.Links(student.Submission) // it must not panic
			if len(student.Cells) != len(class.Header) {
				t.Errorf("%s has %d cells under %d headings", student.Place, len(student.Cells), len(class.Header))
			}
		}
	})
}
