package report_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/report"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
)

type parsedReport struct {
	Scenario struct{ Explore map[string]any }
	Explore  report.ExploreReport
	SubMDP   report.SubReport
	Visits   [][]int
	Earned   *struct {
		Steps                                                        []int
		OptimalRate                                                  float64
		Reward, Regret, Episodes, Tried, EpisodeReward, EpisodeSteps [][]float64
	}
}

func reportOn(text string, settings ...string) (r parsedReport) {
	mdptest.Must(0, json.Unmarshal(reportJSON(analyse(text, settings...), 1), &r))
	return r
}

// Each line of the file is a link, and the digest of its trace and of its explorer's last values, to the bit. Saved
// homework depends on these steps. A line may be added, and must never be edited.
func TestExplorersThatLearnGiveTheirGoldenTraces(t *testing.T) {
	lacking := slices.Clone(agent.Kinds)
	for line := range strings.Lines(string(mdptest.Must(os.ReadFile("testdata/version-1/learning.txt")))) {
		fragment, want, _ := strings.Cut(strings.TrimSpace(line), " ")
		name, got := traceDigest(fragment)
		if got != want {
			t.Errorf("the steps of %s have changed: their digest is %s, not %s", fragment, got, want)
		}
		lacking = slices.DeleteFunc(lacking, func(k *agent.Kind) bool { return k.Name == name })
	}
	for _, k := range lacking {
		fragment := "#example=four-by-three&budget=4000&explore.kind=" + k.Name
		_, digest := traceDigest(fragment)
		t.Errorf("%s has no golden trace; add this line to testdata/version-1/learning.txt:\n%s %s", k.Name, fragment, digest)
	}
}

func traceDigest(fragment string) (explorer, digest string) {
	s := mdptest.Must(link.Parse(fragment, mdp.Unpaced)).Scenario
	a, hash := mdptest.Must(new(analysis.Analyser).Analyse(s, nil, mdp.Unpaced)), sha256.New()
	mdptest.Must(0, report.NewEntrants(a).WriteTrace(hash, mdp.Unpaced))
	mdptest.Must(fmt.Fprint(hash, runTo(a, a.Budget).ExplorerQ()))
	return s.Explore.Kind, fmt.Sprintf("%.8x", hash.Sum(nil))
}

// The means and deviations are those of 150 runs of a plain implementation in Python.
func TestKnownResults(t *testing.T) {
	mdptest.Slow(t)
	type estimate struct{ Mean, Deviation float64 }
	for _, path := range files(t, "testdata/learning/*.json") {
		var known struct {
			Scenario  map[string]any
			Explorers []struct {
				Explore        any
				Reward, Regret estimate
			}
		}
		mdptest.Must(0, json.Unmarshal(mdptest.Must(os.ReadFile(path)), &known))
		for _, explorer := range known.Explorers {
			const runs = 60
			known.Scenario["explore"], known.Scenario["runs"], known.Scenario["learners"] = explorer.Explore, runs, []any{}
			a := analyse(string(mdptest.Must(json.Marshal(known.Scenario))))
			costs := run.Summarise(a, runAll(a, 2).Curves).Costs
			for name, want := range map[string]estimate{"reward": explorer.Reward, "regret": explorer.Regret} {
				means := costs[name].Mean
				slack := 4*want.Deviation*math.Sqrt(1.0/runs+1.0/150) + 1e-5*math.Abs(want.Mean)
				mdptest.Near(t, fmt.Sprint(path, explorer.Explore, name), means[len(means)-1], want.Mean, slack)
			}
		}
	}
}

