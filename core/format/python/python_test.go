package python_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/format/python"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/scenario"
)

// The tests in assets/python run what this package writes.

func parse(text string) *scenario.Scenario { return mdptest.Must(scenario.Parse(text, mdp.Unpaced)) }

func TestTheSiteIsTheOnlyLineOfTheModuleThatChanges(t *testing.T) {
	plain := string(python.Module(""))
	want := strings.Replace(plain, `SITE = "http://127.0.0.1:8080/"`, `SITE = "https://example.org/\"\n"`, 1)
	if got := string(python.Module("https://example.org/\"\n")); got != want || got == plain {
		t.Error("the site is missing, or is not quoted")
	}
}

func TestExportHasAStateForTheEndAndSpreadsRestarts(t *testing.T) {
	var got struct {
		States []string
		Start  []float64
		P      [][]json.RawMessage
	}
	mdptest.Must(0, json.Unmarshal(mdptest.Must(python.Export(parse(`{"world": {"map": ["SCSG"]}}`))), &got))
	if !slices.Equal(got.States, []string{"0,0", "0,2", "end"}) || !slices.Equal(got.Start, []float64{0.5, 0.5, 0}) {
		t.Errorf("the states are %v, and start with %v", got.States, got.Start)
	}
	const right = 1
	for s, want := range []string{"[[0.5,0,-100,false],[0.5,1,-100,false]]", "[[1,2,1,true]]", "[[1,2,0,true]]"} {
		if string(got.P[s][right]) != want {
			t.Errorf("from state %d, right has %s, not %s", s, got.P[s][right], want)
		}
	}
}

func TestTooManyRestartsAreRefused(t *testing.T) {
	rows := mdptest.Must(json.Marshal(slices.Repeat([]string{strings.Repeat("SC", 20)}, 40)))
	_, err := python.Notebook(parse(`{"world": {"map": `+string(rows)+`}}`), "")
	mdptest.Refuses(t, err, "fewer starts or cliffs")
}
