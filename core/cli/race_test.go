package cli_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/mixwell/core/cli"
	"example.com/mixwell/core/mdp/mdptest"
)

const corridor = `{"world": {"map": ["S..G"], "slip": 0.1}, "budget": 2000, "runs": 5, "target": 0.01, "learners": [{"kind": "indirect"}], `

func reportOf(text string) (report map[string]any) {
	out, _, err := run(&cli.Run{Scenario: "-", JSON: true}, text)
	mdptest.Must(0, json.Unmarshal([]byte(mdptest.Must(out, err)), &report))
	return report
}

func TestARivalsReportIsThatOfItsOwnScenario(t *testing.T) {
	rivals := []string{
		`{"kind": "dyna-q", "planning": 0}`, `{"kind": "dyna-q"}`, `{"kind": "uniform", "label": "Mine"}`,
		`{"source": "def policy(s): return 'right'"}`, `{"kind": "sarsa"}`,
	}
	whole := reportOf(corridor + `"explore": {"kind": "sarsa"}, "rivals": [` + strings.Join(rivals, ",") + "]}")
	var labels []string
	for i, rival := range whole["rivals"].([]any) {
		got := rival.(map[string]any)
		labels = append(labels, got["label"].(string))
		delete(got, "label")
		if !reflect.DeepEqual(got, reportOf(corridor+`"explore": `+rivals[i]+"}")) {
			t.Errorf("rival %d has another report than it has alone", i)
		}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(labels)))) != 5 || !strings.HasSuffix(labels[0], "= 0") || labels[2] != "Mine" || labels[4] != "Sarsa (2)" {
		t.Errorf("the rivals are named %q", labels)
	}
}

func TestTheSummaryRanksARace(t *testing.T) {
	out, _, err := run(&cli.Run{Scenario: "-"}, corridor+`"rivals": [{"kind": "r-max"}]}`)
	says(t, strings.Join(strings.Fields(mdptest.Must(out, err)), " "), "by reward so far. R-max comes first.", "1 R-max", "2 Uniform")
}

func TestABadRivalIsRefusedByItsPlace(t *testing.T) {
	for rest, want := range map[string]string{
		`"rivals": [{}, {"kind": "sarsa", "epsilon": 2}]`:        "rivals[1].epsilon: 2 is out of range",
		`"rivals": [{}, {}, {}, {}, {}, {}]`:                     "rivals: 6 is past the limit of 5",
		`"rivals": [{"kind": "e3"}], "sampling": "parallel"`:     "rivals[0]: sampling: a learning agent chooses its own steps",
		`"rivals": [{"source": "def policy(s):\n    return x"}]`: "rivals[0].source line 2",
	} {
		out, _, err := run(&cli.Run{Scenario: "-"}, corridor+rest+"}")
		says(t, out+fmt.Sprint(err), want)
	}
}

// swept gives the rows by their headings.
func swept(text, vary string) []map[string]string {
	out, _, err := run(&cli.Sweep{Scenario: "-", Vary: vary}, text)
	return byHeading(mdptest.Must(out, err))
}

func number(text string) float64 { return mdptest.Must(strconv.ParseFloat(text, 64)) }

func TestASweepsRowsAreTheMediansOfSingleRuns(t *testing.T) {
	rows := swept(corridor+`"rivals": [{"kind": "sarsa"}]}`, "rivals.0.epsilon=0.1, 0.5")
	if len(rows) != 4 || rows[0]["reward"] != rows[2]["reward"] || rows[3]["value"] != "0.5" || rows[3]["explorer"] != "Sarsa" {
		t.Fatalf("got %v", rows)
	}
	earned := reportOf(corridor + `"explore": {"kind": "sarsa", "epsilon": 0.5}}`)["earned"].(map[string]any)
	for column, key := range map[string]string{"reward": "reward", "cumulativeRegret": "regret", "tried": "tried"} {
		var ends []float64
		for _, series := range earned[key].([]any) {
			ends = append(ends, series.([]any)[len(series.([]any))-1].(float64))
		}
		slices.Sort(ends)
		if number(rows[3][column]) != ends[2] {
			t.Errorf("%s is %s, where the runs end at %v", column, rows[3][column], ends)
		}
	}
}

