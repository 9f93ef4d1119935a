package plan

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

// Values is a state-value vector, by node, and the action values behind it, by pair.
// Q is 0 at a pair that is not kept.
type Values struct {
	V, Q []float64
}

// ValueIteration is the textbook method, Q_h = T·Q_(h−1), from Q_0 = 0.
type ValueIteration struct {
	Values
	m    *mdp.MDP
	kept mdp.Kept
}

// NewValueIteration starts at h = 0, before the first sweep.
func NewValueIteration(m *mdp.MDP, kept mdp.Kept) *ValueIteration {
	it := &ValueIteration{Values: Values{V: make([]float64, m.Nodes()), Q: make([]float64, m.K())}, m: m, kept: kept}
	it.maximise()
	return it
}

// Sweep backs up every kept pair at once: Q(s,a) ← Σ p·(r + γ·V(s′)), then V(s) ← max Q(s,·).
func (it *ValueIteration) Sweep() {
	for k, is := range it.kept {
		if is {
			it.Q[k] = it.m.Backup(k, it.V)
		}
	}
	it.maximise()
}

// SweepUpTo makes that many sweeps, or fewer if the values no longer change.
func (it *ValueIteration) SweepUpTo(sweeps int, pace mdp.Pace) error {
	before := make([]float64, len(it.V))
	for range sweeps {
		if err := pace(); err != nil {
			return err
		}
		copy(before, it.V)
		it.Sweep()
		if slices.Equal(before, it.V) {
			break
		}
	}
	return nil
}

func (it *ValueIteration) maximise() {
	it.m.StateValues(it.V, it.Q, it.kept, it.m.Lo)
	it.V[it.m.Restart()] = it.m.AtStart(it.V)
}
