package interpreter

import (
	"fmt"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"example.com/mixwell/core/world/grid"
)

// spellings lists the values of other types by which a student might mean the same state or action as a value: the
// state, its name, its position, the number that its name spells, and an action's place in s.actions. Starlark finds
// all of these unequal.
func (w *world) spellings(value starlark.Value) (others []starlark.Value) {
	for _, name := range w.namesMeantBy(value) {
		s, place := w.stateNamed[name], slices.Index(w.actionNames, name)
		if s == nil && place < 0 {
			continue
		}
		_, isState := value.(*state)
		_, isString := value.(starlark.String)
		if !isState || place < 0 { // a state and an action may well have one name
			others = append(others, starlark.String(name))
		}
		if s != nil && (!isString || place < 0) {
			others = append(others, s)
		}
		if s != nil && w.hasMap() {
			others = append(others, starlark.Tuple{starlark.MakeInt(s.row), starlark.MakeInt(s.col)})
		}
		if number, err := strconv.Atoi(name); err == nil {
			others = append(others, starlark.MakeInt(number))
		} else if place >= 0 {
			others = append(others, starlark.MakeInt(place))
		}
	}
	return slices.DeleteFunc(others, func(other starlark.Value) bool { return other.Type() == value.Type() })
}

func (w *world) namesMeantBy(value starlark.Value) (names []string) {
	switch value := value.(type) {
	case *state:
		return []string{value.Name}
	case starlark.String:
		return []string{string(value)}
	case starlark.Tuple:
		if row, col, is := asPosition(value); is {
			return []string{grid.Name(row, col)}
		}
	case starlark.Int:
		names = []string{value.String()}
		place, err := starlark.AsInt32(value)
		if err == nil && place >= 0 && place < len(w.actionNames) && !slices.Contains(w.actionNames, names[0]) {
			names = append(names, w.actionNames[place])
		}
	}
	return names
}

func asPosition(pair starlark.Tuple) (row, col int, is bool) {
	if len(pair) != 2 || pair[0].Type() != "int" || pair[1].Type() != "int" {
		return 0, 0, false
	}
	row, rowErr := starlark.AsInt32(pair[0])
	col, colErr := starlark.AsInt32(pair[1])
	return row, col, rowErr == nil && colErr == nil
}

// mixUp says how two spellings differ, and what to write. If they are keys, dict is what the script calls their dict.
func (w *world) mixUp(a, b starlark.Value, dict string) string {
	either := func(kind string) bool { return a.Type() == kind || b.Type() == kind }
	switch {
	case either("bool"):
		return "True and False are not the same keys as 1 and 0 here; write int(x) for each key"
	case either("state") && dict != "" && either("tuple"):
		return fmt.Sprintf("a state is not a position; write %[1]s[s.row, s.col] everywhere, or else %[1]s[s]", dict)
	case either("state") && dict != "":
		return fmt.Sprintf("a state is not its name or its number; write %[1]s[s] everywhere, or else %[1]s[s.name]", dict)
	case either("state") || either("tuple"):
		return w.notAPosition()
	}
	return namesAreStrings
}
