package diagnose

import (
	"strings"

	"example.com/mixwell/core/rl/script/lexer"
)

// This file holds habits from Python that Starlark lacks, and the commonest from other languages.

const (
	noPower  = "there is no ** here; write pow(x, y) or math.pow(x, y)"
	noAssert = `there is no assert here; write if not condition: fail("message")`
	noGlobal = "there is no global or nonlocal here; a function can read outer variables, but not set them"
)

var absentStatements = map[string]string{
	"global": noGlobal, "nonlocal": noGlobal, "assert": noAssert,
	"try":   "there is no try or except here; test for the case with if",
	"raise": `there is no raise here; write fail("message")`,
	"class": "there are no classes here; use functions, lists and dicts",
	"del":   "there is no del here; write items.pop(key) to remove one item, or items.clear() to remove them all",
	"print": `print needs brackets, as in print("text")`,
	"//":    "a comment starts with #, not with //",
}

var absentOperators = map[string]string{
	"**": noPower, "**=": noPower,
	"is": `there is no "is" here, except before None; write == or !=`,
	"&&": `there is no && here; write "and"`,
	"||": `there is no || here; write "or"`,
	"!":  `there is no ! here; write "not"`,
	"=>": "there is no => here; to compare, write >=",
}

func (f *failure) importing() *Diagnosis {
	if !f.near(0).Is("import", "from") || f.at != f.first {
		return nil
	}
	for i := f.at + 1; i < f.end; i++ {
		module := f.token(i)
		switch isModule := i == f.at+1 || f.head().Is("import") && f.token(i-1).Is(","); {
		case !isModule || module.Is(f.script.Modules...):
		case f.script.Absent[module.Text] != "":
			return f.say(i, "%s can't be imported; %s", f.shown(i), f.script.Absent[module.Text])
		default:
			return f.say(i, "%s can't be imported; this script can use only %s", f.shown(i), strings.Join(f.script.Modules, ", "))
		}
	}
	return f.say(f.at, `this form of import is not here; write "import math", say, and names in full, as in math.exp(x)`)
}

// absentStatement looks at the token at fault, and at the one before, as assert and print are only names to Starlark.
func (f *failure) absentStatement() *Diagnosis {
	for _, i := range []int{f.at, f.at - 1} {
		word := f.token(i).Text
		advice, absent := absentStatements[word]
		if !absent || i != f.first && !f.token(i-1).Is(":", ";") {
			continue
		}
		if word == "del" && f.find(i, f.end, ":") >= 0 {
			advice = "there is no del here; write items.clear() to empty a list, or make a shorter one, as in items[1:]"
		}
		if more := f.script.Absent[word]; more != "" {
			advice += ". " + more
		}
		return f.say(i, "%s", advice)
	}
	return nil
}

func (f *failure) absentOperator() *Diagnosis {
	switch token, before := f.near(0), f.near(-1); {
	case token.Is("*", "**") && (before.Is("[", "{", ",") || f.at == f.first):
		return f.say(f.at, "%s unpacks only in a call here; slice lists and join them with +, or join dicts with |", token.Text)
	case absentOperators[token.Text] != "":
		return f.say(f.at, "%s", absentOperators[token.Text])
	}
	return nil
}

// absentForm finds Python's literals, chains, generators and annotations.
func (f *failure) absentForm() *Diagnosis {
	token, before := f.near(0), f.near(-1)
	opener, _ := f.enclosing(f.at)
	touching, chained := before.End == token.Start, strings.Contains(f.message, "does not associate with")
	annotated := token.Is(":") && before.Kind == lexer.Name && f.near(1).Kind == lexer.Name &&
		(f.at == f.first+1 || f.head().Is("def") && opener >= 0)
	switch {
	case touching && token.Kind == lexer.String && before.Is("f", "F"):
		return f.say(f.at, `there are no f-strings here; write print("x is", x), or "x is {}".format(x)`)
	case touching && before.Kind == lexer.Number && strings.HasPrefix(token.Text, "_"):
		return f.say(f.at, "a number can't have _ in it here; write the digits alone")
	case chained && f.find(f.first, f.at, "&", "|") >= 0:
		return f.say(f.at, `& and | work on bits; to join conditions, write "and" or "or"`)
	case chained:
		return f.say(f.at, "comparisons can't be chained here; write a < x and x < b")
	case token.Is("for") && f.token(opener).Is("("):
		return f.say(f.at, "there are no generator expressions here; add square brackets, as in sum([x for x in xs])")
	case annotated || token.Is("->"):
		return f.say(f.at, "there are no type annotations here; remove the %s and the type after it", f.shown(f.at))
	}
	return nil
}
