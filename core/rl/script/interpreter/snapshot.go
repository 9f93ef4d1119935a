package interpreter

import (
	"slices"

	"go.starlark.net/starlark"

	"example.com/mixwell/core/rl/script/python"
)

// snapshot is the contents of every list, dict and set that a script can reach. Those are all that a function can
// change, since it can assign to no variable outside itself. A dict's contents are its keys and values by turns.
type snapshot map[starlark.Value][]starlark.Value

func takeSnapshot(globals starlark.StringDict) snapshot {
	contents, seen := snapshot{}, map[any]bool{}
	var waiting []starlark.Value
	for _, value := range globals {
		waiting = append(waiting, value)
	}
	for len(waiting) > 0 {
		value := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		identity := identityOf(value)
		if identity == nil || seen[identity] {
			continue
		}
		seen[identity] = true
		parts := partsOf(value)
		waiting = append(waiting, parts...)
		switch value.(type) {
		case *starlark.List, *starlark.Dict, *starlark.Set, *python.DefaultDict:
			contents[value] = parts
		}
	}
	return contents
}

// identityOf tells apart the values that may lead to a list, a dict or a set, and is nil for the rest.
func identityOf(value starlark.Value) any {
	switch value := value.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set, *python.DefaultDict, *starlark.Function, *starlark.Builtin:
		return value
	case starlark.Tuple:
		mayLeadOn := func(part starlark.Value) bool {
			_, isTuple := part.(starlark.Tuple)
			return isTuple || identityOf(part) != nil
		}
		if slices.ContainsFunc(value, mayLeadOn) {
			return [2]*starlark.Value{&value[0], &value[len(value)-1]}
		}
	}
	return nil
}

// partsOf lists the values that a value holds. Some may be nil.
func partsOf(value starlark.Value) (parts []starlark.Value) {
	switch value := value.(type) {
	case *python.DefaultDict:
		return []starlark.Value{value.Dict, value.Factory}
	case *starlark.Dict:
		for key, item := range value.Entries() {
			parts = append(parts, key, item)
		}
	case starlark.Iterable:
		return slices.Collect(starlark.Elements(value))
	case *starlark.Builtin:
		return []starlark.Value{value.Receiver()}
	case *starlark.Function:
		for i := range value.NumParams() {
			parts = append(parts, value.ParamDefault(i))
		}
		for i := range value.NumFreeVars() {
			_, variable := value.FreeVar(i)
			parts = append(parts, variable)
		}
	}
	return parts
}

// restore puts the contents back. Only a frozen collection refuses that, and it has not changed.
func (s snapshot) restore() {
	for collection, contents := range s {
		switch collection := collection.(type) {
		case *python.DefaultDict:
			clear(collection.Cache)
		case *starlark.List:
			_ = collection.Clear()
			for _, item := range contents {
				_ = collection.Append(item)
			}
		case *starlark.Set:
			_ = collection.Clear()
			for _, item := range contents {
				_ = collection.Insert(item)
			}
		case *starlark.Dict:
			_ = collection.Clear()
			for entry := range slices.Chunk(contents, 2) {
				_ = collection.SetKey(entry[0], entry[1])
			}
		}
	}
}
