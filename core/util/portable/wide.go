package portable

import "math"

// wide is a number to about 32 digits, as the sum of a float and a far smaller one (Dekker's double-double).
type wide struct{ high, low float64 }

func widen(x float64) wide { return wide{x, 0} }

// sumOf is x + y exactly, by Knuth's two-sum.
func sumOf(x, y float64) wide {
	sum := x + y
	fromY := sum - x
	return wide{sum, (x - (sum - fromY)) + (y - fromY)}
}

// productOf is x·y exactly. math.FMA rounds once on every machine, whether or not the processor has it.
func productOf(x, y float64) wide {
	product := float64(x * y)
	return wide{product, math.FMA(x, y, -product)}
}

func (a wide) plus(b wide) wide {
	high, low := sumOf(a.high, b.high), sumOf(a.low, b.low)
	high = sumOf(high.high, high.low+low.high)
	return sumOf(high.high, high.low+low.low)
}

func (a wide) negated() wide { return wide{-a.high, -a.low} }

func (a wide) minus(b wide) wide { return a.plus(b.negated()) }

func (a wide) times(b wide) wide {
	product := productOf(a.high, b.high)
	return sumOf(product.high, product.low+(float64(a.high*b.low)+float64(a.low*b.high)))
}

func (a wide) over(b wide) wide {
	quotient := float64(a.high / b.high)
	return sumOf(quotient, float64(a.minus(b.times(widen(quotient))).high/b.high))
}

// doubled is a·2^k.
func (a wide) doubled(k int) wide { return wide{math.Ldexp(a.high, k), math.Ldexp(a.low, k)} }

func (a wide) sqrt() wide {
	root := math.Sqrt(a.high)
	if root == 0 {
		return wide{}
	}
	return sumOf(root, float64(a.minus(productOf(root, root)).high/(root+root)))
}

// Each constant's low part is what its high part, which is the nearest float, leaves out.
const (
	ln2Nearest     = 0x1.62e42fefa39efp-1
	halfPiNearest  = 0x1.921fb54442d18p+0
	halfPiSecond   = 0x1.1a62633145c07p-54
	halfPiLeftOver = math.Pi/2 - halfPiNearest - halfPiSecond
)

var (
	one    = wide{1, 0}
	ln2    = wide{ln2Nearest, math.Ln2 - ln2Nearest}
	halfPi = wide{halfPiNearest, halfPiSecond}
	pi     = wide{2 * halfPiNearest, 2 * halfPiSecond}
)

// series sums first, and terms of which the nth, from 1, is the one before times factor·ratio(n), until they are too
// small to matter. The ratio is given as two whole numbers.
func series(first, factor wide, ratio func(n float64) (above, below float64)) wide {
	sum, term := first, first
	for n := 1.0; math.Abs(term.high) > 1e-25*math.Abs(sum.high); n++ {
		above, below := ratio(n)
		term = term.times(factor).times(widen(above)).over(widen(below))
		sum = sum.plus(term)
	}
	return sum
}

// expm1Parts gives e^a as (1 + rest)·2^k, for |a| up to a few thousand.
func (a wide) expm1Parts() (rest wide, k int) {
	doublings := math.Round(a.high / math.Ln2)
	r := a.minus(ln2.times(widen(doublings)))
	return series(r, r, func(n float64) (float64, float64) { return 1, n + 1 }), int(doublings)
}

// exp is e^a, which may overflow to infinity. Only then is its low part not a number.
func (a wide) exp() wide {
	if math.Abs(a.high) > 1000 {
		a = widen(math.Copysign(1000, a.high))
	}
	rest, k := a.expm1Parts()
	return one.plus(rest).doubled(k)
}

// expm1 is e^a − 1, for |a| below 700.
func (a wide) expm1() wide {
	rest, k := a.expm1Parts()
	if k == 0 {
		return rest
	}
	return one.plus(rest).doubled(k).minus(one)
}

// oddSeries is s + s·square/3 + s·square²/5 + …, which is atanh s if square is s², and atan s if it is −s².
func oddSeries(s, square wide) wide {
	return series(s, square, func(n float64) (float64, float64) { return 2*n - 1, 2*n + 1 })
}

// log is ln a: with a = 2^k·m, ln m = 2·atanh((m−1)/(m+1)).
func (a wide) log() wide {
	fraction, k := math.Frexp(a.high)
	if fraction < math.Sqrt2/2 {
		k--
	}
	m := a.doubled(-k)
	s := m.minus(one).over(m.plus(one))
	return oddSeries(s, s.times(s)).doubled(1).plus(ln2.times(widen(float64(k))))
}

// sine is sin(a + quarters·π/2). It is accurate for |a| up to 1e30, past which the digits of π run out.
func (a wide) sine(quarters int) wide {
	for math.Abs(a.high) > 0.8 {
		turns := math.Round(a.high / (math.Pi / 2))
		a = a.minus(productOf(turns, halfPiNearest)).minus(productOf(turns, halfPiSecond)).minus(productOf(turns, halfPiLeftOver))
		quarters += int(math.Mod(turns, 4))
	}
	first, power := a, 1.0
	if quarters&1 == 1 { // a cosine
		first, power = one, 0
	}
	if quarters&2 == 2 {
		first = first.negated()
	}
	return series(first, a.times(a).negated(), func(n float64) (float64, float64) { return 1, (2*n + power - 1) * (2*n + power) })
}

// angle is that of the point (x, y), for y of 0 or more.
func angle(y, x wide) wide {
	switch {
	case x.high < 0:
		return pi.minus(angle(y, x.negated()))
	case y.high > x.high:
		return halfPi.minus(angle(x, y))
	}
	const halvings = 2 // of the angle, which shorten the series
	tangent := y.over(x)
	for range halvings {
		tangent = tangent.over(one.plus(one.plus(tangent.times(tangent)).sqrt()))
	}
	return oddSeries(tangent, tangent.times(tangent).negated()).doubled(halvings)
}
