// Package lexer splits a script into tokens. Unlike Starlark's own scanner, it goes on past a mistake, and it knows
// operators that students bring from other languages.
package lexer

import (
	"regexp"
	"slices"
	"strings"
)

// Kind is the class of a token.
type Kind int

// The kinds of token. Comments and spaces give none.
const (
	Name Kind = iota
	Keyword
	Number
	String
	OpenString // a string that lacks its closing quote
	Symbol     // an operator, a bracket, or any other single character
	Newline    // the end of a statement: a line break outside brackets
	End
)

// Token is a piece of a script.
type Token struct {
	Kind       Kind
	Text       string
	Start, End int // offsets in bytes
	Line       int // from 1
}

// Is reports whether the token is one of some words or symbols. A string is none of them, since it keeps its quotes.
func (t Token) Is(texts ...string) bool { return slices.Contains(texts, t.Text) }

// Opens reports whether the token is an opening bracket.
func (t Token) Opens() bool { return t.Is("(", "[", "{") }

// Closes reports whether the token is a closing bracket.
func (t Token) Closes() bool { return t.Is(")", "]", "}") }

// StartsValue reports whether the token is a name, a literal or an opening bracket.
func (t Token) StartsValue() bool { return t.isAtom() || t.Opens() }

// EndsValue reports whether the token is a name, a literal or a closing bracket.
func (t Token) EndsValue() bool { return t.isAtom() || t.Closes() }

func (t Token) isAtom() bool { return t.Kind == Name || t.Kind == Number || t.Kind == String }

var keywords = strings.Fields(`and as async await break class continue def del elif else except finally for from global
	if import in is lambda load nonlocal not or pass raise return try while with yield`)

const space Kind = -1

type rule struct {
	kind    Kind
	starts  string // the characters with which a match can start, or "" for any; it saves trying the pattern
	pattern *regexp.Regexp
}

func newRule(kind Kind, starts, pattern string) rule {
	return rule{kind, starts, regexp.MustCompile(`^(?s:` + pattern + `)`)}
}

// The first rule that matches gives the next token, and the last matches anything.
var rules = []rule{
	newRule(space, " \t#\\", `[ \t]+|#[^\n]*|\\\n`),
	newRule(Newline, "\n", `\n`),
	newRule(String, `rb"'`, `(?:rb|r|b)?(?:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?''')`),
	newRule(OpenString, `"'`, `(?:"""|''').*`),
	newRule(String, `rb"'`, `(?:rb|r|b)?(?:"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')`),
	newRule(OpenString, `"'`, `["'][^\n]*`),
	newRule(Number, ".0123456789", `0[xX][[:xdigit:]]+|0[oObB]\d+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`),
	newRule(Symbol, "-+*/%&|^<>=!:", `(?:\*\*|//|<<|>>)=?|&&|\|\||\+\+|--|->|=>|.=?`),
	newRule(Name, "", `[\pL_][\pL\d_]*`),
	newRule(Symbol, "", `.`),
}

// Scan returns the tokens of a source whose lines end in "\n". The last token is End.
func Scan(source string) []Token {
	var tokens []Token
	line, depth := 1, 0
	for at := 0; at < len(source); {
		kind, text := next(source[at:])
		token := Token{Kind: kind, Text: text, Start: at, End: at + len(text), Line: line}
		at, line = token.End, line+strings.Count(text, "\n")
		inStatement := len(tokens) > 0 && tokens[len(tokens)-1].Kind != Newline
		switch {
		case kind == space, kind == Newline && (depth > 0 || !inStatement):
			continue
		case token.Is(keywords...):
			token.Kind = Keyword
		case token.Opens():
			depth++
		case token.Closes():
			depth = max(0, depth-1)
		}
		tokens = append(tokens, token)
	}
	return append(tokens, Token{Kind: End, Start: len(source), End: len(source), Line: line})
}

func next(rest string) (Kind, string) {
	for _, r := range rules {
		if r.starts != "" && !strings.Contains(r.starts, rest[:1]) {
			continue
		}
		if text := r.pattern.FindString(rest); text != "" {
			return r.kind, text
		}
	}
	return End, rest
}

// WithPlainLineEnds ends each line in "\n".
func WithPlainLineEnds(source string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)
}
