package interpreter

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// This file holds questions about a script's syntax tree.

// nodesIn lists the nodes of one type, each before those inside it.
func nodesIn[T syntax.Node](root syntax.Node) (found []T) {
	syntax.Walk(root, func(node syntax.Node) bool {
		if wanted, is := node.(T); is {
			found = append(found, wanted)
		}
		return true
	})
	return found
}

// definition returns the last top-level def of a function, or nil.
func definition(file *syntax.File, function string) (last *syntax.DefStmt) {
	for _, statement := range file.Stmts {
		if def, isDef := statement.(*syntax.DefStmt); isDef && def.Name.Name == function {
			last = def
		}
	}
	return last
}

// parameterAt returns the name of a def's parameter, or "" if there is no such def or plain parameter.
func parameterAt(def *syntax.DefStmt, place int) string {
	if def != nil && len(def.Params) > place {
		if parameter, isPlain := def.Params[place].(*syntax.Ident); isPlain {
			return parameter.Name
		}
	}
	return ""
}

// globalNames lists what the top level of a resolved file binds.
func globalNames(file *syntax.File) (names []string) {
	for _, global := range file.Module.(*resolve.Module).Globals {
		names = append(names, global.First.Name)
	}
	return names
}

// targets lists the variables that the left of an assignment sets.
func targets(left syntax.Expr) (variables []*syntax.Ident) {
	syntax.Walk(left, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Ident:
			variables = append(variables, node)
		case *syntax.IndexExpr, *syntax.DotExpr:
			return false
		}
		return true
	})
	return variables
}

// namesIn lists the names of the variables that the left of an assignment sets.
func namesIn(left syntax.Expr) (names []string) {
	for _, variable := range targets(left) {
		names = append(names, variable.Name)
	}
	return names
}

// valuesAssigned lists, by each variable's first binding, the expressions that = gives it. In "a, b = 0, 1" each has one.
func valuesAssigned(file *syntax.File) map[*syntax.Ident][]syntax.Expr {
	values := map[*syntax.Ident][]syntax.Expr{}
	for _, assignment := range nodesIn[*syntax.AssignStmt](file) {
		variables := targets(assignment.LHS)
		for i, variable := range variables {
			value := assignment.RHS
			if tuple, isTuple := value.(*syntax.TupleExpr); isTuple && len(tuple.List) == len(variables) {
				value = tuple.List[i]
			}
			if assignment.Op == syntax.EQ {
				first := variable.Binding.(*resolve.Binding).First
				values[first] = append(values[first], value)
			}
		}
	}
	return values
}

// method splits a call such as d.get(k) into its receiver and its name, which is "" for any other call.
func method(call *syntax.CallExpr) (receiver *syntax.Expr, name string) {
	if dot, isMethod := call.Fn.(*syntax.DotExpr); isMethod {
		return &dot.X, dot.Name.Name
	}
	return nil, ""
}

// isPositional reports whether an argument is neither name=value nor *items.
func isPositional(argument syntax.Expr) bool {
	switch node := argument.(type) {
	case *syntax.BinaryExpr:
		return node.Op != syntax.EQ
	case *syntax.UnaryExpr:
		return node.Op != syntax.STAR && node.Op != syntax.STARSTAR
	}
	return true
}
