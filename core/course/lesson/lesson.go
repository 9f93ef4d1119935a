// Package lesson reads lessons: Markdown with formulas, predictions and live figures.
package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/util/fault"
)

// Lesson is what one Markdown file holds.
type Lesson struct {
	Name   string  `json:"name"`
	Title  string  `json:"title"`
	Author string  `json:"author,omitempty"` // as its front matter gives it
	Blocks []Block `json:"blocks"`
	// From is set if it came from a link, to a hash of all that the link holds. A reader's work is kept under that,
	// where no other lesson can reach it.
	From string `json:"from,omitempty"`

	file     string // the name of its file, for messages
	formulas []Formula
}

// Block is one of prose, a prediction, a figure or an ask.
type Block struct {
	HTML       string      `json:"html,omitempty"`
	Prediction *Prediction `json:"prediction,omitempty"`
	Figure     *Figure     `json:"figure,omitempty"`
	Ask        *Ask        `json:"ask,omitempty"`
	Tests      int         `json:"tests,omitempty"` // how many hidden tests ForStudents took out of its challenge
}

// fileName is an optional number, which sets the order, and the lesson's name in links.
var fileName = regexp.MustCompile(`(?i)^(?:(\d+)[-_. ]+)?(.+)\.md$`)

// NameOf gives the name in links of the lesson in a file.
func NameOf(file string) string {
	if parts := fileName.FindStringSubmatch(file); parts != nil {
		file = parts[2]
	}
	return strings.ToLower(strings.Join(strings.Fields(file), "-"))
}

// Load reads the Markdown files of a folder. Lessons that Tracks names come in its order, and then the others in the
// order of their numbers.
func Load(folder fs.FS) ([]Lesson, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return e.IsDir() || !fileName.MatchString(e.Name()) || strings.HasPrefix(e.Name(), ".")
	})
	number := func(e fs.DirEntry) int {
		n, _ := strconv.Atoi(fileName.FindStringSubmatch(e.Name())[1]) // 0 if it has none
		return n
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int {
		return cmp.Or(placeInTracks(NameOf(a.Name()))-placeInTracks(NameOf(b.Name())), number(a)-number(b))
	})
	var lessons []Lesson
	for _, entry := range entries {
		data, err := fs.ReadFile(folder, entry.Name())
		if err != nil {
			return nil, err
		}
		name := NameOf(entry.Name())
		lesson, err := ParseIn(folder, name, data)
		if slices.ContainsFunc(lessons, func(other Lesson) bool { return other.Name == name }) {
			err = fmt.Errorf("another lesson is also named %s; rename one", fault.Quote(name))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		lesson.file = entry.Name()
		lessons = append(lessons, lesson)
	}
	if lessons == nil {
		return nil, errors.New("the folder has no .md file")
	}
	return lessons, nil
}

// texts points at each piece of HTML in a block.
func (b *Block) texts() (all []*string) {
	listed := func(question *string, options []string) {
		all = append(all, question)
		for i := range options {
			all = append(all, &options[i])
		}
	}
	switch {
	case b.Prediction != nil:
		listed(&b.Prediction.Question, b.Prediction.Options)
		return append(all, &b.Prediction.Why)
	case b.Ask != nil:
		listed(&b.Ask.Question, b.Ask.Options)
		return all
	}
	return []*string{&b.HTML}
}

// shownHTML is all the text that a reader can get to see in a block.
func (b *Block) shownHTML() string {
	if b.Figure != nil && b.Figure.Challenge != nil {
		return html.EscapeString(b.Figure.Challenge.Goal + "\n" + b.Figure.Challenge.Hint)
	}
	var texts []string
	for _, text := range b.texts() {
		texts = append(texts, *text)
	}
	return strings.Join(texts, "\n")
}
