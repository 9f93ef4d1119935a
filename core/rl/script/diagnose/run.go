package diagnose

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"example.com/mixwell/core/rl/script/lexer"
)

// Hint rewords one of Starlark's messages.
type Hint struct {
	pattern *regexp.Regexp
	advice  string
}

// NewHint makes a hint from a pattern that starts with ^, so that it can't match a script's own text quoted later in
// the message. The advice may use the pattern's groups, as $1.
func NewHint(pattern, advice string) Hint { return Hint{regexp.MustCompile(pattern), advice} }

func reword(hints []Hint, message string) string {
	for _, hint := range hints {
		if groups := hint.pattern.FindStringSubmatchIndex(message); groups != nil {
			return string(hint.pattern.ExpandString(nil, hint.advice, message, groups))
		}
	}
	return message
}

const (
	makeWhole = "write int(x) or round(x). A slider's value and the result of / are floats, even when they look whole"
	noWidths  = `formats have no widths or precisions here; write round(x, 2)`

	function   = `(?:builtin_function_or_method|function)`
	number     = `(?:int|float)`
	arithmetic = `(?:[-+*/%]|//)`
	order      = `[<>]=?`
	binary     = `^(?:\w+: )?unknown binary op: `
	parameter  = `^(\w+): for parameter \w+: `
)

// either matches an operation with its two operands in either order.
func either(a, operator, b string) string {
	return fmt.Sprintf(`(?:%[1]s %[2]s %[3]s|%[3]s %[2]s %[1]s)`, a, operator, b)
}

var runHints = []Hint{
	NewHint(parameter+`got float, want int`, "$1 needs a whole number, and got a float; "+makeWhole),
	NewHint(`^([\w ]+ index: )?got float, want int$`, "an index must be a whole number, not a float; "+makeWhole),
	NewHint(binary+either(`(?:list|tuple|string)`, `\*`, `float`)+`$`,
		"* repeats a list or a string a whole number of times; write int(x) for that, or [x * w for w in items] to scale"),
	NewHint(`^range: for parameter \d: got (list|dict|tuple), want int`,
		"range needs a number, and got a $1; write range(len(items)), or loop over the $1 itself"),

	NewHint(binary+either(`bool`, arithmetic, `(?:int|float|bool)`)+`$|^unknown unary op: [-+] bool$`,
		"True and False are not numbers here; write int(condition)"),
	NewHint(`^`+either(`bool`, order, number)+` not implemented$`,
		"True and False are not numbers here; write int(condition)"),
	NewHint(binary+`bool [&|] bool$`, `& and | work on bits; to join conditions, write "and" or "or"`),
	NewHint(binary+either(`float`, `\^`, number)+`$`, "^ is not a power; write pow(x, y) or math.pow(x, y)"),
	NewHint(binary+either(`string`, `\+`, number)+`$`,
		"a string and a number can't be added; convert one of them with str(x) or float(x)"),
	NewHint(binary+`(list|dict|tuple) `+arithmetic+` `+number+`$`,
		"arithmetic does not apply to a whole $1; work on each item, in a loop or a comprehension"),
	NewHint(binary+either(`NoneType`, `\S+`, `\w+`)+`$`,
		"one side of this operation is None, which is what a function gives when it ends with no return"),
	NewHint(`^(?:floating-point|floored|integer) (?:division|modulo) by zero$`, "division by zero"),

	NewHint(`^(?:\w+: )?`+function+` value is not iterable$|`+parameter+`got `+function+`, want iterable$|`+
		binary+either(function, `\S+`, `\w+`)+`$`, "a function is used here without being called; add ( ) after its name"),
	NewHint(`^unhandled index operation `+function, "a function is called with round brackets, not square ones"),
	NewHint(`^(?:\w+: )?string value is not iterable$|`+parameter+`got string, want iterable$`,
		"a string can't be looped over here; for its characters, write text.elems()"),
	NewHint(`^`+number+` value is not iterable$`, "a number can't be looped over; to count, write range(n)"),
	NewHint(`^got (\w+) in sequence assignment$`, "a single $1 can't be unpacked into several names"),
	NewHint(`^(?:\w+: )?cannot [\w +=]+ (?:list|hash table) during iteration$`,
		"a list or a dict can't be changed in a loop over it; loop over a copy, as in for x in list(items):"),

	NewHint(`^list has no \.sort `, "a list has no .sort here; write items = sorted(items)"),
	NewHint(`^(list|tuple) has no \.count `, "a $1 has no .count here; write sum([x == wanted for x in items])"),
	NewHint(`^(list|dict|set) has no \.copy `, "a $1 has no .copy here; write ${1}(items)"),
	NewHint(`^(list|dict) has no \.(sum|max|min) `, "a $1 has no .$2; write ${2}(items), or ${2}(items.values()) for a dict"),
	NewHint(`^list has no \.(items|keys|values|get) `, "this is a list, and only a dict has .$1"),
	NewHint(`^module has no (\.\w+) field or method(.*)`, "math has no $1$2"),

	NewHint(`^local variable (\S+) referenced before assignment$`,
		"$1 is used before it has a value; a name that a function assigns is its own, so give it a value there first"),
	NewHint(`^global variable (\S+) referenced before assignment$`,
		"$1 is used before the line that gives it a value has run"),
	NewHint(`^function \S+ called recursively$`, "a function can't call itself here; use a for or while loop"),
	NewHint(`^unknown conversion %[-+.\d]$`, "% "+noWidths),
	NewHint(`^(format: )?format spec features not supported`, noWidths),
	NewHint(`^Starlark computation cancelled: (.*)`, "$1"),
	NewHint(`^load not implemented`, "nothing can be loaded; math is already here"),

	// The rest only replace the words of Starlark's implementation.
	NewHint(`^(?:\w+: )?unknown (?:binary|unary) op: (.*)`, "this operation is not possible: $1"),
	NewHint(`^unhandled index operation ([\w.]+)\[`, "a value of type $1 has no items to look up with [ ]"),
	NewHint(`^invalid slice operand (.*)`, "a value of type $1 can't be sliced"),
	NewHint(`^invalid call of non-function \((.*)\)`, "a value of type $1 is not a function"),
	NewHint(`^(?:\w+: )?unhashable(?: type)?: (\w+)`, "a $1 can't be a key of a dict or an item of a set; use a tuple, a string or a number"),
}

