package analysis

import (
	"math"
	"slices"

	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/mdp"
)

// Mixing is the mixing time of the policy's Markov chain. It is nil if the chain has several closed classes, or there is a time limit.
func (a *Analysis) Mixing(pace mdp.Pace) (*chain.Mixing, error) {
	if a.TimeLimit() > 0 {
		return nil, nil
	}
	return cachedAtAnyGamma(a.World, "mixing", a.walk.key, func() (*chain.Mixing, error) { return a.Chain.Mixing(pace) })
}

// LongestWait is h: the most steps that it takes, on average, to get from any state to any of the kept pairs. It is nil
// where that is undefined or the world is too large.
func (a *Analysis) LongestWait(kept mdp.Kept, pace mdp.Pace) (*float64, error) {
	if a.TimeLimit() > 0 {
		return nil, nil
	}
	waits, err := cachedAtAnyGamma(a.World, "waits", a.walk.key, func() ([]float64, error) { return a.Chain.Waits(pace) })
	if h, ok := chain.LongestWait(waits, kept); ok {
		return &h, nil
	}
	return nil, err
}

// BestExplorer is the fixed policy with the largest p_min. It is nil where that can't be worked out.
func (a *Analysis) BestExplorer(pace mdp.Pace) (*chain.Best, error) {
	if a.TimeLimit() > 0 {
		return nil, nil
	}
	return cachedAtAnyGamma(a.World, "best explorer", a.dynamics, func() (*chain.Best, error) { return chain.BestExplorer(a.MDP, a.pattern, pace) })
}

// LossCurve is the pruning loss at each α. At γ = 1 nothing can be pruned, and it is empty.
func (a *Analysis) LossCurve(pace mdp.Pace) ([]prune.Level, error) {
	if a.Undiscounted() {
		return []prune.Level{}, nil
	}
	return Cached(a.World, "loss curve", a.WalkKey(), func() ([]prune.Level, error) {
		return prune.LossCurve(a.MDP, a.Planner(), a.Optimum.Values, a.Shares, a.affordable(64), pace)
	})
}

// affordable cuts the number of solves for a large world.
func (w *World) affordable(solves int) int {
	outcomes := 0
	for _, ofPair := range w.Outcomes {
		outcomes += len(ofPair)
	}
	switch {
	case outcomes > 60_000:
		return solves / 4
	case outcomes > 12_000:
		return solves / 2
	}
	return solves
}

// ValueOf is V^π. For an optimal policy it is V* itself, so that rounding leaves no regret where V* is 0.
func (w *World) ValueOf(policy mdp.Policy, planner *plan.Planner, pace mdp.Pace) ([]float64, error) {
	if slices.Equal(policy, w.Optimum.Policy) || !w.Undiscounted() && w.Optimum.Attains(policy) {
		return w.Optimum.V, nil
	}
	return planner.Evaluate(policy, nil, pace)
}

// PolicyValue is V^π of the explorer's policy.
func (a *Analysis) PolicyValue(pace mdp.Pace) ([]float64, error) {
	return Cached(a.World, "policy value", keyOf(a.key, a.walk.key), func() ([]float64, error) { return a.ValueOf(a.Policy, a.Planner(), pace) })
}

// OptimalRate is the reward that the optimal policy earns at each step, in the long run.
func (a *Analysis) OptimalRate(pace mdp.Pace) (float64, error) {
	return Cached(a.World, "optimal rate", keyOf(a.key, a.TimeLimit()), func() (rate float64, err error) {
		c, err := a.chainOf(a.Optimum.Policy, nil, pace)
		if err != nil {
			return 0, err
		}
		nothing := make([]float64, a.Nodes())
		for k, prob := range c.P {
			rate += prob * a.Backup(k, nothing)
		}
		return rate, nil
	})
}

// Coverage is how many times as often the optimal policy uses a pair as p has it, at most. It is nil if that is infinite.
func (w *World) Coverage(p []float64, pace mdp.Pace) (*float64, error) {
	occupancy, err := Cached(w, "optimal occupancy", w.key, func() ([]float64, error) { return chain.Occupancy(w.MDP, w.Optimum.Policy, pace) })
	if coverage := chain.Coverage(occupancy, p); err == nil && !math.IsInf(coverage, 1) {
		return &coverage, nil
	}
	return nil, err
}

// LeastKept is p_min over the kept pairs, and 0 if there are none.
func (a *Analysis) LeastKept() float64 {
	least := math.Inf(1)
	for k, is := range a.Sub.Kept {
		if is {
			least = min(least, a.Chain.P[k])
		}
	}
	if math.IsInf(least, 1) {
		return 0
	}
	return least
}

// ValueSize is a power of ten near the size of V*. It scales the range of a setting such as Initial Q.
func (w *World) ValueSize() float64 {
	if size := max(slices.Max(w.Optimum.V), -slices.Min(w.Optimum.V)); size > 1e-100 {
		return math.Pow(10, math.Round(math.Log10(size)))
	}
	return 1
}
