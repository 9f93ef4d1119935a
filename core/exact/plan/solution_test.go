package plan_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/world/grid"
)

func solve(m *mdp.MDP, kept mdp.Kept) plan.Solution {
	return mdptest.Must(plan.New(m, nil).Solve(kept, mdp.Unpaced))
}

// model takes each state's outcomes, by action. Every state is a start.
func model(gamma float64, states ...[][]mdp.Outcome) *mdp.MDP {
	draft := mdp.Draft{Actions: strings.Fields("a b c d")}
	for s, actions := range states {
		var choices []mdp.Choice
		for a, outcomes := range actions {
			choices = append(choices, mdp.Choice{Action: a, Outcomes: outcomes})
		}
		draft.States, draft.Start = append(draft.States, strconv.Itoa(s)), append(draft.Start, 1)
		draft.Choices = append(draft.Choices, choices)
	}
	m, _ := draft.Build(gamma)
	return m
}

func step(next int, reward float64) []mdp.Outcome {
	return []mdp.Outcome{{Next: next, Prob: 1, Reward: reward}}
}

// bet wins with a chance of that many percent, and has a mean of edge.
func bet(next, percent int, stake, edge float64) []mdp.Outcome {
	win := float64(percent)
	return []mdp.Outcome{
		{Next: next, Prob: win / 100, Reward: (100-win)*stake + edge},
		{Next: next, Prob: (100 - win) / 100, Reward: -win*stake + edge},
	}
}

func TestAFairBetTiesAndAnUnfairOneDoesNot(t *testing.T) {
	for percent := 1; percent < 100; percent++ {
		for _, stake := range []float64{1e-14, 0.05, 1, 7e9} {
			for edge, want := range map[float64]float64{0: 0.5, 1e-9 * stake: 1, -1e-9 * stake: 0} {
				for _, gamma := range []float64{0.5, 0.9999} {
					pass := step(mdp.ToEnd, 0)
					// The bet is on offer at once, after a walk, and over and over.
					m := model(gamma,
						[][]mdp.Outcome{bet(mdp.ToEnd, percent, stake, edge), pass},
						[][]mdp.Outcome{step(2, 0), pass}, [][]mdp.Outcome{bet(mdp.ToEnd, percent, stake, edge)},
						[][]mdp.Outcome{bet(3, percent, stake, edge), pass})
					got := solve(m, m.KeepAll())
					for _, s := range []int{0, 1, 3} {
						if k := m.First[s]; got.Policy[k] != want || (got.Q[k] == 0) != (edge == 0) {
							t.Fatalf("at %d%% with a stake of %v and an edge of %v, state %d has Q %v and policy %v",
								percent, stake, edge, s, got.Q[k:k+2], got.Policy[k:k+2])
						}
					}
				}
			}
		}
	}
}

func TestAnAnnuityTiesWithItsPrice(t *testing.T) {
	for gamma, years := range map[float64]float64{0.9: 10, 0.95: 20, 0.99: 100, 0.999: 1000, 0.9999: 10000} {
		for _, income := range []float64{1, -1, 0.3, -7e6} {
			m := model(gamma,
				[][]mdp.Outcome{step(0, income), step(mdp.ToEnd, income*years)},
				[][]mdp.Outcome{step(0, -income*(years-1)), step(mdp.ToEnd, 0)})
			mdptest.AllNear(t, fmt.Sprintf("at γ = %v and an income of %v, the policy", gamma, income),
				solve(m, m.KeepAll()).Policy, []float64{0.5, 0.5, 0.5, 0.5}, 0)
		}
	}
}

func TestAVastStakeElsewhereMakesNoTie(t *testing.T) {
	m := model(0.9,
		[][]mdp.Outcome{step(mdp.ToEnd, 1e-9), step(mdp.ToEnd, 2e-9), step(1, -1)},
		[][]mdp.Outcome{bet(mdp.ToEnd, 40, 1e10, 0)})
	mdptest.AllNear(t, "the policy", solve(m, m.KeepAll()).Policy, []float64{0, 1, 0}, 0)
}

