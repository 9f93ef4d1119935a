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

	"github.com/yuin/goldmark/ast"

	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/sheet"
)

// Lesson is what one Markdown file holds.
type Lesson struct {
	Name   string  `json:"name"`
	Title  string  `json:"title"`
	Blocks []Block `json:"blocks"`

	file     string // the name of its file, for messages
	formulas []formula
}

// Block is one of prose, a prediction, a figure or an ask.
type Block struct {
	HTML       string      `json:"html,omitempty"`
	Prediction *Prediction `json:"prediction,omitempty"`
	Figure     *Figure     `json:"figure,omitempty"`
	Ask        *Ask        `json:"ask,omitempty"`
	Tests      int         `json:"tests,omitempty"` // how many hidden tests ForStudents took out of its challenge
}

// Prediction is a question to answer before looking. Its texts are HTML.
type Prediction struct {
	// ID is optional. The browser keeps a reader's answer under it, so that the answer outlives a rewording.
	ID       string   `json:"id,omitempty"`
	Question string   `json:"question"`
	Options  []string `json:"options"`
	Answer   int      `json:"answer"`
	Why      string   `json:"why"`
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

// Parse reads a lesson that is in no folder, and so can name no file.
func Parse(name string, data []byte) (Lesson, error) { return ParseIn(nil, name, data) }

// ParseIn reads one lesson, whose figures may name files in the folder. HTML in it shows as text, and so does any markup
// in its title.
func ParseIn(folder fs.FS, name string, data []byte) (Lesson, error) {
	lesson := Lesson{Name: name}
	decoded, err := scenario.Text(data)
	if err != nil {
		return lesson, err
	}
	d := parse(sheet.Lines(decoded))
	heading, isHeading := d.root.FirstChild().(*ast.Heading)
	if !isHeading || heading.Level != 1 {
		return lesson, errors.New(`a lesson starts with its title, as "# Title"`)
	}
	lesson.Title = string(heading.Lines().Value(d.source))
	var page []shownText
	for node := heading.NextSibling(); node != nil; node = node.NextSibling() {
		if row, err := d.checkTables(node); err != nil {
			return lesson, fmt.Errorf("line %d: %w", d.line(row), err)
		}
		block, err := d.block(node, folder)
		if err == nil {
			err = cmp.Or(lesson.checkTask(block), lesson.checkPredictionID(block.Prediction))
		}
		if err != nil {
			return lesson, fmt.Errorf("the block at line %d: %w", d.line(node), err)
		}
		page = append(page, shownText{node, block.shownHTML()})
		lesson.formulas = append(lesson.formulas, d.formulasOf(node, block)...)
		last := len(lesson.Blocks) - 1
		if last >= 0 && lesson.Blocks[last].HTML != "" && block.HTML != "" {
			lesson.Blocks[last].HTML += block.HTML
		} else {
			lesson.Blocks = append(lesson.Blocks, block)
		}
	}
	return lesson, d.checkSecrets(page, len(lesson.Tasks()) > 0)
}

// shownHTML is all the text that a reader can get to see in a block.
func (b *Block) shownHTML() string {
	var texts []string
	switch {
	case b.Prediction != nil:
		texts = slices.Concat([]string{b.Prediction.Question}, b.Prediction.Options, []string{b.Prediction.Why})
	case b.Ask != nil:
		texts = append([]string{b.Ask.Question}, b.Ask.Options...)
	case b.Figure != nil && b.Figure.Challenge != nil:
		texts = []string{html.EscapeString(b.Figure.Challenge.Goal), html.EscapeString(b.Figure.Challenge.Hint)}
	}
	return b.HTML + strings.Join(texts, "\n")
}

func (d *document) block(node ast.Node, folder fs.FS) (block Block, err error) {
	var kind, id string
	if fenced, isFenced := node.(*ast.FencedCodeBlock); isFenced && fenced.Info != nil {
		kind = strings.ToLower(string(fenced.Language(d.source)))
		_, id, _ = strings.Cut(string(fenced.Info.Value(d.source)), " id=")
	}
	switch kind {
	case "figure":
		block.Figure, err = parseFigure(string(node.Lines().Value(d.source)), folder)
	case "predict":
		block.Prediction, err = parsePrediction(id, string(node.Lines().Value(d.source)))
	case "ask":
		block.Ask, err = parseAsk(string(node.Lines().Value(d.source)))
	default:
		block.HTML = folded(d.html(node))
		if nestedBlock.MatchString(block.HTML) {
			err = errors.New("a figure, a prediction or an ask can't be inside a list or a quotation; remove its indent")
		}
	}
	return block, err
}

var nestedBlock = regexp.MustCompile(`(?i)<code class="language-(figure|predict|ask)"`)

var option = regexp.MustCompile(`^\s*[-*] \[([ xX])\]\s+(.*)$`)

// parsePrediction takes a question, a list of options with the right one ticked, and the reason.
func parsePrediction(id, source string) (*Prediction, error) {
	var texts markdown
	p, ticked := &Prediction{ID: id}, 0
	for line := range strings.Lines(source) {
		parts := option.FindStringSubmatch(strings.TrimRight(line, "\n"))
		switch {
		case parts != nil:
			if parts[1] != " " {
				p.Answer = len(p.Options)
				ticked++
			}
			p.Options = append(p.Options, texts.renderInline(parts[2]))
		case p.Options == nil:
			p.Question += line
		default:
			p.Why += line
		}
	}
	if len(p.Options) < 2 || ticked != 1 {
		return nil, errors.New(`a prediction needs two or more options, as "- [ ] …", with exactly one as "- [x] …"`)
	}
	p.Question, p.Why = texts.render(p.Question), texts.render(p.Why)
	return p, texts.err
}

// predictionID asks for a letter, since the first release's hand-ins name a block by its number.
var predictionID = regexp.MustCompile(`^[\w-]*[a-zA-Z][\w-]*$`)

// checkPredictionID refuses an ID under which the prediction's answer could be taken for another block's.
func (l *Lesson) checkPredictionID(p *Prediction) error {
	switch {
	case p == nil || p.ID == "":
		return nil
	case !predictionID.MatchString(p.ID):
		return errors.New(`a prediction's id is one word with a letter in it, such as id=two-rooms`)
	case slices.ContainsFunc(l.Blocks, func(b Block) bool { return b.Prediction != nil && b.Prediction.ID == p.ID }):
		return fmt.Errorf("another prediction also has the id %s; choose another", fault.Quote(p.ID))
	}
	return nil
}
