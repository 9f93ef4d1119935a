package family_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/scenario"
)

func analyse(world string) *analysis.Analysis {
	return mdptest.Must(new(analysis.Analyser).Analyse(mdptest.Must(scenario.Parse(`{"gamma": 0.9, "world": `+world+"}", mdp.Unpaced)), nil, mdp.Unpaced))
}

func TestTheDeepSeaHasItsClosedForms(t *testing.T) {
	for _, size := range []int{1, 2, 7, 30, 62} {
		for shuffle := range 3 {
			a, n := analyse(fmt.Sprintf(`{"family": "deep-sea", "size": %d, "shuffle": %d}`, size, shuffle)), float64(size)
			allRight := math.Pow(0.9, n-1) - 0.01/n*(1-math.Pow(0.9, n))/(1-0.9)
			got := []float64{float64(a.N()), a.Chain.MinProbability() * n * math.Pow(2, n), a.AtStart(a.Optimum.V)}
			mdptest.AllNear(t, fmt.Sprint("size ", size), got, []float64{n * (n + 1) / 2, 1, max(0, allRight)}, 1e-9)
		}
	}
}

func TestTheRiverOfSizeSixIsTheExample(t *testing.T) {
	example := mdptest.Must(link.Parse("#example=river-swim", mdp.Unpaced)).Scenario.World
	built := analyse(`{"family": "River-Swim"}`).Scenario.World
	if !slices.Equal(built.Transitions.Rows, example.Transitions.Rows) || built.Start["0"] != 1 {
		t.Errorf("got %v", built.Transitions.Rows)
	}
}

func TestAShuffleHidesTheWay(t *testing.T) {
	ways := map[string]bool{}
	for shuffle := 1; shuffle <= 5; shuffle++ {
		a, way := analyse(fmt.Sprintf(`{"family": "deep-sea", "size": 16, "shuffle": %d}`, shuffle)), ""
		for r := range 16 {
			first := a.First[slices.Index(a.States, fmt.Sprintf("%d,%d", r, r))]
			way += a.Actions[a.ActionOf[first+int(a.Optimum.Policy[first+1])]]
		}
		ways[way] = true
		if strings.Trim(way, "ab") != "" || !strings.Contains(way, "ab") || !strings.Contains(way, "ba") {
			t.Errorf("shuffle %d gives the way %s", shuffle, way)
		}
	}
	if len(ways) != 5 {
		t.Errorf("five shuffles give the ways %v", ways)
	}
}

func TestAMemberIsSavedByItsName(t *testing.T) {
	saved := string(analyse(`{"family": "deep-sea"}`).Scenario.JSON())
	if !strings.Contains(saved, `"world":{"family":"deep-sea","size":10}`) {
		t.Errorf("got %s", saved)
	}
}

func TestBadMembersAreRefusedByName(t *testing.T) {
	for world, want := range map[string]string{
		`{"family": "deep-see"}`:                `did you mean "deep-sea"`,
		`{"family": "deep-sea", "size": 63}`:    "world.size: 63 is out of range",
		`{"family": "river-swim", "size": 0}`:   "world.size: 0 is out of range",
		`{"family": "deep-sea", "shuffle": -1}`: "world.shuffle",
		`{"family": "deep-sea", "slip": 0.1}`:   "makes the whole world",
		`{"map": ["SG"], "size": 3}`:            `belong to a "family"`,
	} {
		if _, err := scenario.Parse(`{"world": `+world+"}", mdp.Unpaced); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", world, err)
		}
	}
}
