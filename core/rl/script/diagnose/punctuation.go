package diagnose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/mixwell/core/rl/script/lexer"
	"example.com/mixwell/core/util/fault"
)

// This file holds slips of punctuation, layout and spelling, which are mistakes in Python too.

var (
	blockKeywords = []string{"def", "if", "elif", "else", "for", "while"}
	partners      = map[string]string{"(": ")", "[": "]", "{": "}", ")": "(", "]": "[", "}": "{"}
)

// unclosedString looks along the whole line, since a lost quote turns the rest of the line inside out. It looks
// further inside a bracket that seems unclosed, since the string may have swallowed the closing one.
func (f *failure) unclosedString() *Diagnosis {
	opener, closer := f.enclosing(f.at)
	for i, token := range f.tokens {
		switch {
		case token.Line != f.near(0).Line && (opener < 0 || closer >= 0):
		case token.Is("“", "”", "‘", "’"):
			return f.say(i, `%s is a curly quote; write strings in straight quotes, as in "text"`, token.Text)
		case token.Kind == lexer.OpenString && strings.HasPrefix(token.Text, strings.Repeat(token.Text[:1], 3)):
			return f.say(i, "the string that starts with %s on this line is never closed", token.Text[:3])
		case token.Kind == lexer.OpenString:
			return f.say(i, "a quote is missing on this line; a string needs a %s at each end", token.Text[:1])
		}
	}
	return nil
}

func (f *failure) strangeCharacter() *Diagnosis {
	character, _ := utf8.DecodeRuneInString(f.near(0).Text)
	switch {
	case strings.HasPrefix(f.message, "invalid escape"):
		return f.say(f.at, `%s; for a backslash itself, write \\`, f.message)
	case !strings.HasPrefix(f.message, "unexpected input character") || character < utf8.RuneSelf && unicode.IsPrint(character):
		return nil
	case !unicode.IsPrint(character):
		return f.say(f.at, "this line has an invisible character, %U; type the line again", character)
	}
	return f.say(f.at, "%c (%U) has no meaning in a script; type a plain symbol in its place", character, character)
}

// unbalancedBracket blames a bracket that the parser has reached, or that is in the statement at fault.
func (f *failure) unbalancedBracket() *Diagnosis {
	opener, closer := f.unbalanced()
	open, closing := f.token(opener), f.token(closer).Text
	switch reached := opener >= 0 && opener <= f.at || closer >= 0 && closer <= f.end; {
	case !reached:
		return nil
	case closer >= 0 && (opener < 0 || balances(f.replacing(closer, ""))):
		return f.say(closer, `this "%s" closes nothing; remove it, or add the "%s" that is missing`, closing, partners[closing])
	case closer >= 0 && balances(f.replacing(closer, partners[open.Text])):
		return f.say(closer, `this "%s" does not match the "%s" opened on line %d, which needs a "%s"`,
			closing, open.Text, open.Line, partners[open.Text])
	}
	return f.say(opener, `the "%s" opened on line %d is never closed; a "%s" is missing`, open.Text, open.Line, partners[open.Text])
}