func (s *Script) explainRun(err *starlark.EvalError) Diagnosis {
	t := newText(s.Source)
	line, at := 0, -1
	for _, frame := range slices.Backward(err.CallStack) {
		if frame.Pos.Filename() == s.FileName {
			line, at = int(frame.Pos.Line), t.tokenFrom(t.offset(frame.Pos))
			break
		}
	}
	kind, notCallable := strings.CutPrefix(err.Msg, "invalid call of non-function (")
	switch {
	case strings.HasPrefix(err.Msg, "fail: "): // the script's own words
		return Diagnosis{line, err.Msg}
	case notCallable && t.token(at).Is("("):
		return Diagnosis{line, s.explainCall(t, at, strings.TrimSuffix(kind, ")"))}
	case err.Msg == "got string in sequence assignment" && t.token(at).Is("for"):
		return Diagnosis{line, "each item of this loop is one string, which can't fill several names; " +
			"for a dict's keys and values, add .items()"}
	}
	return Diagnosis{line, reword(slices.Concat(s.Hints, runHints), err.Msg)}
}

// explainCall advises on a value that is followed by the round bracket at token i, though it is no function.
func (s *Script) explainCall(t text, i int, kind string) string {
	callee := t.token(i - 1)
	if callee.Kind != lexer.Name {
		return fmt.Sprintf(`a comma or an operator is missing between %s and "("`, t.shown(i-1))
	}
	fact := fmt.Sprintf("%.40s is of type %s, not a function", callee.Text, kind)
	_, builtin := starlark.Universe[callee.Text].(starlark.Callable)
	_, predeclared := s.Predeclared[callee.Text].(starlark.Callable)
	switch {
	case (builtin || predeclared) && !t.token(i-2).Is("."):
		return fact + "; your variable hides the function of that name, so rename it"
	case t.token(i + 1).Is(")"):
		return fact + "; remove the ( )"
	case kind == "list" || kind == "dict" || kind == "tuple":
		return fact + "; to look up an item, use square brackets"
	}
	return fact + `; a comma or an operator, such as *, is missing before "("`
}
