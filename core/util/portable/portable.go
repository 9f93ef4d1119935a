// Package portable holds functions that give the same bits on every machine, so that an explorer that learns takes
// the same steps everywhere. Those of package math do not: they use assembly on some processors.
//
// Go may also fuse x·y + z into one rounding where the processor can. Writing float64(x*y) forbids that, and all code
// that decides a step must do so.
package portable

import "math"

// ln 2 in two parts. The first has few enough bits that its product with an exponent is exact.
const (
	ln2High = 0x1.62e42fep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exp is e^x, to a few units in the last place: 2^k·e^r with |r| ≤ ln(2)/2, by Taylor's series.
func Exp(x float64) float64 {
	if x < -746 {
		return 0
	}
	k := math.Round(min(x, 710) / math.Ln2)
	r := min(x, 710) - float64(k*ln2High) - float64(k*ln2Low)
	sum := 1.0 / 6227020800 // 1/13!
	for _, coefficient := range [...]float64{
		1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120,
		1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1,
	} {
		sum = float64(sum*r) + coefficient
	}
	return math.Ldexp(sum, int(k))
}

// Log is ln x, for x above 1e-300: with x = 2^k·m and s = (m−1)/(m+1), ln m = 2·(s + s³/3 + s⁵/5 + …).
func Log(x float64) float64 {
	// Counting from √½ puts m between √½ and √2, where the series is shortest.
	const rootHalf = 0x3fe6a09e667f3bcd
	k := (int64(math.Float64bits(x)) - rootHalf) >> 52
	m := math.Float64frombits(math.Float64bits(x) - uint64(k)<<52)
	s := (m - 1) / (m + 1)
	z := float64(s * s)
	tail := 1.0/15 + float64(z*(1.0/17+float64(z*(1.0/19+z/21))))
	middle := 1.0/9 + float64(z*(1.0/11+float64(z*(1.0/13+float64(z*tail)))))
	series := 1 + float64(z*(1.0/3+float64(z*(1.0/5+float64(z*(1.0/7+float64(z*middle)))))))
	return float64(float64(k)*math.Ln2) + float64(2*s*series)
}

// Pow is x^y, for x above 1e-300.
func Pow(x, y float64) float64 { return Exp(float64(y * Log(x))) }