func buildMap(rows []string, slip, stepReward, gamma float64) *mdp.MDP {
	spec := grid.Spec{Map: rows, Slip: &slip, StepReward: &stepReward}
	mdptest.Must(0, spec.Check())
	m, _ := spec.Build(gamma)
	return m
}

// snake is one winding corridor from S to G.
func snake(side int) (rows []string) {
	for row := range side {
		wall := strings.Repeat("#", side-1)
		rows = append(rows, []string{strings.Repeat(".", side), wall + ".", strings.Repeat(".", side), "." + wall}[row%4])
	}
	rows[0], rows[side-1] = "S"+rows[0][1:], rows[side-1][1:]+"G"
	return rows
}

// With one prize, a step cost only rescales the values' heights above the plateau.
func TestAStepCostMakesNoTie(t *testing.T) {
	for _, gamma := range []float64{0.3, 0.8, 0.95, 0.9999} {
		for _, slip := range []float64{0, 0.2} {
			free := buildMap(snake(29), slip, 0, gamma)
			want := solve(free, free.KeepAll())
			for _, cost := range []float64{-1, -0.04, -1e-7, -3e9, 0.3 * (1 - gamma)} {
				m := buildMap(snake(29), slip, cost, gamma)
				got, name := solve(m, m.KeepAll()), fmt.Sprintf("at γ = %v, slip %v and cost %v, ", gamma, slip, cost)
				mdptest.AllNear(t, name+"the policy", got.Policy, want.Policy, 0)
				for k, s := range m.StateOf {
					if (got.Q[k] == got.V[s]) != (want.Policy[k] > 0) || (got.Gap[k] == 0) != (want.Gap[k] == 0) {
						t.Fatalf("%spair %d has Q %v, V %v and a gap of %v", name, k, got.Q[k], got.V[s], got.Gap[k])
					}
				}
			}
		}
	}
}

func TestEachCorridorsOwnCostMakesNoTie(t *testing.T) {
	const length = 80
	var states [][][]mdp.Outcome
	for _, pays := range []func(next int) []mdp.Outcome{
		func(next int) []mdp.Outcome { return step(next, -1) },
		func(next int) []mdp.Outcome { return step(next, -2.7) },
		func(next int) []mdp.Outcome { return bet(next, 30, 0.01, -0.1) },
	} {
		for range length - 1 {
			states = append(states, [][]mdp.Outcome{pays(len(states)), pays(len(states) + 1)})
		}
		states = append(states, [][]mdp.Outcome{pays(len(states)), step(mdp.ToEnd, 0)})
	}
	m := model(0.5, states...)
	mdptest.AllNear(t, "the policy", solve(m, m.KeepAll()).Policy, slices.Repeat([]float64{0, 1}, m.N()), 0)
}

const precision = 400 // bits

// decimal reads a float as the short decimal that it was written as.
func decimal(x float64) *big.Float {
	exact, _ := new(big.Float).SetPrec(precision).SetString(strconv.FormatFloat(x, 'g', 13, 64))
	return exact
}

