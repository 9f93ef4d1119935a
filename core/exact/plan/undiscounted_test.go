package plan_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
)

// loopy is a small MDP at γ = 1, with free loops, fair bets, restarts and rewards of both signs. It may be one that is refused.
func loopy(random *rand.Rand) *mdp.MDP {
	states := 1 + random.IntN(5)
	draft := mdp.Draft{Actions: []string{"a", "b", "c"}, Start: slices.Repeat([]float64{1}, states)}
	for s := range states {
		var choices []mdp.Choice
		for action := range 1 + random.IntN(3) {
			outcomes := make([]mdp.Outcome, 1+random.IntN(2))
			for i := range outcomes {
				outcomes[i] = mdp.Outcome{Next: random.IntN(states+2) + mdp.ToRestart, Prob: 1, Reward: []float64{0, 0, 0, -1, -0.3, 1}[random.IntN(6)]}
				if outcomes[i].Next == mdp.ToEnd {
					outcomes[i].Reward = float64(random.IntN(7) - 3)
				}
			}
			choices = append(choices, mdp.Choice{Action: action, Outcomes: outcomes})
		}
		draft.States, draft.Choices = append(draft.States, strconv.Itoa(s)), append(draft.Choices, choices)
	}
	m, _ := draft.Build(1)
	return m
}

// plainTotals sums a policy's expected rewards over 2²⁰ steps, by doubling. A sum that has not settled is ±∞.
func plainTotals(m *mdp.MDP, policy mdp.Policy) []float64 {
	n := m.N()
	moves, total := make([]float64, n*n), make([]float64, n)
	for k, s := range m.StateOf {
		for _, o := range m.ByNext(k) {
			total[s] += policy[k] * o.Prob * o.Reward
			if o.Next < n {
				moves[s*n+o.Next] += policy[k] * o.Prob
			}
		}
	}
	for range 20 {
		squared, longer := make([]float64, n*n), slices.Clone(total)
		for at, chance := range moves {
			from, to := at/n, at%n
			longer[from] += chance * total[to]
			for then := range n {
				squared[from*n+then] += chance * moves[to*n+then]
			}
		}
		moves, total = squared, longer
	}
	for s, sum := range total {
		if math.Abs(sum) > 300 {
			total[s] = math.Inf(int(math.Copysign(1, sum)))
		}
	}
	return total
}

// everyPolicy yields each deterministic policy.
func everyPolicy(m *mdp.MDP, try func(mdp.Policy)) {
	policy := make(mdp.Policy, m.K())
	var choose func(s int)
	choose = func(s int) {
		if s == m.N() {
			try(policy)
			return
		}
		for k := m.First[s]; k < m.First[s+1]; k++ {
			policy[k] = 1
			choose(s + 1)
			policy[k] = 0
		}
	}
	choose(0)
}

func sameTotals(t *testing.T, what string, got, want []float64) {
	t.Helper()
	if !slices.EqualFunc(got[:len(want)], want, func(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-8 }) {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func TestUndiscountedValuesAreThoseOfTheBestOfEveryPolicy(t *testing.T) {
	accepted, endless := 0, 0
	mdptest.Seeds(t, 1500, func(t *testing.T, random *rand.Rand) {
		m := loopy(random)
		refusal, planner := plan.CheckUndiscounted(m, mdp.Unpaced), plan.New(m, nil)
		best := slices.Repeat([]float64{math.Inf(-1)}, m.N())
		everyPolicy(m, func(policy mdp.Policy) {
			totals := plainTotals(m, policy)
			for s, total := range totals {
				best[s] = max(best[s], total)
			}
			if refusal == nil {
				sameTotals(t, "a policy's value", mdptest.Must(planner.Evaluate(policy, nil, mdp.Unpaced)), totals)
				endless += min(1, slices.Index(totals, math.Inf(-1))+1)
			}
		})
		if refusal != nil {
			return
		}
		accepted++
		solution := mdptest.Must(planner.Solve(m.KeepAll(), mdp.Unpaced))
		sameTotals(t, "V*", solution.V, best)
		sameTotals(t, "the value of the optimal policy", plainTotals(m, solution.Policy), best)
		best = append(best, m.AtStart(best), 0)
		for k, s := range m.StateOf {
			if ties := m.Backup(k, best) > best[s]-1e-8; ties != (solution.Policy[k] > 0) {
				t.Errorf("pair %d has Q* = %v against %v, and probability %v", k, m.Backup(k, best), best[s], solution.Policy[k])
			}
		}
	})
	if accepted < 400 || endless < 400 {
		t.Errorf("only %d worlds were accepted, and %d policies never ended", accepted, endless)
	}
}

func TestOnlyARewardThatCanBeRepeatedForEverIsRefused(t *testing.T) {
	end := mdp.Outcome{Next: mdp.ToEnd, Prob: 1}
	pays := func(next int) mdp.Outcome { return mdp.Outcome{Next: next, Prob: 1, Reward: 1} }
	check := func(first, second [][]mdp.Outcome) error {
		draft := mdp.Draft{Actions: []string{"a", "b"}, States: []string{"first", "second"}, Start: []float64{1, 0}, Choices: make([][]mdp.Choice, 2)}
		for s, actions := range [][][]mdp.Outcome{first, second} {
			for action, outcomes := range actions {
				draft.Choices[s] = append(draft.Choices[s], mdp.Choice{Action: action, Outcomes: outcomes})
			}
		}
		m, _ := draft.Build(1)
		return plan.CheckUndiscounted(m, mdp.Unpaced)
	}
	back := mdp.Outcome{Next: 0, Prob: 1, Reward: -5}
	mdptest.Must(0, check([][]mdp.Outcome{{pays(1)}}, [][]mdp.Outcome{{back, end}})) // the way back can end
	mdptest.Refuses(t, check([][]mdp.Outcome{{pays(1)}}, [][]mdp.Outcome{{back}, {end}}), `state "first", action "a"`, "0.999")
	mdptest.Refuses(t, check([][]mdp.Outcome{{pays(1), end}}, [][]mdp.Outcome{{{Next: 1, Prob: 1}}}), `from state "second"`, "0.999")
}

func stepCostGrid(side int, slip, gamma float64) *mdp.MDP {
	rows := slices.Repeat([]string{strings.Repeat(".", side)}, side)
	rows[0], rows[side-1] = "S"+rows[0][1:], rows[0][1:]+"G"
	return buildMap(rows, slip, -1, gamma)
}

func TestALargeUndiscountedMapSolvesItsBellmanEquation(t *testing.T) {
	for _, slip := range []float64{0, 0.2, 0.9} {
		m := stepCostGrid(40, slip, 1)
		v := solve(m, m.KeepAll()).V
		for s := range m.N() {
			best := math.Inf(-1)
			for k := m.First[s]; k < m.First[s+1]; k++ {
				best = max(best, m.Backup(k, v))
			}
			mdptest.Near(t, "a backup", best, v[s], 1e-7)
		}
		if slip == 0 {
			mdptest.Near(t, "V* at the start", v[0], 1-77, 0)
		}
	}
}

func BenchmarkStepCost(b *testing.B) {
	for _, gamma := range []float64{0.99, 1} {
		m := stepCostGrid(100, 0.2, gamma)
		b.Run(strconv.FormatFloat(gamma, 'f', -1, 64), func(b *testing.B) {
			for b.Loop() {
				solve(m, m.KeepAll())
			}
		})
	}
}
