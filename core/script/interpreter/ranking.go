package interpreter

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/script/python"
)

// rankedName is no identifier, so a script can't shadow it.
const rankedName = "<ranked>"

// guardRankings catches max(s.q) and sorted(s.q)[-1], which look as if they pick the best action but go by the
// alphabet. It passes what they rank through ranked. Sorting with no pick, as in a loop, is left alone.
func guardRankings(file *syntax.File) {
	var picks []*syntax.CallExpr
	syntax.Walk(file, func(node syntax.Node) bool {
		call := plainCall(node, "max", "min")
		if index, isIndex := node.(*syntax.IndexExpr); isIndex && isConstant(index.Y) {
			call = plainCall(index.X, "sorted")
		}
		if call != nil {
			picks = append(picks, call)
		}
		return true
	})
	for _, call := range picks {
		function := &syntax.Ident{NamePos: call.Lparen, Name: call.Fn.(*syntax.Ident).Name}
		collection := underlying(&call.Args[0])
		*collection = hiddenCall(rankedName, call.Lparen, function, *collection)
	}
}

// plainCall returns node if it calls one of some functions with a single positional argument.
func plainCall(node syntax.Node, functions ...string) *syntax.CallExpr {
	call, isCall := node.(*syntax.CallExpr)
	if !isCall || len(call.Args) != 1 {
		return nil
	}
	switch call.Args[0].(type) {
	case *syntax.BinaryExpr, *syntax.UnaryExpr: // among which are name=value and *items
		return nil
	}
	if name, isName := call.Fn.(*syntax.Ident); isName && slices.Contains(functions, name.Name) {
		return call
	}
	return nil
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
		method, isMethod := call.Fn.(*syntax.DotExpr)
		if isMethod && (method.Name.Name == "keys" || method.Name.Name == "items") {
			return &method.X
		}
	}
	return collection
}

// ranked takes a function and a collection, and returns the collection unless it gives numbers to actions.
func (e *execution) ranked(c python.Call) (starlark.Value, error) {
	function, isBuiltin := c.Positional[0].(*starlark.Builtin)
	collection := c.Positional[1]
	if items, isList := collection.(*starlark.List); isList && items.Len() > 0 && !e.valuesAction(items.Index(0)) {
		return collection, nil
	}
	if !isBuiltin || starlark.Len(collection) < 2 {
		return collection, nil
	}
	const byName = "%[1]s here compares the actions' names, not their values; "
	switch items := collection.(type) {
	case starlark.IterableMapping:
		if !slices.ContainsFunc(items.Items(), func(item starlark.Tuple) bool { return !e.valuesAction(item) }) {
			example := "s.q"
			if e.job.Walk != nil {
				example = "d"
			}
			return nil, fmt.Errorf(byName+"add a key, as in %[1]s(%[2]s, key=%[2]s.get), for actions, "+
				"or write %[1]s(%[2]s.values()) for values", function.Name(), example)
		}
	case *starlark.List:
		for item := range items.Elements() {
			if !e.valuesAction(item) {
				return collection, nil
			}
		}
		return nil, fmt.Errorf(byName+"add key=lambda pair: pair[1]", function.Name())
	}
	return collection, nil
}

// valuesAction reports whether an item is a pair of an action's name and a number.
func (e *execution) valuesAction(item starlark.Value) bool {
	pair, isTuple := item.(starlark.Tuple)
	if !isTuple || len(pair) != 2 {
		return false
	}
	name, isString := starlark.AsString(pair[0])
	_, isNumber := starlark.AsFloat(python.Countable(pair[1]))
	return isString && isNumber && slices.Contains(e.actions, name)
}
