package diagnose

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/mixwell/core/script/lexer"
)

// This file holds habits from Python that Starlark lacks, and habits from other languages.

const (
	noPower    = "there is no ** here; write pow(x, y) or math.pow(x, y)"
	noAssert   = `there is no assert here; write if not condition: fail("message")`
	noTry      = "there is no try or except here; test for the case with if"
	noGlobal   = "there is no global or nonlocal here; a function can read outer variables, but not set them"
	asComments = "a comment starts with #"
)

var absentStatements = map[string]string{
	"try": noTry, "except": noTry, "finally": noTry, "global": noGlobal, "nonlocal": noGlobal,
	"raise": `there is no raise here; write fail("message")`,
	"class": "there are no classes here; use functions, lists and dicts",
	"del":   "there is no del here; write items.pop(key)",
	"with":  "there is no with here",
	"yield": "there is no yield here; build a list and return it",
}

// foreignOperators gives, for each, one that would parse in its place, and the advice.
var foreignOperators = map[string]struct{ standIn, advice string }{
	"**":  {"*", noPower},
	"**=": {"*=", noPower},
	"is":  {"and", `there is no "is" here; write == or !=`},
	"&&":  {"and", `there is no && here; write "and"`},
	"||":  {"or", `there is no || here; write "or"`},
	"!":   {"-", `there is no ! here; write "not"`},
	"===": {"==", "there is no === here; write =="},
	"!==": {"!=", "there is no !== here; write !="},
	"<>":  {"!=", "there is no <> here; write !="},
	"=>":  {">=", "there is no => here; to compare, write >="},
	"=<":  {"<=", "there is no =< here; write <="},
	":=":  {"+", "there is no := here; assign with =, in a statement of its own"},
	"?":   {"+", "there is no ? here; write x if condition else y"},
}

func (f *failure) foreignOperator() *Diagnosis {
	if operator, known := foreignOperators[f.near(0).Text]; known {
		infix := f.near(-1).EndsValue() && f.near(1).Kind != lexer.Newline
		if infix != f.near(0).Is("!") && !f.afterKey() && f.passes(f.replace(f.at, operator.standIn)) {
			return f.say(f.at, "%s", operator.advice)
		}
	}
	if last := f.near(-1); f.at == f.end && last.Is("++", "--") && f.mends(f.replace(f.at-1, "+= 1")) {
		return f.say(f.at, "there is no %s here; write %s= 1", last.Text, last.Text[:1])
	}
	if opener, _ := f.enclosing(f.at); f.near(0).Is("*", "**") && f.near(1).StartsValue() {
		startsItem := f.near(-1).Is(",") || f.at-1 == opener
		if startsItem && (f.token(opener).Is("[", "{") || f.find(f.at, f.end, "=") >= 0) {
			return f.say(f.at, "%s unpacks only in a call here; slice lists and join them with +, or join dicts with |",
				f.near(0).Text)
		}
	}
	return nil
}

func (f *failure) foreignLiteral() *Diagnosis {
	token, before := f.near(0), f.near(-1)
	switch {
	case strings.HasPrefix(f.message, "obsolete form of octal"):
		return f.say(f.at, "a whole number can't start with 0; write %s", strings.TrimLeft(token.Text, "0"))
	case strings.HasPrefix(f.message, "invalid escape sequence"):
		return f.say(f.at, `%s; for a backslash itself, write \\`, f.message)
	case !f.touching(f.at):
	case before.Kind == lexer.Number && strings.HasSuffix(before.Text, ".") && strings.HasPrefix(token.Text, "."):
		return f.say(f.at, "there is no .. here; write range(start, stop)")
	case token.Kind == lexer.String && before.Is("f", "F", "rf", "fr"):
		return f.say(f.at, `there are no f-strings here; write print("x is", x), or "x is {}".format(x)`)
	case before.Kind == lexer.Number && strings.HasPrefix(token.Text, "_"):
		return f.say(f.at, "a number can't have _ in it here; write the digits alone")
	}
	return nil
}

func (f *failure) foreignComment() *Diagnosis {
	startsLine := strings.TrimSpace(f.indentation(f.at)) == ""
	if f.near(0).Is("/*") || f.near(0).Is("//") && (startsLine || f.isOnlyUse(f.at+1)) && f.startsComment(f.at) {
		return f.say(f.at, "%s, not with %s", asComments, f.near(0).Text)
	}
	// After a value, // divides, and the parser stops only at the comment's second word.
	twoWords := f.near(-1).Kind == lexer.Name && (f.near(0).Kind == lexer.Name || f.near(0).Kind == lexer.Keyword)
	if f.near(-2).Is("//") && twoWords && f.isOnlyUse(f.at-1) && f.startsComment(f.at-2) {
		return f.say(f.at, "%s, not with //", asComments)
	}
	return nil
}

// isOnlyUse reports whether the name at token i is prose, in that no other line has it and it is not built in.
func (f *failure) isOnlyUse(i int) bool {
	word := f.token(i)
	elsewhere := func(other lexer.Token) bool { return other.Text == word.Text && other.Line != word.Line }
	return word.Kind == lexer.Name && !f.script.Predeclared.Has(word.Text) && !slices.ContainsFunc(f.tokens, elsewhere)
}

// startsComment reports whether the line would parse with a # in place of token i.
func (f *failure) startsComment(i int) bool {
	return f.clears(f.at, f.replace(i, "#"))
}

