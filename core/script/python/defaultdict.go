package python

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// DefaultDict is a dict that makes the value of a missing key when that is looked up with square brackets.
type DefaultDict struct {
	*starlark.Dict
	factory starlark.Callable // or nil
	thread  *starlark.Thread

	slotOf     SlotOf // nil unless it remembers
	remembered []starlark.Value
	exposed    bool // a method that changes it has been handed out
}

// SlotOf numbers the keys that are common, and gives −1 for any other. A key is (x, y), or x alone if y is nil.
type SlotOf func(x, y starlark.Value) int

// Remember makes it keep the values of that many common keys in a list too, which is far quicker to read.
func (d *DefaultDict) Remember(slots int, slotOf SlotOf) {
	if !d.exposed {
		d.slotOf, d.remembered = slotOf, make([]starlark.Value, slots)
	}
}

// Recall gives the value of a key, as in SlotOf, if it is remembered, and otherwise nil.
func (d *DefaultDict) Recall(x, y starlark.Value) starlark.Value {
	if d.slotOf != nil {
		if slot := d.slotOf(x, y); slot >= 0 {
			return d.remembered[slot]
		}
	}
	return nil
}

func (d *DefaultDict) slot(key starlark.Value) int {
	if d.slotOf == nil {
		return -1
	}
	if pair, isTuple := key.(starlark.Tuple); isTuple && len(pair) == 2 {
		return d.slotOf(pair[0], pair[1])
	}
	return d.slotOf(key, nil)
}

// Attr gives a method. One that can change or remove a value does so unseen, so nothing is remembered after it.
func (d *DefaultDict) Attr(name string) (starlark.Value, error) {
	if name == "clear" || name == "pop" || name == "popitem" || name == "update" {
		d.slotOf, d.exposed = nil, true
	}
	return d.Dict.Attr(name)
}

// SetKey implements starlark.HasSetKey.
func (d *DefaultDict) SetKey(key, value starlark.Value) error {
	if slot := d.slot(key); slot >= 0 {
		d.remembered[slot] = value
	}
	return d.Dict.SetKey(key, value)
}

func newDefaultDict(c Call) (starlark.Value, error) {
	d, items := &DefaultDict{thread: c.Thread}, c.Positional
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

// Type implements starlark.Value.
func (d *DefaultDict) Type() string { return "defaultdict" }

// Get is d[key].
func (d *DefaultDict) Get(key starlark.Value) (starlark.Value, bool, error) {
	slot := d.slot(key)
	if slot >= 0 && d.remembered[slot] != nil {
		return d.remembered[slot], true, nil
	}
	value, found, err := d.Dict.Get(key)
	if found && slot >= 0 {
		d.remembered[slot] = value
	}
	if found || err != nil || d.factory == nil {
		return value, found, err
	}
	if value, err = starlark.Call(d.thread, d.factory, nil, nil); err != nil {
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
