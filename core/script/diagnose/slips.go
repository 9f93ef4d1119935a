package diagnose

import (
	"slices"
	"strings"

	"example.com/mixwell/core/script/lexer"
)

// This file holds slips of punctuation and spelling, which are mistakes in Python too.

var blockKeywords = []string{"def", "if", "elif", "else", "for", "while"}

// keywordsElsewhere gives the keyword for a word of another language.
var keywordsElsewhere = map[string]string{
	"elseif": "elif", "function": "def", "func": "def", "fn": "def", "define": "def", "foreach": "for",
}

func (f *failure) missingElse() *Diagnosis {
	if f.message != withoutElse {
		return nil
	}
	if opener, closer := f.enclosing(f.at); f.token(opener).Is("[", "{") && f.find(f.at, closer, "for") >= 0 {
		return f.say(f.at, "this if needs an else; to leave items out, put the if last, as in [x for x in xs if condition]")
	}
	if f.head().Is(blockKeywords...) && f.token(f.end-1).Is(":") {
		return f.say(f.at, `this line already starts with %s; join conditions with "and", or start a new line`,
			f.head().Text)
	}
	return f.say(f.at, "this if needs an else, as in x if condition else y")
}

func (f *failure) elseWithCondition() *Diagnosis {
	switch {
	case !f.head().Is("else") || f.at != f.first+1:
	case f.near(0).Is("if"):
		return f.say(f.at, `write "elif" in place of "else if"`)
	case f.mends(f.replace(f.first, "elif")):
		return f.say(f.at, "else takes no condition; write elif, or remove the condition")
	}
	return nil
}

// misplacedElse finds an else or an elif in the middle of a line.
func (f *failure) misplacedElse() *Diagnosis {
	switch {
	case f.near(0).Is("else") && strings.HasSuffix(f.message, "for, or if"):
		return f.say(f.at, "no else can follow the for; put the choice first, as in [x if condition else y for x in xs]")
	case f.near(0).Is("else", "elif") && f.head().Is("if", "elif") && f.find(f.first, f.at, ":") >= 0 &&
		strings.HasSuffix(f.message, "want newline"):
		return f.say(f.at, "%s must start a line of its own", f.near(0).Text)
	case f.near(0).Is("elif") && !f.head().Is(blockKeywords...):
		return f.say(f.at, "an expression has no elif; write x if a else y if b else z")
	case f.near(-1).Is("else") && f.near(0).Is(":") && f.mends(f.remove(f.at, f.at+1)):
		return f.say(f.at, "the else of x if condition else y has no colon; remove it")
	}
	return nil
}

func (f *failure) missingColon() *Diagnosis {
	if opener, _ := f.enclosing(f.at); opener >= 0 || !strings.HasSuffix(f.message, "want ':'") {
		return nil
	}
	switch keyword := f.head().Text; {
	case !f.head().Is(blockKeywords...):
	case f.at == f.end:
		return f.say(f.at-1, `a colon is missing at the end of this "%s" line`, keyword)
	case f.near(0).Is(";", "then", "do") && f.at+1 == f.end:
		return f.say(f.at, `this "%s" line must end with a colon, not with %s`, keyword, f.shown(f.at))
	case f.near(0).Is("then", "do") && f.near(1).Is(":"):
		return f.say(f.at, "there is no %s here; the colon is enough", f.shown(f.at))
	case f.mends(f.insertBefore(f.at, ":")):
		return f.say(f.at, "a colon is missing before %s", f.shown(f.at))
	}
	return nil
}

// wrongKeyword finds a name that stands where a keyword was meant.
func (f *failure) wrongKeyword() *Diagnosis {
	try := func(i int, keywords ...string) *Diagnosis {
		if f.token(i).Kind != lexer.Name {
			return nil
		}
		word := f.token(i).Text
		meant := nearest(word, keywords)
		if keyword := keywordsElsewhere[word]; slices.Contains(keywords, keyword) {
			meant = []string{keyword}
		}
		for _, keyword := range meant {
			if f.mends(f.replace(i, keyword)) {
				return f.say(i, `%s is not a keyword; did you mean "%s"?`, f.shown(i), keyword)
			}
		}
		return nil
	}
	if found := try(f.first, append([]string{"return"}, blockKeywords...)...); found != nil {
		return found
	}
	if found := try(f.at, "and", "or", "not", "in", "if", "else", "for"); found != nil {
		return found
	}
	return try(f.at-1, "not", "lambda")
}

