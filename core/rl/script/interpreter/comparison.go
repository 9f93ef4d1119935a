package interpreter

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/rl/script/python"
)

// comparison is one ==, != or in of a script. It gives Python's answer for reward == True and type(x) == int, and
// refuses s == (2, 4) and action == 0, which would always be false. It takes the place of the right operand, as a
// container: x == y is rewritten as x in hook[y].
type comparison struct {
	starlark.Value // the right operand
	world          *world
	membership     bool // the operator is in or not in
	dict           *checkedDict

	ofState bool         // one side is a parameter that is given a state, or a state's name
	literal syntax.Token // INT or STRING, if one side is written out and starts with such a literal
	// A variable may start as 0 or "" to mean "none yet", and so be of another type on purpose. A comparison is trusted
	// if it has such a variable, or once it has met two values of one type.
	trusted bool
	mixUps  int
}

func (g *guards) guardComparison(b *syntax.BinaryExpr) {
	rewritten, compares := map[syntax.Token]syntax.Token{
		syntax.EQL: syntax.IN, syntax.NEQ: syntax.NOT_IN, syntax.IN: syntax.IN, syntax.NOT_IN: syntax.NOT_IN,
	}[b.Op]
	if other, isName := b.Y.(*syntax.Ident); !compares || isName && other.Name == "None" {
		return
	}
	c := &comparison{
		world: g.world, membership: b.Op == rewritten, dict: g.newCheckedDict(b.Y),
		ofState: g.isState(b.X) || g.isState(b.Y), literal: cmp.Or(firstLiteral(b.X), firstLiteral(b.Y)),
		trusted: g.startsAsLiteral(b.X) || g.startsAsLiteral(b.Y),
	}
	b.Op = rewritten
	g.wrap(&b.Y, func(right starlark.Value) (starlark.Value, error) {
		c.Value = right
		return c, nil
	})
}

// isState reports whether an expression is a parameter that is given a state, or has the form x.name.
func (g *guards) isState(expression syntax.Expr) bool {
	switch node := expression.(type) {
	case *syntax.DotExpr:
		return node.Name.Name == "name"
	case *syntax.Ident:
		return node.Name == parameterAt(definition(g.file, "learn"), 3) ||
			slices.ContainsFunc(g.signatures(), func(s signature) bool { return node.Name == parameterAt(definition(g.file, s.name), 0) })
	}
	return false
}

// startsAsLiteral reports whether an expression is a variable that is given a literal, and somewhere else a value that is not one.
func (g *guards) startsAsLiteral(expression syntax.Expr) bool {
	variable, isVariable := expression.(*syntax.Ident)
	if !isVariable {
		return false
	}
	var literal, computed bool
	for _, value := range g.assigned[variable.Binding.(*resolve.Binding).First] {
		_, isLiteral := value.(*syntax.Literal)
		literal, computed = literal || isLiteral, computed || !isLiteral
	}
	return literal && computed
}

// firstLiteral gives the kind of a literal, or of the one that starts a list or a tuple. Otherwise it is 0.
func firstLiteral(expression syntax.Expr) syntax.Token {
	var items []syntax.Expr
	switch node := expression.(type) {
	case *syntax.Literal:
		return node.Token
	case *syntax.ParenExpr:
		return firstLiteral(node.X)
	case *syntax.TupleExpr:
		items = node.List
	case *syntax.ListExpr:
		items = node.List
	}
	if len(items) == 0 {
		return 0
	}
	return firstLiteral(items[0])
}

// Has compares the left operand with the right.
func (c *comparison) Has(left starlark.Value) (bool, error) {
	if !c.membership {
		return c.equal(left, c.Value)
	}
	if s, isState := left.(*state); isState && !c.world.learns {
		_, err := s.Hash()
		return false, err
	}
	switch items := c.Value.(type) {
	case *starlark.List, starlark.Tuple:
		return c.among(left, items.(starlark.Indexable))
	case *starlark.Set:
		has := func(item starlark.Value) bool {
			found, _ := items.Has(item) // no set has an item that can't be hashed
			return found
		}
		if has(left) {
			return true, nil
		}
		return false, c.dict.checkMissingIn(left, has)
	}
	if c.dict.standInFor(c.Value) {
		return c.dict.Has(left)
	}
	found, err := starlark.Binary(syntax.IN, left, c.Value)
	return found == starlark.True, err
}

func (c *comparison) among(wanted starlark.Value, items starlark.Indexable) (bool, error) {
	for i := range items.Len() {
		if equal, err := c.equal(wanted, items.Index(i)); equal || err != nil {
			return equal, err
		}
	}
	return false, nil
}

func (c *comparison) equal(a, b starlark.Value) (bool, error) {
	equal, err := python.Equal(a, b)
	if equal || err != nil || c.trusted || a.Type() == b.Type() {
		c.trusted = true
		return equal, err
	}
	ofState := c.mistakesState(a, b) || c.mistakesState(b, a)
	if !ofState && !slices.ContainsFunc(c.world.spellings(a), func(spelled starlark.Value) bool { return same(spelled, b) }) {
		return false, nil
	}
	// A learner's memory may be yet to get its first real value, so only a plain case is refused the first time.
	const patience = 10
	c.mixUps++
	if c.world.learns && c.mixUps < patience && c.literal != syntax.INT && (!ofState || c.literal == 0) {
		return false, nil
	}
	return false, c.refusal(a, b)
}

// mistakesState reports whether a state or a state's name is compared with a position, a number or a string that is
// written out, or that spells any state.
func (c *comparison) mistakesState(subject, other starlark.Value) bool {
	_, isState := subject.(*state)
	if isState && !c.world.learns {
		return true
	}
	name, isString := subject.(starlark.String)
	if !c.ofState || !isState && (!isString || c.world.stateNamed[string(name)] == nil) || other.Type() == "state" {
		return false
	}
	names := c.world.namesMeantBy(other)
	return len(names) > 0 && (c.literal != 0 || c.world.stateNamed[names[0]] != nil)
}

func (c *comparison) refusal(a, b starlark.Value) error {
	if a.Type() == "state" || b.Type() == "state" {
		return errors.New(c.world.notAPosition())
	}
	return fmt.Errorf("%.40s is never equal to %.40s: %s", a.String(), b.String(), c.world.mixUp(a, b, ""))
}

func same(a, b starlark.Value) bool {
	equal, err := starlark.Equal(a, b)
	return equal && err == nil
}
