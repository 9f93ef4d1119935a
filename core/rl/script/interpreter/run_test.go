package interpreter_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
)

// run wraps a body in policy(s), unless it defines that itself.
func run(source string) *script.Result {
	if !strings.Contains(source, "def policy") {
		source = "def policy(s):\n    " + strings.ReplaceAll(source, "\n", "\n    ")
	}
	return runWhole(source)
}

func runWhole(source string) *script.Result {
	state := script.State{Name: "0,1", Actions: []string{"up", "right", "down", "left"}, Q: []float64{0, 3, 1, 0}}
	return interpreter.Run(&script.Job{Source: source, Map: []string{"#SG"}, States: []script.State{state}, Sliders: map[string]float64{"pull": 99}})
}

func TestWhatWorks(t *testing.T) {
	for source, want := range map[string][]float64{
		`return "down"`:               {0, 0, 1, 0},
		`return [1, 1, 2, 0]`:         {0.25, 0.25, 0.5, 0},
		`return {"up": 1, "left": 3}`: {0.25, 0, 0, 0.75},
		`return [s.name == "%d,%d" % (0, 1), s.name in ("a", "b"), 0, 0]`:  {1, 0, 0, 0},
		`return [hasattr(s, "x"), getattr(s, "x", 3), 0, 0]`:               {0, 1, 0, 0},
		"def policy(s, k=1, *more):\n    return 'up'":                      {1, 0, 0, 0},
		"def policy(s): return ['math' in '''\nimport math\n''', 0, 0, 0]": {1, 0, 0, 0},
		`return s.q`:                                                                            {0, 0.75, 0.25, 0},
		`return max(s.q, key=s.q.get)`:                                                          {0, 1, 0, 0},
		`return [sum([1, 2]), round(0.6), 0, 0]`:                                                {0.75, 0.25, 0, 0},
		`return [slider("pull", 0, 3, 1), 1, 0, 0]`:                                             {0.75, 0.25, 0, 0},
		`return [s.row, s.col, rows, cols - 1]`:                                                 {0, 0.25, 0.25, 0.5},
		`return [tile(0, c) == "#" for c in range(4)]`:                                          {0.5, 0, 0, 0.5},
		`return [(s.row, s.col) == (0, 1), s.tile in "G", 0, 0]`:                                {1, 0, 0, 0},
		"n = 0\nwhile n != 3:\n    n += 1\nreturn [n, 1, 0, 0]":                                 {0.75, 0.25, 0, 0},
		"import math\r\ndef policy(s):\r\n    return [math.exp(0), math.pow(9, 0.5), 0, 0]\r\n": {0.25, 0.75, 0, 0},
	} {
		if result := run(source); result.Mistake != nil {
			t.Errorf("%s: %v", source, result.Mistake)
		} else {
			mdptest.AllNear(t, source, result.Policy, want, 1e-15)
		}
	}
}

func TestOrderingNamesOnPurposeWorks(t *testing.T) {
	for source, want := range map[string][]float64{
		`return sorted(s.actions)[0]`:                      {0, 0, 1, 0},
		`return max(s.actions)`:                            {1, 0, 0, 0},
		`return min("up", "left")`:                         {0, 0, 0, 1},
		`return {a: q for a, q in sorted(s.q.items())}`:    {0, 0.75, 0.25, 0},
		`return {a: i for i, a in enumerate(sorted(s.q))}`: {0.5, 1.0 / 3, 0, 1.0 / 6},
		`return max([(q, a) for a, q in s.q.items()])[1]`:  {0, 1, 0, 0},
		"def max(d): return d\nreturn max(s.q)":            {0, 0.75, 0.25, 0},
	} {
		if result := run(source); result.Mistake != nil {
			t.Errorf("%s: %v", source, result.Mistake)
		} else {
			mdptest.AllNear(t, source, result.Policy, want, 1e-15)
		}
	}
}

