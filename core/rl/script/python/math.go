package python

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/util/portable"
)

// mathModule gives the same bits on every machine, so it takes from Go's math only what is exact.
func mathModule() *starlarkstruct.Module {
	members := starlark.StringDict{}
	for name, x := range map[string]float64{
		"e": math.E, "pi": math.Pi, "tau": 2 * math.Pi, "inf": math.Inf(1), "nan": math.NaN(),
	} {
		members[name] = starlark.Float(x)
	}
	for name, function := range map[string]Function{
		"exp": unary(portable.RoundedExp), "exp2": unary(func(x float64) float64 { return roundedPow(2, x) }), "expm1": unary(portable.Expm1),
		"log": logBy(portable.RoundedLog), "log2": logarithm(portable.Log2), "log10": logarithm(portable.Log10), "log1p": unary(withPoles(portable.Log1p)),
		"sqrt": unary(math.Sqrt), "cbrt": unary(portable.Cbrt), "pow": binary(roundedPow),

		"sin": unary(portable.Sin), "cos": unary(portable.Cos), "tan": unary(portable.Tan),
		"asin": unary(portable.Asin), "acos": unary(portable.Acos), "atan": unary(portable.Atan), "atan2": binary(portable.Atan2),
		"sinh": unary(portable.Sinh), "cosh": unary(portable.Cosh), "tanh": unary(portable.Tanh),
		"asinh": unary(portable.Asinh), "acosh": unary(portable.Acosh), "atanh": unary(withPoles(portable.Atanh)),
		"degrees": unary(func(x float64) float64 { return 360 * x / (2 * math.Pi) }),
		"radians": unary(func(x float64) float64 { return 2 * math.Pi * x / 360 }),
		"hypot":   hypot, "dist": dist,

		"erf": unary(portable.Erf), "erfc": unary(portable.Erfc), "gamma": unary(portable.Gamma), "lgamma": unary(withPoles(portable.LogGamma)),

		"floor": toInt(math.Floor), "ceil": toInt(math.Ceil), "trunc": toInt(math.Trunc),
		"fabs": unary(math.Abs), "copysign": binary(math.Copysign),
		"fmod": binary(math.Mod), "remainder": binary(math.Remainder),
		"mod": binary(math.Mod), "round": unary(math.Round), // Starlark's own, which Python lacks

		"isnan":    predicate(math.IsNaN),
		"isinf":    predicate(func(x float64) bool { return math.IsInf(x, 0) }),
		"isfinite": predicate(isFinite), "isclose": isclose,

		"fsum": fsum, "prod": func(c Call) (starlark.Value, error) { return fold(c, syntax.STAR, starlark.MakeInt(1)) },
		"factorial": factorial, "comb": comb, "perm": perm, "gcd": gcd, "lcm": lcm, "isqrt": isqrt,
	} {
		members[name] = function.Builtin(name)
	}
	return &starlarkstruct.Module{Name: "math", Members: members}
}

func isFinite(x float64) bool { return !math.IsInf(x, 0) && !math.IsNaN(x) }

// outsideDomain is the error of a call that has no value.
func (c Call) outsideDomain() error {
	arguments := make([]string, len(c.Positional))
	for i, argument := range c.Positional {
		arguments[i] = fmt.Sprintf("%.30s", show(argument))
	}
	return fmt.Errorf("math domain error: %s(%s) has no real value", c.Name, strings.Join(arguments, ", "))
}

// checked refuses a NaN that came of no NaN. An overflow is let through as infinity, though Python refuses it, so
// that 1 / (1 + math.exp(1000)) is the 0 that it should be.
func (c Call) checked(result float64, arguments ...float64) (starlark.Value, error) {
	if math.IsNaN(result) && !slices.ContainsFunc(arguments, math.IsNaN) {
		return nil, c.outsideDomain()
	}
	return starlark.Float(result), nil
}

func unary(f func(float64) float64) Function {
	return func(c Call) (starlark.Value, error) {
		var x Number
		if err := c.Unpack("x", &x); err != nil {
			return nil, err
		}
		return c.checked(f(float64(x)), float64(x))
	}
}

func binary(f func(x, y float64) float64) Function {
	return func(c Call) (starlark.Value, error) {
		var x, y Number
		if err := c.Unpack("x", &x, "y", &y); err != nil {
			return nil, err
		}
		result := f(float64(x), float64(y))
		if x == 0 && isFinite(float64(y)) && math.IsInf(result, 0) { // a pole, as of pow(0, -1)
			return nil, c.outsideDomain()
		}
		return c.checked(result, float64(x), float64(y))
	}
}

func predicate(f func(float64) bool) Function {
	return func(c Call) (starlark.Value, error) {
		var x Number
		err := c.Unpack("x", &x)
		return starlark.Bool(f(float64(x))), err
	}
}

func toInt(f func(float64) float64) Function {
	return func(c Call) (starlark.Value, error) {
		if len(c.Positional) == 1 && asInt(c.Positional[0]) != nil {
			return Countable(c.Positional[0]), nil
		}
		rounded, err := unary(f)(c)
		if err != nil {
			return nil, err
		}
		return starlark.NumberToInt(rounded)
	}
}

