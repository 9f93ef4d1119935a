package lab_test

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/lab"
	"example.com/mixwell/core/study/scenario"
)

// findings is the range that the theory gives for each headline number, at the default settings.
var findings = map[string]map[string][2]float64{
	"value-iteration": {
		"errorOverBound": {0.01, 1}, "returnMismatch": {0, 1e-12}, "ownValueGap": {0.1, 1}, "greedyLoss": {0, 0}, "policyUpdates": {1, 10},
		"trapStationaryLoss": {4.234, 4.236}, "trapNonStationaryLoss": {0.4234, 0.4236},
	},
	"sample-rate":    {"indirectSlope": {-0.55, -0.45}, "phasedSlope": {-0.55, -0.38}, "bernsteinOverError": {1, 1e3}, "hoeffdingOverError": {10, 1e4}},
	"log-n":          {"callsPerDecade": {40, 65}, "rSquared": {0.95, 1}, "exactCallsPerDecade": {51, 53}},
	"sparse-model":   {"distance": {0.95, 0.97}, "nonZerosPerRow": {62, 64}, "regret": {0.1, 0.4}, "blindRegret": {2.3, 2.9}, "entriesSlope": {0.95, 1.1}, "memoryShare": {0, 0.2}},
	"phased-gap":     {"ratioPerDecade": {4, 12}, "rSquared": {0.9, 1}, "firstRatio": {5, 18}, "lastRatio": {25, 55}},
	"many-rewards":   {"indirectRSquared": {0.95, 1}, "phasedRSquared": {0.95, 1}, "indirectGrowth": {2, 12}, "phasedGrowth": {2, 12}},
	"walk-cost":      {"firstCallSlope": {0.7, 1.2}, "raritySlope": {0.8, 1.2}, "laterCalls": {8, 9.2}, "scenarioOverFloor": {0.85, 1.6}},
	"alpha-tradeoff": {"phasedBest": {0, 0.1}, "phasedUnpruned": {0.25, 0.5}, "phasedOverPruned": {0.25, 0.5}, "indirectGain": {0, 0.01}},
	"anytime":        {"firstKept": {1, 100}, "lastKept": {270, 284}, "firstRegret": {0.2, 0.5}, "lastRegret": {0, 0.002}},
	"pessimism": {
		"expertMinProbability": {1e-6, 1e-5}, "expertCoverage": {1, 2}, "expertIndirect": {0.08, 0.15}, "expertPessimistic": {0, 0.015},
		"uniformMinProbability": {1e-3, 1.0 / 124}, "uniformCoverage": {30, 50}, "uniformIndirect": {0.14, 0.25}, "uniformPessimistic": {0.25, 0.4},
	},
	"learning-rate": {
		"singleError": {2.345, 2.355}, "singleSlope": {-0.101, -0.099},
		"harmonicSlope": {-0.15, -0.07}, "rescaledSlope": {-0.65, -0.4}, "polynomialSlope": {-0.9, -0.35}, "constantSlope": {-0.1, 0.1},
	},
}

func TestFindings(t *testing.T) {
	mdptest.Slow(t)
	for _, e := range lab.All() {
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			result := mdptest.Must(e.Run(lab.Request{Pace: mdp.Unpaced}))
			if len(findings[e.Name]) == 0 || !slices.Equal(slices.Sorted(maps.Keys(result.Findings)), e.Findings) {
				t.Error("its findings are untested, or are not those that it lists")
			}
			for name, want := range findings[e.Name] {
				if got, found := result.Findings[name]; !found || got < want[0] || got > want[1] {
					t.Errorf("%s is %v, outside %v", name, got, want)
				}
			}
		})
	}
}

func TestExactCallsForLogN(t *testing.T) {
	e := mdptest.Must(lab.Find("log-n"))
	result := mdptest.Must(e.Run(lab.Request{Set: []string{"states=10", "runs=2"}, Pace: mdp.Unpaced}))
	mdptest.AllNear(t, "calls", result.Charts[0].Series[2].Y, []float64{38, 86, 137, 190, 244, 298}, 0)
}

func TestOddScenariosGiveAResultOrAReason(t *testing.T) {
	small := map[string]string{"sample-rate": "calls=200", "learning-rate": "calls=1000", "walk-cost": "many=2", "value-iteration": "sweeps=5"}
	for _, text := range []string{
		`{"world": {"map": ["SG"]}, "gamma": 0}`,
		`{"world": {"map": ["S.G"]}, "explore": {"weights": {"left": 1}}, "alpha": 1}`,
		`{"world": {"transitions": [[0, 0, 0, 1, 0], [1, 0, 1, 1, 1]]}, "sampling": "parallel"}`,
		`{"world": {"transitions": [[0, 0, 1, 1, 0], [1, 0, 0, 1, -1e12]]}, "gamma": 0.9999}`,
		`{"world": {"map": ["S"]}}`,
	} {
		for _, e := range lab.All() {
			request := lab.Request{Scenario: mdptest.Must(scenario.Parse(text, mdp.Unpaced)), Set: []string{"budget=1e4"}, Pace: mdp.Unpaced}
			if set, has := small[e.Name]; has {
				request.Set = []string{set}
			} else if e.World == "" {
				request.Set = nil
			}
			result, err := e.Run(request)
			if e.World == "" {
				mdptest.Refuses(t, err, "takes no scenario")
			} else if err != nil {
				mdptest.Refuses(t, err, "no reward in reach")
			} else if data, err := json.Marshal(result); err != nil || strings.Contains(string(data), "NaN") {
				t.Errorf("%s on %s: %v %s", e.Name, text, err, data)
			}
		}
	}
}

func TestPessimismTakesOnlyTheWorldOfAScenario(t *testing.T) {
	e := mdptest.Must(lab.Find("pessimism"))
	findingsOn := func(rest string) map[string]float64 {
		given := mdptest.Must(scenario.Parse(`{"world": {"map": ["...", "SXG"], "slip": 0.2}`+rest+`}`, mdp.Unpaced))
		return mdptest.Must(e.Run(lab.Request{Scenario: given, Set: []string{"budget=1000", "runs=3"}, Pace: mdp.Unpaced})).Findings
	}
	plain, other := findingsOn(""), findingsOn(`, "explore": {"kind": "q-learning"}, "alpha": 0.1, "learners": []`)
	if len(plain) != len(e.Findings) || !maps.Equal(plain, other) {
		t.Errorf("it finds %v, but %v with another agent, α and learners", plain, other)
	}
}

func TestCancellingAndBadSettings(t *testing.T) {
	stop := errors.New("stop")
	for _, e := range lab.All() {
		shown := false
		_, err := e.Run(lab.Request{Show: func(*lab.Result) { shown = true }, Pace: func() error { return map[bool]error{true: stop}[shown] }})
		if !errors.Is(err, stop) {
			t.Errorf("%s ended with %v", e.Name, err)
		}
		_, err = e.Configure([]string{e.Settings[0].Key + "=-1"})
		mdptest.Refuses(t, err, "out of range")
	}
}