func TestMistakesSayWhatToWrite(t *testing.T) {
	const once = "once for each state"
	for source, phrases := range map[string][]string{
		`return [2 ** s.row] * 4`:                       {"line 2", "math.pow"},
		`print(f"{s.row}")`:                             {"line 2", "f-strings"},
		`return random.choice(s.actions)`:               {"line 2", once},
		"import random\ndef policy(s):\n    pass":       {"line 1", once},
		`return [visits[a] for a in s.actions]`:         {once},
		`return [t] * 4`:                                {once},
		`return np.ones(4)`:                             {"NumPy", "max(d, key=d.get)"},
		`return 2`:                                      {"number 2", once},
		`pass`:                                          {"None", once},
		"if s == (2, 4):\n    return 'up'":              {"line 2", "(s.row, s.col)", once},
		"while s in [(2, 4)]:\n    pass":                {"(s.row, s.col)"},
		`return [s.name == (0, 1)] * 4`:                 {"(s.row, s.col)"},
		`return sorted(s.q)[-1]`:                        {"key=s.q.get"},
		"if s.row = 1:\n    pass":                       {"write =="},
		`return [True && True] * 4`:                     {`"and"`},
		`return [s.row in {1, 2}] * 4`:                  {"write a list"},
		"x = 1\n  y = 2":                                {"four spaces"},
		`row, col = s`:                                  {"(s.row, s.col)"},
		`return min(s.q.keys())`:                        {"key=s.q.get"},
		`return max(list(s.q))`:                         {"key=s.q.get"},
		"pairs = s.q.items()\nreturn max(pairs)[0]":     {"pair[1]"},
		`return max(s.q)`:                               {"key=s.q.get"},
		`return max(s.q.items())[0]`:                    {"key=s.q.get"},
		`return [sum(x for x in [1])] * 4`:              {"square brackets"},
		`return [1, -1, 1, 1]`:                          {`state "0,1"`, `"right" is -1`},
		`return [float("nan"), 1, 1, 1]`:                {`state "0,1"`, "finite"},
		`return [math.inf, 1, 1, 1]`:                    {`state "0,1"`, "finite"},
		`return {}`:                                     {`state "0,1"`, "every weight is 0"},
		`return [1, 1]`:                                 {"2 weights for 4 actions"},
		`return "rigth"`:                                {`did you mean "right"`},
		"x = 1\nreturn [1 // 0]":                        {"line 3", "by zero"},
		`return [slider("a", 2, 1, 0)] * 4`:             {"low below high"},
		`return open("file")`:                           {"open is not defined"},
		"load('x', 'y')\ndef policy(s):\n    pass":      {"nothing can be loaded"},
		"seen = []\ndef policy(s):\n    seen.append(1)": {once},
		"def policy():\n    pass":                       {"def policy(s):"},
		"while True:\n    pass":                         {"line 2", "never ends"},
	} {
		t.Run(source, func(t *testing.T) {
			result := run(source)
			if result.Mistake == nil || result.Policy != nil {
				t.Fatalf("it gave %v", result.Policy)
			}
			mdptest.Refuses(t, result.Mistake, phrases...)
		})
	}
}

func TestPrintingIsKeptAndBounded(t *testing.T) {
	if got := run("print(s.name, 1)\nfail('no')").Printed; !slices.Equal(got, []string{"0,1 1"}) {
		t.Errorf("got %q", got)
	}
	if got := run("for i in range(5000):\n    print('x' * 9000)\nreturn 'up'").Printed; len(strings.Join(got, "")) > 70_000 {
		t.Errorf("%d lines were kept", len(got))
	}
}

func TestPrintingJoinsAndBreaksLines(t *testing.T) {
	got := run(`print(1, 2, sep="-", end=" "); print("a\nb"); print(); print("c", end=""); return "up"`).Printed
	if !slices.Equal(got, []string{"1-2 a", "b", "", "c"}) {
		t.Errorf("got %q", got)
	}
	got = run("for i in range(5000):\n    print('é', end='')\nreturn 'up'").Printed
	if !slices.Equal(got, []string{strings.Repeat("é", 300)}) {
		t.Errorf("got %q", got)
	}
}

func TestReadingQIsNoticed(t *testing.T) {
	if run(`return "up"`).UsesQ || !run(`return s.q`).UsesQ {
		t.Error("UsesQ is wrong")
	}
}
