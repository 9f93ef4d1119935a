package interpreter

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/diagnose"
	"example.com/mixwell/core/util/fault"
)

// This file holds the advice that is peculiar to Mixwell's scripts. Package diagnose gives the rest.

const (
	onceForEachState = "A policy returns probabilities, once for each state"
	orChoose         = ". For a script that learns, define choose(s) in place of policy(s)"
	// A script that defines nothing yet is run as a fixed one, so these must also suit one that is meant to learn.
	needsChoose = `it is there once the script learns, that is, has "def choose(s):" and no policy(s)`
	noChance    = needsChoose + ". A fixed policy needs no random numbers: it returns weights, once for each state, " +
		`such as {"up": 1, "left": 3}, and the agent draws from them`
	noHistory = "a fixed policy is made before the run starts, so it can't see visits or time. " + onceForEachState + orChoose
	noArrays  = "NumPy and its like are not here; use lists, dicts and math. For argmax, write max(d, key=d.get). " +
		"Or keep your program in real Python, and record it: choose File, and then Use in Python"
	noMap = "this world is a table, which has no rows, columns or tiles; use s.name"

	namesAreStrings = `the names of states and actions are strings, even one that looks like a number, such as "0"; ` +
		"take actions from s.actions, or convert with str(number) or int(name)"
	cannotAssign = `a function can't assign to the top-level variable %[1]s, and there is no global here; ` +
		`keep it in a dict, as in memory = {"%[1]s": ...}, and change memory["%[1]s"]`
	keepInADict = "It can change a top-level list or dict, so keep the value in one, " +
		`as in memory = {"epsilon": 1.0} and memory["epsilon"] *= 0.99`
	mustFindOut  = "a script that learns must find out for itself, from the rewards and states that learn is given"
	endOfEpisode = "next is None at the end of an episode, so test for that first, as in: if next is None"
)

var (
	historyNames = strings.Fields("visits visited count counts t time step steps episode")
	mapNames     = strings.Fields("row col rows cols tile")
)

func (w *world) notAPosition() string {
	advice := `s is a state, not a position or a name; write (s.row, s.col) == (2, 4), or s.name == "2,4"`
	if !w.hasMap() {
		advice = fmt.Sprintf("s is a state, not a number or a name; write s.name == %s", fault.Quote(w.states[0].Name))
	}
	if !w.learns {
		advice += ". " + onceForEachState
	}
	return advice
}

var fixedHints = []diagnose.Hint{
	diagnose.NewHint(`^(\w+: )?cannot [\w +=|]+ frozen (list|hash table)$`,
		"policy(s) can't change a global list or dict; make it inside the function. "+onceForEachState+
			", and keeps nothing between calls"+orChoose),
}

var learnerHints = []diagnose.Hint{
	diagnose.NewHint(`^(\w+: )?cannot [\w +=|]+ frozen hash table$`,
		"s.visits is counted for you, and can't be changed; for a copy, write dict(s.visits)"),
	diagnose.NewHint(`^NoneType has no \.(actions|name|visits|step|row|col) `, "None has no .$1; "+endOfEpisode),
	diagnose.NewHint(`^key (None|\(None, .*\)) not in dict$`, "the dict has no key $1; "+endOfEpisode),
	diagnose.NewHint(`^key (.*) not in dict$`,
		"the dict has no key $1; set it first, or use a defaultdict, as in Q = defaultdict(float)"),
	diagnose.NewHint(`^((list|tuple) index: )?got state, want int$`,
		"a list is indexed by numbers, not by states; use a dict or a defaultdict, whose keys can be states"),
	diagnose.NewHint(`^(unhandled index operation (float|int)\[\w+\]|(float|int) value does not support item assignment)$`,
		"a number has no items; if Q is a defaultdict(float), write Q[s, a], not Q[s][a]"),
	diagnose.NewHint(`^(\w+: )?state [<>]=? state not implemented$`,
		"states have no order; to sort them, add key=lambda s: s.name"),
}

func (e *execution) hints() []diagnose.Hint {
	hints := fixedHints
	if e.learns {
		hints = learnerHints
	}
	hints = append(slices.Clone(hints),
		diagnose.NewHint(`^unhandled index operation state\[string\]`, "a state is not a dict; write a dot, as in s.name"),
		diagnose.NewHint(`^can't assign to \.(\w+) field of state`, "s.$1 can't be set; use a variable or a dict of your own"),
		diagnose.NewHint(`^(got state in sequence|unhandled index operation state|state value is not iterable|.*not state$)|`+
			`^(unknown binary op: )?(state \S+ \w+|\w+ \S+ state)( not implemented)?$`, strings.ReplaceAll(e.notAPosition(), "$", "$$")),
		diagnose.NewHint(`^(\w+: )?(string \S+ (int|float)|(int|float) \S+ string) not implemented$|`+
			`^'in <range>' requires integer as left operand, not string$`, "a string can't be compared with a number: "+namesAreStrings),
		diagnose.NewHint(`^((list|tuple) index: )?got string, want int$`, "a list is indexed by numbers, and the name of a state "+
			`or an action is a string; use a dict, which starts as {}, or s.actions.index(a), or int(a) for a name such as "0"`),
		diagnose.NewHint(`^index: value not in list$`, "the value is not in the list. If it is a number, note that "+namesAreStrings),
	)
	if e.learns && e.file != nil {
		for _, name := range topLevelVariables(e.file) {
			unset := `^local variable ` + regexp.QuoteMeta(name) + ` referenced before assignment$`
			hints = append(hints, diagnose.NewHint(unset, fmt.Sprintf(cannotAssign, name)))
		}
	}
	return hints
}

// absentNames gives advice on the names and statements that a student may expect, but that a fixed script, or one that
// learns, lacks.
func (w *world) absentNames() map[string]string {
	absent := map[string]string{}
	advise := func(advice string, names ...string) {
		for _, name := range names {
			absent[name] = advice
		}
	}
	advise(noArrays, "np", "numpy", "scipy", "torch", "pandas")
	if !w.hasMap() {
		advise(noMap, mapNames...)
	}
	if w.learns {
		advise(keepInADict, "global", "nonlocal")
		advise("Top-level lists and dicts last for the whole run", "class")
		advise(mustFindOut, "tile")
		advise("the number of steps so far is s.step", "t")
	} else {
		advise(noChance, "random", "randint", "choice", "choices", "shuffle")
		advise(needsChoose+". A fixed policy keeps nothing between calls, so a plain dict will do", "defaultdict", "collections")
		advise(needsChoose, "gamma", "plot")
		advise("if it is meant to change during the run: "+noHistory, historyNames...)
	}
	return absent
}

// explain puts an error of the script in a student's words.
func (e *execution) explain(err error) *fault.Error {
	if explained, ok := errors.AsType[*fault.Error](err); ok {
		return explained
	}
	setting := diagnose.Script{
		FileName: fileName, Source: e.source, Options: options, Predeclared: e.predeclared, Strings: e.actionNames,
		Fields: e.fields, Modules: e.modules(), Absent: e.absentNames(), Hints: e.hints(),
	}
	if e.file != nil {
		setting.Owner = parameterAt(definition(e.file, e.signatures()[0].name), 0)
	}
	found := setting.Explain(err)
	return &fault.Error{Path: script.Path, Line: found.Line, Message: found.Message}
}
