package interpreter

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/script"
	"example.com/mixwell/core/script/diagnose"
)

// This file holds the advice that is peculiar to policy(s). Package diagnose gives the rest.

const (
	tooLong          = "time limit"
	onceForEachState = "A policy returns probabilities, once for each state"

	orChoose = ". For a script that learns, define choose(s) in place of policy(s)"

	noChance = "policy(s) draws no random numbers. " + onceForEachState +
		`, and the walker draws from them: return weights, such as {"up": 1, "left": 3}` + orChoose
	noHistory = "the policy is fixed before the walk starts, so it can't see visits or time. " + onceForEachState +
		orChoose
	noMemory = "policy(s) keeps nothing between calls, so a plain dict will do" + orChoose
	noArrays = "NumPy and its like are not here. " + onceForEachState +
		", as a plain list or dict; math has exp, log, sqrt and pow"
	noMap             = "this world is a table, which has no rows, columns or tiles; use s.name"
	stateIsNoPosition = `s is a state, not a position or a name; write (s.row, s.col) == (2, 4), or s.name == "2,4"`
	notAPosition      = stateIsNoPosition + ". " + onceForEachState
)

var historyNames = strings.Fields("visits visited count counts t time step steps episode")

var policyHints = []diagnose.Hint{
	diagnose.NewHint(`^Starlark computation cancelled: `+tooLong,
		fmt.Sprintf("the script was stopped after %v; look for a loop that never ends", script.TimeLimit)),
	diagnose.NewHint(`^(\w+: )?cannot [\w +=|]+ frozen (list|hash table)$`,
		"policy(s) can't change a global list or dict; make it inside the function. "+onceForEachState+
			", and keeps nothing between calls"+orChoose),
	diagnose.NewHint(`^unhandled index operation state\[string\]`, "a state is not a dict; write a dot, as in s.name"),
	diagnose.NewHint(`^(got state in sequence|unhandled index operation state|state value is not iterable)`, notAPosition),
	diagnose.NewHint(`^(unknown binary op: )?(state \S+ \w+|\w+ \S+ state)( not implemented)?$`, notAPosition),
	diagnose.NewHint(`^can't assign to \.(\w+) field of state`, "s.$1 can't be set; use a variable of your own"),
}

// absentNames gives advice on what students expect to find in policy(s).
func (e *execution) absentNames() map[string]string {
	absent := map[string]string{}
	for advice, names := range map[string][]string{
		noChance: strings.Fields("random rand randint choice choices shuffle"),
		noMemory: strings.Fields("defaultdict collections"),
		noArrays: strings.Fields("np numpy scipy torch pandas"),
		"if it is meant to follow the walk: " + noHistory: historyNames,
	} {
		for _, name := range names {
			absent[name] = advice
		}
	}
	if len(e.cells) == 0 {
		for _, name := range strings.Fields("row col rows cols tile") {
			absent[name] = noMap
		}
	}
	return absent
}

// noField is the error of s.name, for a name that is none of the fields.
func noField(name string, fields []string) error {
	message := fmt.Sprintf("a state has no .%.40s; its fields are s.%s", name, strings.Join(fields, ", s."))
	switch {
	case name == "row" || name == "col" || name == "tile":
		return fmt.Errorf("%s; %s", message, noMap)
	case slices.Contains(historyNames, name):
		return fmt.Errorf("%s; %s", message, noHistory)
	}
	return errors.New(message)
}

func wrongParameters(def syntax.Position) error {
	return &fault.Error{Path: path, Line: int(def.Line),
		Message: `policy takes one argument, the state; write "def policy(s):"`}
}

// explain puts an error of the script in a student's words.
func (e *execution) explain(err error) *fault.Error {
	return e.explainIn(diagnose.Script{
		Fields: e.fields(), Absent: e.absentNames(), Hints: policyHints, Modules: []string{"math"},
	}, err)
}

// explainIn takes the part of the setting that depends on the sort of script.
func (e *execution) explainIn(script diagnose.Script, err error) *fault.Error {
	if explained, ok := errors.AsType[*fault.Error](err); ok {
		return explained
	}
	script.FileName, script.Source, script.Options, script.Predeclared = fileName, e.source, options, e.predeclared
	script.Strings, script.Owner = e.actions, e.parameter
	found := script.Explain(err)
	return &fault.Error{Path: path, Line: found.Line, Message: found.Message}
}

// atState adds the state to a mistake that policy(s) made there.
func atState(state *script.State, mistake *fault.Error) *fault.Error {
	mistake.Message = fmt.Sprintf("at state %s, %s", fault.Quote(state.Name), mistake.Message)
	return mistake
}
