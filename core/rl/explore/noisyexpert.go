package explore

import (
	"math"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
)

// The explorer that is ε-greedy on the true Q*.
var noisyExpertKind = Kind{
	Declaration: kind.Declaration{
		Name: "epsilon-greedy", Title: "ε-greedy on Q*", Group: toldTheAnswer,
		About: "It is told the optimal action values Q*. It takes an optimal action, or with probability ε a random one.",
		Params: []kind.Param{{
			Key: "epsilon", Label: "Exploration rate ε", Symbol: "ε", Default: 0.1, Most: 1, Slider: kind.Slider{High: 1},
			Help: "The probability of a uniformly random action. Otherwise the agent takes an optimal one.",
		}},
	},
	Fields:  []string{"overrides"},
	Opening: kind.Values{"epsilon": 0.5},
	weigh: func(s *Spec, given Given) []float64 {
		weights, epsilon := given.Uniform(), s.Values.Number("epsilon")
		for k, greedy := range given.Optimum.Policy {
			weights[k] = epsilon*weights[k] + (1-epsilon)*greedy
		}
		return weights
	},
	logWeight: func(v kind.Values, _ float64, actions int) float64 {
		return mdp.Log(v.Number("epsilon")) - math.Log(float64(actions))
	},
	readsOptimum: func(v kind.Values) bool { return v.Number("epsilon") < 1 },
}
