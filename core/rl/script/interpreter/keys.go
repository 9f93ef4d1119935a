package interpreter

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/rl/script/python"
)

// This file catches a dict that is used with two spellings of one key, such as Q[s, "0"] and Q[s, 0]. A defaultdict,
// get or in would quietly take them for two keys.

// checkedDict stands in for a dict in one expression, and checks each key that the dict lacks.
type checkedDict struct {
	starlark.HasSetKey                // the dict or the defaultdict
	entries            *starlark.Dict // its entries, to which looking adds none
	world              *world
	cache              map[int]starlark.Value // a defaultdict's, by the number of a state-action pair; or nil
	name               string                 // what the script calls it
}

func (g *guards) newCheckedDict(expression syntax.Expr) *checkedDict {
	if variable, isNamed := expression.(*syntax.Ident); isNamed {
		return &checkedDict{world: g.world, name: variable.Name}
	}
	return &checkedDict{world: g.world, name: "d"}
}

// standInFor reports whether a value is a dict, and takes its place if so.
func (d *checkedDict) standInFor(value starlark.Value) bool {
	switch dict := value.(type) {
	case *starlark.Dict:
		d.HasSetKey, d.entries, d.cache = dict, dict, nil
	case *python.DefaultDict:
		d.HasSetKey, d.entries, d.cache = dict, dict.Dict, dict.Cache
	default:
		return false
	}
	return true
}

// cachedPair gives the number of a key (s, action), if the dict has a cache.
func (d *checkedDict) cachedPair(key starlark.Value) (int, bool) {
	parts, _ := key.(starlark.Tuple)
	if d.cache == nil || len(parts) != 2 {
		return 0, false
	}
	s, isState := parts[0].(*state)
	action, isName := parts[1].(starlark.String)
	if !isState || !isName {
		return 0, false
	}
	place := slices.Index(s.Actions, string(action))
	return s.firstPair + place, place >= 0
}

func (d *checkedDict) Get(key starlark.Value) (starlark.Value, bool, error) {
	pair, isCached := d.cachedPair(key)
	if isCached {
		if value := d.cache[pair]; value != nil {
			return value, true, nil
		}
	}
	value, found, err := d.entries.Get(key)
	if found && isCached {
		d.cache[pair] = value
	}
	if found || err != nil {
		return value, found, err
	}
	if err := d.checkMissing(key); err != nil {
		return nil, false, err
	}
	return d.HasSetKey.Get(key)
}

func (d *checkedDict) SetKey(key, value starlark.Value) error {
	if pair, isCached := d.cachedPair(key); isCached {
		d.cache[pair] = value
	}
	before := d.entries.Len()
	if err := d.entries.SetKey(key, value); err != nil || d.entries.Len() == before {
		return err
	}
	return d.checkMissing(key)
}

// Has is "key in d".
func (d *checkedDict) Has(key starlark.Value) (bool, error) {
	if _, found, _ := d.entries.Get(key); found { // no dict has a key that can't be hashed
		return true, nil
	}
	return false, d.checkMissing(key)
}

func (d *checkedDict) checkMissing(key starlark.Value) error {
	return d.world.checkMissingKey(key, d.name, func(twin starlark.Value) bool {
		_, found, _ := d.entries.Get(twin) // as in Has
		return found
	})
}

// checkMissingKey refuses a key if a collection has another spelling of it, or of one of its parts.
func (w *world) checkMissingKey(key starlark.Value, collection string, has func(starlark.Value) bool) error {
	const mostParts = 4
	refusal := func(twin, part, respelled starlark.Value) error {
		return fmt.Errorf("the key %.60s is not the key %.60s that is there already: %s",
			key.String(), twin.String(), w.mixUp(part, respelled, collection))
	}
	for _, twin := range w.keySpellings(key) {
		if has(twin) {
			return refusal(twin, key, twin)
		}
	}
	parts, _ := key.(starlark.Tuple)
	for i, part := range parts[:min(len(parts), mostParts)] {
		twin := slices.Clone(parts)
		for _, twin[i] = range w.keySpellings(part) {
			if has(twin) {
				return refusal(twin, part, twin[i])
			}
		}
	}
	return nil
}

// keySpellings adds to spellings that Python takes True and False for the keys 1 and 0.
func (w *world) keySpellings(key starlark.Value) []starlark.Value {
	if _, isBool := key.(starlark.Bool); isBool {
		return []starlark.Value{python.Countable(key)}
	}
	if number, isNumber := starlark.AsFloat(key); isNumber && (number == 0 || number == 1) {
		return append(w.spellings(key), starlark.Bool(number == 1))
	}
	return w.spellings(key)
}

// guardIndex checks the key of d[key], and counts the look-up as an operation.
func (g *guards) guardIndex(index *syntax.IndexExpr) {
	dict := g.newCheckedDict(index.X)
	g.wrap(&index.X, func(indexed starlark.Value) (starlark.Value, error) {
		g.meter.add(1)
		if dict.standInFor(indexed) {
			return dict, nil
		}
		return indexed, nil
	})
}

// guardKeyMethod checks the key of d.get(key) and its like.
func (g *guards) guardKeyMethod(call *syntax.CallExpr) {
	receiver, name := method(call)
	if name != "get" && name != "setdefault" && name != "pop" || len(call.Args) == 0 || !isPositional(call.Args[0]) {
		return
	}
	dict, isDict := g.newCheckedDict(*receiver), false
	g.wrap(receiver, func(value starlark.Value) (starlark.Value, error) {
		isDict = dict.standInFor(value)
		return value, nil
	})
	g.wrap(&call.Args[0], func(key starlark.Value) (_ starlark.Value, err error) {
		if isDict {
			_, err = dict.Has(key)
		}
		return key, err
	})
}
