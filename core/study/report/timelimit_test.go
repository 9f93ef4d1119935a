package report_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/report"
	"example.com/mixwell/core/study/run"
)

// cutStep is a step, and whether its episode was cut after it.
type cutStep struct {
	mdp.Step
	cut bool
}

// stepsOf takes the first run in batches of up to that many steps.
func stepsOf(a *analysis.Analysis, batch int) (steps []cutStep) {
	r := run.Plain(a.MDP, a.Source(0))
	tap := func(taken []mdp.Step) {
		for i, step := range taken {
			steps = append(steps, cutStep{step, i == len(taken)-1 && r.Truncated()})
		}
	}
	for r.Steps < a.FirstRunSteps() {
		r = r.Clone()
		r.Tap = tap
		if err := r.Advance(min(a.FirstRunSteps(), r.Steps+batch), mdp.Unpaced); err != nil {
			panic(err)
		}
	}
	return steps
}

const randomScript = `{"kind": "script", "source": "def choose(s):\n    return random.choice(s.actions)"}`

func TestEveryExplorersEpisodesAreCutAtTheLimitAndNowhereElse(t *testing.T) {
	explorers := []string{`{"kind": "uniform"}`, randomScript}
	for _, name := range agent.Kinds.Names() {
		explorers = append(explorers, fmt.Sprintf(`{"kind": %q}`, name))
	}
	for _, explorer := range explorers {
		for _, limit := range []int{1, 5} {
			a := analyse(fmt.Sprintf(`{"world": {"map": ["S.C", "S.G"], "slip": 0.3}, "explore": %s, "timeLimit": %d, "budget": 600, "runs": 1}`, explorer, limit))
			steps, length, episodes, lengths := stepsOf(a, 1024), 0, 0, []float64{}
			for i, step := range steps {
				if state := a.StateOf[step.Pair]; length == 0 && a.Start[state] == 0 || length > 0 && state != int(steps[i-1].Next) {
					t.Fatalf("%s: step %d is from the wrong state", explorer, i)
				}
				length++
				ends := int(step.Next) == a.End()
				if step.cut != (length == limit && !ends) {
					t.Fatalf("%s: step %d of an episode has cut = %v", explorer, length, step.cut)
				}
				if step.cut || ends {
					lengths, length, episodes = append(lengths, float64(length)), 0, episodes+1
				}
			}
			if !slices.Equal(steps, stepsOf(a, 3)) {
				t.Errorf("%s: the size of a batch changes the steps", explorer)
			}
			curves := runAll(a, 1).Curves[0]
			mdptest.AllNear(t, "the episodes' lengths", curves.Series(slices.Index(run.CostNames(), "episodeSteps")), lengths, 0)
			ended := curves.Series(slices.Index(run.CostNames(), "episodes"))
			mdptest.Near(t, "the episodes", ended[len(ended)-1], float64(episodes), 0)
		}
	}
}

func TestTheLimitedLakeHasNumPysStationaryDistributionAndItsOwnValues(t *testing.T) {
	var reference struct {
		Scenario   json.RawMessage
		Stationary [][]float64
		Optimal    []float64
	}
	if err := json.Unmarshal(mdptest.Must(os.ReadFile("testdata/lake-limited.json")), &reference); err != nil {
		t.Fatal(err)
	}
	a := analyse(string(reference.Scenario), "runs=0")
	mdptest.AllNear(t, "p", a.Chain.P, slices.Concat(reference.Stationary...), 1e-14)
	mdptest.AllNear(t, "V*", a.Optimum.V[:a.N()], reference.Optimal, 1e-10)
	r := mdptest.Must(report.New(a, runAll(a, 1), mdp.Unpaced)).Explore
	if r.MixingTime != nil || r.LazyMixingTime != nil || r.LongestWait != nil || r.BestMinProbability != nil {
		t.Errorf("a time limit leaves %+v", r)
	}
	if calculation := mdptest.Must(explain.Calculate(a, bound.DefaultGoal(), nil, mdp.Unpaced)); calculation.Costs[0].Steps != nil {
		t.Error("a time limit leaves a bound on the steps")
	}
}

