package sample

import (
	"math"
	"math/bits"

	"example.com/mixwell/core/util/portable"
)

// Split starts a stream that has nothing to do with this one.
func (r *Random) Split() Random { return Random(mix(Random(r.Uint64()))) }

// Below is uniform from 0 to n−1.
func (r *Random) Below(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Unit is uniform between 0 and 1, and never either.
func (r *Random) Unit() float64 { return float64((float64(int64(r.Uint64()>>12)) + 0.5) / (1 << 52)) }

// Variates draws from the normal and gamma distributions. A copy goes on from the same point.
type Variates struct {
	Random
	spare float64 // a normal that is yet to be used, or 0
}

// Normal is Marsaglia's polar method, which makes two at a time.
func (v *Variates) Normal() float64 {
	if spare := v.spare; spare != 0 {
		v.spare = 0
		return spare
	}
	for {
		draw := v.Uint64()
		x, y := (float64(int32(draw))+0.5)/(1<<31), (float64(int32(draw>>32))+0.5)/(1<<31)
		if square := float64(x*x) + float64(y*y); square < 1 {
			scale := math.Sqrt(-2 * portable.Log(square) / square)
			v.spare = float64(y * scale)
			return float64(x * scale)
		}
	}
}

// Gamma draws from the gamma distribution with the given shape, and scale 1. It is Marsaglia and Tsang's method.
func (v *Variates) Gamma(shape float64) float64 {
	switch {
	case shape == 0.5: // half of a χ² with one degree of freedom
		z := v.Normal()
		return float64(z * z / 2)
	case shape < 1:
		return float64(v.Gamma(shape+1) * portable.Pow(v.Unit(), 1/shape))
	}
	d := shape - 1.0/3
	root := 3 * math.Sqrt(d)
	for {
		z := v.Normal()
		base := 1 + z/root
		if base <= 0 {
			continue
		}
		cube, square, u := float64(base*base*base), float64(z*z), v.Unit()
		if u < 1-float64(0.0331*square*square) ||
			portable.Log(u) < float64(square/2)+float64(d*(1-cube+portable.Log(cube))) {
			return float64(d * cube)
		}
	}
}
