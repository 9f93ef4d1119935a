package portable

import "math"

// The functions in this file work to some 25 digits and round once. So they nearly always give the float nearest to the
// true value, as a good C library does, and are slower than Exp, Log and Pow. Where the answer is exact on every machine,
// as at 0, at infinity and outside a function's domain, they leave it to package math.

// tiny is a size below which sin x, tanh x and the like round to x.
const tiny = 1e-20

// within reports whether |x| is above low and below high, and so is a number.
func within(x, low, high float64) bool { return math.Abs(x) > low && math.Abs(x) < high }

func isOrdinary(x float64) bool { return within(x, 0, math.Inf(1)) }

// RoundedExp is e^x.
func RoundedExp(x float64) float64 {
	if !isOrdinary(x) {
		return math.Exp(x)
	}
	return widen(x).exp().high
}

// RoundedLog is ln x.
func RoundedLog(x float64) float64 { return logOver(x, one) }

// Log2 is the logarithm to base 2.
func Log2(x float64) float64 { return logOver(x, ln2) }

// Log10 is the logarithm to base 10.
func Log10(x float64) float64 { return logOver(x, widen(10).log()) }

func logOver(x float64, divisor wide) float64 {
	if x < 0 || !isOrdinary(x) {
		return math.Log(x)
	}
	return widen(x).log().over(divisor).high
}

// RoundedPow is x^y, for a finite x above 0 and |y| below 1e300.
func RoundedPow(x, y float64) float64 { return widen(x).log().times(widen(y)).exp().high }

// Expm1 is e^x − 1.
func Expm1(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case math.Abs(x) < 700:
		return widen(x).expm1().high
	}
	return RoundedExp(x) - 1
}

// Log1p is ln(1 + x).
func Log1p(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case x <= -1 || !isOrdinary(x):
		return math.Log1p(x)
	}
	return sumOf(1, x).log().high
}

// Cbrt is the cube root.
func Cbrt(x float64) float64 {
	if !isOrdinary(x) {
		return x
	}
	return math.Copysign(widen(math.Abs(x)).log().over(widen(3)).exp().high, x)
}

// Hypot is the length of a vector.
func Hypot(vector ...float64) float64 {
	largest := 0.0
	for _, x := range vector {
		if math.IsInf(x, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(x))
	}
	if !isOrdinary(largest) {
		return largest
	}
	_, scale := math.Frexp(largest)
	var squares wide
	for _, x := range vector {
		squares = squares.plus(productOf(math.Ldexp(x, -scale), math.Ldexp(x, -scale)))
	}
	return math.Ldexp(squares.sqrt().high, scale)
}

// odd gives an odd function from its values above 0. It is x itself near 0, and is left to special from limit on.
func odd(x, limit float64, special func(float64) float64, positive func(x wide) wide) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case !(math.Abs(x) < limit):
		return special(x)
	case x < 0:
		return -positive(widen(-x)).high
	}
	return positive(widen(x)).high
}

// Sin is the sine.
func Sin(x float64) float64 {
	return odd(x, math.Inf(1), math.Sin, func(x wide) wide { return x.sine(0) })
}

// Cos is the cosine.
func Cos(x float64) float64 {
	if !isOrdinary(x) {
		return math.Cos(x)
	}
	return widen(x).sine(1).high
}

// Tan is the tangent.
func Tan(x float64) float64 {
	return odd(x, math.Inf(1), math.Tan, func(x wide) wide { return x.sine(0).over(x.sine(1)) })
}

// complement is √(1 − x²).
func complement(x wide) wide { return one.minus(x).times(one.plus(x)).sqrt() }

// Asin is the inverse sine.
func Asin(x float64) float64 {
	return odd(x, math.Nextafter(1, 2), math.Asin, func(x wide) wide { return angle(x, complement(x)) })
}

// Acos is the inverse cosine.
func Acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angle(complement(widen(x)), widen(x)).high
}

// Atan is the inverse tangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Atan2 is the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if !isOrdinary(x) || !isOrdinary(y) {
		return math.Atan2(y, x)
	}
	return math.Copysign(angle(widen(math.Abs(y)), widen(x)).high, y)
}

// halfExp is e^x / 2.
func halfExp(x wide) wide { return x.minus(ln2).exp() }

// Sinh is the hyperbolic sine.
func Sinh(x float64) float64 {
	return odd(x, math.Inf(1), math.Sinh, func(x wide) wide {
		if x.high > 40 {
			return halfExp(x)
		}
		return x.expm1().minus(x.negated().expm1()).doubled(-1)
	})
}

// Cosh is the hyperbolic cosine.
func Cosh(x float64) float64 {
	switch size := widen(math.Abs(x)); {
	case !isOrdinary(x):
		return math.Cosh(x)
	case size.high > 40:
		return halfExp(size).high
	default:
		return halfExp(size).plus(halfExp(size.negated())).high
	}
}

// Tanh is the hyperbolic tangent.
func Tanh(x float64) float64 {
	return odd(x, 50, math.Tanh, func(x wide) wide {
		grown := x.doubled(1).expm1()
		return grown.over(grown.plus(widen(2)))
	})
}

// logWithRoot is ln(x + √(x² + shift)), for a shift of ±1.
func logWithRoot(x wide, shift float64) wide {
	if x.high > 1e20 {
		return x.log().plus(ln2)
	}
	return x.plus(x.times(x).plus(widen(shift)).sqrt()).log()
}

// Asinh is the inverse hyperbolic sine.
func Asinh(x float64) float64 {
	if math.Abs(x) < 1e-9 {
		return x
	}
	return odd(x, math.Inf(1), math.Asinh, func(x wide) wide { return logWithRoot(x, 1) })
}

// Acosh is the inverse hyperbolic cosine.
func Acosh(x float64) float64 {
	if x <= 1 || !isOrdinary(x) {
		return math.Acosh(x)
	}
	return logWithRoot(widen(x), -1).high
}

// Atanh is the inverse hyperbolic tangent.
func Atanh(x float64) float64 {
	return odd(x, 1, math.Atanh, func(x wide) wide { return one.plus(x).log().minus(one.minus(x).log()).doubled(-1) })
}
