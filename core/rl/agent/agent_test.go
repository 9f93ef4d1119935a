package agent_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/util/kind"
)

// settings draws a value for most of a kind's settings, from what its form offers.
func settings(random *rand.Rand, k *agent.Kind) kind.Values {
	given := kind.Values{}
	for _, p := range k.Params {
		switch x := p.Slider.Low + random.Float64()*(min(p.Slider.High, 20)-p.Slider.Low); {
		case !k.Takes(p.Key, given) || random.IntN(4) == 0:
		case p.Choices != nil:
			given[p.Key] = p.Choices[random.IntN(len(p.Choices))].Name
		case p.Whole:
			given[p.Key] = math.Ceil(x / 3)
		default:
			given[p.Key] = x
		}
	}
	return mdptest.Must(agent.Kinds.Check("", k.Declaration, given))
}

func newWalk(k *agent.Kind, v kind.Values, m *mdp.MDP, seed uint64) (walk *agent.Walk, env agent.Env) {
	build := func(told agent.Env) agent.Agent {
		env = told
		return k.New(v, told)
	}
	walk = agent.NewWalk(build, agent.EnvOf(m), sample.Parallel(m), sample.Random(seed))
	mdptest.Must(walk.Fill(nil, mdp.Unpaced))
	return walk, env
}

func eachKind(t *testing.T, seeds int, test func(*testing.T, *rand.Rand, *agent.Kind)) {
	for _, k := range agent.Kinds {
		t.Run(k.Name, func(t *testing.T) {
			mdptest.Seeds(t, seeds, func(t *testing.T, random *rand.Rand) { test(t, random, k) })
		})
	}
}

func TestEachKindFollowsItsPlainRule(t *testing.T) {
	eachKind(t, 25, func(t *testing.T, random *rand.Rand, k *agent.Kind) {
		if !slices.Contains(plainKinds, k.Name) {
			t.Skip("it needs a test of its told, as posterior sampling has")
		}
		m, v := mdptest.Random(random, 5), settings(random, k)
		walk, env := newWalk(k, v, m, random.Uint64())
		rule, step := newPlain(k.Name, v, env), make([]mdp.Step, 1)
		surprise, variance := 0.0, 0.0
		for range 400 {
			state, _ := walk.Walker()
			want := rule.policy(int32(state))
			mdptest.AllNear(t, fmt.Sprint(v, ": π"), agent.PolicyOf(walk.Agent, &m.Layout)[m.First[state]:m.First[state+1]], want, 1e-9)
			mdptest.Must(walk.Fill(step, mdp.Unpaced))
			taken := int(step[0].Pair) - m.First[state]
			if want[taken] == 0 {
				t.Fatalf("with %v it takes an action that has no chance", v)
			}
			likeliest := slices.Index(want, slices.Max(want))
			surprise += map[bool]float64{true: 1}[taken == likeliest] - want[likeliest]
			variance += want[likeliest] * (1 - want[likeliest])
			rule.observe(step[0])
			if valuer, has := walk.Agent.(agent.Valuer); has {
				mdptest.AllNear(t, fmt.Sprint(v, ": Q"), valuer.Q(), rule.q, 1e-10*max(1, slices.Max(rule.q), -slices.Min(rule.q)))
			}
		}
		mdptest.Near(t, "its takings of the likeliest action", surprise, 0, 4*math.Sqrt(max(0, variance))+1)
	})
}

// One action pays 1 or 0 and ends. After n samples with w wins, its drawn value has the mean of a Dirichlet: the
// guess has weight prior/(prior + n), pays 1/2 on average, and at γ = 0 leads to nothing more.
func TestPosteriorDrawsHaveDirichletsMeanAndSpread(t *testing.T) {
	m := mdptest.Chain(1, 0, func(int) []mdp.Outcome {
		return []mdp.Outcome{{Next: mdp.ToEnd, Prob: 1, Reward: 1}, {Next: mdp.ToEnd, Prob: 1}}
	})
	k := mdptest.Must(agent.Kinds.Find("", "posterior"))
	for _, prior := range []float64{0.2, 0.5, 3} {
		const draws, wins, n = 20_000, 3.0, 4.0
		sum, squares := 0.0, 0.0
		for seed := range uint64(draws) {
			walk, _ := newWalk(k, kind.Values{"prior": prior}, m, seed)
			for _, reward := range []float64{1, 0, 1, 1} {
				walk.Agent.Observe(mdp.Step{Next: int32(m.End()), Reward: reward})
			}
			mdptest.Must(walk.Fill(nil, mdp.Unpaced))
			q := walk.Agent.(agent.Valuer).Q()[0]
			sum, squares = sum+q, squares+q*q
		}
		total := prior + n
		second := (wins*(wins+1) + wins*prior + prior*(prior+1)/3) / (total * (total + 1))
		mdptest.Near(t, "the mean", sum/draws, (wins+prior/2)/total, 0.005)
		mdptest.Near(t, "the mean square", squares/draws, second, 0.007)
	}
}

