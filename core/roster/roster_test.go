package roster_test

import (
	"strings"
	"testing"

	"example.com/mixwell/core/roster"
)

// The command's own tests mark rosters as they are really saved. Here any bytes give an error or whole rows.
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
			if roster.Links(student.Submission); len(student.Cells) != len(class.Header) {
				t.Errorf("%s has %d cells under %d headings", student.Place, len(student.Cells), len(class.Header))
			}
		}
	})
}