// badHeader finds a def or a for of the wrong shape.
func (f *failure) badHeader() *Diagnosis {
	called := f.head().Kind == lexer.Name && f.token(f.first+1).Is("(")
	switch {
	case f.head().Is("def") && f.at == f.first+2 && f.near(-1).Kind == lexer.Name:
		return f.say(f.at, "brackets must follow a function's name, which is one word, as in def name(x):")
	case f.head().Is("for") && f.find(f.first, f.end, "in") < 0:
		return f.say(f.at, `this loop has no "in"; write for x in items:, or for i in range(n):`)
	case called && f.near(0).Is(":") && f.at+1 == f.end && f.mends(f.insertBefore(f.first, "def")):
		return f.say(f.at, `a keyword is missing at the start of this line; to define a function, write "def"`)
	case f.near(0).Is(":") && f.at+1 == f.end && f.mends(f.insertBefore(f.first, "if")):
		return f.say(f.at, `a keyword, such as "if" or "while", is missing at the start of this line`)
	case f.head().Is("elif") && f.at == f.first+1 && f.near(0).Is(":"):
		return f.say(f.at, "elif needs a condition; add one, or write else")
	}
	return nil
}

// afterKey reports whether the parser has read the key of a dict, and wants its colon.
func (f *failure) afterKey() bool {
	opener, _ := f.enclosing(f.at)
	return f.token(opener).Is("{") && strings.HasSuffix(f.message, "want ':'")
}

// badCollection finds slips in the brackets and colons of a dict.
func (f *failure) badCollection() *Diagnosis {
	opener, closer := f.enclosing(f.at)
	if opener < 0 || closer < 0 {
		return nil
	}
	rebracketed := func(open string) bool {
		return f.clears(closer, f.replace(opener, open), f.replace(closer, partners[open]))
	}
	switch {
	case f.near(0).Is(":") && !f.token(opener).Is("{") && rebracketed("{"):
		return f.say(f.at, "key: value pairs go in braces, as in {key: value}")
	case !f.afterKey():
		return nil
	case rebracketed("["):
		return f.say(f.at, "braces hold key: value pairs, and there are no sets in braces here; "+
			"add the colons, or write a list, as in [1, 2]")
	case f.near(0).Is("=", "=>") || f.near(0).Is(",", ";") && f.clears(closer, f.replace(f.at, ":")):
		return f.say(f.at, "a colon goes between a key and its value, not %s", f.shown(f.at))
	case f.near(0).StartsValue() && f.passes(f.insertBefore(f.at, ":")) && !f.near(1).Is(":"):
		return f.say(f.at, "a colon is missing between the key and its value, before %s", f.shown(f.at))
	}
	return f.say(f.at-1, "each entry of a dict needs a key, a colon and a value")
}

func (f *failure) oneEquals() *Diagnosis {
	if !f.near(0).Is("=") {
		return nil
	}
	startsOperator := f.near(-1).Is("<", ">", "+", "-", "*", "/") || f.near(-1).Is("=") && f.at > f.first+2
	if startsOperator && f.passes(edit{f.near(-1).End, f.near(0).Start, ""}) {
		return f.say(f.at, "write %s= with no space in it", f.near(-1).Text)
	}
	if !f.passes(f.replace(f.at, "==")) {
		return nil
	}
	opener, _ := f.enclosing(f.at)
	earlier := f.find(f.first, f.at, "=")
	isAssignment := opener < 0 && earlier >= 0 && f.head().Kind == lexer.Name
	if isAssignment && f.find(earlier, f.at, "if", "and", "or", "not", "(") < 0 {
		return f.say(f.at, "a statement can assign only once here; give each name its own line, or write == to compare")
	}
	if f.token(opener).Is("(") && f.near(-1).Kind == lexer.String && f.near(-2).Is("(", ",") {
		return f.say(f.at, "the name of an argument has no quotes; remove them, or write == to compare")
	}
	return f.say(f.at, "one = assigns; write == to compare")
}

