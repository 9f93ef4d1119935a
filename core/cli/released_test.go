package cli_test

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/mixwell/core/cli"
	"example.com/mixwell/core/mdp/mdptest"
)

// The fixture has links that the released page made, with rivals, scripts that learn, sweeps and a draft, and the
// results that the released program gave for them.
func TestVersion1RacesAndSweepsGiveTheirResults(t *testing.T) {
	var fixtures []struct {
		Link      string
		Explorers []struct {
			Visits  [][]int
			Rewards []float64
		}
		SweptRewards []float64
	}
	mdptest.Must(0, json.Unmarshal(mdptest.Must(os.ReadFile("testdata/version-1/races.json")), &fixtures))
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
	type entrant struct {
		Visits [][]int
		Earned struct{ Reward [][]float64 }
	}
	for i, fixture := range fixtures {
		var report struct {
			entrant
			Rivals []entrant
		}
		out, _, err := run(&cli.Run{Scenario: fixture.Link, JSON: true}, "")
		mdptest.Must(0, json.Unmarshal([]byte(mdptest.Must(out, err)), &report))
		entrants := append([]entrant{report.entrant}, report.Rivals...)
		for j, want := range fixture.Explorers {
			var rewards []float64
			for _, curve := range entrants[j].Earned.Reward {
				rewards = append(rewards, curve[len(curve)-1])
			}
			if !slices.EqualFunc(entrants[j].Visits, want.Visits, slices.Equal) || !slices.EqualFunc(rewards, want.Rewards, near) {
				t.Errorf("link %d, explorer %d: its rewards are %v, and were %v", i, j, rewards, want.Rewards)
			}
		}
		if fixture.SweptRewards == nil {
			continue
		}
		out, _, err = run(&cli.Sweep{Scenario: fixture.Link}, "")
		rows := mdptest.Must(csv.NewReader(strings.NewReader(mdptest.Must(out, err))).ReadAll())
		var rewards []float64
		for _, row := range rows[1:] {
			rewards = append(rewards, mdptest.Must(strconv.ParseFloat(row[slices.Index(rows[0], "reward")], 64)))
		}
		if !slices.EqualFunc(rewards, fixture.SweptRewards, near) {
			t.Errorf("link %d: its sweep gives %v, and gave %v", i, rewards, fixture.SweptRewards)
		}
	}
}
