package python

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// DefaultDict is a dict that makes the value of a missing key when that is looked up with square brackets.
type DefaultDict struct {
	*starlark.Dict
	Factory starlark.Callable // or nil
	thread  *starlark.Thread
	// Cache holds values by a number that its user gives to their keys, to spare it the slow comparing of tuples. The
	// user updates it when it sets a key. It is nil once the script has a method that could change a value unseen.
	Cache map[int]starlark.Value
}

// Attr gives a method.
func (d *DefaultDict) Attr(name string) (starlark.Value, error) {
	if name == "clear" || name == "pop" || name == "popitem" || name == "update" {
		clear(d.Cache) // for a user that still holds it
		d.Cache = nil
	}
	return d.Dict.Attr(name)
}

func newDefaultDict(c Call) (starlark.Value, error) {
	d, items := &DefaultDict{thread: c.Thread, Cache: map[int]starlark.Value{}}, c.Positional
	if len(items) > 0 {
		d.Factory, _ = items[0].(starlark.Callable)
		if d.Factory == nil && items[0] != starlark.None {
			return nil, fmt.Errorf("defaultdict needs a function that makes each first value; "+
				"write defaultdict(lambda: %.40s)", show(items[0]))
		}
		if d.Factory == starlark.Universe["int"] { // which in Starlark needs an argument
			d.Factory = Function(func(Call) (starlark.Value, error) { return starlark.MakeInt(0), nil }).Builtin("int")
		}
		items = items[1:]
	}
	plain, err := starlark.Call(c.Thread, starlark.Universe["dict"], items, c.Named)
	d.Dict, _ = plain.(*starlark.Dict)
	return d, err
}

// Type implements starlark.Value.
func (d *DefaultDict) Type() string { return "defaultdict" }

// Get is d[key].
func (d *DefaultDict) Get(key starlark.Value) (starlark.Value, bool, error) {
	value, found, err := d.Dict.Get(key)
	if found || err != nil || d.Factory == nil {
		return value, found, err
	}
	if value, err = starlark.Call(d.thread, d.Factory, nil, nil); err != nil {
		return nil, false, err
	}
	return value, true, d.SetKey(key, value)
}

// Has is "key in d", which adds no key.
func (d *DefaultDict) Has(key starlark.Value) (bool, error) {
	_, found, err := d.Dict.Get(key)
	return found, err
}

// CompareSameType implements starlark.Comparable.
func (d *DefaultDict) CompareSameType(operator syntax.Token, other starlark.Value, depth int) (bool, error) {
	return d.Dict.CompareSameType(operator, other.(*DefaultDict).Dict, depth)
}