func TestVisitsApproachTheLimitedStationaryDistribution(t *testing.T) {
	mdptest.Seeds(t, 6, func(t *testing.T, random *rand.Rand) {
		a := analyse(randomScenario(random), fmt.Sprint("timeLimit=", 1+random.IntN(12)), "detect=exact")
		visited := runTo(a, 400_000)
		for k, visits := range visited.Visits {
			mdptest.Near(t, "a frequency", float64(visits)/400_000, a.Chain.P[k], 0.004)
			if a.Chain.Recurs(k) != (a.Chain.P[k] > 0) {
				t.Errorf("pair %d has p = %v, but Recurs says otherwise", k, a.Chain.P[k])
			}
		}
	})
}

// With one action, Sarsa's drawn action is known. Had it bootstrapped from the next step, that would be from the start.
func TestSarsaLooksAheadFromTheTrueNextStateAtACut(t *testing.T) {
	a := analyse(`{"world": {"transitions": [["a", "go", "b", 1, 1], ["b", "go", "b", 1, 0]], "start": {"a": 1}}, "gamma": 0.5,
		"explore": {"kind": "sarsa", "initial": 4, "step": 1}, "timeLimit": 1}`)
	r := run.New(a, 0)
	if err := r.Reach(2, mdp.Unpaced); err != nil {
		t.Fatal(err)
	}
	mdptest.AllNear(t, "Q", r.ExplorerQ(), []float64{1 + 0.5*4, 4}, 0)
	if !r.Last.Truncated || !strings.Contains(r.Last.Explorer.Learned, "time limit") {
		t.Errorf("its story is %+v", r.Last.Explorer)
	}
}

func TestAScriptIsToldOfEachEpisodeAndOfTheTrueNextState(t *testing.T) {
	printed := func(extra string) string {
		source := "def new_episode():\n    print('new')\ndef choose(s):\n    return 'right'\n" +
			"def learn(s, action, reward, next):\n    print(next.name)\n" + extra
		a := analyse(fmt.Sprintf(`{"world": {"map": ["S...G"]}, "timeLimit": 2, "budget": 3, "runs": 1, "explore": {"source": %q}}`, source))
		runAll(a, 1)
		return strings.Join(a.Printed(), " ")
	}
	if got := printed(""); got != "new 0,1 0,2 new 0,1" {
		t.Errorf("it printed %q", got)
	}
	// A script from before there was such a callback may have a function of that name for its own use.
	if got := printed("    if next.col == 2:\n        new_episode()\n"); got != "0,1 0,2 new 0,1" {
		t.Errorf("one that calls it itself printed %q", got)
	}
}

func traceOf(analyses ...*analysis.Analysis) string {
	var trace bytes.Buffer
	if err := report.NewEntrants(analyses...).WriteTrace(&trace, mdp.Unpaced); err != nil {
		panic(err)
	}
	return trace.String()
}

func TestATraceMarksACutButNotAnEndAtTheLimit(t *testing.T) {
	const corridor = `{"world": {"map": ["S.G"]}, "explore": {"weights": {"right": 1}}, "budget": 2}`
	for limit, want := range map[string]string{
		"1": "step,state,action,reward,next,done,truncated\n1,\"0,0\",right,0,\"0,1\",false,true\n2,\"0,0\",right,0,\"0,1\",false,true\n",
		"2": "step,state,action,reward,next,done,truncated\n1,\"0,0\",right,0,\"0,1\",false,false\n2,\"0,1\",right,1,,true,false\n",
	} {
		if got := traceOf(analyse(corridor, "timeLimit="+limit)); got != want {
			t.Errorf("at a limit of %s it is\n%s", limit, got)
		}
	}
}
