package interpreter

import (
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A hook sees a value on its way through an expression, and passes it on, replaces it or refuses it. An expression x
// is rewritten as hook[x], since Starlark indexes several times faster than it calls, and counts no work for it.
// Starlark has no recursion, so a hook can keep a value until the expression around it has used that.
type hook func(starlark.Value) (starlark.Value, error)

func (h hook) Get(value starlark.Value) (starlark.Value, bool, error) {
	value, err := h(value)
	return value, true, err
}

func (h hook) String() string        { return "hook" }
func (h hook) Type() string          { return "hook" }
func (h hook) Freeze()               {}
func (h hook) Truth() starlark.Bool  { return true }
func (h hook) Hash() (uint32, error) { return 0, nil }

// guards puts hooks in a script's syntax tree.
type guards struct {
	*execution
	scope      starlark.StringDict             // the predeclared names, and the hooks
	assigned   map[*syntax.Ident][]syntax.Expr // by each variable's first binding: the expressions that = gives it
	assignedTo map[syntax.Expr]bool            // the left sides of assignments
	numbered   map[string]*numberedParts       // by the name of a dict
}

// withGuards puts hooks in the resolved file. It returns what to compile, and the names that this needs.
func (e *execution) withGuards() (*syntax.File, starlark.StringDict) {
	g := &guards{
		execution: e, scope: maps.Clone(e.predeclared), assigned: valuesAssigned(e.file),
		assignedTo: map[syntax.Expr]bool{}, numbered: map[string]*numberedParts{},
	}
	nodes := nodesIn[syntax.Node](e.file)
	for _, node := range nodes { // first, as it goes by the shape of the expressions inside
		if loop, isLoop := node.(*syntax.WhileStmt); isLoop {
			g.guardLoop(loop)
		}
	}
	for _, node := range nodes {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			g.assignedTo[node.LHS] = true
		case *syntax.BinaryExpr:
			g.guardComparison(node)
		case *syntax.IndexExpr:
			g.guardSortedPick(node)
			g.guardIndex(node)
		case *syntax.CallExpr:
			g.guardExtreme(node)
			g.guardKeyMethod(node)
		}
	}
	for _, wanted := range e.signatures() {
		if def := definition(e.file, wanted.name); def != nil {
			g.noteReturns(def)
		}
	}
	guarded := *e.file
	guarded.Stmts = append(g.copiesToGlobals(), e.file.Stmts...)
	return &guarded, g.scope
}

// wrap passes an expression's value through a hook, whose errors are reported where the expression starts.
func (g *guards) wrap(expression *syntax.Expr, h hook) {
	name := fmt.Sprintf("<hook %d>", len(g.scope)) // no identifier, so a script can't shadow it
	g.scope[name] = h
	at := syntax.Start(*expression)
	*expression = &syntax.IndexExpr{X: &syntax.Ident{NamePos: at, Name: name}, Lbrack: at, Y: *expression, Rbrack: at}
}

// copiesToGlobals gives "name = name" for each name in scope that the script does not bind. Starlark finds a global
// by its number, and a predeclared name by hashing it at each use.
func (g *guards) copiesToGlobals() (copies []syntax.Stmt) {
	start, bound := syntax.MakePosition(&g.file.Path, 1, 1), globalNames(g.file)
	for _, name := range g.scope.Keys() {
		if !slices.Contains(bound, name) {
			copies = append(copies, &syntax.AssignStmt{
				OpPos: start, Op: syntax.EQ, LHS: &syntax.Ident{NamePos: start, Name: name}, RHS: &syntax.Ident{NamePos: start, Name: name},
			})
		}
	}
	return copies
}

// noteReturns keeps the line of the return statement that ends each call of a function.
func (g *guards) noteReturns(def *syntax.DefStmt) {
	line := g.returnLine(def.Name.Name)
	syntax.Walk(def, func(node syntax.Node) bool {
		if statement, returns := node.(*syntax.ReturnStmt); returns && statement.Result != nil {
			g.wrap(&statement.Result, func(result starlark.Value) (starlark.Value, error) {
				*line = int(statement.Return.Line)
				return result, nil
			})
		}
		inner, isDef := node.(*syntax.DefStmt)
		return !isDef || inner == def
	})
}

func (e *execution) returnLine(function string) *int {
	if e.returnLines[function] == nil {
		e.returnLines[function] = new(int)
	}
	return e.returnLines[function]
}
