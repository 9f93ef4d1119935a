package analysis_test

import (
	"slices"
	"testing"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/scenario"
)

func TestReachesHasItsClosedForms(t *testing.T) {
	const gamble = `{"transitions": [["a", "go", "b", 0.3, 0], ["a", "go", "lost", 0.7, 0, true], ["b", "go", "won", 0.5, 1, true],
		["b", "go", "a", 0.5, 0]], "start": {"a": 1}}`
	for _, c := range []struct {
		world, cell string
		want        float64
	}{
		{`{"map": ["S.", ".G"]}`, "0,1", 0.5}, // two routes tie
		{`{"map": ["S.", ".G"]}`, "1,1", 1},
		{`{"map": ["S.", ".G"]}`, "0,0", 1},
		{`{"map": ["GSG"]}`, "0,2", 0.5}, // the two prizes' outcomes look alike
		{`{"map": ["G.S.#G"]}`, "0,5", 0},
		{`{"map": ["G.S.#G"]}`, "0,4", 0},
		{`{"map": ["S.b"], "tiles": {"b": {"reward": 1}}}`, "0,2", 1}, // no episode ever ends
		{`{"map": ["XSG"], "slip": 0.5}`, "0,0", 0},
		{`{"map": ["SG", "C#"], "slip": 0.2, "tiles": {"C": {"reward": -0.01}}}`, "1,0", 0.1 / 0.9},
		{`{"transitions": [["a", "go", "b", 1, 1, true], ["a", "slow", "b", 1, 0], ["b", "x", "b", 1, 0]], "start": {"a": 1}}`, "b", 1},
		{`{"transitions": [["a", "go", "b", 1, 1, true], ["b", "x", "a", 0.5, 0, true], ["b", "x", "b", 0.5, 0, true]]}`, "a", 0.75},
		{`{"family": "river-swim"}`, "0", 1},
		{gamble, "b", 0.3},
		{gamble, "won", 0.15 / 0.85},
	} {
		s := mdptest.Must(scenario.Parse(`{"world": `+c.world+"}", mdp.Unpaced))
		a := mdptest.Must(new(analysis.Analyser).Analyse(s, nil, mdp.Unpaced))
		mdptest.Near(t, c.cell+" in "+c.world, mdptest.Must(a.Reaches(c.cell, mdp.Unpaced)), c.want, 1e-12)
	}
}

func TestLandingsAgreeWithEachExamplesOutcomes(t *testing.T) {
	for _, name := range assets.ExampleNames() {
		text, _ := assets.Example(name)
		world := mdptest.Must(scenario.Parse(text, mdp.Unpaced)).World
		m, _ := world.Build(0.9)
		for k, landings := range world.Landings(m) {
			got, want := make([]float64, m.Nodes()), make([]float64, m.Nodes())
			for _, landing := range landings {
				next := slices.Index(m.States, landing.Place)
				if landing.Ends {
					next = m.End()
				} else if landing.Restarts {
					next = m.Restart()
				}
				got[next] += landing.Prob
			}
			for _, o := range m.Outcomes[k] {
				want[o.Next] += o.Prob
			}
			mdptest.AllNear(t, name, got, want, 1e-12)
		}
	}
}
