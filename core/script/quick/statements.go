package quick

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// flow is how a statement ended.
type flow int

const (
	onwards flow = iota
	broke
	continued
	returned
)

type (
	statement func(*frame) flow
	target    func(*frame, starlark.Value) // what stands to the left of =
)

func (c *compiler) block(source []syntax.Stmt) statement {
	statements := make([]statement, len(source))
	for i, own := range source {
		statements[i] = c.statement(own)
	}
	if len(statements) == 1 {
		return statements[0]
	}
	return func(f *frame) flow {
		for _, own := range statements {
			if ended := own(f); ended != onwards {
				return ended
			}
		}
		return onwards
	}
}

func (c *compiler) statement(source syntax.Stmt) statement {
	switch s := source.(type) {
	case *syntax.ExprStmt:
		value := c.expression(s.X)
		return func(f *frame) flow { value(f); return onwards }
	case *syntax.BranchStmt:
		ended := map[syntax.Token]flow{syntax.PASS: onwards, syntax.BREAK: broke, syntax.CONTINUE: continued}[s.Token]
		return func(*frame) flow { return ended }
	case *syntax.ReturnStmt:
		value := c.orNone(s.Result)
		return func(f *frame) flow { f.returned = value(f); return returned }
	case *syntax.IfStmt:
		condition, then, otherwise := c.expression(s.Cond), c.block(s.True), c.block(s.False)
		return func(f *frame) flow {
			if condition(f).Truth() {
				return then(f)
			}
			return otherwise(f)
		}
	case *syntax.ForStmt:
		return c.loop(s.Vars, s.X, s.For, c.block(s.Body))
	case *syntax.WhileStmt:
		return c.while(s)
	case *syntax.AssignStmt:
		if s.Op != syntax.EQ {
			return c.update(s)
		}
		value, assign := c.expression(s.RHS), c.target(s.LHS, s.OpPos)
		return func(f *frame) flow { assign(f, value(f)); return onwards }
	}
	c.declined = true
	return nil
}

// afterLoop is how a loop ends, whose last turn ended in that way.
func afterLoop(last flow) flow {
	if last == returned {
		return returned
	}
	return onwards
}

func (ended flow) leavesLoop() bool { return ended == broke || ended == returned }

func (c *compiler) while(s *syntax.WhileStmt) statement {
	p, condition, body := c.Program, c.expression(s.Cond), c.block(s.Body)
	return func(f *frame) flow {
		for condition(f).Truth() {
			p.tick(s.While)
			if ended := body(f); ended.leavesLoop() {
				return afterLoop(ended)
			}
		}
		return onwards
	}
}

// loop is a for, as a statement or in a comprehension.
func (c *compiler) loop(variables, over syntax.Expr, at syntax.Position, body statement) statement {
	p, assign := c.Program, c.target(variables, at)
	turn := func(f *frame, item starlark.Value) flow {
		p.tick(at)
		assign(f, item)
		return body(f)
	}
	dot, isField := over.(*syntax.DotExpr)
	if !isField {
		items := c.expression(over)
		return func(f *frame) flow { return p.iterate(f, items(f), at, turn) }
	}
	owner := c.expression(dot.X)
	return func(f *frame) flow {
		own := owner(f)
		items := p.Listed(own, dot.Name.Name)
		if items == nil {
			return p.iterate(f, p.field(own, dot), at, turn)
		}
		for _, item := range items {
			if ended := turn(f, item); ended.leavesLoop() {
				return afterLoop(ended)
			}
		}
		return onwards
	}
}

func (p *Program) iterate(f *frame, items starlark.Value, at syntax.Position, turn func(*frame, starlark.Value) flow) flow {
	iterator := starlark.Iterate(items)
	if iterator == nil {
		p.interpret("iterate", at, items) // for its error
	}
	var item starlark.Value
	ended := onwards
	for !ended.leavesLoop() && iterator.Next(&item) {
		ended = turn(f, item)
	}
	iterator.Done()
	return afterLoop(ended)
}

func (c *compiler) target(source syntax.Expr, at syntax.Position) target {
	switch t := source.(type) {
	case *syntax.ParenExpr:
		return c.target(t.X, at)
	case *syntax.Ident:
		slot := t.Binding.(*resolve.Binding).Index
		return func(f *frame, value starlark.Value) { f.locals[slot] = value }
	case *syntax.IndexExpr:
		p, owner, key := c.Program, c.expression(t.X), c.expression(t.Y)
		return func(f *frame, value starlark.Value) { p.setItem(owner(f), key(f), value, t.Lbrack) }
	case *syntax.TupleExpr:
		return c.unpacking(t.List, at)
	}
	c.declined = true
	return nil
}

func (c *compiler) unpacking(sources []syntax.Expr, at syntax.Position) target {
	p, targets := c.Program, make([]target, len(sources))
	for i, source := range sources {
		targets[i] = c.target(source, at)
	}
	unpack := unpacker(len(targets))
	return func(f *frame, value starlark.Value) {
		items, isTuple := value.(starlark.Tuple)
		if !isTuple || len(items) != len(targets) {
			items = p.call(unpack, starlark.Tuple{value}, nil, at).(starlark.Tuple)
		}
		for i, assign := range targets {
			assign(f, items[i])
		}
	}
}

// update is x += y and its like.
func (c *compiler) update(s *syntax.AssignStmt) statement {
	p, operand, operator := c.Program, c.expression(s.RHS), s.Op-syntax.PLUS_EQ+syntax.PLUS
	combine := func(old, by starlark.Value) starlark.Value {
		if _, isList := old.(*starlark.List); isList && operator == syntax.PLUS {
			return p.interpret("extend", s.OpPos, old, by)
		}
		return arithmetic(operator, old, by, s.OpPos)
	}
	c.declined = c.declined || operator == syntax.PIPE // which changes a dict in place
	switch t := s.LHS.(type) {
	case *syntax.Ident:
		old, assign := c.expression(t), c.target(t, s.OpPos)
		return func(f *frame) flow { assign(f, combine(old(f), operand(f))); return onwards }
	case *syntax.IndexExpr:
		owner, key := c.expression(t.X), c.expression(t.Y)
		return func(f *frame) flow {
			x, k := owner(f), key(f)
			p.setItem(x, k, combine(p.item(x, k, t.Lbrack), operand(f)), t.Lbrack)
			return onwards
		}
	}
	c.declined = true
	return nil
}
