package interpreter_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
)

// This file holds the scripts that Starlark alone would run to a wrong result without a word, and their lookalikes.

// numbered has the states "0" and "1", and the actions "0", "1" and "2". Each step changes the state, and pays the
// action's number.
func numbered(source string, checkpoints ...int) *script.Job {
	m := &mdp.MDP{
		Layout: mdp.Layout{First: []int{0, 3, 6}, StateOf: []int{0, 0, 0, 1, 1, 1}, ActionOf: []int{0, 1, 2, 0, 1, 2}},
		States: []string{"0", "1"}, Actions: []string{"0", "1", "2"}, Gamma: 0.9, Start: []float64{1, 0},
	}
	for pair, s := range m.StateOf {
		m.Outcomes = append(m.Outcomes, []mdp.Outcome{{Next: 1 - s, Prob: 1, Reward: float64(m.ActionOf[pair])}})
	}
	job := script.NewJob(source, nil, nil, m, make([]float64, 6))
	if len(checkpoints) > 0 {
		job.Walk = &script.Walk{MDP: m, Stream: sample.ForRun(1, 0), Checkpoints: append([]int{0}, checkpoints...)}
	}
	return job
}

func learning(body string) string {
	return "Q, plain, memory = defaultdict(float), {}, {'last': 0}\ndef choose(s):\n    return random.choice(s.actions)\n" +
		"def learn(s, action, reward, next):\n    " + strings.ReplaceAll(body, "\n", "\n    ")
}

func TestValuesDoNotChangeTheRun(t *testing.T) {
	const agent = `
Q = defaultdict(lambda: defaultdict(float))
plain, log, seen = {}, [], set()
def counter():
    box = ([0],)
    return lambda more: box[0].append(1) if more else len(box[0])
count = counter()
def noted(more, notes=[]):
    return notes.append(1) if more else len(notes)
def choose(s):
    untried = [a for a in s.actions if a not in Q[s]]
    extra = len(Q) + len(plain) + len(log) + len(seen) + count(False) + noted(False)
    return untried[0] if untried else s.actions[int(extra + 9 + 2 * random.gauss(0, 1)) % 3]
def learn(s, a, r, next):
    Q[s][a] += r
def values(s):
    `
	without := interpreter.Run(numbered(strings.Replace(agent, "def values(s):", "", 1), 7, 50))
	if without.Mistake != nil || !bytes.HasPrefix(without.Actions, []byte{0, 0, 1, 1, 2, 2}) {
		t.Fatalf("%v, %v", without.Actions, without.Mistake)
	}
	for _, effect := range []string{
		"pass", "Q[s]['2']", "Q[s.step + 5]", "plain.setdefault(s.step + 5, 0)", "log.append(s)", "seen.add(s)", "count(True)",
		"noted(True)", "random.gauss(0, 1)", "Q.clear()",
	} {
		with := interpreter.Run(numbered(agent+effect+"\n    return Q[s]", 7, 50))
		if with.Mistake != nil || !bytes.Equal(with.Actions, without.Actions) {
			t.Errorf("%s: %v\n got %v\nwant %v", effect, with.Mistake, with.Actions, without.Actions)
		}
	}
}

func TestANumberForANameIsRefused(t *testing.T) {
	for _, body := range []string{
		"Q[s, action] += max([Q[next, b] for b in range(3)])",
		"Q[s, action] = Q[s, 0] + 1",
		"plain[s, action] = plain.get((next, 1), 0)",
		"plain[s, action] = int((next, 2) in plain)",
		"plain.setdefault(s, {0: 0, 1: 0, 2: 0})[action] = reward",
		"Q[s.name] += Q[1]",
		"s.visits[0]", "s.visits.get(0)", "action == 2", "2 != action", "action in [1, 2]", "0 in s.actions", "s.name == 3",
		"s.name in (0, 1)", "s.name in range(2)", "action < 2", "s.actions.index(0)", "action in set([1])",
		"goal = 1\nnext.name == goal",
		"[a for a in s.actions if a == 1]",
	} {
		t.Run(body, func(t *testing.T) {
			mdptest.Refuses(t, interpreter.Run(numbered(learning(body), 100)).Mistake, "line ", "names of states and actions are strings")
		})
	}
	for _, body := range []string{"action == 0", "Q[s, action] += Q[s, 1]", "s.name == 3"} {
		mdptest.Refuses(t, interpreter.Run(corridor(learning(body), 100)).Mistake, "line 5", "names of states and actions are strings")
	}
	for _, test := range []string{"s.name == 1", "s.q[0]", "{1: 5}.get(s.name)", "s.name == GOAL"} {
		source := "GOAL = 1\ndef policy(s):\n    return '0' if " + test + " else '1'"
		mdptest.Refuses(t, interpreter.Run(numbered(source)).Mistake, "line 3", "names of states and actions are strings")
	}
	mdptest.Refuses(t, interpreter.Run(numbered(learning("next == 1"), 9)).Mistake, `write s.name == "0"`)
	mdptest.Refuses(t, interpreter.Run(numbered(learning("Q[s] += Q[1]"), 9)).Mistake, "write Q[s] everywhere")
}