func TestEarningsAreThoseOfTheTrace(t *testing.T) {
	for _, settings := range []string{"explore.kind=uniform", "explore.kind=sarsa", "explore.kind=r-max&detect=counts"} {
		a := analyse(example("four-by-three"), settings, "budget=40000", "runs=1")
		var trace bytes.Buffer
		mdptest.Must(0, report.NewEntrants(a).WriteTrace(&trace, mdp.Unpaced))
		earned := reportOn(example("four-by-three"), settings, "budget=40000", "runs=1").Earned
		var total, regret, episode, length float64
		var episodes, lengths []float64
		tried, c := map[int]bool{}, 1
		for i, line := range strings.Split(strings.TrimSpace(trace.String()), "\n")[1:] {
			cells := strings.Split(line, `"`)
			rest, s := strings.Split(cells[2], ","), slices.Index(a.States, cells[1])
			k, reward := a.First[s]+slices.Index(a.Actions, rest[1]), mdptest.Must(strconv.ParseFloat(rest[2], 64))
			total, regret, episode, length, tried[k] = total+reward, regret+a.Optimum.V[s]-a.Optimum.Q[k], episode+reward, length+1, true
			if strings.HasSuffix(line, "true") {
				episodes, lengths, episode, length = append(episodes, episode), append(lengths, length), 0, 0
			}
			if i+1 == earned.Steps[c] {
				got := []float64{earned.Reward[0][c], earned.Regret[0][c], earned.Episodes[0][c], earned.Tried[0][c]}
				mdptest.AllNear(t, settings, got, []float64{total, regret, float64(len(episodes)), float64(len(tried))}, 1e-7)
				c++
			}
		}
		mdptest.AllNear(t, "rewards", earned.EpisodeReward[0], episodes[:1000], 0)
		mdptest.AllNear(t, "lengths", earned.EpisodeSteps[0], lengths[:1000], 0)
	}
}

func TestOnlyAWalkEarns(t *testing.T) {
	const text = `{"world": {"map": ["S.G"]}, "budget": 80}`
	none := reportOn(text, "runs=0").Earned
	if len(none.Steps) == 0 || none.Reward == nil || len(none.Reward) > 0 || reportOn(text, "sampling=parallel").Earned != nil {
		t.Errorf("got %+v", none)
	}
	mdptest.Near(t, "the optimal rate", none.OptimalRate, 0.5, 1e-15)
}

// Sutton and Barto's figure 3.2.
func TestTheUniformPolicysValueOnTheFiveByFiveWorld(t *testing.T) {
	var rows [][]any
	for s := range 25 {
		for action, move := range [][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}} {
			row, col := s/5+move[0], s%5+move[1]
			next, reward := 5*row+col, 0
			if jump, jumps := map[int][2]int{1: {21, 10}, 3: {13, 5}}[s]; jumps {
				next, reward = jump[0], jump[1]
			} else if min(row, col) < 0 || max(row, col) > 4 {
				next, reward = s, -1
			}
			rows = append(rows, []any{s, action, next, 1, reward})
		}
	}
	r := reportOn(`{"world": {"transitions": ` + string(mdptest.Must(json.Marshal(rows))) + `}, "gamma": 0.9, "runs": 0}`)
	mdptest.AllNear(t, "the top row", r.Explore.Value[:5], []float64{3.31, 8.79, 4.43, 5.32, 1.49}, 0.005)
}

func TestTheReportOfAnExplorerThatLearns(t *testing.T) {
	settings := []string{"explore.kind=q-learning", "budget=30000", "alpha=0.001", "runs=1"}
	a, r := analyse(example("two-prizes"), settings...), reportOn(example("two-prizes"), settings...)
	if kept, visits := slices.Concat(r.SubMDP.Kept...), slices.Concat(r.Visits...); !slices.EqualFunc(kept, visits, func(is bool, n int) bool { return is == (n >= 30) }) {
		t.Error("the sub-MDP is not that of the run's shares")
	}
	// A fixed policy equal to the agent's last must have the same exact results.
	overrides := map[string]map[string]float64{}
	for s, name := range a.States {
		overrides[name] = map[string]float64{}
		for action, chance := range r.Explore.Policy[s] {
			overrides[name][a.Actions[action]] = chance
		}
	}
	fixed := reportOn(string(mdptest.Must(json.Marshal(map[string]any{"world": a.Scenario.World, "explore": map[string]any{"overrides": overrides}, "runs": 0}))))
	mdptest.AllNear(t, "p", slices.Concat(r.Explore.Stationary...), slices.Concat(fixed.Explore.Stationary...), 1e-12)
	mdptest.AllNear(t, "V", r.Explore.Value, fixed.Explore.Value, 1e-12)
	if first := reportOn(example("two-prizes"), append(settings, "runs=0")...); first.Explore.Policy[0][0] != 0.25 || slices.Contains(slices.Concat(first.SubMDP.Kept...), false) {
		t.Error("with no runs it should show the first policy, and keep all pairs")
	}
	if bounds, remark := explain.ErrorBounds(a, runAll(a, 1).Curves, 0.05); bounds != nil || !strings.Contains(remark, "fixed exploration policies") {
		t.Errorf("got %v and %q", bounds, remark)
	}
}

