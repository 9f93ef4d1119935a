package python

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
)

// typesMadeBy gives Starlark's names for the types of Python, where a bool is also an int. The first is what type(x) gives.
var typesMadeBy = map[string][]string{
	"bool": {"bool"}, "int": {"int", "bool"}, "float": {"float"}, "str": {"string"},
	"list": {"list"}, "tuple": {"tuple"}, "dict": {"dict", "defaultdict"}, "set": {"set"},
	"defaultdict": {"defaultdict"},
}

func isinstance(c Call) (starlark.Value, error) {
	var value, kind starlark.Value
	if err := c.Unpack("object", &value, "type", &kind); err != nil {
		return nil, err
	}
	kinds, several := kind.(starlark.Tuple)
	if !several {
		kinds = starlark.Tuple{kind}
	}
	for _, kind := range kinds {
		maker, isBuiltin := kind.(*starlark.Builtin)
		if !isBuiltin || typesMadeBy[maker.Name()] == nil {
			return nil, fmt.Errorf("isinstance needs a type, such as int, float, str, list or dict, and got %s", kind.Type())
		}
		if slices.Contains(typesMadeBy[maker.Name()], value.Type()) {
			return starlark.True, nil
		}
	}
	return starlark.False, nil
}

// Equal is Python's ==, for which True is 1, a defaultdict is a dict, and type(1) is int.
func Equal(a, b starlark.Value) (bool, error) {
	if x, isFloat := a.(starlark.Float); isFloat { // as when a learner looks for ties, at each step
		if y, isFloat := b.(starlark.Float); isFloat {
			return x == y, nil
		}
	}
	return starlark.Equal(asCompared(a), asCompared(b))
}

func asCompared(value starlark.Value) starlark.Value {
	switch value := value.(type) {
	case starlark.Bool:
		return Countable(value)
	case *DefaultDict:
		return value.Dict
	case *starlark.Builtin:
		if names := typesMadeBy[value.Name()]; names != nil {
			return starlark.String(names[0])
		}
	}
	return value
}
