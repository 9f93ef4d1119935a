package cli_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/cli"
	"example.com/mixwell/core/mdp/mdptest"
)

const (
	slippery = `"world": {"map": ["S..G", ".C.X", "...."], "slip": 0.2}, "alpha": 0`
	bandit   = `"world": {"transitions": [["s", "a", "s", 0.3, 1, true], ["s", "a", "s", 0.7, 0, true],
		["s", "b", "s", 0.6, 1, true], ["s", "b", "s", 0.4, 0, true]]}, "learners": []`
	goRight = "\ndef choose(s):\n    return 'right'\n"
)

func starter(name string) string {
	return string(mdptest.Must(os.ReadFile("../../assets/starters/" + name + ".star")))
}

func learning(source, rest string) string {
	return fmt.Sprintf(`{"explore": {"source": %s}, %s}`, mdptest.Must(json.Marshal(source)), rest)
}

type learnedReport struct {
	Explore  struct{ Q, Policy [][]float64 }
	Visits   [][]float64
	Learners []struct{ Q [][]float64 }
	Earned   struct{ Reward, Regret, Tried [][]float64 }
}

func reportOn(source, rest string) (report learnedReport) {
	out, _, err := run(&cli.Run{Scenario: "-", JSON: true}, learning(source, rest))
	mdptest.Must(0, json.Unmarshal([]byte(mdptest.Must(out, err)), &report))
	return report
}

func last(figures []float64) float64 { return figures[len(figures)-1] }

func TestScriptedQLearningHoldsTheQOfTheLearnerThatWatchesIt(t *testing.T) {
	r := reportOn(starter("q-learning"),
		slippery+`, "budget": 5000, "runs": 2, "learners": [{"kind": "q-learning", "rate": "constant", "step": 0.1}]`)
	q := slices.Concat(r.Explore.Q...)
	mdptest.AllNear(t, "Q", q, slices.Concat(r.Learners[0].Q...), 1e-12)
	if slices.Max(q) < 0.5 || slices.Equal(r.Earned.Reward[0], r.Earned.Reward[1]) {
		t.Errorf("it learned nothing, or the two runs are the same: %v", q)
	}
	for s, visits := range r.Visits {
		total := visits[0] + visits[1] + visits[2] + visits[3]
		for a, n := range visits {
			if total > 0 {
				mdptest.Near(t, "n(s,a)/n(s)", r.Explore.Policy[s][a], n/total, 1e-15)
			}
		}
	}
}

func TestTheStartersDoWhatTheySay(t *testing.T) {
	// Pulling the arms alike would give up 0.15 a step.
	thompson := reportOn(starter("thompson-sampling"), bandit+`, "budget": 2000, "runs": 2`)
	mdptest.Near(t, "Thompson's regret", last(thompson.Earned.Regret[0]), 0, 30)
	mdptest.Near(t, "the best arm's chance", thompson.Explore.Q[0][1], 0.6, 4*math.Sqrt(0.24/1900))

	const lure = `"world": {"map": ["GS......"]}, "budget": 3000, "runs": 1, "learners": []`
	mdptest.Near(t, "pairs tried with a bonus", last(reportOn(starter("count-bonus"), lure).Earned.Tried[0]), 28, 0)

	unfinished := starter("fill-in-the-update")
	mdptest.AllNear(t, "Q with no update", slices.Concat(reportOn(unfinished, lure).Explore.Q...), make([]float64, 28), 0)
	finished := strings.Replace(unfinished, "pass", "ahead = 0 if next is None else max(values(next).values())\n"+
		"    Q[s, action] += RATE * (reward + gamma * ahead - Q[s, action])", 1)
	mdptest.AllNear(t, "Q with the update", slices.Concat(reportOn(finished, lure).Explore.Q...),
		slices.Concat(reportOn(starter("q-learning"), lure).Explore.Q...), 1e-12)
}

func TestALearnerPrintsOnceAndFromAllOfItsFirstRun(t *testing.T) {
	source := "print('top')" + goRight + "def learn(s, a, r, next):\n    if s.step % 400 == 0: print(s.step)"
	for rest, want := range map[string]string{`"budget": 1000`: "top\n400\n800\n", `"budget": 50`: "top\n", `"runs": 0`: "top\n"} {
		if _, told, err := run(&cli.Run{Scenario: "-"}, learning(source, slippery+", "+rest)); err != nil || told != want {
			t.Errorf("%s: got %q, %v", rest, told, err)
		}
	}
}

func TestALearnersLimitsAndLateMistakesAreErrors(t *testing.T) {
	mdptest.Slow(t)
	const late, short = "def learn(s, a, r, next):\n    if s.step == 700:\n        ", slippery + `, "budget": 1000, "runs": 2`
	for text, phrases := range map[string][]string{
		learning(goRight, slippery+`, "budget": 1000001`):                                                      {"budget", "1,000,000"},
		learning(goRight, slippery+`, "sampling": "parallel"`):                                                 {"sampling can't be parallel"},
		strings.Replace(learning(goRight, short), "{\"source", `{"overrides": {"0,0": {"up": 1}}, "source`, 1): {"explore.overrides"},
		learning(late+"fail('no')"+goRight, short):                                                             {"line 3", "at step 700, in state"},
		learning(late+"while True: pass"+goRight, short):                                                       {"line 3", "at step 700,", "never ends"},
		learning(late+"max(range(1000000000000))"+goRight, short):                                              {"stalled"},
		learning(late+"[0] * 80000000"+goRight, short):                                                         {"explore.source", "was stopped"},
	} {
		t.Run(phrases[0], func(t *testing.T) {
			t.Parallel()
			out, _, err := run(&cli.Run{Scenario: "-"}, text)
			if mdptest.Refuses(t, err, phrases...); out != "" {
				t.Errorf("it printed %q", out)
			}
		})
	}
}
