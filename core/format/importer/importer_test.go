package importer_test

import (
	"errors"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/mixwell/core/format/importer"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/scenario"
)

// In each table, state 0 may stay for nothing, or try for state 1 with probability ½. State 1 pays 1.5 for ever.
const (
	header = "state,action,next,probability,reward\n"
	plain  = header + "0,0,0,1,0\n0,1,0,0.5,0\n0,1,1,0.5,0\n1,0,1,1,1.5\n1,1,1,1,1.5\n"
	arrays = `{"P": [[[1, 0], [0, 1]], [[0.5, 0.5], [0, 1]]], "R": `
)

var tables = map[string]string{
	"plain":                     plain,
	"old Mac":                   strings.ReplaceAll(plain, "\n", "\r"),
	"tabs in UTF-16":            mdptest.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(plain, ",", "\t"))),
	"German Excel":              "\ufeffsep=;\r\nMy world;;;;\r\n;;;;\r\n" + strings.NewReplacer(",", ";", ".", ",", "\n", "\r\n").Replace(plain) + ";;;;\r\n",
	"pandas with index":         ",Reward,Next State,P,Action,State,note\n0,0,0.0,1,0,0,\n1,0,0.0,50%,1,0,\n2,0,1.0,1/2,1,0,\n3,1.5,1.0,1,0,1,\"a, b\"\n",
	"accents either way":        header + "0,\u00e9,0,0.5,0\n0,e\u0301,1,0.5,0\n1,a,1,1,1.5\n",
	"Markdown":                  "| s | a | s' | p | r |\n|--:|:--|---|---|---|\n| 0 | x | 0 | .5 | 0 |\n| 0 | x | 1 | .5 | 0 |\n| 1 | x | 1 | 1 | 1.5 |",
	"aligned":                   " s  a  sp    p    r \n 0  x   0  0.5  0.0\n 0  x   1  0.5  0.0 \n 1  x   1  1.0  1.5\n",
	"a chain with R":            `{"P": [[0.5, 0.5], [0, 1]], "R": [0, 1.5]}`,
	"a chain with R by outcome": `{"P": [[0.5, 0.5], [0, 1]], "R": [[0, 0], [9, 1.5]]}`,
	"Gymnasium":                 `{"0": {"0": [[1.0, 0, 0, false]], "1": [[0.5, 0, 0, false], [0.5, 1, 0, false]]}, "1": {"0": [[1.0, 1, 1.5, false]]}}`,
	"R by state":                arrays + "[0, 1.5]}",
	"R by pair":                 arrays + "[[0, 0], [1.5, -9]]}",
	"R by outcome":              arrays + "[[[0, 9], [9, 1.5]], [[0, 0], [9, 1]]]}",
	"a world on its own":        `{"transitions": [[0, 1, 0, 0.5, 0], [0, 1, 1, 0.5, 0], [1, 0, 1, 1, 1.5]]}`,
}

func read(text string) (*importer.Import, error) {
	return importer.Read([]byte(text), nil, mdp.Unpaced)
}

func file(name string) string { return string(mdptest.Must(os.ReadFile("testdata/" + name))) }

func build(imported *importer.Import) *mdp.MDP {
	m, _ := imported.Scenario.World.Build(imported.Scenario.Gamma)
	return m
}

func optimal(imported *importer.Import) []float64 {
	m := build(imported)
	return mdptest.Optimal(m, m.KeepAll())
}

func notes(text string) string { return strings.Join(mdptest.Must(read(text)).Assumed, "\n") }

func TestEveryFormOfATableGivesItsValues(t *testing.T) {
	for name, text := range tables {
		t.Run(name, func(t *testing.T) {
			imported := mdptest.Must(read(text))
			m, _ := imported.Scenario.World.Build(0.5)
			mdptest.AllNear(t, "V*", mdptest.Optimal(m, m.KeepAll()), []float64{1, 3}, 1e-14)
			if len(imported.Assumed) == 0 {
				t.Error("nothing is said of what was assumed")
			}
		})
	}
}

func TestKeysBesidePAreUsedOrNamed(t *testing.T) {
	imported := mdptest.Must(read(arrays + `[0, 1], "Discount": 0.5, "initial_state_distrib": [0, 1], "horizon": 9}`))
	if s := imported.Scenario; s.Gamma != 0.5 || s.World.Start["1"] != 1 || !slices.Contains(imported.Assumed, `The key "horizon" is not used.`) {
		t.Errorf("got %s, assuming %q", s.JSON(), imported.Assumed)
	}
}

func TestFilesGiveTheirValues(t *testing.T) {
	for name, want := range map[string][]float64{
		"missing-action.json": {10.338983, 9.322034},
		"sp-column.csv":       {48.717949, 51.282051},
	} {
		mdptest.AllNear(t, name, optimal(mdptest.Must(read(file(name)))), want, 1e-6)
	}
}

