package report_test

import (
	"encoding/csv"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/report"
	"example.com/mixwell/core/study/run"
)

func entrantsOf(explorers string) report.Entrants {
	s := parse(`{"world": {"map": ["S.G"]}, "budget": 200, "runs": 2, ` + explorers + "}")
	all := report.NewEntrants(mdptest.Must(new(analysis.Analyser).Entrants(s, nil, mdp.Unpaced))...)
	for i, e := range all {
		all[i].Results = *mdptest.Must(run.All(e.Analysis, 1, func(int) error { return nil }))
	}
	return all
}

func TestARacesExportsHoldEachExplorersRowsUnderItsName(t *testing.T) {
	const fixed, learning = `{"kind": "uniform", "label": "=Mine"}`, `{"kind": "sarsa"}`
	for name, write := range map[string]func(report.Entrants, io.Writer) error{
		"curves":   report.Entrants.WriteCurves,
		"costs":    func(all report.Entrants, out io.Writer) error { return all.WriteCosts(out, false) },
		"episodes": func(all report.Entrants, out io.Writer) error { return all.WriteCosts(out, true) },
		"pairs":    func(all report.Entrants, out io.Writer) error { return all.WritePairs(out, mdp.Unpaced) },
		"trace":    func(all report.Entrants, out io.Writer) error { return all.WriteTrace(out, mdp.Unpaced) },
	} {
		rowsOf := func(explorers string) [][]string {
			var out strings.Builder
			mdptest.Must(0, write(entrantsOf(explorers), &out))
			return mdptest.Must(csv.NewReader(strings.NewReader(out.String())).ReadAll())
		}
		first, second := rowsOf(`"explore": `+fixed), rowsOf(`"explore": `+learning)
		want := [][]string{append([]string{"explorer"}, second[0]...)}
		for _, row := range first[1:] {
			unlearned := make([]string, len(second[0])-len(row)) // a fixed policy has no Q values of its own
			want = append(want, append(append([]string{"'=Mine"}, row...), unlearned...))
		}
		for _, row := range second[1:] {
			want = append(want, append([]string{"Sarsa"}, row...))
		}
		if diff := cmp.Diff(want, rowsOf(`"explore": `+fixed+`, "rivals": [`+learning+"]")); diff != "" || len(first) < 2 || first[0][0] == "explorer" {
			t.Errorf("%s has the header %v alone, and in a race differs by %s", name, first[0], diff)
		}
	}
}
