package scenario_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/scenario"
)

func with(keys string) string              { return `{"world": {"map": ["S.G"]}, ` + keys + "}" }
func world(keys string) string             { return `{"world": {` + keys + "}}" }
func table(rows string) string             { return world(`"transitions": [` + rows + "]") }
func parse(text string) *scenario.Scenario { return mdptest.Must(scenario.Parse(text, mdp.Unpaced)) }

var mistakes = map[string]string{
	world(`"map": ["S..", ".g."]`):                           `world.map row 1, column 1: unknown tile "g"; did you mean "G"?`,
	world(`"map": ["S..", "."]`):                             "world.map row 1: it has 1 tiles",
	world(`"map": ["..G"]`):                                  "no start",
	world(`"map": []`):                                       "empty",
	world(`"map": "S.G"`):                                    "should be a list",
	world(`"map": ["S"], "stepReward": 1e300`):               "world.stepReward: 1e+300 is out of range",
	world(`"map": ["S"], "tiles": {"#": {"reward": 1}}`):     "wall can't be changed",
	world(`"map": ["S"], "tiles": {"G": {"restart": true}}`): "both terminal and restart",
	world(`"map": ["S"], "tiles": {"g": {"rewrad": 1}}`):     `world.tiles.g: unknown key "rewrad"; did you mean "reward"?`,
	world(`"map": ["S"], "transitions": [[0, 0, 0, 1, 0]]`):  "can't go with",
	table(`[0, 0, 0, 0.9, 0]`):                               "sum to 0.9",
	table(`[0, 0, 1, 1, 0]`):                                 `next state "1" has no rows`,
	table(`[0, 0, 0, 1, 0], [0, 1, 0]`):                      "world.transitions[1]: a row is",
	table(`[0.5, 0, 0, 1, 0]`):                               "not a name",
	table(`[0, 0, 0, -1, 0]`):                                "probability -1",
	with(`"gama": 0.9`):                                      `did you mean "gamma"?`,
	with(`"gamma": 0.99999`):                                 "use 0 to 0.9999, or 1",
	with(`"gamma": null`):                                    "gamma: null is no value",
	with(`"gamma": ""`):                                      "not a number",
	with(`"gamma": "NaN"`):                                   "not a number",
	with(`"gamma": 1e999`):                                   "too large",
	with(`"alpha": 0, "alpha": 1`):                           "given twice",
	with(`"alpha": 0, "ALPHA": 1`):                           "given twice",
	with(`"runs": 2.7`):                                      "runs: 2.7 is not a whole number",
	with(`"seed": 9007199254740992`):                         "seed: 9007199254740992 is out of range",
	with(`"target": 0`):                                      "target",
	with(`"version": 2, "future": [[[]]]`):                   "use a newer Mixwell",
	with(`"explore": {"weights": {"north": 1}}`):             `unknown action "north"`,
	with(`"explore": {"weights": {"up": 0}}`):                "every weight is 0",
	with(`"explore": {"kind": "uniform", "epsilon": 0.1}`):   "explore.epsilon: this belongs to",
	with(`"explore": {"overrides": {"5,5": {"up": 1}}}`):     "no cell of the map",
	with(`"learners": [{"kind": "phased", "omega": 0.5}]`):   "learners[0].omega",
	with(`"learners": [{"kind": "phased", "m": 0}]`):         "learners[0].m",
	"{\n  \"world\": {,}}":                                   "JSON line 2",
	`[]`:                                                     "a JSON object",
	`{}`:                                                     `give a "map"`,
}

func TestMistakesNameThePlaceAndTheMend(t *testing.T) {
	for text, phrase := range mistakes {
		_, err := scenario.Parse(text, mdp.Unpaced)
		mdptest.Refuses(t, err, phrase)
	}
}

