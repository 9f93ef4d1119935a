package interpreter_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
)

const pit, wall, door, uniform = "avoid-the-pit", "follow-the-wall", "head-for-the-door", "uniform"

func starter(name string) string {
	return string(mdptest.Must(os.ReadFile("../../../../assets/starters/" + name + ".star")))
}

// A slip is the first occurrence of some text in a starter, replaced.
type slip struct {
	starter, old, new string
	line              int
	message           string
}

var punctuationSlips = []slip{
	{uniform, "policy(s):", "policy(s)", 3, `a colon is missing at the end of this "def" line`},
	{pit, "items():", "items()", 10, `a colon is missing at the end of this "for" line`},
	{pit, "items():", "items()  # this is a loop: see", 10, `a colon is missing at the end of this "for" line`},
	{pit, "w = {}", "if 2 < s.row and s.row < 5\n        pass", 9, `a colon is missing at the end of this "if" line`},
	{pit, "w = {}", "if s.tile == \"F\"\n        pass", 9, `a colon is missing at the end of this "if" line`},
	{pit, "w = {}", "if s.row:\n        pass\n    else\n        pass", 11, `a colon is missing at the end of this "else" line`},
	{pit, "w = {}", "while False\n        pass", 9, `a colon is missing at the end of this "while" line`},
	{pit, "w = {}", `if s.row return "up"`, 9, `a colon is missing before "return"`},
	{pit, "items():", "items();", 10, `";" is not expected after ")"`},
	{pit, "return w", "return w:", 13, `":" is not expected after "w"`},
	{door, `"down": lean`, `"down" lean`, 13, "a colon is missing between the key and its value"},
	{door, `"down": lean`, `"down" = lean`, 13, `where this line has "="`},

	{door, "s.row > row),", "s.row > row)", 12, "a comma is missing at the end of this line"},
	{pit, "(0, 1),", "(0, 1)", 5, "a comma is missing at the end of this line"},
	{pit, "(-1, 0),", "(-1, 0)", 5, `a comma is missing between ")" and "right"`},
	{pit, `"daring", 0`, `"daring" 0`, 4, `a comma is missing between "daring" and "0"`},
	{pit, "0, 1, 0.2", "0 1 0.2", 4, `a comma is missing between "0" and "1"`},
	{wall, "(s, down, right):", "(s, down right):", 7, `a comma is missing between "down" and "right"`},
	{wall, "for a, (down, right)", "for a way", 12, `something is missing between "a" and "way"`},
	{pit, "w = {}", "w = [(0, 1) (1, 0)]", 9, `a comma or an operator is missing between ")" and "("`},
	{pit, "0, 1, 0.2", "0,, 1, 0.2", 4, `a value is missing between "," and ","`},
	{pit, "w = {}", "w = {},", 9, `"," is not expected after "}"`},
	{door, "s.row > row),", "s.row > row);", 12, `";" is not expected after ")"`},

	{pit, "0.2)", "0.2", 4, `the "(" opened on line 4 is never closed; a ")" is missing`},
	{pit, "(0, -1)}", "(0, -1)", 5, `the "{" opened on line 5 is never closed; a "}" is missing`},
	{pit, "(1, 0),", "(1, 0,", 6, `the "(" opened on line 6 is never closed`},
	{pit, "w[a] =", "w[a =", 12, `the "[" opened on line 12 is never closed`},
	{door, "s.row < row),", "s.row < row,", 13, `the "(" opened on line 13 is never closed`},
	{door, "    }", "", 11, `the "{" opened on line 11 is never closed`},
	{uniform, "policy(s):", "policy(s:", 3, `the "(" opened on line 3 is never closed`},
	{pit, "0.2)", "0.2))", 4, `this ")" closes nothing`},
	{door, "s.row < row),", "s.row < row)),", 13, `this ")" closes nothing`},
	{pit, "tile(s.row", "tile s.row", 11, `this ")" closes nothing; remove it, or add the "(" that is missing`},
	{door, "    }", "    ]", 16, `this "]" does not match the "{" opened on line 11`},
	{uniform, "policy(s):", "policy:", 3, `":" is not expected after "policy"`},
	{uniform, "{a: 1 for a in s.actions}", `["up": 1]`, 4, `":" is not expected after "up"`},

	{pit, `"XHC"`, `"XHC`, 12, "a quote is missing"},
	{pit, `"up"`, `"up`, 5, "a quote is missing"},
	{pit, `"daring"`, `daring"`, 4, "a quote is missing"},
	{pit, `"XHC"`, `"XHC'`, 12, "a quote is missing"},
	{pit, `"XHC"`, `“XHC”`, 12, "curly quote"},
	{pit, "w = {}", `"""Avoid pits.`, 9, `the string that starts with """ on this line is never closed`},
	{pit, "(-1, 0)", "(−1, 0)", 5, "(U+2212) has no meaning"},
	{pit, "w = {}", "w =\u00a0{}", 9, "invisible character, U+00A0"},

	{uniform, "    return", "return", 4, "an indented block must follow the colon on line 3"},
	{pit, "        ahead =", "    ahead =", 11, "an indented block must follow the colon on line 10"},
	{uniform, "return {a: 1 for a in s.actions}", "# to do", 3, "an indented block must follow this colon"},
	{pit, "        w[a]", "          w[a]", 12, "indented more than line 11"},
	{pit, "    return w", "   return w", 13, "matches no block above it"},
	{pit, "    for a", "\tfor a", 10, "mixes tabs and spaces"},
	{pit, "daring =", " daring =", 4, "the first statement is indented"},
	{pit, "    return w", "return w", 13, "this return is outside any function"},
	{pit, "w = {}", "if s.row:\n        pass\n        else:\n            pass", 11, "line it up with its if"},
	{pit, "    return w", "    else:\n        return w", 13, `line it up with its if`},
	{door, "1 + pull if", "1 +\n        pull if", 8, "only inside brackets"},
	{pit, "w = {}", "if s.row\n            and s.col:\n        pass", 9, "only inside brackets"},

	{wall, `== "#"`, `= "#"`, 8, "one = assigns; write == to compare"},
	{pit, "w = {}", "if s.row = 1:\n        pass", 9, "one = assigns"},
	{pit, "w = {}", "if s.row = 1 and s.col = 2\n        pass", 9, "one = assigns"},
	{pit, `ahead in "XHC"`, `ahead = "X"`, 12, "one = assigns"},
	{door, "s.row > row", "s.row = row", 12, "one = assigns"},
	{door, "s.row > row", "s.row > = row", 12, `"=" is not expected after ">"`},
	{door, "s.row > row", "s.row => row", 12, "write >="},
	{pit, "w = {}", "w = v = {}", 9, "can assign only once"},
	{door, " else 1", "", 8, "this if needs an else"},
	{uniform, "a: 1 for", "a: 1 if a for", 4, "put the if last"},
	{door, "1 + pull", "1 + 2pull", 8, `something is missing between "2" and "pull", such as an operator`},
	{door, "else 1", "else 2(pull)", 8, `an operator is missing between "2" and "("`},
	{door, "1 + pull if", "1 + if", 8, `a value is missing between "+" and "if"`},
	{pit, "w = {}", "w =", 9, `a value is missing between "=" and the end of the line`},
	{pit, "return w", "retrun w", 13, `did you mean "return"?`},
	{uniform, "def ", "Def ", 3, `did you mean "def"?`},
	{door, "return {", "return\n        {", 12, "only inside brackets"},
	{door, "cols // 2", "// 2", 4, `a value is missing between "," and "//"`},
	{wall, "pull = ", "lambda = ", 3, `"lambda" is a reserved word`},
}

