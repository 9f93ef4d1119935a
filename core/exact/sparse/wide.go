package sparse

import "math"

// wide is the non-negative number mantissa·radix^exponent. It neither underflows nor overflows.
// The mantissa is 0 or lies in [1/√radix, √radix).
type wide struct {
	mantissa float64
	exponent int
}

const (
	radix     = 0x1p512
	rootRadix = 0x1p256
)

func widen(x float64) wide { return wide{x, 0}.normal().normal() }

// wideExp is e^x. It stops falling at x = −1e15, so that no product along a path overflows the exponent.
func wideExp(x float64) wide {
	power := max(x, -1e15) / math.Log(radix)
	whole := math.Round(power)
	return wide{math.Pow(radix, power-whole), int(whole)}.normal()
}

func (w wide) normal() wide {
	if w.mantissa >= rootRadix {
		return wide{w.mantissa * (1 / radix), w.exponent + 1}
	}
	if w.mantissa < 1/rootRadix {
		return wide{w.mantissa * radix, w.exponent - 1}
	}
	return w
}

func (w wide) times(x wide) wide {
	return wide{w.mantissa * x.mantissa, w.exponent + x.exponent}.normal()
}

func (w wide) over(x wide) wide {
	return wide{w.mantissa / x.mantissa, w.exponent - x.exponent}.normal()
}

func (w wide) plus(x wide) wide {
	if w.mantissa == 0 || x.mantissa != 0 && x.exponent > w.exponent {
		w, x = x, w
	}
	switch w.exponent - x.exponent {
	case 0:
		w.mantissa += x.mantissa
	case 1:
		w.mantissa += x.mantissa * (1 / radix)
	}
	return w.normal()
}

// float rounds a number that is at most 1.
func (w wide) float() float64 {
	x := w.mantissa
	for e := w.exponent; e < 0 && x > 0; e++ {
		x *= 1 / radix
	}
	return x
}
