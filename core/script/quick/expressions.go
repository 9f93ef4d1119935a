package quick

import (
	"fmt"
	"math/big"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/script/python"
)

type expression func(*frame) starlark.Value

func always(value starlark.Value) expression { return func(*frame) starlark.Value { return value } }

func (c *compiler) orNone(source syntax.Expr) expression {
	if source == nil {
		return always(starlark.None)
	}
	return c.expression(source)
}

// constant is the value of a literal, a global or a module's member, and otherwise nil.
func (c *compiler) constant(source syntax.Expr) starlark.Value {
	switch e := source.(type) {
	case *syntax.Literal:
		switch value := e.Value.(type) {
		case int64:
			return starlark.MakeInt64(value)
		case *big.Int:
			return starlark.MakeBigInt(value)
		case float64:
			return starlark.Float(value)
		case string:
			if e.Token == syntax.STRING {
				return starlark.String(value)
			}
		}
	case *syntax.Ident:
		scopes := map[resolve.Scope]starlark.StringDict{
			resolve.Global: c.Globals, resolve.Predeclared: c.Predeclared, resolve.Universal: starlark.Universe,
		}
		return scopes[e.Binding.(*resolve.Binding).Scope][e.Name]
	case *syntax.DotExpr:
		if module, has := c.constant(e.X).(starlark.HasAttrs); has && module.Type() == "module" {
			member, _ := module.Attr(e.Name.Name) // one that is missing gives its error if it is ever reached
			return member
		}
	}
	return nil
}

func (c *compiler) expression(source syntax.Expr) expression {
	if value := c.constant(source); value != nil {
		return always(value)
	}
	p := c.Program
	switch e := source.(type) {
	case *syntax.ParenExpr:
		return c.expression(e.X)
	case *syntax.Ident:
		return c.variable(e)
	case *syntax.DotExpr:
		owner := c.expression(e.X)
		return func(f *frame) starlark.Value { return p.field(owner(f), e) }
	case *syntax.IndexExpr:
		return c.index(e)
	case *syntax.SliceExpr:
		parts := c.several([]syntax.Expr{e.X, e.Lo, e.Hi, e.Step})
		return func(f *frame) starlark.Value { return p.interpret("slice", e.Lbrack, parts(f)...) }
	case *syntax.TupleExpr:
		items := c.several(e.List)
		return func(f *frame) starlark.Value { return items(f) }
	case *syntax.ListExpr:
		items := c.several(e.List)
		return func(f *frame) starlark.Value { return starlark.NewList(items(f)) }
	case *syntax.DictExpr:
		return c.dict(e)
	case *syntax.Comprehension:
		return c.comprehension(e)
	case *syntax.CondExpr:
		condition, then, otherwise := c.expression(e.Cond), c.expression(e.True), c.expression(e.False)
		return func(f *frame) starlark.Value {
			if condition(f).Truth() {
				return then(f)
			}
			return otherwise(f)
		}
	case *syntax.UnaryExpr:
		operand := c.expression(e.X)
		c.declined = c.declined || e.Op == syntax.STAR || e.Op == syntax.STARSTAR
		return func(f *frame) starlark.Value {
			value, err := starlark.Unary(e.Op, operand(f))
			check(e.OpPos, err)
			return value
		}
	case *syntax.BinaryExpr:
		return c.binary(e)
	case *syntax.CallExpr:
		return c.call(e)
	case *syntax.LambdaExpr:
		inner := &function{Function: e.Function.(*resolve.Function)}
		p.compile(inner)
		c.hasLambda, c.declined = true, c.declined || inner.body == nil || inner.spare == nil
		return func(f *frame) starlark.Value { return &lambda{p, inner, f.locals} }
	}
	c.declined = true
	return nil
}

func (c *compiler) several(sources []syntax.Expr) func(*frame) starlark.Tuple {
	items := make([]expression, len(sources))
	for i, source := range sources {
		items[i] = c.orNone(source)
	}
	return func(f *frame) starlark.Tuple {
		values := make(starlark.Tuple, len(items))
		for i, item := range items {
			values[i] = item(f)
		}
		return values
	}
}

func (c *compiler) variable(name *syntax.Ident) expression {
	binding := name.Binding.(*resolve.Binding)
	slot, isOuter := binding.Index, binding.Scope == resolve.Free
	if isOuter {
		slot = c.FreeVars[slot].Index
	}
	c.declined = c.declined || binding.Scope == resolve.Global // one that was never given a value
	return func(f *frame) starlark.Value {
		variables := f.locals
		if isOuter {
			variables = f.outer
		}
		if variables[slot] == nil {
			fail(name.NamePos, fmt.Errorf("local variable %s referenced before assignment", name.Name))
		}
		return variables[slot]
	}
}

// index makes no tuple for Q[s, a], where Q can recall the value without one.
func (c *compiler) index(e *syntax.IndexExpr) expression {
	p, inner := c.Program, e.Y
	if bracketed, is := inner.(*syntax.ParenExpr); is {
		inner = bracketed.X
	}
	table, isTable := c.constant(e.X).(*python.DefaultDict)
	if pair, isTuple := inner.(*syntax.TupleExpr); isTable && isTuple && len(pair.List) == 2 {
		first, second := c.expression(pair.List[0]), c.expression(pair.List[1])
		return func(f *frame) starlark.Value {
			x, y := first(f), second(f)
			if value := table.Recall(x, y); value != nil {
				return value
			}
			return p.item(table, starlark.Tuple{x, y}, e.Lbrack)
		}
	}
	owner, key := c.expression(e.X), c.expression(e.Y)
	return func(f *frame) starlark.Value { return p.item(owner(f), key(f), e.Lbrack) }
}

