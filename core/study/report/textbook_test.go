package report_test

// These tests are of the settings that textbooks use: episodes, ε's factor, UCB's c, γ = 1, redrawn worlds, prediction and plots.

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/run"
)

const corridor = `{"world": {"map": ["HS..G"], "slip": 0.2}, "runs": 3}`

func TestABudgetOfEpisodesTakesTheSameStepsAndEndsWithItsLast(t *testing.T) {
	mdptest.Seeds(t, 12, func(t *testing.T, random *rand.Rand) {
		kind := []string{"uniform", "q-learning", "sarsa", "r-max"}[random.IntN(4)]
		settings := []string{"explore.kind=" + kind, fmt.Sprint("timeLimit=", 4*random.IntN(3)), fmt.Sprint("seed=", random.IntN(99))}
		a := analyse(corridor, append(settings, "unit=episodes", "budget=150")...)
		for _, c := range runAll(a, 2).Curves {
			for i, ended := range c.Series(slices.Index(run.CostNames(), "episodes")) {
				if int(ended) != a.Checkpoints()[i] || c.Points[i].Step != int(ended) {
					t.Fatalf("at checkpoint %d, %v episodes have ended", a.Checkpoints()[i], ended)
				}
			}
		}
		steps := stepsOf(a, 64)
		if last := steps[len(steps)-1]; !last.cut && int(last.Next) != a.End() {
			t.Error("the last step ends no episode")
		}
		if !slices.Equal(steps, stepsOf(analyse(corridor, append(settings, fmt.Sprint("budget=", len(steps)))...), 64)) {
			t.Error("the steps differ from those of a budget of steps")
		}
	})
}

func TestEpsilonDecaysWithEachEpisodeToItsFloor(t *testing.T) {
	for _, kind := range []string{"q-learning", "sarsa", "expected-sarsa", "double-q", "dyna-q"} {
		for episodes, epsilon := range map[int]float64{10: 0.8 * math.Pow(0.9, 10), 60: 0.05} {
			a := analyse(corridor, "explore.kind="+kind, "epsilon=0.8", "explore.epsilonFactor=0.9", "explore.epsilonMin=0.05",
				"explore.initial=0.5", "timeLimit=3", "unit=episodes", fmt.Sprint("budget=", episodes))
			mdptest.Near(t, kind+"'s least probability", slices.Min(mdptest.Must(run.Final(a, mdp.Unpaced)).Policy), epsilon/4, 1e-12)
		}
	}
	notes := mdptest.Must(explain.NotesOn(analyse(corridor, "explore.kind=sarsa", "explore.decay=0.995"), mdp.Unpaced))
	if !strings.Contains(fmt.Sprint(notes.Explorer), "epsilonFactor") {
		t.Errorf("a half-life of 0.995 gets the notes %q", notes.Explorer)
	}
}

func TestUCBsConstantIsItsBonusTimesTheLargestReward(t *testing.T) {
	cliff := []string{"budget=2000", "explore.kind=q-learning", "explore.choice=ucb", "explore.bonus=0.02"}
	byBonus := analyse(example("cliff-walking"), cliff...)
	byConstant := analyse(string(byBonus.Scenario.JSON()), "explore.c=2")
	if !slices.Equal(stepsOf(byBonus, 64), stepsOf(byConstant, 64)) || byConstant.Scenario.Explore.Values.Has("bonus") {
		t.Errorf("%s takes other steps", byConstant.Scenario.Explore.Describe())
	}
}

func TestWhatCannotGoTogetherIsRefusedByName(t *testing.T) {
	for settings, phrases := range map[string][]string{
		"example=figure-4-1&alpha=0.01":                                                {"alpha", "0.999"},
		"example=figure-4-1&detect=counts":                                             {"detect", "0.999"},
		"example=figure-4-1&explore.kind=posterior":                                    {"Posterior sampling", "0.999"},
		"example=figure-4-1&learners.0.kind=pessimistic":                               {"learners[0].kind", "0.999"},
		"example=example-6-6&rivals.0.rate=rescaled":                                   {"rivals[0].rate", "0.999"},
		"example=figure-3-2&gamma=1":                                                   {"none can", "0.999"},
		"example=figure-3-2&gamma=0.99999":                                             {"0.9999, or 1"},
		"example=figure-3-2&unit=episodes":                                             {"no episode ends", "timeLimit"},
		"example=figure-3-2&learners.0.kind=monte-carlo":                               {"Monte Carlo", "none does"},
		"example=example-6-2&explore.kind=sarsa":                                       {"learners[0]", "fixed policy"},
		"example=example-6-2&sampling=parallel":                                        {"unit", "parallel"},
		"example=figure-4-1&unit=episodes&explore.kind=weights&explore.weights.down=1": {"episode 1 of run 1", "timeLimit"},
		"example=figure-2-4&explore.bonus=1":                                           {"explore.bonus", `"c" takes the place`},
		"example=figure-2-2&shuffle=2":                                                 {"world.shuffle", "draw"},
		"example=deep-sea&shuffle=0&redraw=true":                                       {"world.redraw", "shuffle"},
		"example=figure-2-2&runs=2001":                                                 {"runs"},
	} {
		opened, err := link.Parse("#"+settings, mdp.Unpaced)
		if err == nil {
			_, err = new(analysis.Analyser).Entrants(opened.Scenario, inProcess, mdp.Unpaced)
		}
		mdptest.Refuses(t, err, phrases...)
	}
}