func (f *failure) strangeCharacter() *Diagnosis {
	character, _ := utf8.DecodeRuneInString(f.near(0).Text)
	switch {
	case strings.HasPrefix(f.message, "stray backslash"):
		return f.say(f.at, `a \ outside a string must end its line; to divide, write /`)
	case !strings.HasPrefix(f.message, "unexpected input character") || character == '!' || character == '?':
		return nil
	case !unicode.IsPrint(character):
		return f.say(f.at, "this line has an invisible character, %U; type the line again", character)
	case character >= utf8.RuneSelf:
		return f.say(f.at, "%c (%U) has no meaning in a script; type a plain symbol in its place", character, character)
	}
	return f.say(f.at, "%c has no meaning in a script, outside strings and comments", character)
}

func (f *failure) importing() *Diagnosis {
	if !f.near(0).Is("import", "from") || f.at != f.first {
		return nil
	}
	modules := f.script.Modules
	available := "the only modules here are " + strings.Join(modules, ", ")
	if len(modules) == 1 {
		available = modules[0] + " is the only module here"
	}
	for i := f.at + 1; i < f.end; i++ {
		isModule := i == f.at+1 || f.head().Is("import") && f.token(i-1).Is(",")
		if module := f.token(i); isModule && !module.Is(modules...) {
			return f.say(i, "%s can't be imported; %s", f.shown(i), cmp.Or(f.script.Absent[module.Text], available))
		}
	}
	if len(modules) > 1 {
		return f.say(f.at, `this form of import is not here; write "import math", say, and names in full, as in math.exp(x)`)
	}
	return f.say(f.at, `math can be imported only as "import math"; write its names in full, as in math.exp(x)`)
}

func (f *failure) absentStatement() *Diagnosis {
	if advice, absent := absentStatements[f.near(0).Text]; absent && (f.at == f.first || f.near(-1).Is(":", ";")) {
		if more := f.script.Absent[f.near(0).Text]; more != "" {
			advice += ". " + more
		}
		return f.say(f.at, "%s", advice)
	}
	if f.at != f.first+1 || !f.near(0).StartsValue() && !f.near(0).Is("not") {
		return nil
	}
	switch {
	case f.head().Is("assert"):
		return f.say(f.at, noAssert)
	case f.head().Is("match", "switch") && f.token(f.end-1).Is(":"):
		return f.say(f.at, "there is no %s here; use if and elif", f.head().Text)
	case f.head().Is("print"):
		return f.say(f.at, `print needs brackets, as in print("text")`)
	case f.head().Is("var", "let", "const", "int", "float", "double") && f.near(1).Is("="):
		return f.say(f.at, "a variable is not declared; remove %s", f.shown(f.first))
	}
	return nil
}

// reservedWord finds a keyword in the place of a new name, as in lambda = 0.9.
func (f *failure) reservedWord() *Diagnosis {
	for _, i := range []int{f.at, f.at - 1} {
		before, after := f.token(i-1), f.token(i+1)
		assigned := after.Is("=") && (i == f.first || before.Is("(", ","))
		declared := f.head().Is("def", "for") && before.Is("def", "for", "(", ",") && after.Is("(", ",", ")", "in")
		if f.token(i).Kind == lexer.Keyword && (assigned || declared) && f.clears(i+1, f.replace(i, "name")) {
			return f.say(i, "%s is a reserved word; choose another name", f.shown(i))
		}
	}
	return nil
}

func (f *failure) chainedComparison() *Diagnosis {
	if !strings.Contains(f.message, "does not associate with") {
		return nil
	}
	// & and | bind more tightly than comparisons, so a < b & c < d reads as a chain.
	for i := f.at - 1; i > f.first; i-- {
		if word := map[string]string{"&": "and", "|": "or"}[f.token(i).Text]; word != "" && f.passes(f.replace(i, word)) {
			return f.say(i, `%s works on bits; to join conditions, write "%s"`, f.token(i).Text, word)
		}
	}
	return f.say(f.at, "comparisons can't be chained here; write a < x and x < b")
}

func (f *failure) generator() *Diagnosis {
	opener, closer := f.enclosing(f.at)
	inCall := f.token(opener).Is("(") && closer >= 0 && f.passes(f.insertBefore(opener+1, "["))
	bare := opener < 0 && f.near(-1).EndsValue() && f.find(f.at, f.end, "in") >= 0 && !f.token(f.end-1).Is(":")
	if f.near(0).Is("for") && (inCall || bare) {
		return f.say(f.at, "there are no generator expressions here; add square brackets, as in sum([x for x in xs])")
	}
	return nil
}

func (f *failure) annotation() *Diagnosis {
	opener, _ := f.enclosing(f.at)
	afterName := f.near(0).Is(":") && f.near(-1).Kind == lexer.Name && f.near(1).Kind == lexer.Name
	onParameter := f.head().Is("def") && afterName && opener == f.first+2
	onResult := f.head().Is("def") && f.near(0).Is("->") && opener < 0
	onVariable := afterName && f.at == f.first+1 && f.near(2).Is("=", "[") && f.find(f.at, f.end, "=") >= 0
	if onParameter || onResult || onVariable {
		return f.say(f.at, "there are no type annotations here; remove the %s and the type after it", f.shown(f.at))
	}
	return nil
}