// withPoles is for a function that is infinite at a finite point only where it has no value.
func withPoles(f func(float64) float64) func(float64) float64 {
	return func(x float64) float64 {
		if y := f(x); !math.IsInf(y, 0) || math.IsInf(x, 0) {
			return y
		}
		return math.NaN()
	}
}

// isPlainPower reports whether math.Pow only multiplies, takes a square root or gives a special value.
func isPlainPower(x, y float64) bool {
	return y == math.Trunc(y) || math.Abs(y) == 0.5 || x <= 0 || !isFinite(x) || !isFinite(y)
}

func roundedPow(x, y float64) float64 {
	if isPlainPower(x, y) {
		return math.Pow(x, y)
	}
	return portable.RoundedPow(x, y)
}

// logOf applies a logarithm. It takes an int past the range of floats as m·2^k, whose logarithm is log m + k·log 2.
func logOf(f func(float64) float64, v starlark.Value, c Call) (float64, error) {
	const widest = 1000 // bits
	doublings := 0
	if whole := asInt(v); whole != nil && whole.BitLen() > widest {
		if rounded, _ := whole.Float64(); math.IsInf(rounded, 0) {
			doublings = whole.BitLen() - widest
			v = starlark.MakeBigInt(whole.Rsh(whole, uint(doublings)))
		}
	}
	var x Number
	if err := x.Unpack(v); err != nil {
		return 0, fmt.Errorf("%s: %w", c.Name, err)
	}
	if x <= 0 {
		return 0, c.outsideDomain()
	}
	return f(float64(x)) + float64(float64(doublings)*f(2)), nil
}

func logarithm(f func(float64) float64) Function {
	return func(c Call) (starlark.Value, error) {
		var x starlark.Value
		if err := c.Unpack("x", &x); err != nil {
			return nil, err
		}
		y, err := logOf(f, x, c)
		return starlark.Float(y), err
	}
}

func logBy(ln func(float64) float64) Function {
	return func(c Call) (starlark.Value, error) { return log(c, ln) }
}

func log(c Call, ln func(float64) float64) (starlark.Value, error) {
	var x starlark.Value
	var base starlark.Value = starlark.Float(math.E)
	if err := c.Unpack("x", &x, "base?", &base); err != nil {
		return nil, err
	}
	above, err := logOf(ln, x, c)
	if err != nil {
		return nil, err
	}
	below, err := logOf(ln, base, c)
	if err == nil && below == 0 {
		err = c.outsideDomain()
	}
	return starlark.Float(above / below), err
}

// floats reads a list of numbers.
func (c Call) floats(items starlark.Iterable) ([]float64, error) {
	var values []float64
	for item := range starlark.Elements(items) {
		var x Number
		if err := x.Unpack(item); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		values = append(values, float64(x))
	}
	return values, nil
}

func hypot(c Call) (starlark.Value, error) {
	if err := starlark.UnpackArgs(c.Name, nil, c.Named); err != nil {
		return nil, err
	}
	vector, err := c.floats(c.Positional)
	return starlark.Float(portable.Hypot(vector...)), err
}

func dist(c Call) (starlark.Value, error) {
	var p, q starlark.Iterable
	if err := c.Unpack("p", &p, "q", &q); err != nil {
		return nil, err
	}
	from, err := c.floats(p)
	if err != nil {
		return nil, err
	}
	to, err := c.floats(q)
	if err != nil {
		return nil, err
	}
	if len(from) != len(to) {
		return nil, errors.New("dist needs two points with the same number of coordinates")
	}
	for i := range to {
		to[i] -= from[i]
	}
	return starlark.Float(portable.Hypot(to...)), nil
}

// fsum adds exactly, and rounds once.
func fsum(c Call) (starlark.Value, error) {
	var items starlark.Iterable
	if err := c.Unpack("items", &items); err != nil {
		return nil, err
	}
	values, err := c.floats(items)
	if err != nil {
		return nil, err
	}
	const everyBit = 2200 // floats span 2098 bits
	exact, infinite := new(big.Float).SetPrec(everyBit), 0.0
	for _, x := range values {
		if isFinite(x) {
			exact.Add(exact, big.NewFloat(x))
		} else {
			infinite += x
		}
	}
	total, _ := exact.Float64()
	return c.checked(total+infinite, values...)
}

// isclose is |a - b| ≤ max(rel_tol·max(|a|, |b|), abs_tol). An infinity is close only to itself.
func isclose(c Call) (starlark.Value, error) {
	var first, second, absolute Number
	relative := Number(1e-9)
	if err := c.Unpack("a", &first, "b", &second, "rel_tol?", &relative, "abs_tol?", &absolute); err != nil {
		return nil, err
	}
	if relative < 0 || absolute < 0 {
		return nil, errors.New("isclose needs tolerances of 0 or more")
	}
	a, b := float64(first), float64(second)
	tolerance := max(float64(relative)*max(math.Abs(a), math.Abs(b)), float64(absolute))
	return starlark.Bool(a == b || isFinite(a) && isFinite(b) && math.Abs(a-b) <= tolerance), nil
}