func TestLimitsAreRefusedByName(t *testing.T) {
	for phrase, text := range map[string]string{
		"128 by 128":    world(`"map": ["` + strings.Repeat("S", 129) + `"]`),
		"32 MB":         strings.Repeat(" ", scenario.MaxBytes+1),
		"nesting":       strings.Repeat("[", 1e6),
		"200000 values": "[" + strings.Repeat("0,", 1e6) + "0]",
		"500000 rows":   table(strings.Repeat("[0,0,0,0,0],", 500_000) + "[0,0,0,1,0]"),
		"20000":         with(`"explore": {"source": "` + strings.Repeat("#", 20_001) + `"}`),
		"limit of 8":    with(`"learners": [` + strings.Repeat(`{"kind": "phased"},`, 8) + `{"kind": "phased"}]`),
	} {
		_, err := scenario.Parse(text, mdp.Unpaced)
		mdptest.Refuses(t, err, phrase)
	}
}

func TestDefaultsAndLooseSpelling(t *testing.T) {
	const want = `{"version":1,"world":{"map":["S.G"],"slip":0,"stepReward":0},"gamma":0.95,"explore":{"kind":"uniform"},"alpha":0,` +
		`"detect":"exact","sampling":"walk","budget":1000000,"runs":8,"seed":1,"learners":[{"kind":"indirect"},{"kind":"phased","m":8},` +
		`{"kind":"q-learning","rate":"1/t"},{"kind":"q-learning","rate":"polynomial","omega":0.7}]}`
	for _, text := range []string{
		world(`"map": ["S.G"]`),
		"\ufeff{\"WORLD\": {\"Map\": [\"S.G\"]},\r\n\"Gamma\": \"0.95\", \"budget\": 1e6, \"target\": null, \"runs\": \"08\", \"Detect\": \"EXACT\", \"explore\": {\"KIND\": \"Uniform\"}}\r\n",
	} {
		if got := parse(mdptest.Must(scenario.Text([]byte(text)))).JSON(); string(got) != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestTableNamesAndRescaling(t *testing.T) {
	m, _ := parse(table(`["x", "z", "nowhere", 0, 9], [3, "a", "3", 0.333, 1], ["3", "a", 3, 0.333, 1], [3, "a", null, 0.333, 0, true]`)).World.Build(0.5)
	if !slices.Equal(m.States, []string{"3"}) || !slices.Equal(m.Actions, []string{"a"}) {
		t.Errorf("got %v and %v", m.States, m.Actions)
	}
	mdptest.Near(t, "V", mdptest.Optimal(m, m.KeepAll())[0], 1, 1e-15)
}

func TestChanges(t *testing.T) {
	changed := parse(`{"world": {"map": ["SG."], "slip": 0}, "alpha": 0.1, "seed": 1, "runs": 3, "explore": {"epsilon": 0.3}}`)
	if got := changed.Changes(parse(with(`"runs": 8`)), []string{"explore", "alpha"}); !slices.Equal(got, []string{"world.map", "runs"}) {
		t.Errorf("got %v", got)
	}
}

// Whatever is accepted must build, and must come back the same from both of its written forms.
func TestALimitInCharactersCountsCharacters(t *testing.T) {
	titled := func(length int) error {
		_, err := scenario.Parse(`{"world": {"map": ["S"]}, "title": "`+strings.Repeat("α", length)+`"}`, mdp.Unpaced)
		return err
	}
	mdptest.Must(0, titled(4000))
	mdptest.Refuses(t, titled(4001), "title: 4001 characters is past the limit of 4000")
}

func FuzzParse(f *testing.F) {
	for text := range mistakes {
		f.Add(text)
	}
	for _, name := range assets.ExampleNames() {
		text, _ := assets.Example(name)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := scenario.Parse(text, mdp.Unpaced)
		if err != nil {
			return
		}
		if m, _ := s.World.Build(s.Gamma); m.N() == 0 || !(m.Span() >= 0) {
			t.Errorf("the world has %d states and a span of %v", m.N(), m.Span())
		}
		for _, written := range [][]byte{s.JSON(), s.Pretty()} {
			if again := parse(string(written)).JSON(); !bytes.Equal(again, s.JSON()) {
				t.Errorf("%s came back as %s", written, again)
			}
		}
	})
}