func (c *compiler) dict(e *syntax.DictExpr) expression {
	var keys, values []expression
	for _, source := range e.List {
		entry := source.(*syntax.DictEntry)
		keys, values = append(keys, c.expression(entry.Key)), append(values, c.expression(entry.Value))
	}
	return func(f *frame) starlark.Value {
		dict := new(starlark.Dict)
		for i := range keys {
			key, at := keys[i](f), e.List[i].(*syntax.DictEntry).Colon
			if check(at, dict.SetKey(key, values[i](f))); dict.Len() <= i {
				fail(at, fmt.Errorf("duplicate key: %v", key))
			}
		}
		return dict
	}
}

// comprehension keeps what it is building beside its closures, which is safe as no function runs twice at once.
func (c *compiler) comprehension(e *syntax.Comprehension) expression {
	if entry, isDict := e.Body.(*syntax.DictEntry); isDict {
		var dict *starlark.Dict
		key, value := c.expression(entry.Key), c.expression(entry.Value)
		fill := c.clauses(e.Clauses, func(f *frame) flow { check(entry.Colon, dict.SetKey(key(f), value(f))); return onwards })
		return func(f *frame) starlark.Value {
			dict = new(starlark.Dict)
			fill(f)
			return dict
		}
	}
	const usualLength = 4 // the actions on a map
	var items []starlark.Value
	item := c.expression(e.Body)
	fill := c.clauses(e.Clauses, func(f *frame) flow { items = append(items, item(f)); return onwards })
	return func(f *frame) starlark.Value {
		items = make([]starlark.Value, 0, usualLength)
		fill(f)
		return starlark.NewList(items)
	}
}

func (c *compiler) clauses(clauses []syntax.Node, innermost statement) statement {
	if len(clauses) == 0 {
		return innermost
	}
	rest := c.clauses(clauses[1:], innermost)
	if loop, isFor := clauses[0].(*syntax.ForClause); isFor {
		return c.loop(loop.Vars, loop.X, loop.For, rest)
	}
	condition := c.expression(clauses[0].(*syntax.IfClause).Cond)
	return func(f *frame) flow {
		if condition(f).Truth() {
			return rest(f)
		}
		return onwards
	}
}

func (c *compiler) binary(e *syntax.BinaryExpr) expression {
	x, y := c.expression(e.X), c.expression(e.Y)
	switch e.Op {
	case syntax.AND, syntax.OR:
		decisive := starlark.Bool(e.Op == syntax.OR)
		return func(f *frame) starlark.Value {
			if first := x(f); first.Truth() == decisive {
				return first
			}
			return y(f)
		}
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		return func(f *frame) starlark.Value { return starlark.Bool(compare(e.Op, x(f), y(f), e.OpPos)) }
	case syntax.NOT_IN:
		return func(f *frame) starlark.Value { return !arithmetic(syntax.IN, x(f), y(f), e.OpPos).Truth() }
	}
	return func(f *frame) starlark.Value { return arithmetic(e.Op, x(f), y(f), e.OpPos) }
}

func (c *compiler) call(e *syntax.CallExpr) expression {
	var positional, named []syntax.Expr
	var names []starlark.Value
	for _, argument := range e.Args {
		if pair, isBinary := argument.(*syntax.BinaryExpr); isBinary && pair.Op == syntax.EQ {
			names, named = append(names, starlark.String(pair.X.(*syntax.Ident).Name)), append(named, pair.Y)
		} else {
			positional = append(positional, argument)
		}
	}
	p := c.Program
	if own, isOwn := c.constant(e.Fn).(*starlark.Function); isOwn && named == nil {
		return c.callOwn(own, positional, e.Lparen)
	}
	callee, arguments := c.expression(e.Fn), c.several(positional)
	if named == nil {
		return func(f *frame) starlark.Value { return p.call(callee(f), arguments(f), nil, e.Lparen) }
	}
	values := c.several(named)
	return func(f *frame) starlark.Value {
		function, given, pairs := callee(f), arguments(f), make([]starlark.Tuple, len(names))
		for i, value := range values(f) {
			pairs[i] = starlark.Tuple{names[i], value}
		}
		return p.call(function, given, pairs, e.Lparen)
	}
}

// callOwn calls one of the script's own functions, which copy their arguments.
func (c *compiler) callOwn(own *starlark.Function, sources []syntax.Expr, at syntax.Position) expression {
	p, callee := c.Program, c.Program.function(own)
	arguments, values := make([]expression, len(sources)), make(starlark.Tuple, len(sources))
	for i, source := range sources {
		arguments[i] = c.expression(source)
	}
	return func(f *frame) starlark.Value {
		for i, argument := range arguments {
			values[i] = argument(f)
		}
		if callee.takes(len(values)) {
			return p.run(callee, values, nil, at)
		}
		return p.call(own, values, nil, at)
	}
}