func TestAPolicyThatNeverEndsHasInfiniteRegret(t *testing.T) {
	a := analyse(`{"world": {"transitions": [["a", "stay", "a", 1, -1], ["a", "go", "", 1, -5, true]]}, "gamma": 1,
		"explore": {"kind": "q-learning", "epsilon": 0}, "budget": 3, "runs": 1, "learners": [{"kind": "q-learning"}]}`, "seed=2")
	curves := runAll(a, 1).Curves
	summary := run.Summarise(a, curves)
	said := fmt.Sprint(*explain.Diagnose(a, curves, summary.Own))
	if !math.IsInf(curves[0].Own.Final(), 1) || !strings.Contains(said, "may never end") || strings.Contains(said, "diverged") {
		t.Errorf("its regret is %v, and the verdict %s", curves[0].Own.Final(), said)
	}
	if page, file := string(mdptest.Must(json.Marshal(summary))), string(reportJSON(a, 1)); !strings.Contains(page, "1e999]") || strings.Contains(file, "e999") {
		t.Errorf("the page gets %s", page)
	}
}

func TestARedrawnRunIsThatRunOfTheWorldWithItsOwnNumber(t *testing.T) {
	for family, key := range map[string]string{"bandit": "draw", "deep-sea": "shuffle"} {
		text := fmt.Sprintf(`{"world": {"family": %q, "size": 5, %q: 7}, "explore": {"kind": "q-learning"}, "budget": 300, "runs": 4}`, family, key)
		for index, got := range runAll(analyse(text, "redraw=true"), 2).Curves {
			if want := runAll(analyse(text, fmt.Sprint(key, "=", 7+index)), 1).Curves[index]; !slices.Equal(got.Pack(), want.Pack()) {
				t.Errorf("run %d of %s differs", index, family)
			}
		}
	}
}

func TestAPullOfTheTestbedHasVarianceOne(t *testing.T) {
	a := analyse(example("figure-2-2"))
	for arm, outcomes := range a.Outcomes {
		variance := 0.0
		for _, o := range outcomes {
			noise := o.Reward - a.Optimum.Q[arm]
			variance += o.Prob * noise * noise
		}
		mdptest.Near(t, "the variance", variance, 1, 1e-9)
	}
}

// plainPrediction is n-step TD as its definition has it, or Monte Carlo if n is 0.
func plainPrediction(a *analysis.Analysis, n int, steps []cutStep) []float64 {
	v := append(slices.Repeat([]float64{0.5}, a.End()), 0)
	var waiting []cutStep
	for _, step := range steps {
		waiting = append(waiting, step)
		if n == 0 && step.cut {
			waiting = nil
		}
		for len(waiting) > 0 && (int(step.Next) == a.End() || step.cut || len(waiting) == n) {
			target := math.Pow(a.Gamma, float64(len(waiting))) * v[step.Next]
			for i, later := range waiting {
				target += math.Pow(a.Gamma, float64(i)) * later.Reward
			}
			s := a.StateOf[waiting[0].Pair]
			v[s], waiting = v[s]+0.1*(target-v[s]), waiting[1:]
		}
	}
	return v[:a.N()]
}

func TestTDAndMonteCarloFollowTheirDefinitionsWhateverIsPruned(t *testing.T) {
	const text = `{"world": {"map": ["HS..G"], "slip": 0.2, "stepReward": -0.1}, "gamma": 0.9, "alpha": 0.05, "budget": 700, "runs": 1,
		"learners": [{"kind": "monte-carlo", "initial": 0.5}, {"kind": "td", "initial": 0.5}, {"kind": "td", "n": 4, "initial": 0.5}, {"kind": "indirect"}]}`
	for _, limit := range []string{"timeLimit=0", "timeLimit=6"} {
		a := analyse(text, limit)
		results, truth := runAll(a, 1), mdptest.Evaluate(a.MDP, a.Policy)
		for i, n := range []int{0, 1, 4} {
			want, squares := plainPrediction(a, n, stepsOf(a, 64)), 0.0
			mdptest.AllNear(t, "V", results.First.Learners[i].(learn.Predictor).V(), want, 1e-12)
			for s, value := range want {
				squares += (value - truth[s]) * (value - truth[s]) / float64(a.N())
			}
			mdptest.Near(t, "the RMS error", run.Summarise(a, results.Curves).Learners[i].Final(run.RMSError), math.Sqrt(squares), 1e-9)
		}
		mdptest.Must(0, json.Unmarshal(reportJSON(a, 1), new(any)))
	}
}

func TestAScriptsPlotIsItsLatestValueAtEachCheckpoint(t *testing.T) {
	source := "def choose(s):\n    if s.step >= 3:\n        plot('Δ', 2 * s.step)\n    return 'up'\ndef values(s):\n    plot('unseen', 1)\n    return {}"
	a := analyse(fmt.Sprintf(`{"world": {"map": ["S"]}, "budget": 300, "runs": 2, "learners": [], "explore": {"kind": "script", "source": %s}}`,
		mdptest.Must(json.Marshal(source))))
	curves := runAll(a, 1).Curves
	if again := mdptest.Must(run.Unpack(curves[1].Pack(), 0)); !reflect.DeepEqual(again[0].Plot("Δ"), curves[1].Plot("Δ")) {
		t.Error("the plot does not outlive packing")
	}
	plots := run.Summarise(a, curves).Plots
	if len(plots) != 1 || plots[0].Steps[0] != 4 || slices.Max(plots[0].Steps) != 300 {
		t.Fatalf("the plots are %+v", plots)
	}
	for i, step := range plots[0].Steps {
		mdptest.Near(t, "the plot", plots[0].Band.Median[i], float64(2*(step-1)), 0)
	}
}
