package lab

import (
	"math"
	"slices"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/words"
)

func valueIteration() Experiment {
	return Experiment{
		Name: "value-iteration", Title: "Value iteration, sweep by sweep", World: twoPrizes(), Grid: true,
		run:   runValueIteration,
		Claim: "After h sweeps Q is within γ^h·B of Q*, and its greedy policy loses at most 2/(1−γ) times that error.",
		Settings: []Setting{
			{Key: "sweeps", Label: "Sweeps", Default: 50, Low: 1, High: 1000, Whole: true, Log: true},
			{Key: "horizon", Label: "Length of the trap, H", Default: 30, Low: 2, High: 100, Whole: true},
			{Key: "trapGamma", Label: "Discount γ, in the trap", Default: 0.9, Low: 0.8, High: 0.99},
		},
		Findings: []string{
			"errorOverBound", "greedyLoss", "ownValueGap", "policyUpdates", "qError",
			"returnMismatch", "trapNonStationaryLoss", "trapStationaryLoss",
		},
		Charts: []Chart{
			{Name: "error", Title: "Each sweep multiplies the Q error by at most γ", X: "sweeps h, or policy updates", Y: "Q error", LogY: true},
			{Name: "loss", Title: "What the greedy policy of Q_h loses, from the worst state", X: "sweeps h, or policy updates", Y: "worst-state regret", LogY: true},
			{Name: "return", Title: "Q_h is the best h-step return, not the value of its greedy policy", X: "sweeps h", Y: "value at the start"},
			{Name: "trap", Title: "A trap for the stationary policy", X: "length of the trap H, which is also the sweeps", Y: "worst-state regret", LogY: true},
		},
	}
}

// follower tracks the non-stationary policy that plays π_h, …, π_1: W_h = R_πh + γ·P_πh·W_(h−1).
type follower struct {
	m *mdp.MDP
	w []float64
}

func (f *follower) prepend(policy mdp.Policy) {
	next := make([]float64, f.m.Nodes())
	for k, prob := range policy {
		next[f.m.StateOf[k]] += prob * f.m.Backup(k, f.w)
	}
	next[f.m.Restart()] = f.m.AtStart(next)
	f.w = next
}

func runValueIteration(b *bench) error {
	w, err := b.world()
	if err != nil {
		return err
	}
	all, planner, limits := w.KeepAll(), w.Planner(), bound.For(w.MDP, nil, 0)
	qError, errorBound := b.series(0, "value iteration", measured, 0), b.series(0, "γ^h·B", bounding, 0)
	loss, lossBound := b.series(1, "greedy π_h", measured, 0), b.series(1, "2·error/(1−γ)", bounding, 0)
	changingLoss, changingBound := b.series(1, "π_h, …, π_1", measured, 1), b.series(1, "γ^h·B", bounding, 1)
	estimate, greedyValue := b.series(2, "max Q_h", measured, 0), b.series(2, "π_h for ever", measured, 2)
	truncated, optimum := b.series(2, "h steps of π_h, …, π_1", reference, 1), b.series(2, "V*", reference, neutral)

	it := plan.NewValueIteration(w.MDP, all)
	stopping, changing := follower{w.MDP, make([]float64, w.Nodes())}, follower{m: w.MDP}
	for h := 1.0; h <= b.Settings["sweeps"]; h++ {
		it.Sweep()
		policy := w.Greedy(it.Q, all)
		v, err := planner.Evaluate(policy, nil, b.Pace)
		if err != nil {
			return err
		}
		if changing.w == nil {
			changing.w = v // after π_1, more of the same
		}
		stopping.prepend(policy)
		changing.prepend(policy)
		qError.add(h, aboveRounding(w.MDP, plan.QError(it.Q, w.Optimum.Q, all)))
		errorBound.add(h, limits.Sweeps(h))
		loss.add(h, worstShortfall(w.MDP, w.Optimum.V, v))
		lossBound.add(h, limits.Greedy(qError.last()))
		changingLoss.add(h, worstShortfall(w.MDP, w.Optimum.V, changing.w))
		changingBound.add(h, limits.Sweeps(h))
		estimate.add(h, w.AtStart(it.V))
		greedyValue.add(h, w.AtStart(v))
		truncated.add(h, w.AtStart(stopping.w))
		optimum.add(h, w.AtStart(w.Optimum.V))
		b.Findings["errorOverBound"] = max(b.Findings["errorOverBound"], qError.last()/max(errorBound.last(), 1e-12*w.Span()))
		b.Findings["returnMismatch"] = max(b.Findings["returnMismatch"], math.Abs(estimate.last()-truncated.last()))
		b.Findings["ownValueGap"] = max(b.Findings["ownValueGap"], math.Abs(estimate.last()-greedyValue.last()))
		if err := b.show(0.8 * h / b.Settings["sweeps"]); err != nil {
			return err
		}
	}
	b.Findings["qError"], b.Findings["greedyLoss"] = qError.last(), loss.last()
	b.remark(0, "After %s the Q error is %v, under a bound of %v, and the greedy policy loses %v.", words.Plural(b.whole("sweeps"), "sweep"), qError.last(), words.AtMost(errorBound.last(), 3), loss.last())
	if err := iteratePolicies(b, w.MDP, planner, w.Optimum.Values); err != nil {
		return err
	}
	return springTraps(b)
}

