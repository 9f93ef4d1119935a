package interpreter

import (
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/fault"
)

// This file holds the checks that a learning script gets before it runs.

// signature is a function that the walk calls.
type signature struct {
	name      string
	arguments int
	advice    string
}

var signatures = []signature{
	{"choose", 1, `takes one argument, the state; write "def choose(s):"`},
	{"learn", 4, `takes four arguments; write "def learn(s, action, reward, next):". next is None at the end of an episode`},
	{"values", 1, `takes one argument, the state; write "def values(s):"`},
}

func (s signature) refusal(def syntax.Position) error {
	return &fault.Error{Path: path, Line: int(def.Line), Message: s.name + " " + s.advice}
}

// gathers reports whether a def has a parameter with a star.
func gathers(def *syntax.DefStmt) bool {
	return slices.ContainsFunc(def.Params, func(parameter syntax.Expr) bool {
		_, starred := parameter.(*syntax.UnaryExpr)
		return starred
	})
}

// topLevelVariables lists the names that the top level assigns, outside any loop.
func topLevelVariables(file *syntax.File) (names []string) {
	for _, statement := range file.Stmts {
		if assignment, assigns := statement.(*syntax.AssignStmt); assigns {
			for _, name := range assignedNames(assignment.LHS) {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

func assignedNames(target syntax.Expr) (names []*syntax.Ident) {
	switch target := target.(type) {
	case *syntax.Ident:
		return []*syntax.Ident{target}
	case *syntax.ParenExpr:
		return assignedNames(target.X)
	case *syntax.TupleExpr:
		for _, item := range target.List {
			names = append(names, assignedNames(item)...)
		}
	}
	return names
}

// lostAssignment refuses a function that assigns to the name of a top-level variable and never reads the result. It
// must be meant to change that variable, and would quietly do nothing. The file must have been resolved.
func lostAssignment(file *syntax.File, topLevel []string) error {
	var written []*syntax.Ident
	read := map[*syntax.Ident]bool{} // by a variable's first binding
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			if node.Op == syntax.EQ {
				written = append(written, assignedNames(node.LHS)...)
			}
		case *syntax.Ident:
			if binding, bound := node.Binding.(*resolve.Binding); bound && !slices.Contains(written, node) {
				read[binding.First] = true
			}
		}
		return true
	})
	for _, name := range written {
		binding := name.Binding.(*resolve.Binding)
		if binding.Scope == resolve.Local && !read[binding.First] && name.Name != "_" && slices.Contains(topLevel, name.Name) {
			return &fault.Error{Path: path, Line: int(name.NamePos.Line), Message: fmt.Sprintf(cannotAssign, name.Name)}
		}
	}
	return nil
}
