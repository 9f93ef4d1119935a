package learn

import (
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/portable"
)

// The schedules of the step size η, at a pair's t-th trial. Scenarios and the source call a step size a rate.
const (
	RateHarmonic   = "1/t"
	RatePolynomial = "polynomial" // t^−ω
	RateRescaled   = "rescaled"   // 1/(1 + (1−γ)(t−1))
	RateConstant   = "constant"
)

// RateParams declares "rate", with the given default, and the numbers that go with it.
func RateParams(usual string) []kind.Param {
	return []kind.Param{
		{
			Key: "rate", Label: "Step size schedule", Default: usual, More: true,
			Help: "How the step size η falls as a state-action pair is tried. t counts that pair's trials.",
			Choices: []kind.Choice{
				{Name: RateHarmonic, Label: "η = 1/t"}, {Name: RatePolynomial, Label: "η = 1/t^ω"},
				{Name: RateRescaled, Label: "η = 1/(1+(1−γ)(t−1))"}, {Name: RateConstant, Label: "constant η"},
			},
		},
		{
			Key: "omega", Label: "Exponent ω", Symbol: "ω", Default: 0.7, When: kind.When("rate", RatePolynomial),
			Help:     "The step size is 1/t^ω at a pair's t-th trial.",
			Positive: true, Most: 1, Slider: kind.Slider{Low: 0.05, High: 1},
		},
		{
			Key: "step", Label: "Step size η", Symbol: "η", Default: 0.1, When: kind.When("rate", RateConstant),
			Help:     "Each update moves a value this fraction of the way to its target. Many books call it α, or the learning rate.",
			Positive: true, Most: 1, Slider: kind.Slider{Low: 0.001, High: 1, Log: true},
		},
	}
}

func rateName(v kind.Values) string {
	switch v.Word("rate") {
	case RatePolynomial:
		return "1/t^" + v.Text("omega")
	case RateConstant:
		return v.Text("step")
	}
	return v.Word("rate")
}

// Rate gives η at a pair's t-th trial, for checked RateParams. It is the same to the bit on every machine.
func Rate(v kind.Values, gamma float64) func(t int) float64 {
	omega, step := v.Number("omega"), v.Number("step")
	switch v.Word("rate") {
	case RatePolynomial:
		return func(t int) float64 { return portable.Pow(float64(t), -omega) }
	case RateRescaled:
		return func(t int) float64 { return 1 / (1 + float64((1-gamma)*float64(t-1))) }
	case RateConstant:
		return func(int) float64 { return step }
	}
	return func(t int) float64 { return 1 / float64(t) }
}