// preciseQ is Q* to 1e-100, by value iteration.
func preciseQ(m *mdp.MDP, kept mdp.Kept) []*big.Float {
	number := func() *big.Float { return new(big.Float).SetPrec(precision) }
	gamma, term := decimal(m.Gamma), number()
	v, q, reward := make([]*big.Float, m.Nodes()), make([]*big.Float, m.K()), make([]*big.Float, m.K())
	weights, floor := make([][]*big.Float, m.K()), number()
	for k, outcomes := range m.Outcomes {
		q[k], reward[k] = number(), number()
		for _, o := range outcomes {
			reward[k].Add(reward[k], term.Mul(decimal(o.Prob), decimal(o.Reward)))
			weights[k] = append(weights[k], number().Mul(gamma, decimal(o.Prob)))
			worth := decimal(o.Reward)
			if o.Next != m.End() {
				worth.Quo(worth, term.Sub(decimal(1), gamma))
			}
			if worth.Cmp(floor) < 0 {
				floor = worth
			}
		}
	}
	for s := range v {
		v[s] = number().Set(floor)
	}
	v[m.End()] = number()
	for range int(math.Log(1e-100) / math.Log(m.Gamma)) {
		v[m.Restart()] = v[slices.Index(m.Start, 1)]
		for s := range m.N() {
			best := floor
			for k := m.First[s]; k < m.First[s+1]; k++ {
				q[k].Set(reward[k])
				for i, o := range m.Outcomes[k] {
					q[k].Add(q[k], term.Mul(weights[k][i], v[o.Next]))
				}
				if kept[k] && q[k].Cmp(best) > 0 {
					best = q[k]
				}
			}
			v[s].Set(best)
		}
	}
	return q
}

// checkTies wants equal values for the actions that truly tie, and the true order for those that clearly do not.
func checkTies(t *testing.T, m *mdp.MDP, kept mdp.Kept, cost float64) {
	t.Helper()
	got, q := solve(m, kept), preciseQ(m, kept)
	difference := func(x, y *big.Float) float64 {
		rounded, _ := new(big.Float).Sub(x, y).Float64()
		return rounded
	}
	plateau := decimal(cost)
	plateau.Quo(plateau, new(big.Float).Sub(decimal(1), decimal(m.Gamma)))
	for k, s := range m.StateOf {
		for l := m.First[s]; l < m.First[s+1] && kept[k]; l++ {
			gap, size := difference(q[k], q[l]), math.Abs(difference(q[k], plateau))
			splitTie := math.Abs(gap) < 1e-85 && got.Q[k] != got.Q[l]
			hiddenGap := gap > 1e-85 && gap > 1e-9*size && got.Q[k] <= got.Q[l]
			if kept[l] && (splitTie || hiddenGap) {
				t.Fatalf("at γ = %v and cost %v, pairs %d and %d differ by %v of %v, but have Q %v and %v",
					m.Gamma, cost, k, l, gap, size, got.Q[k], got.Q[l])
			}
		}
	}
}

func TestTiesAgainstPreciseArithmetic(t *testing.T) {
	mdptest.Seeds(t, 40, func(t *testing.T, random *rand.Rand) {
		pick := func(from ...float64) float64 { return from[random.IntN(len(from))] }
		rows := make([]string, 1+random.IntN(3))
		for i := range rows {
			rows[i] = strings.Repeat(".", 22)
			for range 4 {
				rows[i] += string("...#GXHC"[random.IntN(8)])
			}
		}
		rows[0] = "S" + rows[0][1:]
		cost := pick(0, -1, -0.04, -0.5, 0.1, 1, -1e6)
		m := buildMap(rows, pick(0, 0.1, 0.5), cost, pick(0.1, 0.2, 0.5))
		kept := m.KeepAll()
		for k := range kept {
			kept[k] = random.Float64() >= pick(0, 0, 0, 0.1)
		}
		checkTies(t, m, kept, cost)
	})
}

func TestWithNoTiesSolveIsOptimal(t *testing.T) {
	mdptest.Seeds(t, 60, func(t *testing.T, random *rand.Rand) {
		m := mdptest.Random(random, 25)
		kept := mdptest.Kept(random, m)
		got, want := solve(m, kept), optimal(m, kept)
		mdptest.AllNear(t, "V*", got.V, want.V, 1e-12*m.Span())
		mdptest.AllNear(t, "Q*", got.Q, want.Q, 1e-12*m.Span())
		mdptest.AllNear(t, "the policy", got.Policy, m.Greedy(want.Q, kept), 0)
	})
}

