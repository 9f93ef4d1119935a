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

// Formula is TeX that the page will typeset.
type Formula struct {
	Line    int    `json:"line"`
	TeX     string `json:"tex"`
	Display bool   `json:"display"`
	// Problem is set if it is known to be wrong already, though it may well render.
	Problem string `json:"problem,omitempty"`
}

// commandAfterN is the rest of the common TeX commands that start with \n.
const commandAfterN = `(?:abla|e|eg|eq|geq|i|leq|mid|ot|otin|u)`

var (
	formulaSpan = regexp.MustCompile(`<span class="math( display)?">([^<]*)</span>`)
	// escapeOrCommand matches JSON's escapes in turn. Its group is one that reads as a TeX command. Since \n may be meant
	// as a line break, it is a command only in the common ones, and not after $$ or TeX's own line break.
	escapeOrCommand = regexp.MustCompile(`^\$\$\\n|\\\\\\\\\\n|(\\(?:[bfrt][a-zA-Z]+|n` + commandAfterN + `))(?:\b|[_\d])|\\.`)
)

// formulasOf lists those of a block. Each has the line of its source, or the block's if that can't be found.
func (d *document) formulasOf(node ast.Node, block Block) (all []Formula) {
	source := d.sourceFrom(node)
	escaped := block.Ask != nil && isJSON(d.content(node))
	if escaped {
		source = source[:node.Lines().At(node.Lines().Len()-1).Stop-node.Pos()]
		if lost := d.lostCommands(node, source); lost != nil {
			return lost
		}
	}
	offset := 0
	for _, span := range formulaSpan.FindAllStringSubmatch(block.shownHTML(), -1) {
		tex := html.UnescapeString(span[2])
		written, _, _ := strings.Cut(tex, "\n")
		if escaped {
			written = strings.ReplaceAll(written, `\`, `\\`)
		}
		for _, opening := range []string{"$", `\(`, `\[`} {
			if at := bytes.Index(source[offset:], []byte(opening+written)); at >= 0 {
				offset += at + len(opening+written)
				break
			}
		}
		all = append(all, Formula{Line: d.lineWithin(node, offset), TeX: tex, Display: span[1] != ""})
	}
	return all
}

// lostCommands finds the formulas in an ask's JSON that have a command with a single backslash. What is left of one
// may well render, as something else.
func (d *document) lostCommands(node ast.Node, source []byte) (all []Formula) {
	for _, at := range dollars.FindAllIndex(source, -1) {
		for _, escape := range escapeOrCommand.FindAllSubmatch(source[at[0]:at[1]], -1) {
			if escape[1] != nil {
				all = append(all, Formula{Line: d.lineWithin(node, at[0]), Problem: fmt.Sprintf(
					`a formula will not render, since JSON reads %[1]s as an escape; write each backslash twice, as in \%[1]s`, escape[1])})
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
		if f.Problem != "" {
			err = errors.New(f.Problem)
		} else if err = render(f.TeX, f.Display); err != nil {
			err = fmt.Errorf("the formula %s will not render: %w", strings.ReplaceAll(fault.Quote(f.TeX), `\\`, `\`), err)
		}
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s: line %d: %w", l.file, f.Line, err))
		}
	}
	return errors.Join(mistakes...)
}
