package explore

import (
	"math"

	"example.com/mixwell/core/util/kind"
)

// The explorer that is softmax on the true Q*.
var softExpertKind = Kind{
	Declaration: kind.Declaration{
		Name: "softmax", Title: "Softmax on Q*", Group: toldTheAnswer,
		About: "It is told the optimal action values Q*, and takes the better actions more often.",
		Params: []kind.Param{{
			Key: "temperature", Label: "Temperature", Symbol: "temperature", Default: 0.1,
			Help: "An action's probability is proportional to exp(Q*/temperature). " +
				"A low temperature is nearly greedy, and a high one nearly uniform.",
			Positive: true, Most: math.MaxFloat64, Slider: kind.Slider{Low: 0.001, High: 10, Log: true, InValues: true},
		}},
	},
	Fields: []string{"overrides"},
	weigh: func(s *Spec, given Given) []float64 {
		weights, temperature := make([]float64, given.K()), s.Values.Number("temperature")
		for k, gap := range given.Optimum.Gap {
			weights[k] = math.Exp(-gap / temperature)
		}
		return weights
	},
	logWeight: func(v kind.Values, gap float64, _ int) float64 {
		return max(-gap/v.Number("temperature"), -math.MaxFloat64)
	},
	readsOptimum: func(kind.Values) bool { return true },
}
