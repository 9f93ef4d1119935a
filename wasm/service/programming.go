package service

// This file has the views of dynamic programming, which go by sweeps or rounds of their own.

import (
	"fmt"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/util/words"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/scene"
)

func (m *moment) time() int {
	if m.view.Time == nil {
		return 0
	}
	return min(*m.view.Time, link.MaxTime)
}

func (c *call) drawSweeps(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	it := plan.NewValueIteration(m.MDP, m.KeepAll())
	if err := it.SweepUpTo(m.time(), c.Pace); err != nil {
		return "", err
	}
	drawn.Learned("best return in h steps", it.Q, m.KeepAll())
	return fmt.Sprintf("Value iteration after %s. The Q error is %s.",
		words.Plural(m.time(), "sweep"), words.Number(plan.QError(it.Q, m.Optimum.Q, m.KeepAll()), 3)), nil
}

func (c *call) drawEvaluation(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	values, err := plan.EvaluateBySweeps(m.MDP, m.Policy, m.time(), c.Pace)
	if err != nil {
		return "", err
	}
	truth, err := m.PolicyValue(c.Pace)
	if err != nil {
		return "", err
	}
	drawn.Evaluated(values, truth)
	return fmt.Sprintf("The exploration policy's values after %s of policy evaluation, and the actions that are greedy on them. At the start V is %s, and V^π is %s.",
		words.Plural(m.time(), "sweep"), words.Number(m.AtStart(values.V), 3), valueWords(m.AtStart(truth))), nil
}

func (c *call) drawIteration(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	values, improved, err := m.Planner().Iterate(m.Policy, m.time(), c.Pace)
	if err != nil {
		return "", err
	}
	drawn.Evaluated(values, values.V)
	_, regret := plan.Shortfall(m.MDP, m.Optimum.V, values.V)
	caption := fmt.Sprintf("Policy iteration after %s, from the exploration policy: the exact values, and the greedy actions that the next round takes.",
		words.Plural(m.time(), "round"))
	switch {
	case regret == 0:
		return caption + fmt.Sprintf(" The policy is optimal from round %s.", words.Count(improved)), nil
	case improved < m.time() && m.Undiscounted():
		caption += " It has stalled, as it can at γ = 1 where a loop ties with leaving it."
	}
	return caption + fmt.Sprintf(" Its regret from the worst state is %s.", explain.Regret(regret)), nil
}
