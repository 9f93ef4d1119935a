package interpreter_test

import (
	"testing"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/script/interpreter"
)

// The cheapest loop makes about 125 million turns in 2 s on a desktop.
func TestACallHasItsOperationsAndNoMore(t *testing.T) {
	mdptest.Slow(t)
	if mistake := run("for i in range(199000000): pass\nreturn 'up'").Mistake; mistake != nil {
		t.Error(mistake)
	}
	mdptest.Refuses(t, run("x = 1\nfor i in range(201000000): pass\nreturn 'up'").Mistake, "line 3", "after 200,000,000 operations")
}

func TestWhatCountsAsWork(t *testing.T) {
	mdptest.Slow(t)
	interpreter.LowerLimits(t, 1_000_000, 1e9, 0)
	for body, fits := range map[string]bool{
		"for i in range(800000): pass":                              true,
		"for i in range(800000): len('a')":                          false,
		"i = 0\nwhile i < 300000: i += 1":                           true,
		"i = 0\nwhile i < 300000:\n  j = i\n  i = j + 1":            false,
		"for i in range(80): max(range(100000))":                    true,
		"for i in range(120): max(range(100000))":                   false,
		"xs = [0.5] * 100000\nfor i in range(120): sum(xs)":         false,
		"for i in range(150000): abs(i)":                            true,
		"for i in range(200000): abs(i)":                            false,
		"d = [2]\nfor i in range(600000): d[0]":                     false,
		"d = [2]\nfor i in range(400000): x = d[0] == 2 or i":       true,
		"xs = list(range(100000))\nfor i in range(120): sorted(xs)": false,
	} {
		if mistake := run(body + "\nreturn 'up'").Mistake; (mistake == nil) != fits {
			t.Errorf("%s: %v", body, mistake)
		}
	}
}

func TestAWholeRunIsBounded(t *testing.T) {
	interpreter.LowerLimits(t, 1_000_000, 2_000_000, 1000)
	working := func(turns string) string {
		return goRight + "def learn(s, a, r, next):\n    for i in range(" + turns + "): pass"
	}
	if mistake := interpreter.Run(corridor(working("900"), 5000)).Mistake; mistake != nil {
		t.Error(mistake)
	}
	// Step n ends at a little over n·500,000 operations, and is allowed 2,000,000 + n·1,000.
	mdptest.Refuses(t, interpreter.Run(corridor(working("500000"), 5000)).Mistake, "line 5", "at step 5,", "2,005,000 operations in this run")
}

func TestALoopThatCannotEndIsStoppedAtOnce(t *testing.T) {
	for _, loop := range []string{
		"while True: pass", "while 1: n += 1", "while i < 5: n += i", "while not done: n += 1", "while s.row != 3: n += 1",
		"while (i + 1 <= cols): n = i",
	} {
		mdptest.Refuses(t, run("i, n, done = 0, 0, False\n"+loop).Mistake, "line 3", "nothing in it changes its condition")
	}
}

func TestALongLoopThatEndsIsLeftAlone(t *testing.T) {
	for _, loop := range []string{
		"while xs: xs.pop()", "while xs != []: xs.pop()", "while len(xs) > 0: xs.pop()", "while xs and 1: xs.pop()",
		"while i < 200000: i += 1", "while i < 200000:\n  for i in [i + 1]: pass", "while not done: done = xs.pop() == 0",
		"while True:\n  if xs.pop() == 0: break", "while True:\n  if xs.pop() == 0: return 'up'",
		"for j in xs:\n  while i > 0: pass", "while xs[-1] > 0: xs.pop()",
	} {
		if mistake := run("i, done, xs = 0, False, list(range(200000))\n" + loop + "\nreturn 'up'").Mistake; mistake != nil {
			t.Errorf("%s: %v", loop, mistake)
		}
	}
}
