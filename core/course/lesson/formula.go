package lesson

import (
	"bytes"
	"fmt"
	"html"
	"regexp"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// formulas passes TeX between $, $$, \( \) or \[ \] through Markdown untouched, in a span that the page typesets.
type formulas struct{}

func (f formulas) Extend(m goldmark.Markdown) {
	m.Parser().AddOptions(parser.WithInlineParsers(util.Prioritized(f, 150)), parser.WithASTTransformers(util.Prioritized(f, 150)))
}

func (formulas) Trigger() []byte { return []byte{'$', '\\'} }

// Transform leaves a formula in an image's description as its TeX, since that is an attribute and can hold no span.
func (formulas) Transform(root *ast.Document, _ text.Reader, _ parser.Context) {
	images := 0
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if span, is := node.(*ast.String); is && images > 0 {
			span.Value = formulaSpan.ReplaceAll(span.Value, []byte("$2"))
		} else if node.Kind() == ast.KindImage {
			images += map[bool]int{true: 1, false: -1}[entering]
		}
		return ast.WalkContinue, nil
	})
}

// fences lists the marks around a formula. Markdown's own \[ is a bracket, so it opens one only as all of its line, or
// where the line ends with \].
var fences = []struct {
	opening        *regexp.Regexp
	closing, class string
}{
	{regexp.MustCompile(`^\$\$`), "$$", "math display"},
	{regexp.MustCompile(`^\$`), "$", "math"},
	{regexp.MustCompile(`^\\\(`), `\)`, "math"},
	{regexp.MustCompile(`^\\\[(.*\\\])?\s*$`), `\]`, "math display"},
}

// isInline tells a formula from two prices, much as Pandoc does. A formula has no space just inside its dollars, and
// its dollars don't both stand before digits, as in $5-$10.
func isInline(tex, after []byte) bool {
	startsWithDigit := func(text []byte) bool { return len(text) > 0 && util.IsNumeric(text[0]) }
	arePrices := startsWithDigit(tex) && startsWithDigit(after)
	return len(tex) > 0 && len(bytes.TrimSpace(tex)) == len(tex) && !arePrices
}

// Parse lets a formula run over several lines of its paragraph.
func (formulas) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	for _, f := range fences {
		if f.opening.Match(line) && (f.closing != `\]` || block.PrecendingCharacter() == '\n') {
			return readFormula(block, []byte(f.closing), f.class)
		}
	}
	return nil
}

// readFormula starts at an opening mark, which is as long as the closing one. If that never comes, it reads nothing.
func readFormula(block text.Reader, fence []byte, class string) ast.Node {
	startLine, start := block.Position()
	block.Advance(len(fence))
	var tex []byte
	for line, _ := block.PeekLine(); line != nil; line, _ = block.PeekLine() {
		before, _, closed := bytes.Cut(line, fence)
		tex = append(tex, before...)
		if !closed {
			block.AdvanceLine()
			continue
		}
		if len(fence) == 1 && !isInline(tex, line[len(before)+1:]) {
			break
		}
		block.Advance(len(before) + len(fence))
		span := ast.NewString(fmt.Appendf(nil, `<span class="%s">%s</span>`, class, html.EscapeString(string(tex))))
		span.SetCode(true) // written as it stands
		return span
	}
	block.SetPosition(startLine, start)
	return nil
}
