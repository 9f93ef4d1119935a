package python

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// defaultDict is a dict that makes the value of a missing key when that is looked up with square brackets.
type defaultDict struct {
	*starlark.Dict
	factory starlark.Callable // or nil
	thread  *starlark.Thread
}

func newDefaultDict(c Call) (starlark.Value, error) {
	d, items := &defaultDict{thread: c.Thread}, c.Positional
	if len(items) > 0 {
		if d.factory, _ = items[0].(starlark.Callable); d.factory == nil && items[0] != starlark.None {
			return nil, fmt.Errorf("defaultdict needs a function that makes each first value; "+
				"write defaultdict(lambda: %.40s)", show(items[0]))
		}
		if d.factory == starlark.Universe["int"] { // which in Starlark needs an argument
			d.factory = Function(func(Call) (starlark.Value, error) { return starlark.MakeInt(0), nil }).Builtin("int")
		}
		items = items[1:]
	}
	plain, err := starlark.Call(c.Thread, starlark.Universe["dict"], items, c.Named)
	d.Dict, _ = plain.(*starlark.Dict)
	return d, err
}

func (d *defaultDict) Type() string { return "defaultdict" }

func (d *defaultDict) Get(key starlark.Value) (starlark.Value, bool, error) {
	value, found, err := d.Dict.Get(key)
	if found || err != nil || d.factory == nil {
		return value, found, err
	}
	if value, err = starlark.Call(d.thread, d.factory, nil, nil); err != nil {
		return nil, false, err
	}
	return value, true, d.SetKey(key, value)
}

// Has is "key in d", which adds no key.
func (d *defaultDict) Has(key starlark.Value) (bool, error) {
	_, found, err := d.Dict.Get(key)
	return found, err
}

func (d *defaultDict) CompareSameType(operator syntax.Token, other starlark.Value, depth int) (bool, error) {
	return d.Dict.CompareSameType(operator, other.(*defaultDict).Dict, depth)
}