func TestASweepOfAUniformWalksWeight(t *testing.T) {
	// With one cell, the stationary probabilities are the policy's.
	for i, row := range swept(`{"world": {"map": ["S"]}, "runs": 0}`, "explore.weights.up=0.5,2") {
		if want := []float64{0.5 / 3.5, 1.0 / 5}[i]; math.Abs(number(row["minProbability"])-want) > 1e-12 || row["reward"] != "" {
			t.Errorf("got %v", row)
		}
	}
}

func TestATargetThatIsNotReachedIsInfinite(t *testing.T) {
	rows := swept(`{"world": {"family": "deep-sea"}, "gamma": 0.99, "budget": 3000, "target": 0.1}`, "size=3,30")
	if number(rows[0]["stepsToTarget"]) > 300 || rows[1]["stepsToTarget"] != "inf" {
		t.Errorf("got %v", rows)
	}
}

func TestABadSweepIsRefusedBeforeAnyRun(t *testing.T) {
	const slow = `{"world": {"map": ["S.G"]}, "budget": 1e9, "explore": {"source": "w = slider('pull', 0, 5, 1)\ndef policy(s): return [1, w, 1, 1]"}}`
	for vary, want := range map[string]string{
		"":                                 "give a key and its values",
		"gamma=0.5,2":                      "at gamma=2: gamma: 2 is out of range",
		"gama=0.5":                         `did you mean "gamma"`,
		"gamma=0.5 0.6":                    "put commas between",
		"rivals.0.m=1":                     "lists 0 rivals",
		"explore.sliders.pul=1":            `did you mean "pull"`,
		"explore.sliders.pull=1,9":         "9 is out of range; use 0 to 5",
		"seed=" + strings.Repeat("1,", 21): "21 values is past the limit of 20",
	} {
		out, _, err := run(&cli.Sweep{Scenario: "-", Vary: vary}, slow)
		says(t, out+fmt.Sprint(err), want)
	}
}

func TestAnExamplesNameAndAnyFragmentAreLinks(t *testing.T) {
	summary := func(source string) string {
		out, _, err := run(&cli.Run{Scenario: source}, "")
		return mdptest.Must(out, err)
	}
	says(t, summary("bandit"), "The race, by cumulative regret")
	if summary("#alpha=0.001&runs=0") != summary("#example=two-prizes&alpha=0.001&runs=0") {
		t.Error("a fragment that names no scenario is not about the first example")
	}
}

func TestALeadInSpiteOfTiesIsCalled(t *testing.T) {
	out, _, err := run(&cli.Run{Scenario: "#example=river-race&cost=tried"}, "")
	says(t, mdptest.Must(out, err), "MBIE-EB comes first.") // SciPy gives p = 0.006 against R-max, whose median is the same
	out, _, err = run(&cli.Run{Scenario: "-"}, corridor+`"rivals": [{}]}`)
	says(t, mdptest.Must(out, err), "\n=1 ")
}

func TestARacesTraceHoldsEachExplorersOwn(t *testing.T) {
	trace := func(rest string) string {
		path := filepath.Join(t.TempDir(), "trace.csv")
		_, _, err := run(&cli.Run{Scenario: "-", Trace: path}, corridor+rest+"}")
		return string(mdptest.Must(os.ReadFile(mdptest.Must(path, err))))
	}
	want := "explorer,step,state,action,reward,next,done\n"
	for _, explorer := range [][2]string{{"Sarsa", `{"kind": "sarsa"}`}, {"R-max", `{"kind": "r-max"}`}} {
		_, rows, _ := strings.Cut(trace(`"explore": `+explorer[1]), "\n")
		for row := range strings.Lines(rows) {
			want += explorer[0] + "," + row
		}
	}
	if got := trace(`"explore": {"kind": "sarsa"}, "rivals": [{"kind": "r-max"}]`); got != want {
		t.Errorf("got %.300s", got)
	}
}

func TestARivalsLateMistakeNamesItAndLeavesTheEarlierTrace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.csv")
	mdptest.Must(0, os.WriteFile(path, []byte("earlier"), 0o600))
	const late = `"rivals": [{}, {"label": "Mine", "source": "def choose(s):\n    return 'rihgt' if s.step == 500 else 'right'"}]}`
	_, _, err := run(&cli.Run{Scenario: "-", Trace: path}, corridor+late)
	mdptest.Refuses(t, err, `the rival "Mine"`, "rivals[1].source", "rihgt")
	if got := string(mdptest.Must(os.ReadFile(path))); got != "earlier" || len(mdptest.Must(os.ReadDir(filepath.Dir(path)))) != 1 {
		t.Errorf("the trace is now %.50q, or has company", got)
	}
}
