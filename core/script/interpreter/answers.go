package interpreter

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"example.com/mixwell/core/agent"
	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/script/python"
)

// This file reads what choose(s) and values(s) return.

// readAction gives the place of the action that was named, or draws one from the weights.
func readAction(returned starlark.Value, actions []string, draw uint64) (int, error) {
	if name, isName := returned.(starlark.String); isName {
		if at := slices.Index(actions, string(name)); at >= 0 {
			return at, nil
		}
	}
	chances, err := readWeights(returned, actions, "choose(s)", "It is called before each step")
	return agent.Pick(chances, draw), err
}

// appendValues adds a state's values to q. An action that a dict leaves out has its default, or else 0.
func appendValues(q []float64, returned starlark.Value, state *learnerState) ([]float64, error) {
	given, isByAction, err := byAction(returned, state.Actions, "values(s)", "values")
	if err != nil {
		return nil, err
	}
	if !isByAction {
		return nil, fmt.Errorf("values(s) returned %.40s; return a dict of numbers by action, "+
			"such as {a: Q[s, a] for a in s.actions}", returned.String())
	}
	for i, value := range given {
		if dict, isDict := returned.(starlark.Mapping); isDict && value == nil {
			held, found, err := dict.Get(state.actions[i])
			if err != nil {
				return nil, err
			}
			if value = starlark.Float(0); found {
				value = held
			}
		}
		number, isNumber := starlark.AsFloat(python.Countable(value))
		if !isNumber || math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, fmt.Errorf("values(s) gives %s the value %.40s; a value must be a finite number",
				fault.Quote(state.Actions[i]), value.String())
		}
		q = append(q, number)
	}
	return q, nil
}
