package portable_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/util/portable"
)

func TestAgainstPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		x := (random.Float64() - 0.5) * math.Pow(1380, random.Float64())
		y := math.Exp(x)
		mdptest.Near(t, "Exp", portable.Exp(x), y, 1e-15*y)
		mdptest.Near(t, "Log", portable.Log(y), math.Log(y), 1e-15*math.Abs(x))
	}
	got := []float64{portable.Exp(0), portable.Exp(-1e300), portable.Exp(math.Inf(-1)), portable.Log(1), portable.Pow(1, -0.7)}
	mdptest.AllNear(t, "the exact cases", got, []float64{1, 0, 0, 0, 1}, 0)
}
