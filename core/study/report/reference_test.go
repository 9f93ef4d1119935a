package report_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/report"
	"example.com/mixwell/core/study/run"
)

func files(t *testing.T, pattern string) []string {
	paths := mdptest.Must(filepath.Glob(pattern))
	if len(paths) == 0 {
		t.Fatal("no file matches", pattern)
	}
	return paths
}

// same compares parsed JSON on the keys that want has. Stationary probabilities are compared relative to their size.
func same(t *testing.T, path string, got, want any, absolute, relative float64) {
	switch want := want.(type) {
	case map[string]any:
		for key, value := range want {
			tolerance := absolute
			if key == "stationary" || strings.HasSuffix(key, "inProbability") {
				tolerance = 1e-290
			}
			same(t, path+"."+key, got.(map[string]any)[key], value, tolerance, relative)
		}
	case []any:
		if len(got.([]any)) != len(want) {
			t.Fatalf("%s should have %d entries", path, len(want))
		}
		for i, value := range want {
			same(t, fmt.Sprintf("%s[%d]", path, i), got.([]any)[i], value, absolute, relative)
		}
	case float64:
		mdptest.Near(t, path, got.(float64), want, absolute+relative*math.Abs(want))
	default:
		if got != want {
			t.Errorf("%s is %v, not %v", path, got, want)
		}
	}
}

// The expected values are QuantEcon's, NumPy's and SciPy's.
func TestReferenceCases(t *testing.T) {
	for _, path := range files(t, "testdata/cases/*.json") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var reference struct {
				Scenario          json.RawMessage
				Expected, Figures map[string]any
			}
			mdptest.Must(0, json.Unmarshal(mdptest.Must(os.ReadFile(path)), &reference))
			a := analyse(string(reference.Scenario), "runs=0")
			var got map[string]any
			mdptest.Must(0, json.Unmarshal(reportJSON(a, 1), &got))
			same(t, "report", got, reference.Expected, 1e-11*a.Span()+1e-13, 1e-8)
			same(t, "figures", got["explore"], reference.Figures, 0, 1e-6)
		})
	}
}

// Saved homework depends on these steps. The files must never be edited.
func TestVersion1FilesGiveTheirGoldenTraces(t *testing.T) {
	for _, path := range files(t, "testdata/version-1/*.json") {
		var trace bytes.Buffer
		a := analyse(string(mdptest.Must(os.ReadFile(path))), "budget=300")
		mdptest.Must(0, report.NewEntrants(a).WriteTrace(&trace, mdp.Unpaced))
		if !bytes.Equal(trace.Bytes(), mdptest.Must(os.ReadFile(strings.TrimSuffix(path, "json")+"csv"))) {
			t.Errorf("the trace of %s has changed", path)
		}
		if a.Sampler(0) == a.Sampler(1) {
			t.Error("two runs are the same")
		}
	}
}

func TestLaterRunsKeepTheirSeeds(t *testing.T) {
	walk := run.New(analyse(example("two-prizes")), 5)
	mdptest.Must(0, walk.Advance(1e6, mdp.Unpaced))
	if got := fmt.Sprint(walk.Visits[:4]); got != "[16859 16850 16866 21065]" {
		t.Errorf("got %s", got)
	}
}
