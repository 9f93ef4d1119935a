// Package python gives Starlark the everyday built-in functions of Python, and its math module.
package python

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

const (
	// StepsPerOperation is what Starlark adds to a thread's count of steps for a turn of a loop, or for a call.
	StepsPerOperation = 10
	// stepsPerCall is what this package's functions add to that, as even the quickest takes as long as five turns.
	stepsPerCall = 4 * StepsPerOperation
)

// Call is a call of a built-in function.
type Call struct {
	Thread     *starlark.Thread
	Name       string
	Positional starlark.Tuple
	Named      []starlark.Tuple
}

// Unpack reads the arguments, as starlark.UnpackArgs does.
func (c Call) Unpack(pairs ...any) error {
	return starlark.UnpackArgs(c.Name, c.Positional, c.Named, pairs...)
}

// starlarks calls Starlark's own function of the same name.
func (c Call) starlarks(positional starlark.Tuple, named ...starlark.Tuple) (starlark.Value, error) {
	return starlark.Call(c.Thread, starlark.Universe[c.Name], positional, named)
}

// countItems adds a step to the thread's work for each item of a collection, since Starlark counts a call of a built-in
// function the same however long it takes.
func (c Call) countItems(collection starlark.Value) {
	c.Thread.Steps += uint64(max(0, starlark.Len(collection)))
}

// Function is the body of a built-in function.
type Function func(Call) (starlark.Value, error)

// Builtin makes the function a value.
func (f Function) Builtin(name string) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		thread *starlark.Thread, _ *starlark.Builtin, positional starlark.Tuple, named []starlark.Tuple,
	) (starlark.Value, error) {
		thread.Steps += stepsPerCall
		return f(Call{thread, name, positional, named})
	})
}

// Builtins returns the names that are added to Starlark's own or replace them. What print prints goes to write.
func Builtins(write func(text string)) starlark.StringDict {
	scope := starlark.StringDict{"math": mathModule()}
	for name, function := range map[string]Function{
		"abs": abs, "divmod": divmod, "pow": powBy(roundedPow), "round": round, "sum": sum,
		"enumerate": enumerate, "filter": filter, "map": mapItems, "max": extreme, "min": extreme, "sorted": sorted,
		"isinstance": isinstance, "print": printTo(write),
	} {
		scope[name] = function.Builtin(name)
	}
	return scope
}

func sum(c Call) (starlark.Value, error) {
	return fold(c, syntax.PLUS, starlark.MakeInt(0))
}

// fold combines items from the left, after an optional start.
func fold(c Call, operator syntax.Token, total starlark.Value) (starlark.Value, error) {
	var items starlark.Iterable
	err := c.Unpack("items", &items, "start?", &total)
	if err != nil {
		return nil, err
	}
	c.countItems(items)
	for item := range starlark.Elements(items) {
		if _, isString := item.(starlark.String); isString && total.Type() != "string" {
			if _, isDict := items.(starlark.Mapping); isDict {
				return nil, fmt.Errorf("%[1]s of a dict works on its keys, which are strings; write %[1]s(d.values())",
					c.Name)
			}
			return nil, fmt.Errorf("%s needs numbers, and got the string %.40s", c.Name, item)
		}
		if total, err = starlark.Binary(operator, Countable(total), Countable(item)); err != nil {
			return nil, err
		}
	}
	return total, nil
}

func keyArgument(key starlark.Value) []starlark.Tuple {
	if key == nil {
		return nil
	}
	return []starlark.Tuple{{starlark.String("key"), key}}
}

// extreme is max or min.
func extreme(c Call) (starlark.Value, error) {
	if len(c.Positional) == 1 {
		c.countItems(c.Positional[0])
	}
	if best := extremeFloat(c); best != nil {
		return best, nil
	}
	var key, otherwise starlark.Value
	if err := starlark.UnpackArgs(c.Name, nil, c.Named, "key??", &key, "default?", &otherwise); err != nil {
		return nil, err
	}
	if otherwise != nil && len(c.Positional) == 1 && starlark.Len(c.Positional[0]) == 0 {
		return otherwise, nil
	}
	return c.starlarks(c.Positional, keyArgument(key)...)
}

// extremeFloat is extreme for a list of floats with no NaN, which a learner asks for at each step. Otherwise it is nil.
func extremeFloat(c Call) (best starlark.Value) {
	if len(c.Positional) != 1 || len(c.Named) > 0 {
		return nil
	}
	items, isList := c.Positional[0].(*starlark.List)
	greatest := c.Name == "max"
	for i := 0; isList && i < items.Len(); i++ {
		x, isFloat := items.Index(i).(starlark.Float)
		if !isFloat || math.IsNaN(float64(x)) {
			return nil
		}
		if leader, _ := best.(starlark.Float); i == 0 || greatest && x > leader || !greatest && x < leader {
			best = items.Index(i)
		}
	}
	return best
}

func sorted(c Call) (starlark.Value, error) {
	var items, key starlark.Value
	var reverse starlark.Value = starlark.False
	if err := c.Unpack("iterable", &items, "key??", &key, "reverse?", &reverse); err != nil {
		return nil, err
	}
	c.countItems(items)
	named := append(keyArgument(key), starlark.Tuple{starlark.String("reverse"), reverse.Truth()})
	return c.starlarks(starlark.Tuple{items}, named...)
}

func enumerate(c Call) (starlark.Value, error) {
	var items starlark.Value
	var start starlark.Value = starlark.MakeInt(0)
	if err := c.Unpack("iterable", &items, "start?", &start); err != nil {
		return nil, err
	}
	return c.starlarks(starlark.Tuple{items, start})
}

func mapItems(c Call) (starlark.Value, error) {
	if len(c.Positional) < 2 || len(c.Named) > 0 {
		return nil, errors.New("map needs a function and a list, as in map(abs, items)")
	}
	rows, err := starlark.Call(c.Thread, starlark.Universe["zip"], c.Positional[1:], nil)
	if err != nil {
		return nil, errors.New("map needs lists after its function, as in map(abs, items)")
	}
	var results []starlark.Value
	for row := range rows.(*starlark.List).Elements() {
		result, err := starlark.Call(c.Thread, c.Positional[0], row.(starlark.Tuple), nil)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return starlark.NewList(results), nil
}

func filter(c Call) (starlark.Value, error) {
	test := starlark.Universe["bool"]
	var items starlark.Iterable
	if err := c.Unpack("function??", &test, "iterable", &items); err != nil {
		return nil, err
	}
	if items == nil {
		return nil, errors.New("filter needs a function and a list, as in filter(test, items)")
	}
	var kept []starlark.Value
	for item := range starlark.Elements(items) {
		verdict, err := starlark.Call(c.Thread, test, starlark.Tuple{item}, nil)
		if err != nil {
			return nil, err
		}
		if verdict.Truth() {
			kept = append(kept, item)
		}
	}
	return starlark.NewList(kept), nil
}
