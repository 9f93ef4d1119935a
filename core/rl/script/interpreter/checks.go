package interpreter

import (
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/util/fault"
)

// This file holds the checks that a script gets before it runs.

// signature is a function that Mixwell calls.
type signature struct {
	name      string
	arguments int
	advice    string
}

const newEpisode = "new_episode"

const defLearn = `"def learn(s, action, reward, next):"`

var (
	policySignature   = signature{"policy", 1, `takes one argument, the state; write "def policy(s):"`}
	learnerSignatures = []signature{
		{"choose", 1, `takes one argument, the state; write "def choose(s):"`},
		{"learn", 4, "takes four arguments; write " + defLearn + ". next is None at the end of an episode"},
		{"values", 1, `takes one argument, the state; write "def values(s):"`},
		{newEpisode, 0, `takes no argument; write "def new_episode():"`},
	}
)

func (w *world) signatures() []signature {
	if w.learns {
		return learnerSignatures
	}
	return []signature{policySignature}
}

func (s signature) refusal(def syntax.Position) error {
	return mistakeAt(def, "%s %s", s.name, s.advice)
}

func mistakeAt(position syntax.Position, format string, args ...any) error {
	return &fault.Error{Path: script.Path, Line: int(position.Line), Message: fmt.Sprintf(format, args...)}
}

// takes reports whether a function can be called with that many arguments.
func takes(function *starlark.Function, arguments int) bool {
	positional := function.NumParams() - function.NumKwonlyParams()
	for _, gathers := range []bool{function.HasVarargs(), function.HasKwargs()} {
		if gathers {
			positional--
		}
	}
	if positional > arguments {
		return function.ParamDefault(arguments) != nil
	}
	return positional == arguments || function.HasVarargs()
}

// check gives the first mistake that can be found without running the script. Unresolved is the error, if any, from
// resolving its names. A missing parameter is reported before that, as it leaves a name undefined.
func (e *execution) check(unresolved error) error {
	for _, wanted := range e.signatures() {
		def := definition(e.file, wanted.name)
		if def != nil && len(def.Params) < wanted.arguments && !def.Function.(*resolve.Function).HasVarargs {
			return wanted.refusal(def.Def)
		}
	}
	if unresolved != nil {
		return unresolved
	}
	e.read = variablesRead(e.file)
	if err := e.checkCalled(e.read); err != nil || !e.learns {
		return err
	}
	return e.checkAssignments(e.read)
}

// variablesRead gives the first binding of each variable or function whose value is used anywhere.
func variablesRead(file *syntax.File) map[*syntax.Ident]bool {
	written, read := map[*syntax.Ident]bool{}, map[*syntax.Ident]bool{}
	for _, node := range nodesIn[syntax.Node](file) {
		switch node := node.(type) {
		case *syntax.DefStmt:
			written[node.Name] = true
		case *syntax.AssignStmt:
			for _, variable := range targets(node.LHS) {
				written[variable] = node.Op == syntax.EQ
			}
		case *syntax.Ident:
			if binding, bound := node.Binding.(*resolve.Binding); bound && !written[node] {
				read[binding.First] = true
			}
		}
	}
	return read
}

// checkCalled names each function that nothing calls. That is only a note, unless the function stands in for a learn
// that the script lacks.
func (e *execution) checkCalled(read map[*syntax.Ident]bool) error {
	lacksLearn := e.learns && !slices.Contains(globalNames(e.file), "learn")
	for _, def := range nodesIn[*syntax.DefStmt](e.file) {
		name, binding := def.Name.Name, def.Name.Binding.(*resolve.Binding)
		isCallback := slices.ContainsFunc(e.signatures(), func(s signature) bool { return s.name == name })
		switch {
		case read[binding.First] || isCallback && binding.Scope == resolve.Global:
		case lacksLearn && len(def.Params) >= 3 && changesCollections(def):
			return mistakeAt(def.Def, "nothing calls %.40s, so the script never learns from it. The function that is called "+
				"after each step must be %s, with no indentation", name, defLearn)
		default:
			e.printed.write(fmt.Sprintf("Note: nothing calls %.40s (line %d).\n", name, def.Def.Line))
		}
	}
	return nil
}

// changesCollections reports whether a function sets an item, or has a statement that only calls a method.
func changesCollections(def *syntax.DefStmt) bool {
	return slices.ContainsFunc(nodesIn[syntax.Stmt](def), func(statement syntax.Stmt) bool {
		switch statement := statement.(type) {
		case *syntax.AssignStmt:
			return len(nodesIn[*syntax.IndexExpr](statement.LHS)) > 0
		case *syntax.ExprStmt:
			if call, isCall := statement.X.(*syntax.CallExpr); isCall {
				_, name := method(call)
				return name != ""
			}
		}
		return false
	})
}

// checkAssignments refuses a function that assigns to the name of a top-level variable and never reads the result. It
// must be meant to change that variable, and would quietly do nothing.
func (e *execution) checkAssignments(read map[*syntax.Ident]bool) error {
	topLevel := topLevelVariables(e.file)
	for _, assignment := range nodesIn[*syntax.AssignStmt](e.file) {
		for _, variable := range targets(assignment.LHS) {
			binding := variable.Binding.(*resolve.Binding)
			if binding.Scope == resolve.Local && !read[binding.First] && variable.Name != "_" && slices.Contains(topLevel, variable.Name) {
				return mistakeAt(variable.NamePos, cannotAssign, variable.Name)
			}
		}
	}
	return nil
}

// topLevelVariables lists the names that the top level assigns, outside any loop.
func topLevelVariables(file *syntax.File) (names []string) {
	for _, statement := range file.Stmts {
		if assignment, assigns := statement.(*syntax.AssignStmt); assigns {
			names = append(names, namesIn(assignment.LHS)...)
		}
	}
	return names
}