var habitSlips = []slip{
	{pit, "w = {}", "if s.row:\n        pass\n    else if s.col:\n        pass", 11, `write "elif" in place of "else if"`},
	{pit, "w = {}", "if s.row:\n        pass\n    elseif s.col:\n        pass", 11, `did you mean "elif"?`},
	{pit, "w = {}", "if s.row:\n        pass\n    else s.col:\n        pass", 11, "else takes no condition"},
	{wall, "hugs and free", "hugs && free", 15, `write "and"`},
	{wall, "hugs and free", "hugs || free", 15, `write "or"`},
	{wall, "hugs and free", "hugs AND free", 15, `did you mean "and"?`},
	{wall, "hugs and free", "hugs & free", 15, `write "and" or "or"`},
	{door, "s.row > row", "s.row > row & s.col > col", 12, `write "and"`},
	{wall, "not wall", "!wall", 14, `write "not"`},
	{wall, `== "#"`, `is "#"`, 8, `there is no "is" here`},
	{door, "1 + pull", "2 ** pull", 8, "there is no ** here"},
	{door, "1 + pull if towards else 1", "2 ^ pull", 8, "^ is not a power"},
	{door, "s.row > row", "0 < s.row < row", 12, "comparisons can't be chained"},
	{pit, "# A fall", "// A fall", 1, "a comment starts with #"},
	{pit, "w = {}", `print "row"`, 9, "print needs brackets"},
	{pit, "w = {}", `print(f"row {s.row}")`, 9, "there are no f-strings"},
	{pit, "return w", `print("%.2f" % daring)`, 13, "round(x, 2)"},
	{pit, "return w", `print("{:.2f}".format(daring))`, 13, "round(x, 2)"},
	{pit, "return w", `print("row " + s.row)`, 13, "str(x)"},
	{pit, `"XHC"`, `{"X", "H"}`, 12, "no sets in braces"},
	{pit, `ahead in "XHC"`, `any(ahead == t for t in ["X"])`, 12, "no generator expressions"},
	{pit, "return w", "return {**w}", 13, "unpacks only in a call"},
	{pit, "0, 1, 0.2", "0, 1_000, 0.2", 4, "a number can't have _"},
	{door, "lean(towards):", "lean(towards: bool):", 7, "no type annotations"},
	{door, "lean(towards):", "lean(towards) -> float:", 7, "no type annotations"},
	{pit, "w = {}", "w: dict = {}", 9, "no type annotations"},
	{pit, "w = {}", "global daring", 9, "there is no global"},
	{pit, "w = {}", "try:\n        pass", 9, "there is no try"},
	{pit, "w = {}", "assert daring > 0", 9, "there is no assert"},
	{pit, "daring =", "import numpy as np\ndaring =", 4, "NumPy"},
	{pit, "daring =", "import math, random\ndaring =", 4, "no random numbers"},
}

