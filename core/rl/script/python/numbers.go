package python

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Countable makes True and False the 1 and 0 that they are in Python.
func Countable(v starlark.Value) starlark.Value {
	switch v {
	case starlark.True:
		return starlark.MakeInt(1)
	case starlark.False:
		return starlark.MakeInt(0)
	}
	return v
}

// Number is an argument that may be an int, a float or a bool.
type Number float64

// Unpack implements starlark.Unpacker.
func (n *Number) Unpack(v starlark.Value) error {
	x, isNumber := starlark.AsFloat(Countable(v))
	if !isNumber {
		return fmt.Errorf("got %s, want a number", v.Type())
	}
	if _, isInt := v.(starlark.Int); isInt && math.IsInf(x, 0) {
		return errors.New("the int is too large to be a float")
	}
	*n = Number(x)
	return nil
}

// asInt gives the value of an int or a bool, and nil for anything else.
func asInt(v starlark.Value) *big.Int {
	if whole, isInt := Countable(v).(starlark.Int); isInt {
		return whole.BigInt()
	}
	return nil
}

func abs(c Call) (starlark.Value, error) {
	var x starlark.Value
	if err := c.Unpack("x", &x); err != nil {
		return nil, err
	}
	return c.starlarks(starlark.Tuple{Countable(x)})
}

func divmod(c Call) (starlark.Value, error) {
	var a, b starlark.Value
	if err := c.Unpack("a", &a, "b", &b); err != nil {
		return nil, err
	}
	a, b = Countable(a), Countable(b)
	quotient, err := starlark.Binary(syntax.SLASHSLASH, a, b)
	if err != nil {
		return nil, err
	}
	remainder, err := starlark.Binary(syntax.PERCENT, a, b)
	if err != nil {
		return nil, err
	}
	if rest, isFloat := remainder.(starlark.Float); isFloat {
		// The quotient must go with the remainder: 1 / 0.1 rounds up to 10, but 0.1 goes into 1 only 9 times.
		x, _ := starlark.AsFloat(a)
		y, _ := starlark.AsFloat(b)
		quotient = starlark.Float(math.Round((x - float64(rest)) / y))
	}
	return starlark.Tuple{quotient, remainder}, nil
}

// pow gives an int for ints, unless a float can't hold the power exactly. Such a power stays the float that math.pow
// gives, since the weights of saved scripts depend on its last bit.
func pow(c Call, raise func(x, y float64) float64) (starlark.Value, error) {
	var x, y, m starlark.Value
	if err := c.Unpack("base", &x, "exp", &y, "mod??", &m); err != nil {
		return nil, err
	}
	base, exponent := asInt(x), asInt(y)
	if m != nil {
		return modularPower(base, exponent, asInt(m))
	}
	power, err := binary(raise)(Call{Name: c.Name, Positional: starlark.Tuple{x, y}})
	if err != nil || base == nil || exponent == nil || exponent.Sign() < 0 {
		return power, err
	}
	if rounded := float64(power.(starlark.Float)); !math.IsInf(rounded, 0) {
		exact := new(big.Int).Exp(base, exponent, nil)
		if _, accuracy := exact.Float64(); accuracy == big.Exact {
			return starlark.MakeBigInt(exact), nil
		}
	}
	return power, nil
}

func powBy(raise func(x, y float64) float64) Function {
	return func(c Call) (starlark.Value, error) { return pow(c, raise) }
}

func modularPower(base, exponent, modulus *big.Int) (starlark.Value, error) {
	if base == nil || exponent == nil || modulus == nil || modulus.Sign() == 0 {
		return nil, errors.New("pow(x, y, m) needs three whole numbers, and m can't be 0")
	}
	size := new(big.Int).Abs(modulus)
	power := new(big.Int).Exp(base.Mod(base, size), exponent, size)
	if power == nil {
		return nil, errors.New("pow(x, y, m) has no value for this negative y, since x has no inverse modulo m")
	}
	return starlark.Binary(syntax.PERCENT, starlark.MakeBigInt(power), starlark.MakeBigInt(modulus))
}

// round rounds the exact value of a number, with halves going to the even side.
func round(c Call) (starlark.Value, error) {
	var value, digits starlark.Value
	if err := c.Unpack("number", &value, "ndigits??", &digits); err != nil {
		return nil, err
	}
	x, isFloat := value.(starlark.Float)
	whole := asInt(value)
	if !isFloat && whole == nil {
		return nil, fmt.Errorf("round: got %s, want a number", value.Type())
	}
	if digits == nil && isFloat {
		return starlark.NumberToInt(starlark.Float(math.RoundToEven(float64(x))))
	}
	places := 0
	if digits != nil {
		if err := starlark.AsInt(Countable(digits), &places); err != nil {
			return nil, fmt.Errorf("round: for parameter ndigits: %w", err)
		}
	}
	if !isFloat {
		return starlark.MakeBigInt(roundTo(new(big.Rat).SetInt(whole), min(places, 0)).Num()), nil
	}
	exact := new(big.Rat).SetFloat64(float64(x))
	if exact == nil { // inf or nan
		return x, nil
	}
	rounded, _ := roundTo(exact, places).Float64()
	return starlark.Float(math.Copysign(rounded, float64(x))), nil
}

// roundTo gives the multiple of 10^-places that is nearest to x, and the even multiple at a tie.
func roundTo(x *big.Rat, places int) *big.Rat {
	const most = 1100 // no float has more decimal places
	scale, _ := new(big.Rat).SetString(fmt.Sprintf("1e%d", max(-most, min(places, most))))
	shifted := new(big.Rat).Mul(x, scale)
	shifted.Add(shifted, big.NewRat(1, 2))
	multiple := new(big.Int).Div(shifted.Num(), shifted.Denom())
	if tie := shifted.IsInt(); tie && multiple.Bit(0) == 1 {
		multiple.Sub(multiple, big.NewInt(1))
	}
	return shifted.Quo(new(big.Rat).SetInt(multiple), scale)
}