func (f *failure) strayPunctuation() *Diagnosis {
	opener, _ := f.enclosing(f.at)
	switch token := f.near(0); {
	case strings.HasPrefix(f.message, "unparenthesized tuple"):
		return f.say(f.at, "this comma has nothing after it; remove it, or put brackets around the tuple")
	case token.Is(",") && (f.near(-1).Is(",") || f.near(-1).Opens()):
		return f.say(f.at, "this comma has nothing before it; remove it, or add the value")
	case token.Is(":") && f.at+1 == f.end && f.mends(f.remove(f.at, f.at+1)):
		return f.say(f.at, "this line needs no colon at its end; remove it")
	case token.Is(";") && opener >= 0 && f.passes(f.replace(f.at, ",")):
		return f.say(f.at, "items are separated by commas, not by semicolons")
	}
	return nil
}

// missingSeparator finds two values side by side. A comma is named alone only if no operator would serve.
func (f *failure) missingSeparator() *Diagnosis {
	opener, closer := f.enclosing(f.at)
	if f.near(0).Is(":") && f.token(opener).Is("{") {
		return f.commaBeforeKey(opener, closer)
	}
	if !f.near(-1).EndsValue() || !f.near(0).StartsValue() {
		return nil
	}
	serves := func(separator string) bool { return f.clears(max(closer, f.at), f.insertBefore(f.at, separator)) }
	comma, operator := serves(","), serves("*")
	if opener >= 0 && !comma && !operator { // there may be more of them, as in [1 2 3]
		added := f.insertBefore(f.at, ",")
		comma = f.clears(f.at+1, added) || f.near(1).StartsValue() && f.passes(added)
		operator = comma && !f.near(1).Is(":")
	}
	between := f.shown(f.at-1) + " and " + f.shown(f.at)
	newLine := f.near(0).Line > f.near(-1).Line
	switch {
	case f.at == f.first+1 && f.near(0).Kind == lexer.Name && f.near(1).Is("="):
		return f.say(f.at, "a name is one word, which starts with a letter; join words with _")
	case opener < 0 && f.at == f.first+1 && f.mends(f.insertBefore(f.at, "=")):
		return f.say(f.at, "something is missing between %s, such as = or brackets", between)
	case opener < 0 && f.head().Is("for") && f.at < f.find(f.first, f.end, "in") && comma:
		return f.say(f.at-1, "a comma is missing between %s", between)
	case operator && (opener < 0 || !comma):
		return f.say(f.at, "something is missing between %s, such as an operator or a comma", between)
	case comma && newLine:
		return f.say(f.at-1, "a comma is missing at the end of this line")
	case comma && operator:
		return f.say(f.at-1, "a comma is missing between %s, or else an operator", between)
	case comma:
		return f.say(f.at-1, "a comma is missing between %s", between)
	}
	return nil
}

// commaBeforeKey finds a key that ran into the value before it, as (1, 0) does in {(0, 1): f (1, 0): g}.
func (f *failure) commaBeforeKey(opener, closer int) *Diagnosis {
	key := f.at - 2
	if f.near(-1).Closes() {
		key, _ = f.enclosing(f.at - 1)
	}
	if key > opener && closer >= 0 && f.passes(f.insertBefore(key, ",")) {
		return f.say(key-1, "a comma is missing after %s, before the next key", f.shown(key-1))
	}
	return nil
}

func (f *failure) missingValue() *Diagnosis {
	if f.at > f.first && strings.HasSuffix(f.message, "want primary expression") &&
		f.clears(f.end, f.insertBefore(f.at, "0")) {
		blamed := f.at - 1
		if f.near(-1).Is(",") || f.near(-1).Opens() {
			blamed = f.at
		}
		return f.say(blamed, "a value is missing between %s and %s", f.shown(f.at-1), f.shown(f.at))
	}
	return nil
}

func (f *failure) missingName() *Diagnosis {
	switch {
	case f.message == "not an identifier" && f.near(-1).Is(".", "def"):
		return f.say(f.at-1, "a name must follow %s", f.shown(f.at-1))
	case f.at == f.first && f.near(0).Is("="):
		return f.say(f.at, `a name must come before "="`)
	}
	return nil
}

// repetition finds a word or a symbol that is typed twice. Two equal values or signs may have been meant.
func (f *failure) repetition() *Diagnosis {
	token := f.near(0)
	if token.Is(f.near(-1).Text) && !token.EndsValue() && !token.Is(",") && f.mends(f.remove(f.at, f.at+1)) {
		return f.say(f.at, "%s is there twice; remove one", f.shown(f.at))
	}
	return nil
}
