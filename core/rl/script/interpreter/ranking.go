package interpreter

import (
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/rl/script/python"
)

// This file catches max(s.q) and sorted(s.q)[-1], which look as if they pick the best action but go by the alphabet.
// Sorting with no pick, as in a loop, is left alone.

func (g *guards) guardExtreme(call *syntax.CallExpr) { g.guardRanking(plainCall(call, "max", "min")) }

func (g *guards) guardSortedPick(index *syntax.IndexExpr) {
	if isConstant(index.Y) {
		g.guardRanking(plainCall(index.X, "sorted"))
	}
}

func (g *guards) guardRanking(call *syntax.CallExpr) {
	if call == nil {
		return
	}
	function := call.Fn.(*syntax.Ident).Name
	g.wrap(underlying(&call.Args[0]), func(collection starlark.Value) (starlark.Value, error) {
		return collection, g.checkRanked(function, collection)
	})
}

// plainCall returns node if it calls one of some built-in functions with a single positional argument.
func plainCall(node syntax.Node, functions ...string) *syntax.CallExpr {
	call, isCall := node.(*syntax.CallExpr)
	if !isCall || len(call.Args) != 1 || !isPositional(call.Args[0]) {
		return nil
	}
	name, isName := call.Fn.(*syntax.Ident)
	if !isName || !slices.Contains(functions, name.Name) || name.Binding.(*resolve.Binding).First != nil {
		return nil
	}
	return call
}

func isConstant(index syntax.Expr) bool {
	if signed, isSigned := index.(*syntax.UnaryExpr); isSigned {
		index = signed.X
	}
	_, isLiteral := index.(*syntax.Literal)
	return isLiteral
}

// underlying finds d in d.keys(), d.items() and list(d).
func underlying(collection *syntax.Expr) *syntax.Expr {
	if copied := plainCall(*collection, "list", "tuple"); copied != nil {
		return underlying(&copied.Args[0])
	}
	if call, isCall := (*collection).(*syntax.CallExpr); isCall {
		if receiver, name := method(call); name == "keys" || name == "items" {
			return receiver
		}
	}
	return collection
}

// checkRanked refuses a dict, or a list of pairs, that gives numbers to several actions.
func (w *world) checkRanked(function string, collection starlark.Value) error {
	const byName = "%[1]s here compares the actions' names, not their values; "
	switch items := collection.(type) {
	case *starlark.List:
		for i := range items.Len() {
			if !w.valuesAction(items.Index(i)) {
				return nil
			}
		}
		if items.Len() > 1 {
			return fmt.Errorf(byName+"add key=lambda pair: pair[1]", function)
		}
	case starlark.IterableMapping:
		pairs := items.Items()
		if len(pairs) < 2 || slices.ContainsFunc(pairs, func(pair starlark.Tuple) bool { return !w.valuesAction(pair) }) {
			return nil
		}
		example := "s.q"
		if w.learns {
			example = "d"
		}
		return fmt.Errorf(byName+"add a key, as in %[1]s(%[2]s, key=%[2]s.get), for actions, "+
			"or write %[1]s(%[2]s.values()) for values", function, example)
	}
	return nil
}

// valuesAction reports whether an item is a pair of an action's name and a number.
func (w *world) valuesAction(item starlark.Value) bool {
	pair, isTuple := item.(starlark.Tuple)
	if !isTuple || len(pair) != 2 {
		return false
	}
	name, isString := starlark.AsString(pair[0])
	_, isNumber := starlark.AsFloat(python.Countable(pair[1]))
	return isString && isNumber && slices.Contains(w.actionNames, name)
}