func TestLearnersTakeTheirKeptSetAfreshAsTheStepsDouble(t *testing.T) {
	a := analyse(example("two-prizes"), "explore.kind=sarsa", "alpha=0.002")
	for step, detected := range map[int]int{1023: 0, 1024: 1024, 4095: 2048, 5000: 4096} {
		if !slices.EqualFunc(runTo(a, step).Kept, runTo(a, detected).Visits, func(is bool, n int) bool { return is == (float64(n) >= 0.002*float64(detected)) }) {
			t.Errorf("at step %d the kept set is not that of step %d", step, detected)
		}
	}
	other := analyse(example("two-prizes"), "explore.kind=sarsa", "alpha=0.01", "budget=6000")
	if !slices.Equal(runTo(a, 5000).Visits, runTo(other, 5000).Visits) || a.StepsKey() != other.StepsKey() {
		t.Error("the steps depend on α or the budget")
	}
}

func TestAnExplorersBadFieldIsRefusedByName(t *testing.T) {
	for explorer, phrase := range map[string]string{
		`{"kind": "sarsa", "m": 3}`:                            `explore.m: this belongs to kind "r-max" or "e3"`,
		`{"kind": "sarsa", "epsilom": 0.1}`:                    `did you mean "epsilon"`,
		`{"kind": "sarsa", "temperature": 1}`:                  `explore.temperature: this belongs to choice "softmax"`,
		`{"kind": "sarsa", "choice": "ucb", "decay": 9}`:       "explore.decay",
		`{"kind": "sarsa", "step": 0}`:                         "explore.step: 0 is out of range",
		`{"kind": "sarsa", "STEP": 1, "step": 1}`:              "given twice",
		`{"kind": "dyna-q", "planning": 1.5}`:                  "explore.planning: 1.5 is not a whole number",
		`{"kind": "r-max", "overrides": {"0,0": {"up": 1}}}`:   "explore.overrides",
		`{"kind": "sarsa", "prior": 3}`:                        `not "sarsa"`,
		`{"m": 3}`:                                             `not "uniform"`,
		`{"kind": "least-tried"}, "sampling": "parallel"`:      "sampling: a learning agent chooses its own steps",
		`{"kind": "q-learning", "choice": "greedy-ish"}`:       "explore.choice",
		`{"kind": "posterior", "prior": 0}`:                    "explore.prior",
		`{"kind": "q-learning", "rate": "1/t", "step": 0.5}`:   `explore.step: this belongs to rate "constant"`,
		`{"kind": "e3", "threshold": "much", "label": "mine"}`: "explore.threshold",
	} {
		_, err := scenario.Parse(`{"world": {"map": ["SG"]}, "explore": `+explorer+`}`, mdp.Unpaced)
		mdptest.Refuses(t, err, phrase)
	}
	_, err := new(analysis.Analyser).Analyse(parse(example("big-maze"), "explore.kind=mbie-eb"), nil, mdp.Unpaced)
	mdptest.Refuses(t, err, `"mbie-eb"`, "4,096 state-action pairs")
}

func TestALinksKindDropsWhatItWouldRefuse(t *testing.T) {
	const base = `{"world": {"map": ["SG"]}, "explore": {"kind": "epsilon-greedy", "epsilon": 0.3, "overrides": {"0,0": {"up": 1}}}}`
	sarsa := string(parse(base, "explore.kind=sarsa").JSON())
	for _, c := range [][3]string{
		{base, "explore.step=0.5&explore.kind=Sarsa", `{"kind":"sarsa","choice":"epsilon-greedy","epsilon":0.3,"rate":"constant","step":0.5,"initial":0}`},
		{base, "explore.kind=softmax", `{"kind":"softmax","overrides":{"0,0":{"up":1}},"temperature":0.1}`},
		{sarsa, "explore.kind=r-max", `{"kind":"r-max","m":8}`},
		{sarsa, "explore.choice=ucb&explore.rate=1/t", `{"kind":"sarsa","choice":"ucb","bonus":0.1,"rate":"1/t","initial":0}`},
	} {
		if got := string(mdptest.Must(json.Marshal(parse(c[0], c[1]).Explore))); got != c[2] {
			t.Errorf("%s gives %s", c[1], got)
		}
	}
	_, err := link.Parse("#explore.kind=r-max&epsilon=0.2", mdp.Unpaced)
	mdptest.Refuses(t, err, "explore.epsilon")
}