func TestTheDecimalMarkComesFromTheFile(t *testing.T) {
	for text, want := range map[string]float64{
		header + "a,go,a,1,1.125":                        1.125,
		header + `a,go,a,1.0,"1,125"`:                    1125,
		header + `a,go,a,"1,000","1,125"`:                1.125,
		header + `a,go,a,1,"1,125,000"`:                  1125000,
		"s;a;next;p;r\na;go;a;1,0;10,000":                10,
		"s;a;next;p;r;done\na;x;a;0,5;1\na;x;a;0,5;1;no": 1,
	} {
		if got := mdptest.Must(read(text)).Scenario.World.Transitions.Rows[0].Reward; got != want {
			t.Errorf("%q gave %v", text, got)
		}
	}
}

func TestLikelySlipsArePointedOut(t *testing.T) {
	const island = `{"transitions": [["a", 0, "a", 1, 0], ["b", 0, "c", 1, 0], ["c", 0, "b", 1, 0]], "start": {"a": 1}}`
	for text, phrase := range map[string]string{
		file("typo.csv"):  `leads to "hihg";`,
		file("typo.json"): `unreachable from the start: "hihg".`,
		island:            `unreachable from the start: "b" and "c".`,
		header + "a,x,a,1,0\nb,x,a,1,0\nc,x,c,1,0\nd,x,b,0,0\nd,x,a,1,0": `leads to "b", "c" and "d";`,
		"s;a;s’;p;r\nx;go;x;1,0;10,000":                                  `"10,000" on line 2 is read as 10.`,
		file("missing-action.json"):                                      `lacks: "P[1][0]".`,
	} {
		if got := notes(text); !strings.Contains(got, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, got)
		}
	}
	got := notes(file("typo.csv")) + notes(plain) + notes(island)
	if strings.Count(got, "leads to") != 2 || strings.Contains(got, `"high"`) {
		t.Errorf("a state that is spelt right is blamed:\n%s", got)
	}
}

func TestAFloodOfSeparatorsIsRefusedInLittleMemory(t *testing.T) {
	commas := strings.Repeat(",", 30<<20)
	for _, text := range []string{header + commas, header + commas + "x", commas + "x"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(text)
		runtime.ReadMemStats(&after)
		if spent := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || spent > 300 {
			t.Errorf("it took %d MB, and gave %v", spent, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, phrase := range map[string]string{
		" \n":                                  "empty",
		header:                                 "no rows",
		"state,action,next,reward\n0,0,0,1":    `no "probability" column`,
		header + "0,0,0,1,\n":                  "line 2, reward: the cell is empty",
		header + "0,0,0,1,1,5\n":               "line 2 has more cells",
		header + "0,0,0,0.5,1\n":               "line 2: the probabilities",
		header + "a,go,A,1,0\n":                "differ only in letter case",
		header + "caf\xe9,0,caf\xe9,1,0\n":     "UTF-8",
		"s;a;next;p;r\n0;0;0;1;1.234\n":        "decimals or thousands",
		"s,a,next,p,r,done\n0,0,0,1,0,perhaps": "neither true nor false",
		arrays + "[1, 2, 3]}":                  "R: give numbers in the shape",
		arrays + "[0, null]}":                  "R: give numbers",
		`{"0": {"0": [[1.0, 0, 0]]}}`:          "P[0][0]",
		"S.G\n.Q.\n":                           `what "Q" means`,
		header + "0,0,0,n/a,1\n":               `"n/a" is not a number`,
		"// mine\n{\"world\": {}}":             "JSON line 1",
		header + "0,0,0,1,\"1\" \n0,1,0,1,5\n": "line 2 has a stray",
		arrays + `[0, 1], "start": [1]}`:       "each of the 2 states",
		"{0: {0: [(1.0, 0, 0, False)]}}":       "json.dump",
		"S,,G\n":                               "what a blank means",
		file("comma-1125.csv"):                 `line 2, reward: "1,125" could have decimals or thousands`,
		file("two-models.csv"):                 `The column "idoutcome" is not used`,
		file("garden.mdp"):                     "Mixwell reads a scenario or a link",
		"s,a,nxt,p,r\n0,0,0,1,0":               `The column "nxt" is not used`,
		"  state action next  probability  reward\n0     a     go    a          1.0       2": "first cell is an index",
		`{"P": [[[0, 0], [0, 1]]], "R": [0, 1]}`:                                             "state 0 has only zeros",
		"Dear diary, today I wrote no map.":                                                  "not a scenario, a map or a table",
	} {
		_, err := read(text)
		mdptest.Refuses(t, err, phrase)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range tables {
		f.Add(text)
	}
	for _, text := range slices.Concat(maps, blankFloors, chains) {
		f.Add(text)
	}
	for _, c := range questions {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		imported, err := read(text)
		if question, asked := errors.AsType[*importer.Question](err); asked {
			tiles := map[string]string{}
			for i, letter := range question.Letters {
				tiles[letter.Letter] = question.Meanings[(i+len(text))%len(question.Meanings)]
			}
			imported, err = importer.Read([]byte(text), tiles, mdp.Unpaced)
			if _, again := errors.AsType[*importer.Question](err); again {
				t.Errorf("it asks a second time: %v", err)
			}
		}
		if err != nil {
			return
		}
		if _, err := scenario.Parse(string(imported.Scenario.Pretty()), mdp.Unpaced); err != nil {
			t.Errorf("what was imported does not open: %v", err)
		}
	})
}
