package race_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/study/race"
	"example.com/mixwell/core/study/run"
)

// earning gives runs that end with those values for every cost.
func earning(figures ...float64) (runs []run.Curves) {
	for _, figure := range figures {
		runs = append(runs, run.Curves{Points: []run.Point{{Costs: slices.Repeat([]float64{figure}, len(run.Costs))}}})
	}
	return runs
}

func rank(cost string, runs ...[]run.Curves) race.Ranking {
	return race.Rank([]string{"A", "B", "C"}, runs, slices.Index(run.CostNames(), cost))
}

func order(r race.Ranking) (text string) {
	for _, place := range r.Places {
		text += string(rune('0'+place.Rank)) + place.Name
	}
	return text
}

func TestOnlyAClearLeadIsAWin(t *testing.T) {
	low, mixed, high := earning(1, 2, 3, 4), earning(10, 30, 50, 70), earning(20, 40, 60, 80)
	for want, got := range map[string]race.Ranking{
		"1C1B3A C and B lead":       rank("reward", low, mixed, high),
		"1A2B2C A comes first":      rank("regret", low, mixed, high),
		"1B1A It is too close":      rank("reward", mixed, high),
		"1A1B It is too close":      rank("tried", low, low),
		"1B1A With fewer than 4 ru": rank("reward", low[:3], high[:3]),
	} {
		if text := order(got) + " " + got.Verdict; !strings.HasPrefix(text, want) {
			t.Errorf("got %q, not %q", text, want)
		}
	}
}

func TestAnErraticExplorerIsPlacedByItsMedian(t *testing.T) {
	best, steady := earning(40, 41, 42, 43, 44, 45, 46, 47), earning(110, 111, 112, 113, 114, 115, 116, 117)
	got := rank("regret", best, earning(0, 1, 2, 700, 701, 702, 703, 704), steady)
	if text := order(got) + " " + got.Verdict; text != "1A2C2B A leads, but its lead over B may be luck." {
		t.Errorf("got %q", text)
	}
}

func TestTheHeadingSaysWhenLaterEpisodesAreLeftOut(t *testing.T) {
	for count, want := range map[int]string{999: "reward in late episodes", 1000: "reward late in the first 1,000 episodes"} {
		if got := rank("episodeReward", []run.Curves{{}}, []run.Curves{{Episodes: make([]run.Episode, count)}}); got.Heading != want {
			t.Errorf("got %q, not %q", got.Heading, want)
		}
	}
}

func TestEqualExplorersSeldomWin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, runs := range []int{4, 8, 30} {
		wins, one, other := 0, make([]float64, runs), make([]float64, runs)
		for range 4000 {
			for i := range one {
				one[i], other[i] = random.ExpFloat64(), random.ExpFloat64()
			}
			if race.Ahead(one, other) || race.Ahead(other, one) {
				wins++
			}
		}
		if share := float64(wins) / 4000; share > 0.058 || share < 0.02 {
			t.Errorf("with %d runs, luck wins %v of the races", runs, share)
		}
	}
}

func TestEpisodesAreRankedByTheirLastTenth(t *testing.T) {
	slowStart := run.Curves{Episodes: append(slices.Repeat([]run.Episode{{Steps: 900}}, 18), run.Episode{Steps: 10}, run.Episode{Steps: 20})}
	steady := run.Curves{Episodes: slices.Repeat([]run.Episode{{Steps: 30}}, 20)}
	four := func(c run.Curves) []run.Curves { return []run.Curves{c, c, c, c} }
	got := rank("episodeSteps", four(run.Curves{}), four(steady), four(slowStart))
	if order(got) != "1C2B3A" || got.Places[0].Median != 15 || !math.IsInf(float64(got.Places[2].Median), 1) {
		t.Errorf("got %+v", got)
	}
}

// The p-values are from SciPy's mannwhitneyu(first, second, method="asymptotic").
func TestTiesAreCorrectedForAsInSciPy(t *testing.T) {
	onesThenZeros := func(ones, zeros int) []float64 {
		return append(slices.Repeat([]float64{1}, ones), make([]float64, zeros)...)
	}
	for _, c := range []struct {
		first, second []float64
		p             float64
	}{
		{slices.Repeat([]float64{12}, 8), []float64{12, 12, 12, 12, 11, 11, 11, 10}, 0.0316},
		{[]float64{3, 3, 2, 2, 2}, []float64{2, 1, 1, 1, 1}, 0.0189},
		{[]float64{3, 3, 2, 2, 2}, []float64{2, 2, 2, 1, 1}, 0.0753},
		{onesThenZeros(10, 0), onesThenZeros(6, 4), 0.0336},
		{onesThenZeros(10, 0), onesThenZeros(7, 3), 0.0767},
		{onesThenZeros(20, 0), onesThenZeros(16, 4), 0.0398},
		{onesThenZeros(20, 0), onesThenZeros(17, 3), 0.0804},
		{onesThenZeros(9, 0), onesThenZeros(9, 0), 1},
	} {
		if race.Ahead(c.first, c.second) != (c.p < 0.05) || race.Ahead(c.second, c.first) {
			t.Errorf("%v against %v has p = %v", c.first, c.second, c.p)
		}
	}
}

func TestASharedRankUsesUpThePlacesBelowIt(t *testing.T) {
	// Each is too close to its neighbours to call, and A is ahead of C.
	a, b, c := earning(5, 6, 7, 8), earning(3, 4, 5.5, 6.5), earning(1, 2, 3.5, 4.5)
	if got := order(rank("reward", a, b, c)); got != "1A1B3C" {
		t.Errorf("got %s", got)
	}
}

func TestARaceWithNoEpisodesHasNoRankingByThem(t *testing.T) {
	got := rank("episodeReward", earning(1, 2, 3, 4), earning(5, 6, 7, 8))
	if got.Places == nil || len(got.Places) > 0 || !strings.Contains(got.Verdict, "No run ended an episode") {
		t.Errorf("got %+v", got)
	}
}
