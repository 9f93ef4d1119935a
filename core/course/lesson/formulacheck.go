package lesson

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"example.com/mixwell/core/util/fault"
)

// formula is TeX that the page will typeset.
type formula struct {
	line    int
	tex     string
	display bool
	// lostCommand is one such as \times, whose single backslash JSON took for an escape, leaving a tab and "imes".
	lostCommand string
}

var (
	formulaSpan = regexp.MustCompile(`<span class="math( display)?">([^<]*)</span>`)
	// escapeOrCommand matches JSON's escapes in turn. Its group is one that reads as a TeX command. Since \n may be meant
	// as a line break, it is a command only in the common ones, and not after $$ or TeX's own line break.
	escapeOrCommand = regexp.MustCompile(`^\$\$\\n|\\\\\\\\\\n|(\\(?:[bfrt][a-zA-Z]+|n(?:abla|e|eg|eq|geq|i|leq|mid|ot|otin|u)))(?:\b|[_\d])|\\.`)
)

// formulasOf lists those of a block. Each has the line of its source, or the block's if that can't be found.
func (d *document) formulasOf(node ast.Node, block Block) (all []formula) {
	source := d.sourceFrom(node)
	if block.Ask != nil {
		source = source[:node.Lines().At(node.Lines().Len()-1).Stop-node.Pos()]
		if lost := d.lostCommands(node, source); lost != nil {
			return lost
		}
	}
	offset := 0
	for _, span := range formulaSpan.FindAllStringSubmatch(block.shownHTML(), -1) {
		tex := html.UnescapeString(span[2])
		written, _, _ := strings.Cut(tex, "\n")
		if block.Ask != nil {
			written = strings.ReplaceAll(written, `\`, `\\`)
		}
		if at := bytes.Index(source[offset:], []byte("$"+written)); at >= 0 {
			offset += at + len("$"+written)
		}
		all = append(all, formula{line: d.lineWithin(node, offset), tex: tex, display: span[1] != ""})
	}
	return all
}

// lostCommands finds the formulas in an ask's JSON that have a command with a single backslash. What is left of one
// may well render, as something else.
func (d *document) lostCommands(node ast.Node, source []byte) (all []formula) {
	for _, at := range dollars.FindAllIndex(source, -1) {
		for _, escape := range escapeOrCommand.FindAllSubmatch(source[at[0]:at[1]], -1) {
			if escape[1] != nil {
				all = append(all, formula{line: d.lineWithin(node, at[0]), lostCommand: string(escape[1])})
				break
			}
		}
	}
	return all
}

// CheckFormulas names the line of each formula that the page would not show as it was meant. Render gives the
// complaint of the page's renderer, if any.
func (l *Lesson) CheckFormulas(render func(tex string, display bool) error) error {
	var mistakes []error
	for _, f := range l.formulas {
		var err error
		if f.lostCommand != "" {
			err = fmt.Errorf(`a formula will not render, since JSON reads %[1]s as an escape; write each backslash twice, as in \%[1]s`, f.lostCommand)
		} else if err = render(f.tex, f.display); err != nil {
			err = fmt.Errorf("the formula %s will not render: %w", strings.ReplaceAll(fault.Quote(f.tex), `\\`, `\`), err)
		}
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s: line %d: %w", l.file, f.line, err))
		}
	}
	return errors.Join(mistakes...)
}
