package quick

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/script/python"
)

const top = `
log = []
table = defaultdict(lambda: 0.5)
def note(x):
    log.append(x)
    return x
def twice(x, by=2): return x * by
def again(x): return f()
def keep(x):
    return lambda y: x + y
if False:
    never = 1
def f():
    `

// outcome calls f twice, and gives what it returned and logged, or else its error and the line of that.
func outcome(body string, quickly bool) (text string, compiled bool) {
	options := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
	file := mdptest.Must(options.Parse("own", top+strings.ReplaceAll(body, "\n", "\n    "), 0))
	p := &Program{
		File: file, Predeclared: python.ForLearning(func(string) {}, 1), Thread: &starlark.Thread{},
		Check: func() error { return nil }, Listed: func(starlark.Value, string) []starlark.Value { return nil },
	}
	p.Globals = mdptest.Must(mdptest.Must(starlark.FileProgram(file, p.Predeclared.Has)).Init(p.Thread, p.Predeclared))
	own := p.Globals["f"].(*starlark.Function)
	call := func([]starlark.Value) (starlark.Value, error) { return starlark.Call(p.Thread, own, nil, nil) }
	if quickly {
		call, compiled = p.Prepare(own), p.function(own).body != nil
		p.Globals["table"].(*python.DefaultDict).Remember(4, func(x, y starlark.Value) int {
			return slices.Index([]string{"1 2", "2 1", "1 <nil>", "2 <nil>"}, fmt.Sprint(x, " ", y))
		})
	}
	for range 2 {
		value, err := call(nil)
		if failed, is := errors.AsType[*starlark.EvalError](err); is {
			stack := slices.DeleteFunc(failed.CallStack, func(f starlark.CallFrame) bool { return f.Pos.Filename() != "own" })
			if strings.Contains(failed.Msg, "recursively") { // Starlark gives the function's first line
				return text + failed.Msg, compiled
			}
			return fmt.Sprint(text, failed.Msg, stack[len(stack)-1].Pos.Line, p.Globals["log"]), compiled
		}
		text += fmt.Sprint(value, p.Globals["log"], p.Globals["table"])
	}
	return text, compiled
}

func agree(t *testing.T, body string, wantCompiled bool) {
	t.Helper()
	want, _ := outcome(body, false)
	if got, compiled := outcome(body, true); got != want || compiled != wantCompiled {
		t.Errorf("%s\n got %s (compiled: %v)\nwant %s", body, got, compiled, want)
	}
}

func TestEveryOperatorOnEveryPairOfValuesIsStarlarks(t *testing.T) {
	values := strings.Fields(`0 3 -1 0.0 -0.0 3.0 2.5 math.nan math.inf 9007199254740993 9007199254740992.0 None True "a" [1,2] (1,2) {3:4}`)
	forms := []string{"return x[y]", "x[y] = 1; return x", "return x[y:]", "return -x, not y", "z = x; x += y; return x, z", "x -= y; return x"}
	for operator := range strings.SplitSeq("+,-,/,//,%,==,!=,<,<=,>,>=,in,not in,and,or", ",") {
		forms = append(forms, "return x "+operator+" y")
	}
	for _, x := range values {
		for _, y := range values {
			for _, form := range forms {
				agree(t, "x, y = "+x+", "+y+"\n"+form, true)
			}
		}
	}
}

func TestStatementsAndCallsAreStarlarks(t *testing.T) {
	for _, body := range []string{
		"pass", "return", "return 2.5 * 3, 3 * 0.1, 0.1 * 0.7 + 0.3, [1] * 2",
		"for i in range(9):\n  if i == 2: continue\n  elif i == 5: break\n  note(i)\nreturn i",
		"for i in [1, 2]:\n  for j in (3, 4):\n    if j == 4: break\n    if i == 2: return note(j)",
		"n = 0\nwhile True:\n  n += 1\n  if n < 3: continue\n  if log: return n\n  break\nnote(n)",
		"if not log: x = note(1)\nreturn x",
		"return [(i, j) for i in range(3) if i for j in range(i)], {k: v for k, v in [(1, 2), [1, 3]]}",
		"return [[j for j in range(i)] for i in range(7)]",
		"a, (b, c) = 1, [2, 3]\na, b = b, a\nreturn a, b, c", "a, b = 1", "a, b = 1, 2, 3", "for a, b in ['x']: pass", "for a in 3: pass",
		"d = {}\nnote(d)[note(1)] = note(2)\nnote(d)[note(1)] *= note(3)\nreturn {note(4): note(5)}",
		"return {1: 2, 1: 3}", "return {[]: 1}", "return {[k]: 1 for k in [1]}",
		"x = [1]\nfor i in x: x.append(i)", "x = [1]\nfor i in x: break\nx.append(2)\nreturn x",
		"return twice(note(1)), twice(2, 3), twice(by=1, x=4), note(note(2) + note(3))", "return note()", "return again(1)",
		"return keep(1)(keep(2)(3)), keep(1)(y=2)", "k = 1\ng = lambda: k\nk = 2\nreturn g(), g, type(g)",
		"g = lambda: k\ng()\nk = 1", "return [g() for g in [lambda: i for i in range(3)]]",
		"d = {1: 5, 2: 7}\nreturn max(d, key=lambda k: -d[k]), sorted(d, reverse=True, key=d.get)",
		"return max([1, 2], key=lambda k:\n  1 // (k - 2))", "return max([0.5, math.nan, 2.0]), min([math.nan, 1.0]), max([0.0, -0.0])",
		"return [].apend", "return None.x", "return math.nope", "return [1](2)", "x = 1\nreturn x()", "fail('no')", "return len(1)",
		"for x in log.nope: pass", "return random.random(), 'a,b'.split(',')[::-1]",
		"table[1, 2] += 1\ntable[1] = table[(1, 2)] + table[2, 1]\nreturn table[1], table[1, 2], table[3, 3]",
		"table[1, 2] += 1\nnote(table[1, 2])\ntable.pop((1, 2))\nreturn table[1, 2]",
		"note(table[1])\ntable.update({1: len(log)})\nreturn table[1]",
	} {
		agree(t, body, true)
	}
}

func TestRarerFunctionsAreLeftToTheInterpreter(t *testing.T) {
	for _, body := range []string{
		"def g(): return 1\nreturn g()", "return max(*[1, 2])", "return never", "d = {}\ne = d\nd |= {1: 2}\nreturn e",
		"return (lambda x=1: x)()", "x = 1\nreturn (lambda: lambda: x)()()", "[a, b] = 1, 2\nreturn b", "return b'x'",
	} {
		agree(t, body, false)
	}
}
