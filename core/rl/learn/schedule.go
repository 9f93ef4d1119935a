package learn

import (
	"math"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
)

// pairRate is a pair's count of steps, and the rate that the last of them had.
type pairRate struct {
	count int
	rate  float64
}

// schedule counts each step at its pair and writes its rate η.
type schedule func(rates []float64, steps []mdp.Step, trials []pairRate)

// scheduleOf is Rate for whole batches. It is faster, and its last bits may differ between machines.
func scheduleOf(v kind.Values, gamma float64) schedule {
	switch v.Word("rate") {
	case RatePolynomial:
		return polynomial(v.Number("omega"))
	case RateRescaled:
		return linear(1 - gamma)
	case RateConstant:
		return constant(v.Number("step"))
	}
	return linear(1)
}

// linear is η = 1/(1 + slope·(t−1)).
func linear(slope float64) schedule {
	return func(rates []float64, steps []mdp.Step, trials []pairRate) {
		rates = rates[:len(steps)]
		for i := range steps {
			t := &trials[steps[i].Pair]
			rates[i] = 1 / (1 + slope*float64(t.count))
			t.count++
		}
	}
}

// polynomial is η = t^−ω. Pow is slow, so early rates come from a table, and a later one from the last:
// η_t = η_(t−1)·(1 − 1/t)^ω, by the binomial series, with a fresh Pow each time round the table.
func polynomial(omega float64) schedule {
	const period = 1024
	var early [period]float64
	for t := 1; t < period; t++ {
		early[t] = math.Pow(float64(t), -omega)
	}
	c2 := omega * (1 - omega) / 2
	c3 := c2 * (2 - omega) / 3
	c4 := c3 * (3 - omega) / 4
	return func(rates []float64, steps []mdp.Step, trials []pairRate) {
		rates = rates[:len(steps)]
		for i := range steps {
			t := &trials[steps[i].Pair]
			t.count++
			x := 1 / float64(t.count)
			t.rate -= t.rate * x * (omega + x*(c2+x*(c3+x*c4)))
			if t.count < period {
				t.rate = early[t.count]
			} else if t.count&(period-1) == 0 {
				t.rate = math.Pow(x, omega)
			}
			rates[i] = t.rate
		}
	}
}

// constant is η = step at every trial, so it counts none.
func constant(step float64) schedule {
	var same [batchSize]float64
	for i := range same {
		same[i] = step
	}
	return func(rates []float64, steps []mdp.Step, _ []pairRate) { copy(rates, same[:len(steps)]) }
}
