package lesson

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// document is parsed Markdown, with tables, footnotes and formulas. Of HTML it knows only comments, so that no text is lost
// between a < and a >.
type document struct {
	markdown goldmark.Markdown
	source   []byte
	root     ast.Node
}

func parse(source string) *document {
	blocks, inlines := parser.DefaultBlockParsers(), parser.DefaultInlineParsers()
	for i, block := range blocks {
		if html := parser.NewHTMLBlockParser(); block.Value == html {
			blocks[i].Value = blockComments{html}
		}
	}
	for i, inline := range inlines {
		if html := parser.NewRawHTMLParser(); inline.Value == html {
			inlines[i].Value = inlineComments{html}
		}
	}
	withoutHTML := parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
	d := &document{source: []byte(source)}
	d.markdown = goldmark.New(goldmark.WithParser(withoutHTML), goldmark.WithExtensions(extension.Table, extension.Footnote, formulas{}))
	d.root = d.markdown.Parser().Parse(text.NewReader(d.source))
	return d
}

func (d *document) html(node ast.Node) string {
	var out strings.Builder
	_ = d.markdown.Renderer().Render(&out, d.source, node) // a write to memory can't fail
	return out.String()
}

var foldedQuotation = regexp.MustCompile(`(?is)^<blockquote>\n<p>\[!details\]\s+(.+?)</p>\n(.+)</blockquote>\n$`)

// folded makes a quotation that starts with [!details] into a <details>, whose summary is the rest of that paragraph.
// It takes rendered HTML, in which every tag that the author typed is already escaped.
func folded(html string) string {
	return foldedQuotation.ReplaceAllString(html, "<details><summary>$1</summary>\n$2</details>\n")
}

// markdown renders the texts within a block, and keeps the last mistake among them.
type markdown struct{ err error }

func (m *markdown) render(source string) string {
	d := parse(source)
	if _, err := d.checkTables(d.root); err != nil {
		m.err = err
	}
	return d.html(d.root)
}

func (m *markdown) renderInline(source string) string {
	return strings.TrimSuffix(strings.TrimPrefix(m.render(source), "<p>"), "</p>\n")
}

// content is the text of a heading, or what stands between a block's fences.
func (d *document) content(node ast.Node) string { return string(node.Lines().Value(d.source)) }

// line is where a node starts, from 1.
func (d *document) line(node ast.Node) int { return d.lineWithin(node, 0) }

// sourceFrom is the source from a node's start to the end of the document.
func (d *document) sourceFrom(node ast.Node) []byte { return d.source[max(0, node.Pos()):] }

// lineWithin is the line of an offset in sourceFrom(node).
func (d *document) lineWithin(node ast.Node, offset int) int {
	return 1 + bytes.Count(d.source[:max(0, node.Pos())+offset], []byte("\n"))
}

// blockComments is a parser that opens an HTML block only for a comment that is closed, with no text after it on its last line.
type blockComments struct{ parser.BlockParser }

func (b blockComments) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if bytes.HasPrefix(bytes.TrimSpace(line), []byte("<!--")) {
		_, after, closed := bytes.Cut(reader.Source()[segment.Start:], []byte("-->"))
		restOfLine, _, _ := bytes.Cut(after, []byte("\n"))
		if closed && len(bytes.TrimSpace(restOfLine)) == 0 {
			return b.BlockParser.Open(parent, reader, pc)
		}
	}
	return nil, parser.NoChildren
}

// inlineComments is a parser that takes a comment within a line as HTML, and leaves every other tag as text.
type inlineComments struct{ parser.InlineParser }

func (c inlineComments) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	if line, _ := reader.PeekLine(); !bytes.HasPrefix(line, []byte("<!--")) {
		return nil
	}
	return c.InlineParser.Parse(parent, reader, pc)
}

var (
	codeSpan      = regexp.MustCompile("`[^`]*`")
	escapedDollar = strings.NewReplacer(`\$`, "")
	// dollars is a span between dollars, and the digit after it if there is one.
	dollars = regexp.MustCompile(`\$\$[^$]+\$\$|\$([^\s$](?:[^$]*[^\s$])?)\$(\d?)`)
)

// checkTables finds the first row of a table under root that would not show as it is written.
func (d *document) checkTables(root ast.Node) (row ast.Node, err error) {
	err = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		kind := node.Kind()
		if !entering || kind != tables.KindTableRow && kind != tables.KindTableHeader {
			return ast.WalkContinue, nil
		}
		line, _, _ := bytes.Cut(d.sourceFrom(node), []byte("\n"))
		row = node
		return ast.WalkSkipChildren, checkRow(string(line), node.ChildCount())
	})
	return row, err
}

// checkRow refuses a bar in a formula, since | ends the cell and \| could be one bar or TeX's two. It also refuses
// cells beyond the header's, which Markdown drops.
func checkRow(line string, columns int) error {
	for _, span := range dollars.FindAllStringSubmatch(escapedDollar.Replace(codeSpan.ReplaceAllString(line, "")), -1) {
		if strings.Contains(span[0], "|") && (span[1] == "" || isInline([]byte(span[1]), []byte(span[2]))) {
			return errors.New(`a formula in a table can't hold a |; write \vert for one bar, or \Vert for two`)
		}
	}
	cells := strings.Split(strings.TrimPrefix(strings.TrimSpace(strings.ReplaceAll(line, `\|`, "_")), "|"), "|")
	if strings.TrimSpace(strings.Join(cells[min(columns, len(cells)):], "")) != "" {
		return errors.New(`the row has more cells than the table's header; write a bar in a cell as \|`)
	}
	return nil
}
