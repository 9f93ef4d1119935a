package core_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/cli"
	"example.com/mixwell/core/mdp/mdptest"
)

func TestMain(m *testing.M) {
	cli.ServeScript()
	os.Exit(m.Run())
}

type object = map[string]any

func decode(data []byte) (report object) {
	mdptest.Must(0, json.Unmarshal(data, &report))
	return report
}

// reportOf is `mixwell run --json`.
func reportOf(path string) object {
	var out, told strings.Builder
	mdptest.Must(0, (&cli.Run{Scenario: path, JSON: true}).Run(&cli.Terminal{Out: &out, Err: &told}))
	return decode([]byte(out.String()))
}

// The reports are those of the first release. Saved homework depends on them, so they must never be edited.
func TestVersion1ScenariosGiveTheirGoldenReports(t *testing.T) {
	paths := mdptest.Must(filepath.Glob("testdata/version-1/*.scenario.json"))
	if len(paths) == 0 {
		t.Fatal("there are no golden scenarios")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(path, ".scenario.json")
		t.Run(filepath.Base(name), func(t *testing.T) {
			golden := decode(mdptest.Must(os.ReadFile(name + ".report.json")))
			for _, difference := range differences(reportOf(path), golden) {
				t.Error(difference)
			}
		})
	}
}

func TestGoldenComparisonAllowsOnlyWhatIsPromised(t *testing.T) {
	const golden = `{"optimal": {"value": [2, 0]}, "visits": [[1000000000]], "learners": [{"regret": [0], "q": [null]}],
		"explore": {"stationary": [1e-40], "mixingTime": 100, "mixingExact": false, "lazyMixingTime": null}}`
	for _, c := range []struct {
		old, edited string
		allowed     bool
	}{
		{`"visits"`, `"later": 1, "visits"`, true},
		{`[2, 0]`, `[2, 1e-9]`, true},
		{`100, "mixingExact": false`, `130, "mixingExact": true`, true},
		{`[2, 0]`, `[2, 1e-8]`, false},
		{`[2, 0]`, `[2, 0, 0]`, false},
		{`100,`, `99,`, false},
		{`1000000000`, `1000000001`, false},
		{`1e-40`, `0`, false},
		{`[null]`, `[0]`, false},
		{`[0]`, `[null]`, false},
		{`, "lazyMixingTime": null`, ``, false},
	} {
		found := differences(decode([]byte(strings.Replace(golden, c.old, c.edited, 1))), decode([]byte(golden)))
		if (len(found) == 0) != c.allowed {
			t.Errorf("changing %s to %s gives %q", c.old, c.edited, found)
		}
	}
}

// comparison holds a report to what docs/format.md promises of a golden one. Keys may be added.
type comparison struct {
	valueRange    float64 // of V*, with 0
	mixingIsBound bool
	found         []string
}

func differences(got, golden object) []string {
	c := comparison{mixingIsBound: golden["explore"].(object)["mixingExact"] == false}
	low, high := 0.0, 0.0
	for _, v := range golden["optimal"].(object)["value"].([]any) {
		low, high = min(low, v.(float64)), max(high, v.(float64))
	}
	c.valueRange = high - low
	c.compare("report", "", got, golden)
	return c.found[:min(10, len(c.found))]
}

func (c *comparison) compare(path, key string, got, want any) {
	switch want := want.(type) {
	case object:
		own, _ := got.(object)
		for key, value := range want {
			if _, has := own[key]; !has {
				c.found = append(c.found, path+"."+key+" is missing")
				continue
			}
			c.compare(path+"."+key, key, own[key], value)
		}
	case []any:
		own, isList := got.([]any)
		if !isList || len(own) != len(want) {
			c.found = append(c.found, fmt.Sprintf("%s should have %d entries, not %d", path, len(want), len(own)))
			return
		}
		for i, value := range want {
			c.compare(fmt.Sprintf("%s[%d]", path, i), key, own[i], value)
		}
	default:
		if got != want && !c.mayDiffer(key, got, want) {
			c.found = append(c.found, fmt.Sprintf("%s is %v, not %v", path, got, want))
		}
	}
}

var (
	valueKeys    = strings.Fields("value start loss regret worstRegret subRegret qError q")
	relativeKeys = strings.Fields("policy stationary minProbability bestMinProbability longestWait")
)

// mayDiffer allows rounding, a better lower bound and a reworded label. Counts, steps and settings must be equal.
func (c *comparison) mayDiffer(key string, got, want any) bool {
	x, gotNumber := got.(float64)
	y, wantNumber := want.(float64)
	switch {
	case key == "label":
		label, _ := got.(string)
		return label != ""
	case key == "mixingExact":
		return got == true
	case !gotNumber || !wantNumber:
		return false
	case key == "mixingTime" || key == "lazyMixingTime":
		return c.mixingIsBound && x > y
	case slices.Contains(valueKeys, key):
		return math.Abs(x-y) <= 1e-9*c.valueRange
	}
	return slices.Contains(relativeKeys, key) && math.Abs(x-y) <= 1e-8*y
}
