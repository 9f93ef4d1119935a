package interpreter

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/grid"
	"example.com/mixwell/core/script"
	"example.com/mixwell/core/script/python"
)

// stateValue is s.
type stateValue struct {
	*script.State
	execution *execution
}

func (s *stateValue) String() string        { return "state " + s.Name }
func (s *stateValue) Type() string          { return "state" }
func (s *stateValue) Freeze()               {}
func (s *stateValue) Truth() starlark.Bool  { return true }
func (s *stateValue) Hash() (uint32, error) { return 0, errors.New(notAPosition) }

func (s *stateValue) AttrNames() []string { return s.execution.fields() }

// fields lists what follows "s." in this world.
func (e *execution) fields() []string {
	if len(e.cells) == 0 {
		return []string{"actions", "name", "q"}
	}
	return []string{"actions", "col", "name", "q", "row", "tile"}
}

func (s *stateValue) Attr(name string) (starlark.Value, error) {
	if !slices.Contains(s.AttrNames(), name) {
		return nil, noField(name, s.AttrNames())
	}
	row, col, _ := grid.Position(s.Name)
	switch name {
	case "row":
		return starlark.MakeInt(row), nil
	case "col":
		return starlark.MakeInt(col), nil
	case "tile":
		return starlark.String(string(s.execution.cells[row][col])), nil
	case "actions":
		actions := make([]starlark.Value, len(s.Actions))
		for i, action := range s.Actions {
			actions[i] = starlark.String(action)
		}
		return starlark.NewList(actions), nil
	case "q":
		s.execution.result.UsesQ = true
		q := starlark.NewDict(len(s.Actions))
		for i, action := range s.Actions {
			if err := q.SetKey(starlark.String(action), starlark.Float(s.Q[i])); err != nil {
				return nil, err
			}
		}
		return q, nil
	}
	return starlark.String(s.Name), nil
}

// comparedName is no identifier, so a script can't shadow it.
const comparedName = "<compared>"

// guardComparisons passes both sides of each ==, != and in through compared, since Starlark would quietly
// find s == (2, 4) false.
func guardComparisons(file *syntax.File) {
	for _, b := range comparisons(file) {
		if dot, isDot := b.X.(*syntax.DotExpr); isDot && dot.Name.Name == "name" && holdsPosition(b.Y) {
			b.X = dot.X // s.name == (2, 4) is the same mistake
		}
		for _, side := range []*syntax.Expr{&b.X, &b.Y} {
			*side = hiddenCall(comparedName, b.OpPos, *side)
		}
	}
}

// comparisons lists each ==, != and in.
func comparisons(file *syntax.File) (found []*syntax.BinaryExpr) {
	operators := []syntax.Token{syntax.EQL, syntax.NEQ, syntax.IN, syntax.NOT_IN}
	syntax.Walk(file, func(node syntax.Node) bool {
		if b, ok := node.(*syntax.BinaryExpr); ok && slices.Contains(operators, b.Op) {
			found = append(found, b)
		}
		return true
	})
	return found
}

// hiddenCall makes a call that the script did not write. Its errors are reported at a position.
func hiddenCall(function string, at syntax.Position, arguments ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: function}, Lparen: at, Args: arguments, Rparen: at}
}

// holdsPosition reports whether an expression has a tuple in it that starts with a number.
func holdsPosition(expression syntax.Expr) (found bool) {
	syntax.Walk(expression, func(node syntax.Node) bool {
		if tuple, isTuple := node.(*syntax.TupleExpr); isTuple && len(tuple.List) > 0 {
			first, isLiteral := tuple.List[0].(*syntax.Literal)
			found = found || isLiteral && first.Token == syntax.INT
		}
		_, isFormat := node.(*syntax.BinaryExpr) // as in "%d,%d" % (2, 4)
		return !isFormat
	})
	return found
}

func compared(c python.Call) (starlark.Value, error) {
	if _, isState := c.Positional[0].(*stateValue); isState {
		return nil, errors.New(notAPosition)
	}
	return c.Positional[0], nil
}
