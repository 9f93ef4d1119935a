package interpreter

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/script"
	"example.com/mixwell/core/script/diagnose"
)

// This file holds the advice that is peculiar to a script that learns.

const (
	cannotAssign = `a function can't assign to the top-level variable %[1]s, and there is no global here; ` +
		`keep it in a dict, as in memory = {"%[1]s": ...}, and change memory["%[1]s"]`
	keepInADict = "It can change a top-level list or dict, so keep the value in one, " +
		`as in memory = {"epsilon": 1.0} and memory["epsilon"] *= 0.99`
	mustFindOut = "a script that learns must find out for itself, from the rewards and states that learn is given"
	plainLists  = "NumPy and its like are not here; use lists and dicts. For argmax, write max(d, key=d.get) or " +
		"max(s.actions, key=lambda a: Q[s, a]); for random numbers, use random"
	endOfEpisode = "next is None at the end of an episode, so test for that first, as in: if next is None"
)

var learnerHints = []diagnose.Hint{
	diagnose.NewHint(`^Starlark computation cancelled: `+tooLong,
		fmt.Sprintf("the script was stopped after %v in one call; look for a loop that never ends", script.TimeLimit)),
	diagnose.NewHint(`^(\w+: )?cannot [\w +=|]+ frozen hash table$`,
		"s.visits is counted for you, and can't be changed; for a copy, write dict(s.visits)"),
	diagnose.NewHint(`^NoneType has no \.(actions|name|visits|step|row|col) `, "None has no .$1; "+endOfEpisode),
	diagnose.NewHint(`^key (None|\(None, .*\)) not in dict$`, "the dict has no key $1; "+endOfEpisode),
	diagnose.NewHint(`^key (.*) not in dict$`,
		"the dict has no key $1; set it first, or use a defaultdict, as in Q = defaultdict(float)"),
	diagnose.NewHint(`^(list|tuple) index: got state, want int$`,
		"a $1 is indexed by numbers, not by states; use a dict or a defaultdict, whose keys can be states"),
	diagnose.NewHint(`^(unhandled index operation (float|int)\[\w+\]|(float|int) value does not support item assignment)$`,
		"a number has no items; if Q is a defaultdict(float), write Q[s, a], not Q[s][a]"),
	diagnose.NewHint(`^unhandled index operation state\[string\]`, "a state is not a dict; write a dot, as in s.name"),
	diagnose.NewHint(`^(got state in sequence|unhandled index operation state|state value is not iterable)`,
		stateIsNoPosition),
	diagnose.NewHint(`^(\w+: )?state [<>]=? state not implemented$`,
		"states have no order; to sort them, add key=lambda s: s.name"),
	diagnose.NewHint(`^(unknown binary op: )?(state \S+ \w+|\w+ \S+ state)( not implemented)?$`, stateIsNoPosition),
	diagnose.NewHint(`^can't assign to \.(\w+) field of state`, "s.$1 can't be set; keep it in a dict, with s as the key"),
}

func (l *learner) absentNames() map[string]string {
	absent := map[string]string{
		"global": keepInADict, "nonlocal": keepInADict,
		"class": "Top-level lists and dicts last for the whole run", "tile": mustFindOut,
		"t": "the number of steps so far is s.step",
	}
	for _, name := range strings.Fields("np numpy scipy torch pandas") {
		absent[name] = plainLists
	}
	for _, name := range strings.Fields("choice choices sample shuffle uniform randint randrange gauss betavariate") {
		absent[name] = "write random." + name
	}
	if len(l.cells) == 0 {
		for _, name := range strings.Fields("row col rows cols") {
			absent[name] = noMap
		}
	}
	return absent
}

// noLearnerField is the error of s.name, for a name that is none of the fields.
func noLearnerField(name string, fields []string) error {
	message := fmt.Sprintf("a state has no .%.40s; its fields are s.%s", name, strings.Join(fields, ", s."))
	switch name {
	case "q", "tile":
		return fmt.Errorf("s.%s is only for policy(s): %s", name, mustFindOut)
	case "row", "col":
		return fmt.Errorf("%s; %s", message, noMap)
	}
	return errors.New(message)
}

// explain puts an error of the script in a student's words.
func (l *learner) explain(err error) *fault.Error {
	var hints []diagnose.Hint
	for _, name := range l.topLevel {
		unset := `^local variable ` + regexp.QuoteMeta(name) + ` referenced before assignment$`
		hints = append(hints, diagnose.NewHint(unset, fmt.Sprintf(cannotAssign, name)))
	}
	return l.explainIn(diagnose.Script{
		Fields: l.fields(), Absent: l.absentNames(), Hints: append(hints, learnerHints...), Modules: learningModules,
	}, err)
}
