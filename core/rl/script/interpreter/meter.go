package interpreter

import (
	"errors"
	"slices"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/rl/script/python"
	"example.com/mixwell/core/util/words"
)

// Work is counted in operations. Starlark counts ten of its steps for a turn of a loop or a call, and that is one
// operation. It counts nothing else, so hooks and built-in functions add steps for what is sure to take as long. The
// count then follows the time more closely, and an endless loop reaches the limit sooner.
const (
	stepsPerOperation  = python.StepsPerOperation
	operationsPerCheck = 100_000
	// signInterval is the least time between two signs of life. The clock decides nothing else.
	signInterval = 100 * time.Millisecond
)

// limits are in operations. A call may take more than the cheapest loop makes in 2 s on a desktop. A whole run may
// take perRun, and perStep more for each of its steps.
var limits = struct{ perCall, perRun, perStep uint64 }{200_000_000, 2_000_000_000, 20_000}

// meter owns the thread that runs a script, and stops it at a count that is the same on every machine.
type meter struct {
	thread    starlark.Thread
	callBegan uint64 // in operations
	runSteps  int    // the steps that the agent took before this call
	signal    func() // gives the host a sign of life
	lastSign  time.Time
}

func newMeter(signal func()) *meter {
	m := &meter{signal: signal, lastSign: time.Now()}
	m.thread.OnMaxSteps = m.check
	m.check(&m.thread)
	return m
}

func (m *meter) operations() uint64 { return m.thread.Steps / stepsPerOperation }

func (m *meter) add(operations int) { m.thread.Steps += uint64(operations) * stepsPerOperation }

func (m *meter) startCall(runSteps int) {
	m.callBegan, m.runSteps = m.operations(), runSteps
	m.showLife()
}

func (m *meter) check(thread *starlark.Thread) {
	thread.SetMaxExecutionSteps(thread.Steps + operationsPerCheck*stepsPerOperation)
	m.showLife()
	switch allowed := limits.perRun + limits.perStep*uint64(m.runSteps); {
	case m.operations()-m.callBegan > limits.perCall:
		thread.Cancel("the script was stopped after " + words.Count(int(limits.perCall)) +
			" operations; look for a loop that never ends")
	case m.operations() > allowed:
		thread.Cancel("the script was stopped after " + words.Count(int(allowed)) +
			" operations in this run; do less work at each step")
	}
}

func (m *meter) showLife() {
	if time.Since(m.lastSign) >= signInterval {
		m.lastSign = time.Now()
		m.signal()
	}
}

// guardLoop sees that a while loop that never ends is stopped soon. Each turn counts its condition and its statements,
// and a loop that plainly can't end does not wait for the limit.
func (g *guards) guardLoop(loop *syntax.WhileStmt) {
	const patience = 100_000 // turns
	endless, turns := cannotEnd(loop), 0
	g.wrap(&loop.Cond, func(condition starlark.Value) (starlark.Value, error) {
		g.meter.add(1 + len(loop.Body))
		if endless && bool(condition.Truth()) {
			turns++
		}
		if turns > patience {
			return nil, errors.New("the script was stopped in a loop that never ends: " +
				"nothing in it changes its condition, and it has no break or return")
		}
		return condition, nil
	})
}

// cannotEnd reports whether a loop has no break or return, and a condition that its body can't change.
func cannotEnd(loop *syntax.WhileStmt) bool {
	var assigned []string
	leaves := false
	syntax.Walk(loop, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.ReturnStmt:
			leaves = true
		case *syntax.BranchStmt:
			leaves = leaves || node.Token == syntax.BREAK
		case *syntax.AssignStmt:
			assigned = append(assigned, namesIn(node.LHS)...)
		case *syntax.ForStmt:
			assigned = append(assigned, namesIn(node.Vars)...)
		}
		return true
	})
	return !leaves && isSteady(loop.Cond, assigned) && !mayTestCollection(loop.Cond)
}

// isSteady reports whether an expression is made of literals, fields, and variables that are not assigned.
func isSteady(expression syntax.Expr, assigned []string) bool {
	switch node := expression.(type) {
	case *syntax.Literal:
		return true
	case *syntax.Ident:
		return !slices.Contains(assigned, node.Name)
	case *syntax.DotExpr:
		return isSteady(node.X, assigned)
	case *syntax.ParenExpr:
		return isSteady(node.X, assigned)
	case *syntax.UnaryExpr:
		return isSteady(node.X, assigned)
	case *syntax.BinaryExpr:
		return isSteady(node.X, assigned) && isSteady(node.Y, assigned)
	}
	return false
}

// mayTestCollection reports whether a condition could be like "while queue:" or "while s not in seen:", which a method
// can change with no assignment.
func mayTestCollection(condition syntax.Expr) bool {
	switch node := condition.(type) {
	case *syntax.Ident:
		return node.Name != "True"
	case *syntax.ParenExpr:
		return mayTestCollection(node.X)
	case *syntax.UnaryExpr:
		_, negatesName := node.X.(*syntax.Ident)
		return !negatesName && mayTestCollection(node.X)
	case *syntax.BinaryExpr:
		ordered := slices.Contains([]syntax.Token{syntax.LT, syntax.LE, syntax.GT, syntax.GE}, node.Op)
		_, withLiteral := node.Y.(*syntax.Literal)
		return !ordered && (!withLiteral || node.Op == syntax.AND || node.Op == syntax.OR)
	}
	return false
}
