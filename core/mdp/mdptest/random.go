// Package mdptest gives tests seeded random MDPs, and slow, plain solvers to hold the fast ones against.
package mdptest

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"example.com/mixwell/core/mdp"
)

// Seeds runs a subtest for each seed below count.
func Seeds(t *testing.T, count int, test func(t *testing.T, random *rand.Rand)) {
	t.Helper()
	for seed := range uint64(count) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { test(t, rand.New(rand.NewPCG(seed, 1))) })
	}
}

// Random makes an MDP of up to most states, with uneven actions, several starts, endings and restarts.
func Random(random *rand.Rand, most int) *mdp.MDP {
	states := 1 + random.IntN(most)
	draft := mdp.Draft{Actions: []string{"a", "b", "c", "d", "e", "f"}[:1+random.IntN(6)], Start: make([]float64, states)}
	for range 1 + random.IntN(3) {
		draft.Start[random.IntN(states)] += 0.1 + random.Float64()
	}
	for s := range states {
		var choices []mdp.Choice
		for a := range draft.Actions {
			if a > 0 && random.IntN(4) == 0 {
				continue
			}
			outcomes := make([]mdp.Outcome, 1+random.IntN(5))
			for i := range outcomes {
				outcomes[i] = mdp.Outcome{Next: random.IntN(states+2) + mdp.ToRestart, Prob: 0.05 + random.Float64(), Reward: random.NormFloat64()}
			}
			choices = append(choices, mdp.Choice{Action: a, Outcomes: outcomes})
		}
		draft.States, draft.Choices = append(draft.States, strconv.Itoa(s)), append(draft.Choices, choices)
	}
	m, _ := draft.Build([]float64{0, 0.5, 0.9, 0.99}[random.IntN(4)])
	return m
}

// Policy makes a random policy. Each action but a state's first is never taken, with probability leftOut.
func Policy(random *rand.Rand, m *mdp.MDP, leftOut float64) mdp.Policy {
	policy := make(mdp.Policy, m.K())
	for s := range m.N() {
		for k := m.First[s]; k < m.First[s+1]; k++ {
			if k == m.First[s] || random.Float64() >= leftOut {
				policy[k] = 0.1 + random.Float64()
			}
		}
		mdp.Normalise(policy[m.First[s]:m.First[s+1]])
	}
	return policy
}

// Kept keeps about two pairs in three.
func Kept(random *rand.Rand, m *mdp.MDP) mdp.Kept {
	kept := make(mdp.Kept, m.K())
	for k := range kept {
		kept[k] = random.IntN(3) > 0
	}
	return kept
}

// Chain makes an MDP that has one action, and starts in state 0. Row gives a state's outcomes.
func Chain(states int, gamma float64, row func(s int) []mdp.Outcome) *mdp.MDP {
	draft := mdp.Draft{Actions: []string{"go"}, Start: make([]float64, states)}
	draft.Start[0] = 1
	for s := range states {
		draft.States, draft.Choices = append(draft.States, strconv.Itoa(s)), append(draft.Choices, []mdp.Choice{{Outcomes: row(s)}})
	}
	m, _ := draft.Build(gamma)
	return m
}
