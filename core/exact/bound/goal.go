package bound

import (
	"math"

	"example.com/mixwell/core/util/fault"
)

// Goal is what Theorem 1 is asked to guarantee: regret ε, with chance 1−δ, for L reward functions.
type Goal struct {
	Epsilon float64 `json:"epsilon"`
	Delta   float64 `json:"delta"`
	Rewards float64 `json:"rewards"`
}

// DefaultGoal is what the calculator opens with.
func DefaultGoal() Goal { return Goal{Epsilon: 0.05, Delta: 0.05, Rewards: 1} }

// GoalLimits gives the least and the greatest value of each field.
func GoalLimits() (low, high Goal) {
	return Goal{Epsilon: 1e-12, Delta: 1e-12, Rewards: 1}, Goal{Epsilon: 1e17, Delta: 0.99, Rewards: 1e9}
}

// Check refuses a goal that has no meaning.
func (g Goal) Check() error {
	if g.Rewards != math.Trunc(g.Rewards) {
		return fault.At("goal.rewards", "%v is not a whole number", g.Rewards)
	}
	low, high := GoalLimits()
	return fault.First(
		fault.Within("goal.epsilon", g.Epsilon, low.Epsilon, high.Epsilon),
		fault.Within("goal.delta", g.Delta, low.Delta, high.Delta),
		fault.Within("goal.rewards", g.Rewards, low.Rewards, high.Rewards),
	)
}