func TestAPositionForAStateIsRefused(t *testing.T) {
	for _, lookup := range []string{"plain[s]", "plain.get(s)", "s in plain"} {
		source := learning("plain[0, 0] = 1\n" + lookup)
		mdptest.Refuses(t, interpreter.Run(corridor(source, 100)).Mistake, "line 6", "write plain[s.row, s.col]")
	}
}

func TestNumbersThatStandForNoNameAreLeftAlone(t *testing.T) {
	for _, body := range []string{
		"Q[s, s.actions.index(action)] += Q[s, 0]",
		"Q[s] += 1\nQ[action] += 1\nQ[s, action] += 1",
		"action == memory['last']\nmemory['last'] = action",
		"memory['last'] == 0\nmemory['last'] = action",
		"memory['last'] == 'up'\nmemory['last'] = action",
		"s.name == memory['last']\nmemory['last'] = s.name",
		"best = 0\nfor a in s.actions: best = a\nbest == 0",
		"best, top = 0, -1\nfor a in s.actions[:1]: best, top = a, 1\nbest == 0",
		"plain[s] = next if s.step % 5 else 'end'\nplain[s] == 'end'",
		"action == -1 or s == -1 or s.step == 1 or reward == 0",
	} {
		for _, job := range []*script.Job{numbered(learning(body), 100), corridor(learning(body), 100)} {
			if mistake := interpreter.Run(job).Mistake; mistake != nil {
				t.Errorf("%s\n%v", body, mistake)
			}
		}
	}
}

func TestZeroMayStandForNoActionYet(t *testing.T) {
	const remember = "\nmemory['last'] = action if s.step % 7 else 0"
	for _, source := range []string{
		"start = {0: 0.0}\n" + learning("start[action] = start.get(action, start[0]) + reward"),
		"seen = set([0])\n" + learning("if action not in seen: seen.add(action)"),
		learning("Q[memory['last']] += reward" + remember),
		learning("Q[s, memory['last']] += reward" + remember),
		learning("Q[memory['last'], action] += reward" + remember),
		learning("Q[1, 1, memory['last']] += reward" + remember),
		learning("plain[memory['last']] = plain.get(memory['last'], 0) + 1" + remember),
		learning("Q[memory['last']] += reward\nmemory['last'] = s if s.step % 7 else 0"),
		learning("Q[action] += 1\nif s.step > 50: Q[0] += 1"),
		learning("plain[action] = 1\nif 0 in plain: plain.pop(0)"),
	} {
		for _, job := range []*script.Job{numbered(source, 100), corridor(source, 100)} {
			if mistake := interpreter.Run(job).Mistake; mistake != nil {
				t.Errorf("%s\n%v", source, mistake)
			}
		}
	}
}

// With ties going to the first action, no name but the first ever becomes a key.
func TestNumberedActionsAreRefusedThoughOnlyTheFirstIsTaken(t *testing.T) {
	for _, body := range []string{
		"Q[s, action] += max([Q[next, b] for b in range(3)])",
		"plain[s, action] = max([plain.get((next, b), 0) for b in range(3)])",
		"plain.setdefault(s, {0: 0, 1: 0, 2: 0})[action] = reward",
	} {
		source := strings.Replace(learning(body), "random.choice(s.actions)", "s.actions[0]", 1)
		mdptest.Refuses(t, interpreter.Run(numbered(source, 100)).Mistake, "line 5", "names of states and actions are strings")
	}
}

// The right side of each is what CPython prints.
func TestComparisonsGiveWhatPythonGives(t *testing.T) {
	for expressions, want := range map[string]string{
		"1.0 == True, 0.0 == False, True != 1, 2 == True, True == True, None == False": "True True False False True False",
		"1.0 in [True], True in (0, 1), False not in [0], 'a' in 'cat', 3 in range(5)": "True True False True True",
		"type(1) == int, type(1.0) == int, type('') != str, type(True) == bool":        "True False False True",
		"type(0.5) in (int, float), list == type([]), type(1) == type(2)":              "True True True",
		"defaultdict(int, a=1) == {'a': 1}, math.nan == math.nan":                      "True False",
	} {
		if got := printedBy(t, "print("+expressions+")"+goRight, 1); !slices.Equal(got, []string{want}) {
			t.Errorf("%s\n got %q\nwant %s", expressions, got, want)
		}
	}
	mdptest.Refuses(t, interpreter.Run(numbered(learning("Q[reward] += Q[True]"), 100)).Mistake, "write int(x)")
}