var nameSlips = []slip{
	{pit, "s.row", "s.x", 11, "a state has no .x; its fields are s.actions, s.col, s.name, s.q, s.row, s.tile"},
	{door, "lean(s.row > row)", "lean(true)", 12, "true is not defined; write True"},
	{door, "lean(s.row > row)", "lean(null)", 12, "write None"},
	{door, `"up":`, "up:", 12, `up is not defined; write it in quotes, as "up"`},
	{door, "1 + pull", "exp(1)", 8, "exp is not defined; write math.exp"},
	{door, "1 + pull", "pi", 8, "write math.pi"},
	{door, "1 + pull", "ln(2)", 8, "write math.log"},
	{door, "1 + pull", "Math.exp(1)", 8, "did you mean math?"},
	{door, "else 1", "else math.epx(1)", 8, "math has no .epx"},
	{door, "1 + pull", "1 + pul", 8, "pul is not defined; did you mean pull?"},
	{door, "if towards", "if towrads", 8, "did you mean towards?"},
	{pit, "in WAYS", "in ways", 10, "did you mean WAYS?"},
	{pit, "slider(", "slidr(", 4, "did you mean slider?"},
	{pit, "s.row", "row", 11, "did you mean s.row?"},
	{pit, "s.row", "state.row", 11, "did you mean s.row?"},
	{uniform, "policy(s):", "policy(state):", 4, "s is not defined; did you mean state.actions?"},
	{door, "if towards", "if s.row", 8, `the s of line 10 does not exist yet, or exists only inside its own function`},
	{door, "0, rows,", "0, pull,", 3, `the pull of line 5 does not exist yet`},
	{uniform, "return {a: 1 for a in s.actions}", "retrun [1]", 4, "did you mean return?"},
	{uniform, "def policy", "def Policy", 0, "must define policy(s)"},
	{uniform, "policy(s):", "policy():", 3, "policy takes one argument"},
	{uniform, "policy(s):", "policy(s, a):", 3, "policy takes one argument"},

	{wall, "w = {}", `w = range(slider("n", 1, 5, 2))`, 11, "range needs a whole number, and got a float; write int(x)"},
	{door, "lean(s.row > row)", "lean(tile(row, col))", 12, "tile needs a whole number"},
	{door, "lean(s.row > row)", "[1, 2][pull]", 12, "an index must be a whole number"},
	{pit, "WAYS.items()", "WAYS.items", 10, "add ( ) after its name"},
	{pit, "WAYS.items()", "WAYS", 10, "add .items()"},
	{uniform, "s.actions", "s.actions()", 4, "actions is of type list, not a function; remove the ( )"},
	{uniform, "in s.actions", "in 4", 4, "write range(n)"},
	{uniform, "in s.actions", "in range(s.actions)", 4, "range(len(items))"},
	{uniform, "a: 1", "a: s.q(a)", 4, "use square brackets"},
	{door, "lean(s.row > row)", "lean[s.row > row]", 12, "round brackets"},
	{pit, "w[a] =", "w(a) =", 12, "use square brackets"},
	{pit, "w = {}", "w = []", 12, "use a dict"},
	{pit, "w = {}", "max = 1\n    w = max(1, 2)", 10, "your variable hides the function"},
	{pit, "w = {}", "w = {}\n    daring += 1", 10, "daring is used before it has a value"},
	{pit, "def policy(s):\n    w = {}", "w = {}\ndef policy(s):", 12, "can't change a global list or dict"},
	{pit, "return w", "s.actions.sort()", 13, "sorted(items)"},
	{pit, "    return w", "", 8, "it ends with no return"},
	{door, "1 + pull if towards else 1", "1 + pull * towards", 8, "write int(condition)"},
	{door, "1 + pull if towards else 1", "math.sqrt(-1)", 8, "math domain error: sqrt(-1)"},
	{door, "1 + pull if towards else 1", "math.log(0)", 8, "math domain error: log(0)"},
	{door, "s.row > row", "s > row", 12, "s is a state"},
	{pit, "return w", "return sum(w)", 13, "write sum(d.values())"},
	{pit, "s.row", `s["row"]`, 11, "write a dot"},
	{pit, "return w", "return max(w)", 13, "compares the actions' names"},
}