// unbalanced finds the first closing bracket that does not fit, and the innermost bracket that is open there, or else
// where a new statement starts or the script ends. Either is -1 if there is none.
func (t text) unbalanced() (opener, closer int) {
	open := []int{-1}
	for i, token := range t.tokens {
		innermost := open[len(open)-1]
		switch {
		case innermost >= 0 && token.Is("def", "return", "while", "pass", "break", "continue") && t.token(i-1).Line < token.Line:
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

func balances(source string) bool {
	opener, closer := newText(source).unbalanced()
	return opener < 0 && closer < 0
}

// brokenLine finds a statement that goes on to another line with no brackets around it.
func (f *failure) brokenLine() *Diagnosis {
	newline := f.at
	if f.at == f.first {
		newline--
	}
	operators := []string{"and", "or", "+", "-", "*", "/"}
	before, after := f.token(newline-1), f.token(newline+1)
	first, _ := f.statement(newline)
	goesOn := after.Is(operators...) || (before.Is(operators...) || before.Is("=", "return")) &&
		len(f.indentation(newline+1)) > len(f.indentation(first))
	if newline > 0 && f.token(newline).Kind == lexer.Newline && goesOn {
		return f.say(f.at, "a statement can go on to the next line only inside brackets; put ( ) around the expression")
	}
	return nil
}

func (f *failure) badIndentation() *Diagnosis {
	noBlock, noMatch := strings.HasSuffix(f.message, "want indent"), strings.HasPrefix(f.message, "unindent")
	previous, _ := f.statement(f.first - 1)
	switch {
	case !noBlock && !noMatch && !strings.HasPrefix(f.message, "got indent"):
		return nil
	case f.clears(f.at, strings.ReplaceAll(f.source[:f.near(0).Start], "\t", "    ")+f.source[f.near(0).Start:]):
		return f.say(f.at, "the indentation mixes tabs and spaces; indent each block by four spaces")
	case noBlock && f.near(0).Kind == lexer.End:
		return f.say(previous, "an indented block must follow this colon; write pass if there is nothing to do")
	case noBlock:
		return f.say(f.at, "an indented block must follow the colon on line %d; indent its lines by four more spaces",
			f.token(f.first-2).Line)
	case noMatch:
		return f.say(f.at, "the indentation of this line matches no block above it; indent each block by four spaces")
	case f.first == 0:
		return f.say(f.at, "the first statement is indented; remove the spaces before it")
	}
	return f.say(f.at, "this line is indented more than line %d, which opens no block; line the two up, "+
		"and indent by four spaces only after a colon", f.token(previous).Line)
}

// reservedWord finds a keyword in the place of a variable, as in lambda = 0.9.
func (f *failure) reservedWord() *Diagnosis {
	if f.head().Kind == lexer.Keyword && f.token(f.first+1).Is("=") {
		return f.say(f.first, "%s is a reserved word; choose another name", f.shown(f.first))
	}
	return nil
}

func (f *failure) badElse() *Diagnosis {
	switch {
	case f.message == withoutElse:
		return f.say(f.at, "this if needs an else, as in x if condition else y; "+
			"to leave items out, put the if last, as in [x for x in xs if condition]")
	case f.at == f.first && f.head().Is("else", "elif"):
		return f.say(f.at, "this %s does not follow an if block at the same indentation; line it up with its if", f.head().Text)
	case f.at != f.first+1 || !f.head().Is("else") || f.at == f.end:
		return nil
	case f.near(0).Is("if"):
		return f.say(f.at, `write "elif" in place of "else if"`)
	case f.token(f.end - 1).Is(":"):
		return f.say(f.at, "else takes no condition; write elif, or remove the condition")
	}
	return nil
}

func (f *failure) missingColon() *Diagnosis {
	opener, _ := f.enclosing(f.at)
	switch {
	case !strings.HasSuffix(f.message, "want ':'"):
	case f.token(opener).Is("{") && f.near(0).Is(",", "}", "for") && f.find(opener, f.at, ":") < 0:
		return f.say(f.at, "braces hold key: value pairs, and there are no sets in braces here; "+
			"add the colons, or write a list, as in [1, 2]")
	case f.token(opener).Is("{"):
		return f.say(f.at, "a colon is missing between the key and its value, where this line has %s", f.shown(f.at))
	case f.head().Is(blockKeywords...) && f.at == f.end:
		return f.say(f.at-1, `a colon is missing at the end of this "%s" line`, f.head().Text)
	case f.head().Is(blockKeywords...) && f.clears(f.end, f.inserting(f.at, ":")):
		return f.say(f.at, "a colon is missing before %s", f.shown(f.at))
	}
	return nil
}

func (f *failure) oneEquals() *Diagnosis {
	if !f.near(0).Is("=") || !f.clears(f.at, f.replacing(f.at, "==")) {
		return nil
	}
	opener, _ := f.enclosing(f.at)
	earlier := f.find(f.first, f.at, "=")
	if opener < 0 && earlier >= 0 && f.head().Kind == lexer.Name && f.find(earlier, f.at, "if", "and", "or", "not", "(") < 0 {
		return f.say(f.at, "a statement can assign only once here; give each name its own line, or write == to compare")
	}
	return f.say(f.at, "one = assigns; write == to compare")
}

func (f *failure) misspeltKeyword() *Diagnosis {
	for _, i := range []int{f.first, f.at} {
		meant := fault.Nearest(f.token(i).Text, append([]string{"return", "and", "or", "not"}, blockKeywords...))
		if f.token(i).Kind == lexer.Name && meant != "" && f.clears(f.end, f.replacing(i, meant)) {
			return f.say(i, `%s is not a keyword; did you mean "%s"?`, f.shown(i), meant)
		}
	}
	return nil
}

// missingPart finds two values with nothing between them, or two symbols with no value between them.
func (f *failure) missingPart() *Diagnosis {
	opener, _ := f.enclosing(f.at)
	between := f.shown(f.at-1) + " and " + f.shown(f.at)
	sideBySide := f.near(-1).EndsValue() && f.near(0).StartsValue()
	switch {
	case sideBySide && opener >= 0 && f.near(0).Line > f.near(-1).Line:
		return f.say(f.at-1, "a comma is missing at the end of this line")
	case sideBySide && opener >= 0:
		return f.say(f.at, "a comma is missing between %s, or else an operator", between)
	case sideBySide:
		return f.say(f.at, "something is missing between %s, such as an operator, a comma or a keyword", between)
	case f.at > f.first && strings.HasSuffix(f.message, "want primary expression") && f.clears(f.end, f.inserting(f.at, "0")):
		return f.say(f.at-1, "a value is missing between %s", between)
	}
	return nil
}
