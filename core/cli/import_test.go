package cli_test

import (
	"encoding/json"
	"testing"

	"example.com/mixwell/core/cli"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/report"
)

func TestAQuestionComesWithTheCommandThatAnswersIt(t *testing.T) {
	const drawn = "W W W\n2 = -1"
	for phrase, c := range map[string]command{
		"mixwell import - --tile W=wall --tile 2=start --tile '==MEANING' --tile=-1=-1": &cli.Run{Scenario: "-"},
		"--tile W=pit --tile 2=start": &cli.Import{File: "-", Tile: []string{"W=pit"}},
		"such as W=wall":              &cli.Import{File: "-", Tile: []string{"W"}},
		"two meanings":                &cli.Import{File: "-", Tile: []string{"W=wall", "W=pit"}},
	} {
		_, _, err := run(c, drawn)
		mdptest.Refuses(t, err, phrase)
	}
	out, _, err := run(&cli.Import{File: "-", Tile: []string{"W=wall", "2=start", "==floor", "-1=pit"}}, drawn)
	says(t, mdptest.Must(out, err), `"###"`, `"S.X"`)
}

func explored(file string, tiles ...string) report.ExploreReport {
	imported, _, err := run(&cli.Import{File: "../format/importer/testdata/" + file, Tile: tiles}, "")
	out, _, err := run(&cli.Run{Scenario: linkTo(mdptest.Must(imported, err)) + "&runs=0", JSON: true}, "")
	var report struct{ Explore report.ExploreReport }
	mdptest.Must(0, json.Unmarshal([]byte(mdptest.Must(out, err)), &report))
	return report.Explore
}

func TestImportedWorldsGiveTheirResults(t *testing.T) {
	mdptest.Near(t, "p_min", explored("x-walls.txt", "X=wall").MinProbability, 0.00128535, 1e-8)
	chain := explored("chain-matrix.csv")
	mdptest.Near(t, "p_min", chain.MinProbability, 1.0/8, 1e-14)
	if chain.MixingTime != nil {
		t.Errorf("a chain of period 2 mixes in %v steps", *chain.MixingTime)
	}
}

func TestRunNamesAStateThatIsLeftOut(t *testing.T) {
	_, told, err := run(&cli.Run{Scenario: "../format/importer/testdata/typo.json"}, "")
	says(t, mdptest.Must(told, err), `leads to "hihg"`, `unreachable from the start: "hihg"`)
}