func TestStartersRun(t *testing.T) {
	for _, name := range []string{pit, wall, door, uniform} {
		if result := runWhole(starter(name)); result.Mistake != nil {
			t.Errorf("%s: %v", name, result.Mistake)
		}
	}
}

func TestSlipsGetTheirTrueMessage(t *testing.T) {
	variants := map[string]func(string) string{
		"as it is":            func(source string) string { return source },
		"with CRLF":           func(source string) string { return strings.ReplaceAll(source, "\n", "\r\n") },
		"with no last break":  func(source string) string { return strings.TrimRight(source, "\n") },
		"with a loud comment": func(source string) string { return strings.ReplaceAll(source, "\n", loudComment+"\n") },
	}
	for _, slips := range [][]slip{punctuationSlips, habitSlips, nameSlips} {
		for _, s := range slips {
			broken := strings.Replace(starter(s.starter), s.old, s.new, 1)
			for name, vary := range variants {
				got := runWhole(vary(broken)).Mistake
				if got == nil || got.Line != s.line || !strings.Contains(got.Message, s.message) {
					t.Errorf("%s, %q for %q, %s:\n got %v\nwant line %d: %s", s.starter, s.new, s.old, name, got, s.line, s.message)
					break
				}
			}
		}
	}
}

// loudComment looks like the cause of many hints.
const loudComment = ` # é: it's f"x" is 2 ** 3 && a < b < c, else if (x for x in {1, 2} -> import random`

// Each slip's text is put in a string and a comment, on a line that has another mistake or none.
func TestStringsAndCommentsGetNoHint(t *testing.T) {
	for _, slips := range [][]slip{punctuationSlips, habitSlips, nameSlips} {
		for _, s := range slips {
			text := strings.NewReplacer("\n", " ", `"`, "'").Replace(s.new + " " + s.message)
			for template, want := range map[string]string{
				"if s.tile == \"TEXT\" # TEXT\n    pass": `a colon is missing at the end of this "if" line`,
				`return len("TEXT" # TEXT`:               `the "(" opened on line 2 is never closed; a ")" is missing`,
				`return ["TEXT", zebra] # TEXT`:          "zebra is not defined",
				`return len("TEXT") / 0 # TEXT`:          `at state "0,1", division by zero`,
				`fail("TEXT")`:                           `at state "0,1", fail: ` + text,
				`return {}["TEXT"]`:                      `at state "0,1", key "` + strings.ReplaceAll(text, "\u00a0", `\u00a0`) + `" not in dict`,
			} {
				source := strings.ReplaceAll(template, "TEXT", strings.ReplaceAll(text, "\t", " "))
				got := runWhole("def policy(s):\n  " + source).Mistake
				if got == nil || got.Line != 2 || got.Message != strings.ReplaceAll(want, "\t", " ") {
					t.Errorf("%s:\n got %v\nwant %s", source, got, want)
				}
			}
		}
	}
}

