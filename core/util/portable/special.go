package portable

import "math"

// This file holds the error function and the gamma function, to the standard of rounded.go.

// bell is e^(−x²)/√π.
func bell(x wide) wide { return x.times(x).negated().exp().over(pi.sqrt()) }

// erfNearZero is 2·bell(x)·(x + 2x³/3 + 4x⁵/15 + …).
func erfNearZero(x wide) wide {
	return series(x, x.times(x), func(n float64) (float64, float64) { return 2, 2*n + 1 }).times(bell(x)).doubled(1)
}

// erfc is for x from −7 to 30. From 3 on it is Laplace's continued fraction, bell(x)/(x + ½/(x + 1/(x + …))).
func erfc(x wide) wide {
	switch {
	case x.high < 0:
		return widen(2).minus(erfc(x.negated()))
	case x.high < 3:
		return one.minus(erfNearZero(x))
	}
	fraction := x
	for n := 80.0; n > 0; n-- {
		fraction = x.plus(widen(n / 2).over(fraction))
	}
	return bell(x).over(fraction)
}

// Erf is the error function.
func Erf(x float64) float64 {
	switch {
	case !within(x, 0, 7):
		return math.Erf(x)
	case math.Abs(x) < 3:
		return erfNearZero(widen(x)).high
	}
	return one.minus(erfc(widen(x))).high
}

// Erfc is 1 − Erf.
func Erfc(x float64) float64 {
	if !(x > -7 && x < 30) {
		return math.Erfc(x)
	}
	return erfc(widen(x)).high
}

// stirling has the coefficients of 1/x, 1/x³, … in Stirling's series, as fractions.
var stirling = [][2]float64{{1, 12}, {-1, 360}, {1, 1260}, {-1, 1680}, {1, 1188}, {-691, 360360}, {1, 156}, {-3617, 122400}}

// logGamma is ln |Γ(x)|. Below 0 it reflects, by Γ(x)·Γ(1−x) = π / sin πx. Up to 30 it climbs, by Γ(x+1) = x·Γ(x).
func logGamma(x wide) wide {
	if x.high < 0 {
		sine := pi.times(widen(math.Abs(x.high - math.Round(x.high)))).sine(0)
		return pi.log().minus(sine.log()).minus(logGamma(one.minus(x)))
	}
	climbed := one
	for ; x.high < 30; x = x.plus(one) {
		climbed = climbed.times(x)
	}
	sum := x.minus(widen(0.5)).times(x.log()).minus(x).plus(pi.doubled(1).log().doubled(-1))
	inverse := one.over(x)
	power := inverse
	for _, coefficient := range stirling {
		sum = sum.plus(power.times(widen(coefficient[0])).over(widen(coefficient[1])))
		power = power.times(inverse).times(inverse)
	}
	return sum.minus(climbed.log())
}

// isPole reports whether Γ has no value at x.
func isPole(x float64) bool { return x <= 0 && x == math.Floor(x) }

// Gamma is Γ(x), or NaN at a pole.
func Gamma(x float64) float64 {
	switch {
	case isPole(x) || math.IsNaN(x):
		return math.NaN()
	case x > 200:
		return math.Inf(1)
	case x < 0 && math.Mod(math.Floor(x), 2) != 0:
		return -logGamma(widen(x)).exp().high
	}
	return logGamma(widen(x)).exp().high
}

// LogGamma is ln |Γ(x)|, which is infinite at a pole.
func LogGamma(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case isPole(x) || x > 2.5e305:
		return math.Inf(1)
	case x == 1 || x == 2:
		return 0
	}
	return logGamma(widen(x)).high
}
