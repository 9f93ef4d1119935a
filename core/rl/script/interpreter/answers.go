package interpreter

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/rl/script/python"
	"example.com/mixwell/core/util/fault"
)

// This file reads what policy(s), choose(s) and values(s) return.

const whatToReturn = "return a dict of weights, a list of weights, or an action's name"

// byAction puts a dict's or a list's items in the order of actions, with nil for one that a dict leaves out. Function
// and noun name the source and the items, for a mistake.
func byAction(returned starlark.Value, actions []string, function, noun string) (given []starlark.Value, is bool, err error) {
	switch value := returned.(type) {
	case starlark.IterableMapping:
		given = make([]starlark.Value, len(actions))
		for _, item := range value.Items() {
			name, isString := starlark.AsString(item[0])
			if !isString {
				name = item[0].String() // a table's actions may be named by integers
			}
			at := slices.Index(actions, name)
			if at < 0 {
				return nil, true, fault.Unknown("", "action", name, actions)
			}
			given[at] = item[1]
		}
		return given, true, nil
	case *starlark.List, starlark.Tuple:
		if length := starlark.Len(value); length != len(actions) {
			return nil, true, fmt.Errorf("%s returned %d %s for %d actions; give one for each of s.actions",
				function, length, noun, len(actions))
		}
		return slices.Collect(starlark.Elements(value.(starlark.Iterable))), true, nil
	}
	return nil, false, nil
}

// readWeights turns what a function returned into probabilities, in the order of actions. Job is a sentence, for error
// messages, that says what the function is for.
func readWeights(returned starlark.Value, actions []string, function, job string) ([]float64, error) {
	switch value := returned.(type) {
	case starlark.String:
		only := starlark.NewDict(1)
		_ = only.SetKey(value, starlark.True) // a new dict takes any string
		returned = only
	case *starlark.List:
		if value.Len() == 1 && value.Index(0).Type() == "string" {
			return nil, fmt.Errorf("%s returned %.40s, a list that holds an action, as random.choices gives; "+
				"add [0] to take the action out", function, value)
		}
	case starlark.Int:
		return nil, fmt.Errorf("%s returned the number %.20s. %s; for one action, return its name, such as s.actions[0]",
			function, value.String(), job)
	case starlark.NoneType:
		return nil, fmt.Errorf("%s returned None, as it does when it ends with no return. %s: %s", function, job, whatToReturn)
	}
	given, isByAction, err := byAction(returned, actions, function, "weights")
	if err != nil {
		return nil, err
	}
	if !isByAction {
		return nil, fmt.Errorf("%s returned %.40s. %s: %s", function, returned.String(), job, whatToReturn)
	}

	weights := make([]float64, len(actions))
	for i, value := range given {
		if value == nil {
			continue
		}
		weight, isNumber := starlark.AsFloat(python.Countable(value))
		if !isNumber || !(weight >= 0) || math.IsInf(weight, 0) {
			return nil, fmt.Errorf("the weight of %s is %.40s; a weight must be a finite number, 0 or more",
				fault.Quote(actions[i]), value.String())
		}
		weights[i] = weight
	}
	if !mdp.Normalise(weights) {
		return nil, errors.New("every weight is 0; give some action a weight above 0")
	}
	return weights, nil
}

// readAction gives the index of the action that choose(s) named, or draws one from its weights.
func readAction(returned starlark.Value, actions []string, draw uint64) (int, error) {
	if name, isName := returned.(starlark.String); isName {
		if at := slices.Index(actions, string(name)); at >= 0 {
			return at, nil
		}
	}
	chances, err := readWeights(returned, actions, "choose(s)", "It is called before each step")
	return agent.Pick(chances, draw), err
}

// readValues gives a state's values in the order of its actions. One that a dict leaves out has its default, or else 0.
func readValues(returned starlark.Value, s *state) ([]float64, error) {
	given, isByAction, err := byAction(returned, s.Actions, "values(s)", "values")
	if err != nil {
		return nil, err
	}
	if !isByAction {
		return nil, fmt.Errorf("values(s) returned %.40s; return a dict of numbers by action, "+
			"such as {a: Q[s, a] for a in s.actions}", returned.String())
	}
	values := make([]float64, len(given))
	for i, value := range given {
		if dict, hasDefault := returned.(*python.DefaultDict); hasDefault && value == nil {
			if value, _, err = dict.Get(s.actions[i]); err != nil {
				return nil, err
			}
		}
		if value == nil {
			continue
		}
		number, isNumber := starlark.AsFloat(python.Countable(value))
		if !isNumber || math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, fmt.Errorf("values(s) gives %s the value %.40s; a value must be a finite number",
				fault.Quote(s.Actions[i]), value.String())
		}
		values[i] = number
	}
	return values, nil
}