// aboveRounding gives 0 for an error that is within the accuracy of Q* itself.
func aboveRounding(m *mdp.MDP, qError float64) float64 {
	if qError < 1e-12*m.Span() {
		return 0
	}
	return qError
}

func worstShortfall(m *mdp.MDP, best, v []float64) float64 {
	_, worst := plan.Shortfall(m, best, v)
	return worst
}

// iteratePolicies is Howard's policy iteration, from the uniform policy.
func iteratePolicies(b *bench, m *mdp.MDP, planner *plan.Planner, optimum plan.Values) error {
	qError, loss := b.series(0, "policy iteration", measured, 3), b.series(1, "policy iteration", measured, 3)
	policy, all, q := m.Uniform(), m.KeepAll(), make([]float64, m.K())
	for updates := 0.0; updates <= b.Settings["sweeps"]; updates++ {
		v, err := planner.Evaluate(policy, nil, b.Pace)
		if err != nil {
			return err
		}
		for k := range q {
			q[k] = m.Backup(k, v)
		}
		qError.add(updates, aboveRounding(m, plan.QError(q, optimum.Q, all)))
		loss.add(updates, worstShortfall(m, optimum.V, v))
		improved := m.Greedy(q, all)
		if loss.last() == 0 || slices.Equal(improved, policy) {
			b.Findings["policyUpdates"] = updates
			b.remark(0, "Policy iteration is optimal after %s, but each update solves a linear system.", words.Plural(int(updates), "update"))
			break
		}
		policy = improved
	}
	return nil
}

func springTraps(b *bench) error {
	stationary, changing := b.series(3, "π_H for ever", measured, 0), b.series(3, "π_H, …, π_1", measured, 1)
	for length := 1; length <= b.whole("horizon"); length++ {
		forEver, inTurn, err := trapLosses(length, b.Settings["trapGamma"], b.Pace)
		if err != nil {
			return err
		}
		stationary.add(float64(length), forEver)
		changing.add(float64(length), inTurn)
	}
	b.Findings["trapStationaryLoss"], b.Findings["trapNonStationaryLoss"] = stationary.last(), changing.last()
	b.remark(3, "In the trap, the stationary policy loses %v and the non-stationary one %v: a factor of 1/(1−γ).", stationary.last(), changing.last())
	return nil
}

// trapLosses runs H sweeps on a chain c_0 … c_H in which every step pays 1, and c_0 may also stay for a little
// less. The first guess is right but for V(c_H) = 0. That error reaches c_0 at sweep H, and makes it stay.
func trapLosses(length int, gamma float64, pace mdp.Pace) (stationary, nonStationary float64, err error) {
	shortfall := mdp.ForEver(0.999*math.Pow(gamma, float64(length)), gamma)
	m := build(length+1, 2, gamma, func(s, a int) []mdp.Outcome {
		if a == 0 {
			return []mdp.Outcome{{Next: min(s+1, length), Prob: 1, Reward: 1}}
		} else if s == 0 {
			return []mdp.Outcome{{Next: 0, Prob: 1, Reward: 1 - shortfall}}
		}
		return nil
	})
	best := slices.Repeat([]float64{mdp.ForEver(1, gamma)}, m.Nodes())
	it, changing := plan.NewValueIteration(m, m.KeepAll()), follower{m, best}
	copy(it.V[:length], best)
	policy := m.Uniform()
	for range length {
		it.Sweep()
		// The margin is finer than a tie when H is large, so compare directly.
		policy[0], policy[1] = 1, 0
		if it.Q[1] > it.Q[0] {
			policy[0], policy[1] = 0, 1
		}
		changing.prepend(policy)
	}
	v, err := plan.New(m, nil).Evaluate(policy, nil, pace)
	return worstShortfall(m, best, v), worstShortfall(m, best, changing.w), err
}
