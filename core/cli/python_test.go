package cli_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"example.com/mixwell/core/cli"
	"example.com/mixwell/core/mdp/mdptest"
)

// The module saved the fixture: two runs of Q-learning on random steps in FrozenLake, with a time limit of 20. The
// figures are NumPy's, from a separate log of the same steps.
func TestAVersion1RecordingGivesItsFigures(t *testing.T) {
	var report struct {
		Visits  [][]float64
		Explore struct{ Q [][]float64 }
		Earned  struct{ Reward, Episodes [][]float64 }
		Own     struct {
			Regret        [][]float64
			PlannerRegret []float64
			Limit         string
		}
	}
	out, _, err := run(&cli.Run{Scenario: "testdata/version-1/recording.json", JSON: true}, "")
	mdptest.Must(0, json.Unmarshal([]byte(mdptest.Must(out, err)), &report))
	ends := func(curves [][]float64) (last []float64) {
		for _, curve := range curves {
			last = append(last, curve[len(curve)-1])
		}
		return last
	}
	for _, figure := range []struct {
		name      string
		got, want []float64
	}{
		{"the start's visits", report.Visits[0], []float64{625, 660, 622, 663}},
		{"the start's Q", report.Explore.Q[0], []float64{0.037203562386, 0.035627547200, 0.035966993290, 0.031651104264}},
		{"reward", ends(report.Earned.Reward), []float64{19, 6}},
		{"episodes", ends(report.Earned.Episodes), []float64{796, 309}},
		{"own regret", ends(report.Own.Regret), []float64{0.071743628005, 0.133915656851}},
		{"the planner's regret", report.Own.PlannerRegret, []float64{0.016412752362, 0.078733833384}},
	} {
		if !slices.EqualFunc(figure.got, figure.want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Errorf("%s: got %v, want %v", figure.name, figure.got, figure.want)
		}
	}
	if report.Own.Limit != "update" {
		t.Errorf("the limit is %q", report.Own.Limit)
	}
}

func TestPythonPrintsTheModule(t *testing.T) {
	out, _, err := run(&cli.Python{}, "")
	says(t, mdptest.Must(out, err), "\ndef watch(", `SITE = "http://127.0.0.1:8080/"`)
}