func TestLookalikesOnTheLineGetNoHint(t *testing.T) {
	lookalikes := []string{
		"2 < s.row and s.row < 5", "s.row << 1 > 2", "dict(**s.q)", "max(*[1, 2])", `s.tile != "F"`,
		"len([x for x in s.q])", "(1 if s.row else 2)", "s.row in {1: 2}", "sorted(s.q, key=lambda a: 1)[0]",
		"s.row // 2", "s.row--1", "s.row & 1 | 2", "s.actions[1:]", "s.row ^ 1",
	}
	for _, valid := range lookalikes {
		for template, want := range map[string]string{
			"if VALID\n    pass":  `a colon is missing at the end of this "if" line`,
			"return [VALID, 1 2]": `a comma is missing between "1" and "2", or else an operator`,
			"return [VALID, (1]":  `the "(" opened on line 2 is never closed; a ")" is missing`,
			"return VALID +":      `a value is missing between "+" and the end of the line`,
			"return VALID, zebra": "zebra is not defined",
			"return VALID, 1 / 0": `at state "0,1", division by zero`,
		} {
			source := strings.Replace(template, "VALID", valid, 1)
			if got := run(source).Mistake; got == nil || got.Message != want {
				t.Errorf("%s:\n got %v\nwant %s", source, got, want)
			}
		}
	}
}

func TestNamesGetNoFalseAdvice(t *testing.T) {
	for source, want := range map[string]string{
		"return erf":                   "erf is not defined", // not called, so not math.erf
		"return x":                     "x is not defined",
		"counts = 1\nreturn count":     "count is not defined; did you mean counts?",
		"print([1 for ab in []], abc)": "abc is not defined", // ab is out of reach
		"return up(1)":                 "up is not defined",
	} {
		if got := run(source).Mistake; got == nil || got.Message != want {
			t.Errorf("%s:\n got %v\nwant %s", source, got, want)
		}
	}
}

func TestOnlyATableIsSaidToHaveNoRows(t *testing.T) {
	for _, source := range []string{"s.row", "rows", "tile(0, 0)"} {
		job := &script.Job{Source: "def policy(s): return " + source, States: []script.State{{Name: "a", Actions: []string{"go"}}}}
		mdptest.Refuses(t, interpreter.Run(job).Mistake, "this world is a table")
	}
}

// A script with two slips of syntax gets the message of one, and never a third that neither would get alone.
func TestTwoSlipsGetTheMessageOfOne(t *testing.T) {
	anyLine := regexp.MustCompile(`line \d+`)
	messageOf := func(source string) string {
		return anyLine.ReplaceAllString(runWhole(source).Mistake.Message, "line")
	}
	source := starter(pit)
	for _, a := range punctuationSlips {
		for _, b := range punctuationSlips {
			if a.starter != pit || b.starter != pit || a.line+2 > b.line {
				continue
			}
			second := strings.Replace(source, b.old, b.new, 1)
			first, both := strings.Replace(source, a.old, a.new, 1), strings.Replace(second, a.old, a.new, 1)
			if got := messageOf(both); got != messageOf(first) && got != messageOf(second) {
				t.Errorf("%q and %q: %s", a.new, b.new, got)
			}
		}
	}
}

// Whatever is cut out of a starter, a diagnosis is made, on one of its lines.
func TestAnyCutIsDiagnosed(t *testing.T) {
	source := starter(wall)
	for i := range source {
		for _, broken := range []string{source[:i], source[i:], source[:i] + source[i+1:]} {
			if got := runWhole(broken).Mistake; got != nil && (got.Message == "" || got.Line > strings.Count(broken, "\n")+1) {
				t.Errorf("%s: %v", broken, got)
			}
		}
	}
}
