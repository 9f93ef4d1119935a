package lesson

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// shownText is the HTML that the page shows for one block of the source.
type shownText struct {
	node ast.Node
	html string
}

// keyPattern matches one of some words where it is a key of JSON or the like, but not where it is part of a sentence.
// A key has a colon after it. It is in quotes of any sort, or else in lower case at the start of a line or after a
// brace or a comma.
func keyPattern(keys string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)["'“”‘’]((?i)` + keys + `)["'“”‘’]\s*[:=]|(?:^|[{,>])[ \t:]*(` + keys + `)[ \t]*:`)
}

var (
	secretKey = keyPattern("answer|solution|hidden")
	// A secret key beside one of these belongs to a question, and not to some sample of data that the lesson is about.
	markedKey = keyPattern("points|within")
	// Homework keeps back the solution of a challenge without points too.
	homeworkKey = keyPattern("points|within|needs")
)

// findLeak finds where a page shows a question's source, with its answer, as text. It looks at what is shown, so
// it does not matter which slip in a fence put it there.
func (d *document) findLeak(page []shownText, isHomework bool) *Mistake {
	questionKey := markedKey
	if isHomework {
		questionKey = homeworkKey
	}
	var start ast.Node
	var passage strings.Builder
	openBraces := 0
	for i, shown := range page {
		if start == nil {
			start = shown.node
		}
		passage.WriteString(html.UnescapeString(shown.html) + "\n")
		openBraces += strings.Count(shown.html, "{") - strings.Count(shown.html, "}")
		if openBraces > 0 && i < len(page)-1 { // blank lines can part one object into several paragraphs
			continue
		}
		if secretKey.MatchString(passage.String()) && questionKey.MatchString(passage.String()) {
			return d.leakIn(start)
		}
		start, openBraces = nil, 0
		passage.Reset()
	}
	return nil
}

func (d *document) leakIn(start ast.Node) *Mistake {
	line := d.line(start)
	if at := secretKey.FindIndex(d.sourceFrom(start)); at != nil {
		line = d.lineWithin(start, at[0])
	}
	return &Mistake{line, fmt.Sprintf("this would show an answer as text, as part of what starts at line %d; "+
		"open each question with ```ask or ```figure at the left edge, and close every block with ```", d.line(start))}
}