func ExamplePlanner_Solve() {
	fairBet := []mdp.Outcome{{Next: mdp.ToEnd, Prob: 0.4, Reward: 3}, {Next: mdp.ToEnd, Prob: 0.6, Reward: -2}}
	m := model(0.9, [][]mdp.Outcome{fairBet, step(mdp.ToEnd, 0), step(mdp.ToEnd, -1)})
	solution, _ := plan.New(m, nil).Solve(m.KeepAll(), mdp.Unpaced)
	fmt.Println(solution.Q, solution.Policy, solution.Gap)
	// Output: [0 0 -1] [0.5 0.5 0] [0 0 1]
}

func BenchmarkSolve(b *testing.B) {
	for name, m := range map[string]*mdp.MDP{
		"small": openGrid(9, 0.2, 0.95), "large": openGrid(100, 0.2, 0.99), "plateau": buildMap(snake(29), 0.2, -1, 0.95),
	} {
		b.Run(name+" without ties", func(b *testing.B) {
			for b.Loop() {
				optimal(m, m.KeepAll())
			}
		})
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				solve(m, m.KeepAll())
			}
		})
	}
}

// On ice an action rules out only the way back, which is enough to keep off some pits for ever. Such states are worth
// the plateau exactly, though sweeps from below would only approach it.
func TestActionsThatAreSafeForEverTie(t *testing.T) {
	rows := []string{"S....", "....#", "...#X", "....X", "...X.", "..#..", ".....", "X..X#"}
	for _, gamma := range []float64{0.9, 0.99, 0.9999} {
		for _, slip := range []float64{0.2, 0.5, 2.0 / 3} {
			for _, stepReward := range []float64{0, 0.1, 1} {
				m := buildMap(rows, slip, stepReward, gamma)
				got := solve(m, m.KeepAll())
				for _, name := range []string{"0,0", "6,2", "6,4"} {
					what := fmt.Sprintf("at γ = %v, slip %v and %v a step, the policy at %s", gamma, slip, stepReward, name)
					mdptest.AllNear(t, what, got.Policy[m.First[slices.Index(m.States, name)]:], m.Uniform()[:4], 0)
				}
			}
		}
	}
}

// A half turn of the map changes the order of every sweep and sum, and must change no tie. Most of these seeds give
// wide ice with pits, where the least risk takes many steps of policy iteration to find.
func TestTiesSurviveTurningTheMap(t *testing.T) {
	for _, seed := range []uint64{1, 2, 3, 460, 514, 861, 1048, 1750, 2207} {
		random := rand.New(rand.NewPCG(seed, 1))
		pick := func(from ...float64) float64 { return from[random.IntN(len(from))] }
		height, width, rarity := 1+random.IntN(75), 2+random.IntN(75), int(pick(20, 40, 150, 600))
		tiles := []string{"#GXXHC.", "##XXXX.", "###G##."}[random.IntN(3)]
		rows, turnedRows := make([]string, height), make([]string, height)
		for cell := range height * width {
			tile, row := string(tiles[min(6, random.IntN(rarity))]), cell/width
			if cell == 0 {
				tile = "S"
			}
			rows[row], turnedRows[height-1-row] = rows[row]+tile, tile+turnedRows[height-1-row]
		}
		stepReward, gamma := pick(0, 0, -1, -0.04, 0.1, 0.1, 1), pick(0.5, 0.9, 0.95, 0.99, 0.9999)
		slip := pick(0, 0.1, 0.2, 0.5, 2.0/3, 1)
		m, turned := buildMap(rows, slip, stepReward, gamma), buildMap(turnedRows, slip, stepReward, gamma)
		got, want := solve(turned, turned.KeepAll()).Policy, make([]float64, m.K())
		for k, chance := range solve(m, m.KeepAll()).Policy {
			want[4*(m.N()-1-k/4)+(k+2)%4] = chance
		}
		mdptest.AllNear(t, fmt.Sprint("with seed ", seed, ", the turned policy"), got, want, 0)
	}
}
