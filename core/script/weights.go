package script

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/script/python"
)

const whatToReturn = "return a dict of weights, a list of weights, or an action's name"

// readWeights turns what policy(s) returned into probabilities, in the order of actions.
func readWeights(returned starlark.Value, actions []string) ([]float64, error) {
	given := make([]starlark.Value, len(actions))
	set := func(key, weight starlark.Value) error {
		name, isString := starlark.AsString(key)
		if !isString {
			name = key.String() // a table's actions may be named by integers
		}
		at := slices.Index(actions, name)
		if at < 0 {
			return fault.Unknown("", "action", name, actions)
		}
		given[at] = weight
		return nil
	}
	switch value := returned.(type) {
	case starlark.String:
		if err := set(value, starlark.True); err != nil {
			return nil, err
		}
	case *starlark.Dict:
		for key, weight := range value.Entries() {
			if err := set(key, weight); err != nil {
				return nil, err
			}
		}
	case *starlark.List, starlark.Tuple:
		if length := starlark.Len(value); length != len(actions) {
			return nil, fmt.Errorf("policy(s) returned %d weights for %d actions; give one for each of s.actions",
				length, len(actions))
		}
		given = slices.Collect(starlark.Elements(value.(starlark.Iterable)))
	case starlark.Int:
		return nil, fmt.Errorf("policy(s) returned the number %.20s. %s; for one action, return its name, such as s.actions[0]",
			value.String(), onceForEachState)
	case starlark.NoneType:
		return nil, fmt.Errorf("policy(s) returned None, as it does when it ends with no return. %s: %s",
			onceForEachState, whatToReturn)
	default:
		return nil, fmt.Errorf("policy(s) returned %.40s. %s: %s", value.String(), onceForEachState, whatToReturn)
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
