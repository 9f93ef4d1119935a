package sample_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/mdp/sample"
)

// Kolmogorov and Smirnov's distance is under 1.95/√n but for one time in a thousand.
func TestVariatesFollowTheirDistributions(t *testing.T) {
	const n = 50_000
	v := sample.Variates{Random: 7}
	follows := func(name string, draw func() float64, cdf func(float64) float64) {
		draws := make([]float64, n)
		for i := range draws {
			draws[i] = cdf(draw())
		}
		slices.Sort(draws)
		for i, x := range draws {
			mdptest.Near(t, name, x, (float64(i)+0.5)/n, 1.95/math.Sqrt(n))
		}
	}
	follows("Unit", v.Unit, func(x float64) float64 { return x })
	follows("Normal", v.Normal, distuv.UnitNormal.CDF)
	for _, shape := range []float64{0.1, 0.5, 1, 2.5, 1000} {
		follows("Gamma", func() float64 { return v.Gamma(shape) }, distuv.Gamma{Alpha: shape, Beta: 1}.CDF)
	}
}
