package portable_test

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/util/portable"
)

// rounded has each function of one number, and its counterpart in package math.
var rounded = map[string][2]func(float64) float64{
	"exp": {portable.RoundedExp, math.Exp}, "expm1": {portable.Expm1, math.Expm1}, "cbrt": {portable.Cbrt, math.Cbrt},
	"log": {portable.RoundedLog, math.Log}, "log1p": {portable.Log1p, math.Log1p},
	"log2": {portable.Log2, math.Log2}, "log10": {portable.Log10, math.Log10},
	"sin": {portable.Sin, math.Sin}, "cos": {portable.Cos, math.Cos}, "tan": {portable.Tan, math.Tan},
	"asin": {portable.Asin, math.Asin}, "acos": {portable.Acos, math.Acos}, "atan": {portable.Atan, math.Atan},
	"sinh": {portable.Sinh, math.Sinh}, "cosh": {portable.Cosh, math.Cosh}, "tanh": {portable.Tanh, math.Tanh},
	"asinh": {portable.Asinh, math.Asinh}, "acosh": {portable.Acosh, math.Acosh}, "atanh": {portable.Atanh, math.Atanh},
	"erf": {portable.Erf, math.Erf}, "erfc": {portable.Erfc, math.Erfc},
	"gamma": {portable.Gamma, func(x float64) float64 {
		if x == 0 {
			return math.NaN()
		}
		return math.Gamma(x)
	}},
	"lgamma": {portable.LogGamma, func(x float64) float64 {
		if math.IsInf(x, 0) {
			return math.Inf(1) // as in Python
		}
		y, _ := math.Lgamma(x)
		return y
	}},
}

// The name makes "make test-go" repeat this with fused multiply-adds. The values are mpmath's, from make_rounded.py.
func TestGoldenBitsAreTheNearestFloats(t *testing.T) {
	ofTwo := map[string]func(x, y float64) float64{
		"pow": portable.RoundedPow, "atan2": portable.Atan2, "hypot": func(x, y float64) float64 { return portable.Hypot(x, y) },
	}
	for line := range strings.Lines(string(mdptest.Must(os.ReadFile("testdata/rounded.tsv")))) {
		fields := strings.Fields(line)
		number := func(i int) float64 { return mdptest.Must(strconv.ParseFloat(fields[i], 64)) }
		var got float64
		if function := ofTwo[fields[0]]; function != nil {
			got = function(number(1), number(2))
		} else {
			got = rounded[fields[0]][0](number(1))
		}
		if got != number(len(fields)-1) {
			t.Errorf("%v: got %v", fields, got)
		}
	}
}

func TestEdgesAreThoseOfPackageMath(t *testing.T) {
	for name, functions := range rounded {
		for _, size := range []float64{0, 1e-300, 0.5, 1, 2, 3, 45, 700, 711, 1e6, math.Inf(1), math.NaN()} {
			for _, x := range []float64{size, -size} {
				got, want := functions[0](x), functions[1](x)
				near := !math.IsInf(want, 0) && math.Abs(got-want) <= 1e-13*math.Abs(want)
				if !near && fmt.Sprint(got) != fmt.Sprint(want) {
					t.Errorf("%s(%v) is %v, not %v", name, x, got, want)
				}
			}
		}
		if x := functions[0](math.MaxFloat64); math.IsNaN(x) != math.IsNaN(functions[1](math.MaxFloat64)) {
			t.Errorf("%s of the largest float is %v", name, x)
		}
	}
}
