package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/sheet"
)

// Mistake is what is wrong at one line of a lesson.
type Mistake struct {
	Line    int    `json:"line"` // from 1
	Message string `json:"message"`
}

func (m Mistake) Error() string { return fmt.Sprintf("line %d: %s", m.Line, m.Message) }

// Draft is a lesson that is being written. A block with a mistake is left out of it, and the others are read all the same.
type Draft struct {
	Lesson   Lesson    `json:"lesson"`
	Lines    []int     `json:"lines"` // where each of its blocks starts
	Mistakes []Mistake `json:"mistakes,omitempty"`
	// Doubts has what is most likely a slip, such as an image that is not in the folder. Only Publish refuses these, since
	// a built site may mean them.
	Doubts   []Mistake `json:"doubts,omitempty"`
	Formulas []Formula `json:"formulas,omitempty"`
}

// Parse reads a lesson that is in no folder, and so can name no file.
func Parse(name string, data []byte) (Lesson, error) { return ParseIn(nil, name, data) }

// ParseIn reads one lesson, which may name scenarios and images in the folder. It refuses the first mistake.
func ParseIn(folder fs.FS, name string, data []byte) (Lesson, error) {
	text, err := scenario.Text(data)
	if err != nil {
		return Lesson{}, err
	}
	draft := ReadDraft(folder, name, text)
	if draft.Mistakes != nil {
		return Lesson{}, draft.Mistakes[0]
	}
	return draft.Lesson, nil
}

// ReadDraft reads all that it can of a lesson. HTML in it shows as text, and so does any markup in its title.
func ReadDraft(folder fs.FS, name, text string) *Draft {
	draft := &Draft{Lesson: Lesson{Name: name, Blocks: []Block{}}, Lines: []int{}}
	if link.Is(text) {
		draft.refuse(1, errors.New("this is a link, which has no answers in it; give the lesson's Markdown"))
		return draft
	}
	d := parse(draft.takeFrontMatter(sheet.Lines(text)))
	var page []shownText
	for node := draft.takeTitle(d); node != nil; node = node.NextSibling() {
		if row, err := d.checkTables(node); err != nil {
			draft.refuse(d.line(row), err)
			continue
		}
		block, err := d.block(node, folder)
		if err == nil {
			err = cmp.Or(draft.Lesson.checkTask(block), draft.Lesson.checkPredictionID(block.Prediction))
		}
		if err != nil {
			draft.Mistakes = append(draft.Mistakes, mistakeIn(d.content(node), d.line(node), err))
			continue
		}
		page = append(page, shownText{node, block.shownHTML()})
		draft.Formulas = append(draft.Formulas, d.formulasOf(node, block)...)
		draft.doubtStrayMarks(block.shownHTML(), d.line(node))
		for _, text := range block.texts() {
			*text = draft.withImages(*text, folder, d.line(node))
		}
		draft.add(block, d.line(node))
	}
	if leak := d.findLeak(page, len(draft.Lesson.Tasks()) > 0); leak != nil {
		draft.Mistakes = append(draft.Mistakes, *leak)
	}
	draft.Lesson.formulas = draft.Formulas
	return draft
}

func (draft *Draft) refuse(line int, err error) {
	draft.Mistakes = append(draft.Mistakes, Mistake{line, err.Error()})
}

var (
	literalText  = regexp.MustCompile(`(?s)<code.*?</code>|<span class="math.*?</span>`)
	footnoteMark = regexp.MustCompile(`\[\^[^\]\s]+\]`)
)

// doubtStrayMarks finds a comment or a footnote that would show as its marks.
func (draft *Draft) doubtStrayMarks(html string, line int) {
	switch prose := literalText.ReplaceAllString(html, ""); {
	case strings.Contains(prose, "&lt;!--"):
		draft.Doubts = append(draft.Doubts, Mistake{line, "students would see this <!-- comment; start it on a line of its own in the prose, and close it with -->"})
	case footnoteMark.MatchString(prose):
		draft.Doubts = append(draft.Doubts, Mistake{line, "this footnote has no text; a question's must be written inside the question"})
	}
}

// add joins prose to the prose before it.
func (draft *Draft) add(block Block, line int) {
	blocks := draft.Lesson.Blocks
	if last := len(blocks) - 1; last >= 0 && blocks[last].HTML != "" && block.HTML != "" {
		blocks[last].HTML += block.HTML
		return
	}
	draft.Lesson.Blocks, draft.Lines = append(draft.Lesson.Blocks, block), append(draft.Lines, line)
}

// takeTitle reads the first heading as the title, unless the front matter has another. It gives the node after the title.
func (draft *Draft) takeTitle(d *document) ast.Node {
	first, l := d.root.FirstChild(), &draft.Lesson
	if heading, is := first.(*ast.Heading); is && heading.Level == 1 {
		if title := d.content(heading); l.Title == "" || l.Title == title {
			l.Title = title
			return first.NextSibling()
		}
	}
	if l.Title == "" {
		draft.refuse(1, errors.New(`a lesson starts with its title, as "# Title"`))
	}
	return first
}

func (d *document) block(node ast.Node, folder fs.FS) (block Block, err error) {
	var kind, id string
	if fenced, isFenced := node.(*ast.FencedCodeBlock); isFenced && fenced.Info != nil {
		kind = strings.ToLower(string(fenced.Language(d.source)))
		_, id, _ = strings.Cut(string(fenced.Info.Value(d.source)), " id=")
	}
	switch kind {
	case "figure":
		block.Figure, err = parseFigure(d.content(node), folder)
	case "predict":
		block.Prediction, err = parsePrediction(id, d.content(node))
	case "ask":
		block.Ask, err = parseAsk(d.content(node))
	default:
		block.HTML = folded(d.html(node))
		if nestedBlock.MatchString(block.HTML) {
			err = errors.New("a figure, a prediction or an ask can't be inside a list or a quotation; remove its indent")
		}
	}
	return block, err
}

var nestedBlock = regexp.MustCompile(`(?i)<code class="language-(figure|predict|ask)"`)
