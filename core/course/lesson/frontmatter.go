package lesson

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

var frontMatter = regexp.MustCompile(`(?s)\A---[ \t]*\n(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\z)`)

// takeFrontMatter reads the title and the author, and ignores what is there for other tools. It gives the text with
// blank lines in its place.
func (draft *Draft) takeFrontMatter(text string) string {
	parts := frontMatter.FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	var keys struct {
		Title  string
		Author any // some tools take a list of authors, with their addresses
	}
	if err := yaml.Unmarshal([]byte(parts[1]), &keys); err != nil {
		draft.Mistakes = append(draft.Mistakes, mistakeIn("", 1, notYAML(err)))
	}
	draft.Lesson.Title = keys.Title
	draft.Lesson.Author, _ = keys.Author.(string)
	return strings.Repeat("\n", strings.Count(parts[0], "\n")) + text[len(parts[0]):]
}
