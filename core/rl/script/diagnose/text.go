package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"example.com/mixwell/core/rl/script/lexer"
)

// text is a source and its tokens. Its methods refer to a token by its index.
type text struct {
	source string
	tokens []lexer.Token
}

func newText(source string) text {
	if !strings.HasSuffix(source, "\n") {
		source += "\n"
	}
	return text{source, lexer.Scan(source)}
}

// token gives a Newline before the first token, and End after the last.
func (t text) token(i int) lexer.Token {
	if i < 0 {
		return lexer.Token{Kind: lexer.Newline, Line: 1}
	}
	return t.tokens[min(i, len(t.tokens)-1)]
}

// offset turns a line and a column of characters into bytes.
func (t text) offset(position syntax.Position) int {
	line, col := int32(1), int32(1)
	for offset, character := range t.source {
		if line == position.Line && col == position.Col {
			return offset
		}
		col++
		if character == '\n' {
			line, col = line+1, 1
		}
	}
	return len(t.source)
}

// tokenFrom finds the token that holds an offset, or else the next.
func (t text) tokenFrom(offset int) int {
	return slices.IndexFunc(t.tokens, func(token lexer.Token) bool { return token.End > offset || token.Kind == lexer.End })
}

// tokenBefore finds the last token that starts before an offset.
func (t text) tokenBefore(offset int) int {
	return max(0, slices.IndexFunc(t.tokens, func(token lexer.Token) bool { return token.Start >= offset })-1)
}

// statement gives the first token of the statement that holds token i, and the Newline or End that ends it.
func (t text) statement(i int) (first, end int) {
	first, end = i, i
	for t.token(first-1).Kind != lexer.Newline {
		first--
	}
	for t.token(end).Kind != lexer.Newline && t.token(end).Kind != lexer.End {
		end++
	}
	return first, end
}

// enclosing gives the innermost brackets that are open when token i is reached, or -1 for one that is not there.
func (t text) enclosing(i int) (opener, closer int) {
	opens, closes := lexer.Token.Opens, lexer.Token.Closes
	return t.unpaired(i-1, -1, opens, closes), t.unpaired(i, 1, closes, opens)
}

func (t text) unpaired(from, step int, wanted, opposite func(lexer.Token) bool) int {
	depth := 0
	for i := from; i >= 0 && i < len(t.tokens); i += step {
		if opposite(t.tokens[i]) {
			depth++
		} else if wanted(t.tokens[i]) {
			depth--
			if depth < 0 {
				return i
			}
		}
	}
	return -1
}

// find gives the first token in [from, to) that is one of some words or symbols, or -1.
func (t text) find(from, to int, texts ...string) int {
	for i := from; i < to; i++ {
		if t.token(i).Is(texts...) {
			return i
		}
	}
	return -1
}

// indentation is what comes before token i on its line.
func (t text) indentation(i int) string {
	before := t.source[:t.token(i).Start]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// shown is how a message refers to token i.
func (t text) shown(i int) string {
	switch token := t.token(i); token.Kind {
	case lexer.Newline:
		return "the end of the line"
	case lexer.End:
		return "the end of the script"
	case lexer.String:
		if short := fmt.Sprintf("%.24s", strings.SplitN(token.Text, "\n", 2)[0]); short != token.Text {
			return short + "…"
		}
		return token.Text
	default:
		return fmt.Sprintf(`"%.40s"`, token.Text)
	}
}

// say makes a diagnosis on the line of token i.
func (t text) say(i int, format string, args ...any) *Diagnosis {
	if t.token(i).Kind == lexer.End {
		i--
	}
	return &Diagnosis{t.token(i).Line, fmt.Sprintf(format, args...)}
}

// replacing gives the source with other text in place of token i.
func (t text) replacing(i int, with string) string {
	return t.source[:t.token(i).Start] + with + " " + t.source[t.token(i).End:]
}

// inserting gives the source with more text straight after token i−1, and so before any comment.
func (t text) inserting(i int, more string) string {
	return t.source[:t.token(i-1).End] + " " + more + " " + t.source[t.token(i-1).End:]
}