func TestPosteriorDrawsOnlyAtPowersOfTwoAndSquares(t *testing.T) {
	m := mdptest.Chain(1, 0.5, func(int) []mdp.Outcome { return []mdp.Outcome{{Prob: 1, Reward: 1}, {Prob: 1}} })
	walk, _ := newWalk(mdptest.Must(agent.Kinds.Find("", "posterior")), kind.Values{"prior": 0.5}, m, 1)
	var drew []int
	for step := 1; step <= 40; step++ {
		before := walk.Agent.(agent.Valuer).Q()[0]
		mdptest.Must(walk.Fill(make([]mdp.Step, 1), mdp.Unpaced))
		if walk.Agent.(agent.Valuer).Q()[0] != before {
			drew = append(drew, step)
		}
	}
	if !slices.Equal(drew, []int{1, 2, 4, 8, 9, 16, 25, 32, 36}) {
		t.Errorf("it drew at %v", drew)
	}
}

func TestSlicingCloningTellingAndCancellingChangeNothing(t *testing.T) {
	eachKind(t, 10, func(t *testing.T, random *rand.Rand, k *agent.Kind) {
		m, v, seed := mdptest.Random(random, 12), settings(random, k), random.Uint64()
		if seed%3 == 0 { // the defaults may have a loop of their own
			v = mdptest.Must(agent.Kinds.Check("", k.Declaration, nil))
		}
		whole, _ := newWalk(k, v, m, seed)
		sliced, _ := newWalk(k, v, m, seed)
		want, got := make([]mdp.Step, 3000), make([]mdp.Step, 3000)
		mdptest.Must(whole.Fill(want, mdp.Unpaced))
		fickle := func() error { return map[bool]error{true: errors.ErrUnsupported}[random.IntN(40) == 0] }
		for done, taken := 0, 0; done < len(got); done += taken {
			if random.IntN(2) == 0 {
				told, err := sliced.Why(fickle)
				if taken = 0; err == nil {
					taken, err = sliced.Fill(got[done:done+1], fickle)
				}
				if err == nil {
					told += " " + sliced.Agent.Learned(got[done])
				}
				if err == nil && (strings.Count(told, ". ") == 0 || strings.ContainsAny(told, "%!") || strings.Contains(told, "NaN")) {
					t.Fatalf("it says %q", told)
				}
			} else {
				taken, _ = sliced.Fill(got[done:min(len(got), done+random.IntN(200))], fickle)
			}
			left := sliced
			sliced = sliced.Clone().(*agent.Walk)
			mdptest.Must(left.Fill(make([]mdp.Step, 20), mdp.Unpaced)) // which must not reach the clone
		}
		mdptest.Must(sliced.Fill(nil, mdp.Unpaced))
		if !slices.Equal(got, want) || !slices.Equal(agent.PolicyOf(sliced.Agent, &m.Layout), agent.PolicyOf(whole.Agent, &m.Layout)) {
			t.Errorf("with %v the runs differ", v)
		}
	})
}

func TestMemoryDoesNotGrowWithTheSteps(t *testing.T) {
	eachKind(t, 1, func(t *testing.T, random *rand.Rand, k *agent.Kind) {
		walk, _ := newWalk(k, settings(random, k), mdptest.Random(random, 3), 1)
		steps := make([]mdp.Step, 20_000)
		mdptest.Must(walk.Fill(steps, mdp.Unpaced))
		if allocations := testing.AllocsPerRun(3, func() { mdptest.Must(walk.Fill(steps, mdp.Unpaced)) }); allocations > 200 {
			t.Errorf("20,000 steps make %v allocations", allocations)
		}
		if walk.Agent.Bytes() > 10_000 {
			t.Errorf("it holds %d bytes", walk.Agent.Bytes())
		}
	})
}

func TestAnOptimistStillExploresWhereNoStepPays(t *testing.T) {
	for name, given := range map[string]kind.Values{"r-max": {"m": 1}, "mbie-eb": nil, "optimistic-q": nil} {
		walk, steps := walkOf(name, given, arms(make([]float64, 20)...)), make([]mdp.Step, 20)
		mdptest.Must(walk.Fill(steps, mdp.Unpaced))
		tried := map[int32]bool{}
		for _, step := range steps {
			tried[step.Pair] = true
		}
		if len(tried) != len(steps) {
			t.Errorf("%s tries %d of 20 actions in 20 steps", name, len(tried))
		}
	}
}

// R-max never plans here, and Dyna-Q has no planning, but each step looks through thousands of outcomes.
func TestALongSearchOfOutcomesCanBeCancelled(t *testing.T) {
	m := mdptest.Chain(1, 0.5, func(int) (outcomes []mdp.Outcome) {
		for reward := range 5000 {
			outcomes = append(outcomes, mdp.Outcome{Prob: 1, Reward: float64(reward)})
		}
		return outcomes
	})
	for name, given := range map[string]kind.Values{"r-max": {"m": 1e9}, "dyna-q": {"planning": 0}} {
		if taken, _ := walkOf(name, given, m).Fill(make([]mdp.Step, 1000), cancel); taken == 1000 {
			t.Errorf("%s takes a whole batch before it calls pace", name)
		}
	}
}

func cancel() error { return errors.ErrUnsupported }

func TestASlowChoiceCanBeCancelledAfterEachBatch(t *testing.T) {
	walk := walkOf("expected-sarsa", kind.Values{"choice": "softmax"}, arms(make([]float64, 64)...))
	if _, err := walk.Fill(make([]mdp.Step, 1024), cancel); err == nil {
		t.Error("it never calls pace")
	}
}
