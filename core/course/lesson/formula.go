package lesson

import (
	"bytes"
	"fmt"
	"html"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// formulas passes TeX between $ or $$ through Markdown untouched, in a span that the page typesets.
type formulas struct{}

func (f formulas) Extend(m goldmark.Markdown) {
	m.Parser().AddOptions(parser.WithInlineParsers(util.Prioritized(f, 150)))
}

func (formulas) Trigger() []byte { return []byte{'$'} }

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
	fence, class := []byte("$"), "math"
	if bytes.HasPrefix(line, []byte("$$")) {
		fence, class = []byte("$$"), "math display"
	}
	startLine, start := block.Position()
	block.Advance(len(fence))
	var tex []byte
	for line, _ = block.PeekLine(); line != nil; line, _ = block.PeekLine() {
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
