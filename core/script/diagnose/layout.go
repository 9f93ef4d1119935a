package diagnose

import (
	"strings"

	"example.com/mixwell/core/script/lexer"
)

func (f *failure) aboutIndentation() bool {
	return strings.HasPrefix(f.message, "got indent") || strings.HasPrefix(f.message, "unindent") ||
		strings.HasSuffix(f.message, "want indent")
}

func (f *failure) badIndentation() *Diagnosis {
	if !f.aboutIndentation() {
		return nil
	}
	previous, _ := f.statement(f.first - 1)
	previousLine := f.token(previous).Line
	switch noBlock := strings.HasSuffix(f.message, "want indent"); {
	case f.tabsAtFault():
		return f.say(f.at, "the indentation mixes tabs and spaces; indent each block by four spaces")
	case noBlock && f.near(0).Kind == lexer.End:
		return f.say(previous, "an indented block must follow this colon; write pass if there is nothing to do")
	case noBlock:
		return f.say(f.at, "an indented block must follow the colon on line %d; indent its lines by four more spaces",
			f.token(f.first-2).Line)
	case strings.HasPrefix(f.message, "unindent"):
		return f.say(f.at, "the indentation of this line matches no block above it; indent each block by four spaces")
	case f.first == 0:
		return f.say(f.at, "the first statement is indented; remove the spaces before it")
	}
	return f.say(f.at, "this line is indented more than line %d, which opens no block; line the two up, "+
		"and indent by four spaces only after a colon", previousLine)
}

// tabsAtFault reports whether the lines so far would fit if each tab were the four spaces that an editor shows.
func (f *failure) tabsAtFault() bool {
	var edits []edit
	for i := 0; i <= f.first; i++ {
		if f.token(i-1).Kind != lexer.Newline {
			continue
		}
		indentation, start := f.indentation(i), f.token(i).Start
		edits = append(edits, edit{start - len(indentation), start, strings.ReplaceAll(indentation, "\t", "    ")})
	}
	return f.passes(edits...)
}

// brokenLine finds a statement that goes on to another line with no brackets around it.
func (f *failure) brokenLine() *Diagnosis {
	newline := f.at
	if f.at == f.first {
		newline--
	}
	if newline < 0 || f.token(newline).Kind != lexer.Newline {
		return nil
	}
	before, after := f.token(newline-1), f.token(newline+1)
	first, _ := f.statement(newline)
	_, end := f.statement(newline + 1)
	leadingOperator := after.Is("and", "or", "+", "-", "*", "/", ".")
	trailingOperator := before.Is("and", "or", "+", "-", "*", "/", "=", ",", "return") &&
		len(f.indentation(newline+1)) > len(f.indentation(first))
	if (leadingOperator || trailingOperator) && f.clears(end, edit{before.End, after.Start, " "}) {
		return f.say(f.at, "a statement can go on to the next line only inside brackets; put ( ) around the expression")
	}
	return nil
}

func (f *failure) strayElse() *Diagnosis {
	if f.at != f.first || !f.head().Is("else", "elif") {
		return nil
	}
	depth := len(f.indentation(f.first))
	above, _ := f.statement(f.first - 1)
	for above > 0 && len(f.indentation(above)) > depth {
		above, _ = f.statement(above - 1)
	}
	if f.head().Is("else") && f.token(above).Is("for", "while") && len(f.indentation(above)) == depth {
		return f.say(f.at, "this else lines up with the loop on line %d, and a loop has no else here; "+
			"an else must line up with its if", f.token(above).Line)
	}
	return f.say(f.at, "this %s does not follow an if block at the same indentation; line it up with its if", f.head().Text)
}
