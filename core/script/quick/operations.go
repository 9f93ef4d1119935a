package quick

import (
	"fmt"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/script/python"
)

// interpreted has the operations that Starlark does not export, as functions.
var interpreted = sync.OnceValue(func() starlark.StringDict {
	return define(`
def item(x, key): return x[key]
def set_item(x, key, value): x[key] = value
def slice(x, low, high, step): return x[low:high:step]
def iterate(x): return [0 for _ in x]
def extend(x, more):
    x += more
    return x
`)
})

func define(source string) starlark.StringDict {
	functions, err := starlark.ExecFileOptions(&syntax.FileOptions{}, &starlark.Thread{}, "<quick>", source, nil)
	if err != nil {
		panic(err) // the source is this file's own
	}
	return functions
}

// unpacker is the function that gives the items of a value as a tuple, and fails unless there are that many.
func unpacker(count int) starlark.Value {
	var names strings.Builder
	for i := range count {
		fmt.Fprintf(&names, "x%d,", i)
	}
	return define(fmt.Sprintf("def unpack(x):\n  (%[1]s) = x\n  return (%[1]s)", names.String()))["unpack"]
}

func (p *Program) interpret(operation string, at syntax.Position, operands ...starlark.Value) starlark.Value {
	return p.call(interpreted()[operation], operands, nil, at)
}

func (p *Program) call(
	callee starlark.Value, arguments starlark.Tuple, named []starlark.Tuple, at syntax.Position,
) starlark.Value {
	var value starlark.Value
	var err error
	if builtin, is := callee.(*starlark.Builtin); is {
		value, err = builtin.CallInternal(p.Thread, arguments, named)
	} else {
		value, err = starlark.Call(p.Thread, callee, arguments, named)
	}
	check(at, err)
	return value
}

func (p *Program) field(owner starlark.Value, dot *syntax.DotExpr) starlark.Value {
	if fields, has := owner.(starlark.HasAttrs); has {
		if value, err := fields.Attr(dot.Name.Name); value != nil && err == nil {
			return value
		}
	}
	read := define("def field(x): return x." + dot.Name.Name)["field"] // for its error
	return p.call(read, starlark.Tuple{owner}, nil, dot.Dot)
}

func (p *Program) item(owner, key starlark.Value, at syntax.Position) starlark.Value {
	var value starlark.Value
	var found bool
	var err error
	switch items := owner.(type) {
	case *python.DefaultDict:
		value, found, err = items.Get(key)
	case *starlark.Dict:
		value, found, err = items.Get(key)
	case *starlark.List:
		if i, within := place(key, items.Len()); within {
			return items.Index(i)
		}
	case starlark.Tuple:
		if i, within := place(key, len(items)); within {
			return items[i]
		}
	}
	if check(at, err); found {
		return value
	}
	return p.interpret("item", at, owner, key)
}

// place reads an index that counts from the start of a sequence.
func place(key starlark.Value, length int) (index int, within bool) {
	whole, isInt := key.(starlark.Int)
	if !isInt {
		return 0, false
	}
	i, fits := whole.Int64()
	return int(i), fits && i >= 0 && i < int64(length)
}

func (p *Program) setItem(owner, key, value starlark.Value, at syntax.Position) {
	switch items := owner.(type) {
	case *python.DefaultDict:
		check(at, items.SetKey(key, value))
	case *starlark.Dict:
		check(at, items.SetKey(key, value))
	default:
		p.interpret("set_item", at, owner, key, value)
	}
}

// asFloats gives two floats, or a float and an int that a float holds exactly.
func asFloats(x, y starlark.Value) (a, b float64, are bool) {
	first, firstIs := x.(starlark.Float)
	second, secondIs := y.(starlark.Float)
	switch {
	case firstIs && secondIs:
		return float64(first), float64(second), true
	case firstIs:
		b, are = exactFloat(y)
		return float64(first), b, are
	case secondIs:
		a, are = exactFloat(x)
		return a, float64(second), are
	}
	return 0, 0, false
}

func exactFloat(x starlark.Value) (float64, bool) {
	whole, isInt := x.(starlark.Int)
	if !isInt {
		return 0, false
	}
	i, fits := whole.Int64()
	return float64(i), fits && -1<<53 <= i && i <= 1<<53
}

func arithmetic(operator syntax.Token, x, y starlark.Value, at syntax.Position) starlark.Value {
	if a, b, are := asFloats(x, y); are {
		switch {
		case operator == syntax.PLUS:
			return starlark.Float(a + b)
		case operator == syntax.MINUS:
			return starlark.Float(a - b)
		case operator == syntax.STAR:
			return starlark.Float(a * b)
		case operator == syntax.SLASH && b != 0:
			return starlark.Float(a / b)
		}
	}
	value, err := starlark.Binary(operator, x, y)
	check(at, err)
	return value
}

func compare(operator syntax.Token, x, y starlark.Value, at syntax.Position) bool {
	switch a, b, are := asFloats(x, y); {
	case are && a < b:
		return operator == syntax.LT || operator == syntax.LE || operator == syntax.NEQ
	case are && a > b:
		return operator == syntax.GT || operator == syntax.GE || operator == syntax.NEQ
	case are && a == b:
		return operator == syntax.EQL || operator == syntax.LE || operator == syntax.GE
	}
	if _, withNone := y.(starlark.NoneType); withNone && (operator == syntax.EQL || operator == syntax.NEQ) {
		_, isNone := x.(starlark.NoneType)
		return isNone == (operator == syntax.EQL)
	}
	holds, err := starlark.Compare(operator, x, y)
	check(at, err)
	return holds
}
