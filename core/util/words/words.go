// Package words writes numbers for people.
package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Count writes a whole number with commas.
func Count(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Number writes a number to that many significant digits, with an exponent only if it is very large or small.
// With three or more, thousands are written out to the unit.
func Number(x float64, digits int) string {
	if math.IsInf(x, 0) {
		return map[bool]string{true: "∞", false: "-∞"}[x > 0]
	}
	scientific := strconv.FormatFloat(x, 'e', digits-1, 64)
	rounded, _ := strconv.ParseFloat(scientific, 64)
	switch size := math.Abs(rounded); {
	case size == 0:
		return "0"
	case size < 1e-3 || size >= 1e7:
		mantissa, exponent, _ := strings.Cut(scientific, "e")
		power, _ := strconv.Atoi(exponent)
		return fmt.Sprintf("%se%d", mantissa, power)
	case size >= 1000 && digits >= 3:
		return Count(int(math.Round(x)))
	case size >= 1000:
		return Count(int(rounded))
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// AtMost is Number for an upper bound, which it rounds up so that it stays true.
func AtMost(x float64, digits int) string { return Number(roundedUp(x, digits), digits) }

// AtLeast is Number for a lower bound, which it rounds down.
func AtLeast(x float64, digits int) string { return Number(-roundedUp(-x, digits), digits) }

// roundedUp is the least number from x on that Number writes exactly. An excess as small as that of 0.1 + 0.2 over 0.3
// is an error of rounding, and does not count.
func roundedUp(x float64, digits int) float64 {
	size := math.Abs(x)
	if size == 0 || math.IsInf(x, 0) {
		return x
	}
	unit := max(math.Pow10(int(math.Floor(math.Log10(size)))+1-digits), math.SmallestNonzeroFloat64)
	if digits >= 3 && size >= 1000 && size < 1e7 {
		unit = 1
	}
	return math.Ceil((x-1e-12*size)/unit) * unit
}

// Percent writes a fraction as a percentage.
func Percent(fraction float64) string { return Number(100*fraction, 12) + "%" }

// Plural writes "1 state" or "2 states".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(n) + " " + noun + "s"
}
