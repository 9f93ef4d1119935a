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
//
// A script may also use 0 on purpose, to mean "no action yet". So 0 beside a name is a mistake only if the script
// numbers that part of the dict's keys: it also uses 1 there, or it asks for a key with the 0 written out.

// mostParts is how many parts of a tuple key are checked. Any other key counts as one part.
const mostParts = 4

// numberedParts says which parts of a dict's keys the script has been seen to number.
type numberedParts [mostParts]bool

// checkedDict stands in for a dict in one expression, and checks each key that the dict lacks.
type checkedDict struct {
	starlark.HasSetKey                // the dict or the defaultdict
	entries            *starlark.Dict // its entries, to which looking adds none
	world              *world
	cache              map[int]starlark.Value // a defaultdict's, by the number of a state-action pair; or nil
	name               string                 // what the script calls it
	numbered           *numberedParts         // shared by all the expressions that call it that
	asksForZero        bool                   // this expression reads it with a 0 written out in the key
}

func (g *guards) newCheckedDict(expression syntax.Expr) *checkedDict {
	variable, isNamed := expression.(*syntax.Ident)
	if !isNamed {
		return &checkedDict{world: g.world, name: "d", numbered: new(numberedParts)}
	}
	if g.numbered[variable.Name] == nil {
		g.numbered[variable.Name] = new(numberedParts)
	}
	return &checkedDict{world: g.world, name: variable.Name, numbered: g.numbered[variable.Name]}
}

// endsInZero reports whether a key is written as 0, or as a tuple such as (s, 0).
func endsInZero(key syntax.Expr) bool {
	switch node := key.(type) {
	case *syntax.ParenExpr:
		return endsInZero(node.X)
	case *syntax.TupleExpr:
		return len(node.List) > 0 && endsInZero(node.List[len(node.List)-1])
	case *syntax.Literal:
		return node.Value == int64(0)
	}
	return false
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
	return d.checkMissingIn(key, func(twin starlark.Value) bool {
		_, found, _ := d.entries.Get(twin) // as in Has
		return found
	})
}

// checkMissingIn refuses a key if a dict or a set has another spelling of it, or of one of its parts.
func (d *checkedDict) checkMissingIn(key starlark.Value, has func(starlark.Value) bool) error {
	parts, isTuple := key.(starlark.Tuple)
	if err := d.checkPart(key, key, 0, func(whole starlark.Value) starlark.Value { return whole }, has); err != nil || !isTuple {
		return err
	}
	for i, part := range parts[:min(len(parts), mostParts)] {
		// The name may come only later, in another expression, as in Q[s, action] = Q[s, 0] + 1.
		d.numbered[i] = d.numbered[i] || d.asksForZero && i == len(parts)-1
		twin := slices.Clone(parts)
		keyWith := func(other starlark.Value) starlark.Value {
			twin[i] = other
			return twin
		}
		if err := d.checkPart(key, part, i, keyWith, has); err != nil {
			return err
		}
	}
	return nil
}

// checkPart tries the other spellings of part i of a missing key. KeyWith gives the key with another value for that part.
func (d *checkedDict) checkPart(
	key, part starlark.Value, i int, keyWith func(starlark.Value) starlark.Value, has func(starlark.Value) bool,
) error {
	d.numbered[i] = d.numbered[i] || isInt(part, 1)
	for _, respelled := range d.world.keySpellings(part) {
		if !has(keyWith(respelled)) {
			continue
		}
		zeroBesideName := (isInt(part, 0) || isInt(respelled, 0)) && part != starlark.False && respelled != starlark.False
		if zeroBesideName && !d.numbered[i] && !d.asksForZero && !has(keyWith(starlark.MakeInt(1))) {
			continue
		}
		return fmt.Errorf("the key %.60s is not the key %.60s that is there already: %s",
			key.String(), keyWith(respelled).String(), d.world.mixUp(part, respelled, d.name))
	}
	return nil
}

func isInt(value starlark.Value, wanted int64) bool {
	number, is := value.(starlark.Int)
	if !is {
		return false
	}
	small, fits := number.Int64()
	return fits && small == wanted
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
	dict.asksForZero = endsInZero(index.Y) && !g.assignedTo[index]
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
	dict.asksForZero = name == "get" && endsInZero(call.Args[0])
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
