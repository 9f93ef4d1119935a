package python

import (
	"fmt"
	"math"
	"math/big"

	"go.starlark.net/starlark"
)

// mostFactors keeps a product of integers quick, since the limit on operations can't interrupt it.
const mostFactors = 10_000

// integers reads from least to most arguments, which must be whole numbers.
func (c Call) integers(least, most int) ([]*big.Int, error) {
	if count := len(c.Positional); count < least || count > most || len(c.Named) > 0 {
		return nil, fmt.Errorf("%s: got the wrong number of arguments, or named ones", c.Name)
	}
	values := make([]*big.Int, len(c.Positional))
	for i, argument := range c.Positional {
		values[i] = asInt(argument)
		if values[i] == nil {
			return nil, fmt.Errorf("%s: for parameter %d: got %s, want int", c.Name, i+1, argument.Type())
		}
	}
	return values, nil
}

// counts reads whole arguments that must be from 0 to mostFactors. It returns the first and the last.
func (c Call) counts(least, most int) (n, k int64, err error) {
	values, err := c.integers(least, most)
	if err != nil {
		return 0, 0, err
	}
	for _, value := range values {
		if value.Sign() < 0 || value.Cmp(big.NewInt(mostFactors)) > 0 {
			return 0, 0, fmt.Errorf("%s needs whole numbers from 0 to %d", c.Name, mostFactors)
		}
	}
	return values[0].Int64(), values[len(values)-1].Int64(), nil
}

func factorial(c Call) (starlark.Value, error) {
	n, _, err := c.counts(1, 1)
	return starlark.MakeBigInt(new(big.Int).MulRange(1, n)), err
}

func comb(c Call) (starlark.Value, error) {
	n, k, err := c.counts(2, 2)
	return starlark.MakeBigInt(new(big.Int).Binomial(n, k)), err
}

// perm is n·(n-1)···(n-k+1), where k is n unless it is given. When k > n, one factor is 0.
func perm(c Call) (starlark.Value, error) {
	n, k, err := c.counts(1, 2)
	return starlark.MakeBigInt(new(big.Int).MulRange(n-k+1, n)), err
}

func gcd(c Call) (starlark.Value, error) {
	values, err := c.integers(0, math.MaxInt)
	divisor := new(big.Int)
	for _, value := range values {
		divisor.GCD(nil, nil, divisor, value)
	}
	return starlark.MakeBigInt(divisor), err
}

func lcm(c Call) (starlark.Value, error) {
	values, err := c.integers(0, math.MaxInt)
	multiple := big.NewInt(1)
	for _, value := range values {
		if value.Sign() == 0 {
			return starlark.MakeInt(0), nil
		}
		divisor := new(big.Int).GCD(nil, nil, multiple, value)
		multiple.Mul(multiple, value.Abs(value)).Quo(multiple, divisor)
	}
	return starlark.MakeBigInt(multiple), err
}

func isqrt(c Call) (starlark.Value, error) {
	values, err := c.integers(1, 1)
	if err != nil {
		return nil, err
	}
	if values[0].Sign() < 0 {
		return nil, c.outsideDomain()
	}
	return starlark.MakeBigInt(new(big.Int).Sqrt(values[0])), nil
}