func TestAFunctionThatNothingCallsIsNamed(t *testing.T) {
	const update = "def update(s, a, r, next):\n    Q[s, a] += r\n"
	for source, line := range map[string]string{
		"Q = {}\n" + update + goRight: "line 2",
		"seen = []\ndef choose(s):\n    def learn(s, a, r, next):\n        seen.append(s)\n    return 'up'": "line 3",
	} {
		mdptest.Refuses(t, interpreter.Run(corridor(source, 5)).Mistake, line, "nothing calls", "def learn(s, action, reward, next):")
	}
	for source, want := range map[string][]string{
		"def distance(a, b, c, d): return abs(a - c) + abs(b - d)" + goRight:    {"Note: nothing calls distance (line 1)."},
		"Q = {}\n" + update + "def learn(s, a, r, next): pass" + goRight:        {"Note: nothing calls update (line 2)."},
		"Q = defaultdict(int)\n" + update + "learn = update" + goRight:          nil,
		"def rank(a): return 1\ndef choose(s): return max(s.actions, key=rank)": nil,
	} {
		if got := printedBy(t, source, 5); !slices.Equal(got, want) {
			t.Errorf("%s\n%q", source, got)
		}
	}
	fixed := run("def learn(s, a, r, next): a[s] = r\ndef policy(s): return 'up'")
	if fixed.Mistake != nil || !slices.Equal(fixed.Printed, []string{"Note: nothing calls learn (line 1)."}) {
		t.Errorf("%v, %q", fixed.Mistake, fixed.Printed)
	}
}

func TestNoWordOfStarlarksImplementationIsShown(t *testing.T) {
	internal := regexp.MustCompile(`\w+expr\b|\w+stmt|primary expression|builtin_function|hook|hash table|binary op|unary op|` +
		`unhandled|non-function|slice operand|Starlark computation|outdent|want '|elems\b[^(]|internal`)
	values := []string{
		"None", "True", "1", "1.5", "'a'", "b'a'", "[1]", "(1,)", "{1: 2}", "set([1])", "range(2)", "len", "[].append", "(lambda: 1)",
		"math", "random", "s", "defaultdict(int)", "s.visits",
	}
	sources := []string{"x[1:] = 1", "x[1:] += 1", "x, y += 1", "[x] += 1"}
	for _, node := range []string{"f()", "1", "-x", "x + 1", "x if x else x", "[x for x in x]", "{}", "lambda: 1", "{x: x for x in x}"} {
		sources = append(sources, node+" = 1", node+" += 1", "for ("+node+") in []: pass")
	}
	for _, token := range strings.Fields(`+ * ** . , ; : = ( ) [ ] { } < == += -> ~ @ $ ? \ and or not in if else elif for while def lambda
		return break pass load import as with is 1 'a' 09 0x`) {
		sources = append(sources, token, token+" x", "x "+token, "x = "+token, "f("+token+")", "[x "+token+"]", "def "+token, "if x: "+token)
	}
	for _, v := range values {
		for _, use := range strings.Split("-V|~V|V()|V[0]|V[0:1]|x = V; x[0] = 1|V .x|x = V; x.y = 1|a, b = V|[x for x in V]|{V: 1}|[1][V]|"+
			"len(V)|int(V)|float(V)|sum(V)|max(V)|sorted([V, V])|range(V)|round(V)|abs(V)|dict(V)|math.exp(V)|random.choice(V)|len(*V)|"+
			"len(**V)|'%d' % V|isinstance(1, V)|slider(V, 0, 1, 0)|V + 1|1.5 * V|V < 1|1 in V|V in 'a'|return V|return {'up': V}", "|") {
			sources = append(sources, strings.ReplaceAll(use, "V", v))
		}
	}
	messages := map[string]bool{}
	for _, source := range sources {
		mistake := interpreter.Run(corridor("x, f = [], []\ndef choose(s):\n    "+source+"\n    return 'up'", 1)).Mistake
		if mistake == nil {
			continue
		}
		messages[mistake.Message] = true
		if internal.MatchString(mistake.Message) {
			t.Errorf("%s: %s", source, mistake.Message)
		}
	}
	if len(messages) < 300 {
		t.Errorf("only %d different messages were seen", len(messages))
	}
}

func TestAdviceFitsTheMistake(t *testing.T) {
	for source, phrases := range map[string][]string{
		"def choose(s):\n    del episode[:]":                                                  {"line 2", "items.clear()"},
		"def choose(s):\n    del Q[s]":                                                        {"line 2", "items.pop(key)"},
		"def choose(s):\n    s.actions[:] = []":                                               {"line 2", "items.clear()"},
		"def choose(s):\n    return random.choices(s.actions)":                                {"line 2", "add [0]"},
		"pull = slider(pull, 0, 1, 0)" + goRight:                                              {"line 1", `in quotes, as "pull"`},
		"def choose(s):\n    x = 1\n    if x:\n        return [1, -1, 1, 1]\n    return 'up'": {"line 4", `"right" is -1`},
		"def choose(s):\n    if s.step < 3:\n        return 'up'":                             {"line 1", "ends with no return"},
	} {
		mdptest.Refuses(t, interpreter.Run(corridor(source, 5)).Mistake, phrases...)
	}
	mdptest.Refuses(t, run("def bad(): return [1, -1, 1, 1]\nw = bad()\nreturn w").Mistake, "line 4", `"right" is -1`)
	for _, unfinished := range []string{"import random", "x = random.random()", "from collections import defaultdict", "x = gamma"} {
		mdptest.Refuses(t, runWhole(unfinished).Mistake, "line 1", `once the script learns, that is, has "def choose(s):"`)
	}
}
