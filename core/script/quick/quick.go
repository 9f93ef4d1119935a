// Package quick runs a script's functions several times faster than Starlark's interpreter does in WebAssembly, with
// the same results and the same errors.
//
// Once the top level has run, no global can be assigned again. So each function is turned into Go closures in which
// globals are constants, and since Starlark has no recursion, its variables need no new memory at each call. The
// common cases of an operation are done here, and all others by Starlark. A function that has anything rarer in it,
// such as a default argument or an inner def, is left to the interpreter whole.
package quick

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// ticksPerCheck is how many calls and turns of loops pass between two calls of Check.
const ticksPerCheck = 2000

// Program is a script whose top level has run. After an error it must not be used again.
type Program struct {
	File                 *syntax.File // resolved
	Globals, Predeclared starlark.StringDict
	Thread               *starlark.Thread
	// Check is called now and then, and stops the script with its error.
	Check func() error
	// Listed gives the items of owner.field, if that is a new list each time, so that a loop need not make one.
	Listed func(owner starlark.Value, field string) []starlark.Value

	functions map[*starlark.Function]*function
	ticks     int
}

// frame is the variables of one call.
type frame struct {
	locals   []starlark.Value
	outer    []starlark.Value // of the function that a lambda is in
	returned starlark.Value
}

// function is a def or a lambda. Its body is nil if it is left to the interpreter.
type function struct {
	*resolve.Function
	body    statement
	spare   *frame // nil if a lambda may keep the variables after the call
	running bool
}

// Func is a function of the script, ready to be called.
type Func func(arguments []starlark.Value) (starlark.Value, error)

// Prepare gives the quickest way to call a function.
func (p *Program) Prepare(own *starlark.Function) Func {
	f := p.function(own)
	return func(arguments []starlark.Value) (returned starlark.Value, err error) {
		if !f.takes(len(arguments)) {
			return starlark.Call(p.Thread, own, arguments, nil)
		}
		defer catch(&err)
		return p.run(f, arguments, nil, f.Pos), nil
	}
}

// function compiles a top-level def, once.
func (p *Program) function(own *starlark.Function) *function {
	if f, known := p.functions[own]; known {
		return f
	}
	if p.functions == nil {
		p.functions = map[*starlark.Function]*function{}
	}
	f := &function{}
	p.functions[own] = f
	for _, statement := range p.File.Stmts {
		if def, isDef := statement.(*syntax.DefStmt); isDef && def.Def == own.Position() {
			f.Function = def.Function.(*resolve.Function)
			p.compile(f)
		}
	}
	return f
}

// compiler is the state of one function's translation.
type compiler struct {
	*Program
	*function
	hasLambda, declined bool
}

func (p *Program) compile(f *function) {
	c := &compiler{Program: p, function: f}
	for _, parameter := range f.Params {
		if _, isPlain := parameter.(*syntax.Ident); !isPlain {
			return
		}
	}
	if body := c.block(f.Body); !c.declined {
		f.body = body
	}
	if !c.hasLambda {
		f.spare = &frame{locals: make([]starlark.Value, len(f.Locals))}
	}
}

func (f *function) takes(arguments int) bool { return f.body != nil && len(f.Params) == arguments }

// run calls a function from a place.
func (p *Program) run(f *function, arguments, outer []starlark.Value, from syntax.Position) starlark.Value {
	if p.tick(from); f.running {
		fail(from, fmt.Errorf("function %s called recursively", f.Name))
	}
	own := f.spare
	if own == nil {
		own = &frame{locals: make([]starlark.Value, len(f.Locals))}
	}
	clear(own.locals[copy(own.locals, arguments):])
	own.outer, own.returned, f.running = outer, starlark.None, true
	f.body(own)
	f.running = false
	return own.returned
}

func (p *Program) tick(at syntax.Position) {
	if p.ticks++; p.ticks%ticksPerCheck == 0 {
		check(at, p.Check())
	}
}

// failure carries a script's error up through the closures, which spares each of them a test.
type failure struct{ *starlark.EvalError }

func check(at syntax.Position, err error) {
	if err != nil {
		fail(at, err)
	}
}

// fail ends the script. An error from further in keeps its own places, after this one.
func fail(at syntax.Position, err error) {
	placed := &starlark.EvalError{Msg: err.Error(), CallStack: starlark.CallStack{{Pos: at}}}
	if inner, is := errors.AsType[*starlark.EvalError](err); is {
		placed.CallStack = slices.Concat(placed.CallStack, inner.CallStack)
	}
	panic(failure{placed})
}

func catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case failure:
		*err = caught.EvalError
	default:
		panic(caught)
	}
}

// lambda is one as a value.
type lambda struct {
	program  *Program
	function *function
	outer    []starlark.Value
}

func (l *lambda) Name() string          { return "lambda" }
func (l *lambda) String() string        { return "<function lambda>" }
func (l *lambda) Type() string          { return "function" }
func (l *lambda) Freeze()               {}
func (l *lambda) Truth() starlark.Bool  { return true }
func (l *lambda) Hash() (uint32, error) { return starlark.String(l.Name()).Hash() }

func (l *lambda) CallInternal(
	_ *starlark.Thread, arguments starlark.Tuple, named []starlark.Tuple,
) (_ starlark.Value, err error) {
	if len(named) > 0 || len(arguments) != len(l.function.Params) {
		given := arguments
		var pairs []any
		arguments = make(starlark.Tuple, len(l.function.Params))
		for i, parameter := range l.function.Params {
			pairs = append(pairs, parameter.(*syntax.Ident).Name, &arguments[i])
		}
		if err := starlark.UnpackArgs(l.Name(), given, named, pairs...); err != nil {
			return nil, err
		}
	}
	defer catch(&err)
	return l.program.run(l.function, arguments, l.outer, l.function.Pos), nil
}
