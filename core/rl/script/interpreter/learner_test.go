package interpreter_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
)

// corridor has two cells. "right" moves on, and from the second it pays 1 and ends the episode. The rest stay put.
func corridor(source string, checkpoints ...int) *script.Job {
	m := &mdp.MDP{
		Layout: mdp.Layout{First: []int{0, 4, 8}, StateOf: []int{0, 0, 0, 0, 1, 1, 1, 1}, ActionOf: []int{0, 1, 2, 3, 0, 1, 2, 3}},
		States: []string{"0,0", "0,1"}, Actions: []string{"up", "right", "down", "left"}, Gamma: 0.9, Start: []float64{1, 0},
	}
	for _, s := range m.StateOf {
		m.Outcomes = append(m.Outcomes, []mdp.Outcome{{Next: s, Prob: 1}})
	}
	m.Outcomes[1][0].Next, m.Outcomes[5][0] = 1, mdp.Outcome{Next: m.End(), Prob: 1, Reward: 1}
	job := script.NewJob(source, nil, []string{"S.G"}, m, nil)
	job.Walk = &script.Walk{MDP: m, Stream: sample.ForRun(1, 0), Checkpoints: append([]int{0}, checkpoints...)}
	return job
}

const goRight = "\ndef choose(s):\n    return 'right'\n"

func printedBy(t *testing.T, source string, steps int) []string {
	t.Helper()
	result := interpreter.Run(corridor(source, steps))
	if result.Mistake != nil {
		t.Errorf("%s\n%v", source, result.Mistake)
	}
	return result.Printed
}

func TestWhichScriptsLearn(t *testing.T) {
	for source, want := range map[string]bool{
		goRight:                                              true,
		"choose = lambda s: 'up'":                            true,
		"x = (1,\ndef choose(s)\n    return":                 true,
		"policy = {}" + goRight + "print(policy)":            true,
		"def choose(s):\r  policy = f(s)\r  return policy":   true,
		"# def policy(s):\nx = 'policy'" + goRight:           true,
		goRight + "def policy(s): return choose(s)":          false,
		goRight + "policy = choose":                          false,
		goRight + "x, policy = 1, choose":                    false,
		goRight + "if True:\n  def policy(s): return 'up'":   false,
		"def make():\n    def choose(s):\n        return 1":  false,
		"'''\ndef choose(s):\n'''\n# choose":                 false,
		"def choose(s): return 1\ndef policy(s): return [1]": false,
	} {
		if script.Learns(source) != want {
			t.Errorf("%q should give %v", source, want)
		}
	}
}

