package diagnose

import (
	"strings"

	"example.com/mixwell/core/script/lexer"
)

const curlyQuotes = "“”‘’„"

var partners = map[string]string{"(": ")", "[": "]", "{": "}", ")": "(", "]": "[", "}": "{"}

// unclosedString looks along the whole line, since a lost quote turns the rest of the line inside out. It looks
// further inside a bracket that seems unclosed, since the string may have swallowed the closing one.
func (f *failure) unclosedString() *Diagnosis {
	open := -1
	opener, closer := f.enclosing(f.at)
	for i, token := range f.tokens {
		switch {
		case token.Line != f.near(0).Line && (opener < 0 || closer >= 0 || open >= 0):
		case token.Kind == lexer.Symbol && strings.Contains(curlyQuotes, token.Text):
			return f.say(i, `%s is a curly quote; write strings in straight quotes, as in "text"`, token.Text)
		case token.Kind == lexer.OpenString:
			open = i
		}
	}
	if open < 0 {
		return nil
	}
	text := f.token(open).Text
	if triple := strings.Repeat(text[:1], 3); strings.HasPrefix(text, triple) {
		return f.say(open, "the string that starts with %s on this line is never closed", triple)
	}
	return f.say(open, "a quote is missing on this line; a string needs a %s at each end", text[:1])
}

// statementKeywords never come inside brackets.
var statementKeywords = []string{"def", "return", "while", "pass", "break", "continue"}

// unbalanced finds the first closing bracket that does not fit, and the innermost bracket that is open there, or else
// where a new statement starts or the script ends. Either is -1 if there is none.
func (t text) unbalanced() (opener, closer int) {
	open := []int{-1}
	for i, token := range t.tokens {
		innermost := open[len(open)-1]
		switch {
		case token.Kind == lexer.OpenString: // it may have swallowed a bracket
			return -1, -1
		case innermost >= 0 && token.Is(statementKeywords...) && t.token(i-1).Line < token.Line:
			return innermost, -1
		case token.Opens():
			open = append(open, i)
		case token.Closes() && !t.token(innermost).Is(partners[token.Text]):
			return innermost, i
		case token.Closes():
			open = open[:len(open)-1]
		}
	}
	return open[len(open)-1], -1
}

// bracketNearby blames a bracket that the parser has reached, or that is in the statement at fault.
func (f *failure) bracketNearby() *Diagnosis {
	opener, closer := f.unbalanced()
	if opener >= 0 && opener <= f.at || closer >= 0 && closer <= f.end {
		return f.bracketAnywhere()
	}
	if around, end := f.enclosing(f.at); around >= 0 && end < 0 { // a later bracket is unclosed too
		return f.neverClosed(around)
	}
	return nil
}

func (f *failure) bracketAnywhere() *Diagnosis {
	opener, closer := f.unbalanced()
	open, closing := f.token(opener), f.token(closer).Text
	switch {
	case opener < 0 && closer < 0:
		return nil
	case closer >= 0 && (opener < 0 || f.balances(f.replace(closer, ""))):
		return f.say(closer, `this "%s" closes nothing; remove it, or add the "%s" that is missing`,
			closing, partners[closing])
	case closer >= 0 && f.balances(f.replace(closer, partners[open.Text])):
		return f.say(closer, `this "%s" does not match the "%s" opened on line %d, which needs a "%s"`,
			closing, open.Text, open.Line, partners[open.Text])
	}
	return f.neverClosed(opener)
}

// balances reports whether, after a repair, the brackets are in pairs up to the end of the repaired statement.
func (f *failure) balances(repair edit) bool {
	repaired := newText(f.edited(repair))
	_, end := repaired.statement(repaired.tokenFrom(repair.start))
	ended := repaired.token(end).Kind == lexer.Newline
	repaired.tokens = repaired.tokens[:end+1]
	opener, closer := repaired.unbalanced()
	return ended && opener < 0 && closer < 0
}

// bracedBlock finds a brace that ends the first line of an if, a loop or a def, with or without the colon.
func (f *failure) bracedBlock() *Diagnosis {
	brace, _ := f.enclosing(f.at + 1)
	outer, _ := f.enclosing(brace)
	before := f.token(brace - 1)
	endsHeader := f.head().Is(blockKeywords...) && outer < 0 && (before.EndsValue() || before.Is(":", "else"))
	if f.token(brace).Is("{") && endsHeader && f.token(brace+1).Line > f.token(brace).Line {
		return f.say(brace, "a block starts with a colon and is indented; it has no braces")
	}
	return nil
}

func (f *failure) neverClosed(opener int) *Diagnosis {
	open := f.token(opener)
	return f.say(opener, `the "%s" opened on line %d is never closed; a "%s" is missing`,
		open.Text, open.Line, partners[open.Text])
}