func TestTheCallsAndWhatTheySee(t *testing.T) {
	got := printedBy(t, `
def choose(s):
    print("choose", s.name, s.row, s.col, s.step, s.visits["right"])
    return "right"
def learn(s, action, reward, next):
    print("learn", s.name, action, reward, next and next.name, s.step, s.visits[action], gamma)
def values(s):
    print("values", s.name, s.step)
    return {}`, 3)
	want := []string{
		"values 0,0 0", "values 0,1 0",
		"choose 0,0 0 0 0 0", "learn 0,0 right 0.0 0,1 1 1 0.9",
		"choose 0,1 0 1 1 0", "learn 0,1 right 1.0 None 2 1 0.9",
		"choose 0,0 0 0 2 1", "learn 0,0 right 0.0 0,1 3 2 0.9",
		"values 0,0 3", "values 0,1 3",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

// Each body runs in learn, at the first step: from 0,0 by "right" to 0,1.
func TestIdiomsGiveWhatPythonGives(t *testing.T) {
	const top = "import random, math\nimport collections as c\nfrom collections import defaultdict\n" +
		"from math import sqrt, log as ln\n"
	for body, want := range map[string]string{
		"Q = defaultdict(float); Q[s, action] += 2; print(Q[(s, action)], Q[next, action], len(Q))":             "2.0 0.0 2",
		"Q = defaultdict(lambda: {a: 0 for a in s.actions}); Q[s]['down'] = 1; print(max(Q[s], key=Q[s].get))":  "down",
		"Q = defaultdict(lambda: defaultdict(int)); Q[1][2] += 3; print(Q, Q == Q, isinstance(Q, dict))":        "{1: {2: 3}} True True",
		"Q = c.defaultdict(list); print(s in Q, Q.get(s), len(Q)); Q[s].append(1); print(s in Q, dict(Q)[s])":   "False None 0|True [1]",
		"print(sorted(random.sample(range(9), 9)))":                                                             "[0, 1, 2, 3, 4, 5, 6, 7, 8]",
		"print(next is None, next is not None, next == None, None != next, 'x is None')":                        "False True False True x is None",
		"M = {'t': 0}; last = ['', -1, (-1, -1)]; print(s in M, s == last[0], s == last[1], s == last[2])":      "False False False False",
		"print(s == next, s != next, s in [s], next in {s: 1}, s in [(s, 'up')], s not in [])":                  "False True True False False True",
		"print(min(s.actions, key=lambda a: -s.visits[a]), sum(s.visits.values()), sqrt(4), ln(1))":             "right 1 2.0 0.0",
		"print(pow(2, 10), math.pow(9, 0.5), math.log2(8), math.log10(1000), math.exp(0), pow(0, 0.3))":         "1024 3.0 3.0 3.0 1.0 0.0",
		"a = s.actions; random.shuffle(a); print(sorted(a), s.actions[0], random.choices(a[:1] + [7], [0, 1]))": "['down', 'left', 'right', 'up'] up [7]",
	} {
		got := printedBy(t, top+goRight+"def learn(s, action, reward, next):\n    "+body, 1)
		if strings.Join(got, "|") != want {
			t.Errorf("%s\n got %q\nwant %q", body, got, want)
		}
	}
	if got := printedBy(t, "from random import random, randint\nprint(random() < 1, randint(3, 3))"+goRight, 1); got[0] != "True 3" {
		t.Errorf("got %q", got)
	}
}

func numbersPrinted(t *testing.T, source string) (numbers []float64) {
	t.Helper()
	for _, field := range strings.Fields(strings.Join(printedBy(t, source+goRight, 1), " ")) {
		numbers = append(numbers, mdptest.Must(strconv.ParseFloat(field, 64)))
	}
	return numbers
}

func TestRandomHasTheRightMeansAndVariances(t *testing.T) {
	const draws = 20_000
	for call, want := range map[string][2]float64{
		"random()": {0.5, 1.0 / 12}, "uniform(2, 5)": {3.5, 0.75}, "randint(1, 3)": {2, 2.0 / 3}, "randrange(3)": {1, 2.0 / 3},
		"choice([0, 4])": {2, 4}, "choices([0, 1], weights=[1, 3])[0]": {0.75, 0.1875}, "gauss(1, 2)": {1, 4},
		"sample([1, 2, 3], 3)[2]": {2, 2.0 / 3}, "betavariate(2, 3)": {0.4, 0.04}, "betavariate(0.001, 0.003)": {0.25, 0.1875 / 1.004},
	} {
		got := numbersPrinted(t, "xs = [random."+call+" for _ in range(20000)]\nmean = sum(xs) / len(xs)\n"+
			"print(mean, sum([(x - mean) * (x - mean) for x in xs]) / len(xs))")
		mdptest.Near(t, "the mean of "+call, got[0], want[0], 4*math.Sqrt(want[1]/draws))
		mdptest.Near(t, "the variance of "+call, got[1], want[1], 0.05*want[1])
	}
}

func TestPortableFunctionsAreTheUsualOnes(t *testing.T) {
	got := numbersPrinted(t, "print(math.exp(-3.3), math.log(7), math.log(5e-320), math.log(8, 3), pow(7, -2.7), math.exp2(0.3))")
	for i, want := range []float64{math.Exp(-3.3), math.Log(7), mdp.Log(5e-320), math.Log(8) / math.Log(3), math.Pow(7, -2.7), math.Exp2(0.3)} {
		mdptest.Near(t, "result "+strconv.Itoa(i), got[i], want, 1e-14*math.Abs(want))
	}
}

func TestWeightsAreDrawnFrom(t *testing.T) {
	actions := interpreter.Run(corridor("def choose(s): return {'up': 1, 'left': 3}", 10_000)).Actions
	mdptest.Near(t, "ups", float64(strings.Count(string(actions), "\x00")), 2500, 4*math.Sqrt(10_000*0.1875))
	mdptest.Near(t, "lefts", float64(strings.Count(string(actions), "\x03")), 7500, 4*math.Sqrt(10_000*0.1875))
}

func TestValuesTakeTheirDefaults(t *testing.T) {
	for returned, want := range map[string][]float64{
		"defaultdict(lambda: 5, up=1)": {1, 5, 5, 5}, "{'down': 2}": {0, 0, 2, 0}, "[1, 2, 3, 4]": {1, 2, 3, 4},
	} {
		readings := interpreter.Run(corridor(goRight+"def values(s): return "+returned, 1)).Readings
		mdptest.AllNear(t, returned, readings[1].Q, want, 0)
	}
}

func TestALearnersMistakesAreToldTruly(t *testing.T) {
	const learn = "def learn(s, a, r, next):\n    "
	for source, phrases := range map[string][]string{
		"e = 1\n" + learn + "global e":                  {"line 3", "no global", "top-level list or dict"},
		"e = 1\n" + learn + "e *= 0.9":                  {"line 3", "at step 1,", `memory["e"]`},
		"e = 1\n" + learn + "e = 1 / s.step":            {"line 3", `memory["e"]`},
		learn + "x += 1":                                {"x is used before it has a value"},
		"class Agent:\n    pass":                        {"line 1", "no classes"},
		"import numpy as np":                            {"line 1", "max(d, key=d.get)"},
		learn + "np.argmax([1])":                        {"line 2", "max(d, key=d.get)"},
		"import os":                                     {"math, random, collections"},
		"from random import *":                          {"this form of import"},
		"from collections import deque":                 {"collections has no .deque"},
		"random.seed(1)":                                {"already seeded"},
		"random.rand()":                                 {"random has no .rand", "randint"},
		"choice([1])":                                   {"write random.choice"},
		"random.choice([])":                             {"empty"},
		"random.betavariate(0, 1)":                      {"above 0"},
		"Q = defaultdict(0)":                            {"defaultdict(lambda: 0)"},
		learn + "print(next.actions)":                   {"line 2", `at step 2, in state "0,1"`, "end of an episode"},
		learn + "{}[s, a] += 1":                         {`no key (state 0,0, "right")`, "defaultdict"},
		learn + "defaultdict(float)[s][a] += 1":         {"Q[s, a]"},
		learn + "[0][s]":                                {"not by states"},
		learn + "print(s.q)":                            {"find out for itself"},
		learn + "print(s.tile)":                         {"find out for itself"},
		learn + "tile(0, 0)":                            {"find out for itself"},
		learn + "s.visits[a] += 1":                      {"counted for you"},
		learn + "print(s == (0, 1))":                    {"(s.row, s.col)"},
		learn + "print('0,1' != next)":                  {"(s.row, s.col)"},
		learn + "print(s == 'G')":                       {"(s.row, s.col)"},
		learn + "goals = ['0,1']; print(next in goals)": {"(s.row, s.col)"},
		learn + "goal = (0, 1); print(next == goal)":    {"(s.row, s.col)"},
		learn + "print(next in [(0, 1)])":               {"(s.row, s.col)"},
		learn + "print(s.name == (0, 1))":               {"(s.row, s.col)"},
		learn + "print(max(s.visits))":                  {"max(d, key=d.get)"},
		learn + "max(defaultdict(int, s.visits))":       {"max(d, key=d.get)"},
		learn + "print(1 / (150 - s.step))":             {"line 2", "at step 150,", "division by zero"},
		learn + "s.step > 120 and slider('x', 0, 1, 0)": {"too late"},
		learn + "while True: pass":                      {"line 2", "at step 1,", "never ends"},
		"def learn(s, a, r):\n    print(next)":          {"line 1", "def learn(s, action, reward, next):"},
		"def learn(s, a, r, n, done):\n    pass":        {"line 1", "four arguments"},
		"def values(s):\n    return {}[s]":              {"line 2", "at step 0,", "yet to be visited"},
		"def values(s):\n    return 3":                  {"line 2", "returned 3;", "dict of numbers"},
		"def values(s):\n    return [math.inf] * 4":     {"finite"},
		"def choose(s):\n    return 2":                  {"line 2", "choose(s) returned the number 2", "at step 1,"},
		"def choose(s):\n    pass":                      {"choose(s) returned None"},
		"def choose(s):\n    return 'rigth'":            {`did you mean "right"`},
	} {
		t.Run(source, func(t *testing.T) {
			if !strings.Contains(source, "def choose") {
				source += goRight
			}
			mistake := interpreter.Run(corridor(source, 200)).Mistake
			if mistake == nil {
				t.Fatal("it ran")
			}
			mdptest.Refuses(t, mistake, phrases...)
			if strings.Contains(mistake.Message, "once for each state") {
				t.Errorf("the advice is for policy(s): %v", mistake)
			}
		})
	}
}

func TestAFixedScriptIsToldOfChoose(t *testing.T) {
	for _, source := range []string{
		"return random.choice(s.actions)", "return s.visits", "Q = defaultdict(float)", "def chose(s): pass\ndef policy_(s): pass",
		"seen = []\ndef policy(s):\n    seen.append(1)", "from collections import defaultdict\ndef policy(s): pass",
	} {
		mdptest.Refuses(t, run(source).Mistake, "choose(s)")
	}
}

func TestARecordingStopsShortOfItsMistake(t *testing.T) {
	for _, function := range []string{"learn(s, a, r, next)", "values(s)"} {
		result := interpreter.Run(corridor(goRight+"def "+function+":\n    return [1 / (s.step - 20)] * 4", 10, 20))
		if result.Mistake == nil || len(result.Actions) != 19 {
			t.Errorf("%s: %d steps, and %v", function, len(result.Actions), result.Mistake)
		}
	}
}

func BenchmarkQLearning(b *testing.B) {
	b.ReportAllocs()
	if result := interpreter.Run(corridor(starter("q-learning"), b.N)); result.Mistake != nil {
		b.Fatal(result.Mistake)
	}
}

// A defaultdict caches the values of (s, action), and a plain dict does not.
func TestADefaultDictHoldsWhatAPlainOneDoes(t *testing.T) {
	for _, change := range []string{
		"d[s, a] = s.step", "d.pop((s, a), 0)", "d.clear()", "d.update({(s, a): s.step})", "d.popitem()", "alias = d; alias[s, a] += 5",
	} {
		job := corridor(`
cached, plain = defaultdict(int), {}
def choose(s): return random.choice(s.actions)
def values(s):
    cached[s, "up"] = -1
    return {}
def learn(s, a, r, next):
    cached[s, a] += 1
    plain[s, a] = plain.get((s, a), 0) + 1
    if cached[s, a] != plain[s, a]: fail("they differ")
    if s.step % 20 == 0:
        for d in (cached, plain): `+change, 15, 200)
		if mistake := interpreter.Run(job).Mistake; mistake != nil {
			t.Errorf("%s: %v", change, mistake)
		}
	}
}
