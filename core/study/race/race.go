// Package race ranks explorers by one of their costs, and says where the order may be luck.
package race

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/util/words"
)

// LeastRuns is the fewest runs with which one explorer can be ahead of another.
const LeastRuns = 4

// Place is one row of a ranking.
type Place struct {
	Entrant int    `json:"entrant"`
	Name    string `json:"name"`
	// Rank is shared with the rows just above, unless one of them is ahead by more than luck. Then it is the row's
	// position, as in 1, 1, 3.
	Rank int `json:"rank"`
	run.Spread
}

// Ranking has the best median first. It has no places if there is nothing to rank by.
type Ranking struct {
	Heading string  `json:"heading"` // what the explorers are ranked by
	Places  []Place `json:"places"`
	Verdict string  `json:"verdict"`
}

// Rank orders the entrants, given their names, their finished runs, and the index in run.Costs of the cost to rank by.
func Rank(names []string, runs [][]run.Curves, cost int) Ranking {
	measured := &run.Costs[cost]
	ranking, scores := Ranking{Heading: measured.Quantity, Places: []Place{}}, make([][]float64, len(runs))
	if measured.ByEpisode {
		late := "in late episodes"
		if slices.ContainsFunc(slices.Concat(runs...), func(c run.Curves) bool { return len(c.Episodes) == run.MaxEpisodes }) {
			late = "late in the first " + words.Count(run.MaxEpisodes) + " episodes" // the runs may have gone on for far longer
		}
		ranking.Heading += " " + late
		if !slices.ContainsFunc(slices.Concat(runs...), func(c run.Curves) bool { return len(c.Episodes) > 0 }) {
			ranking.Verdict = "No run ended an episode, so there is no ranking."
			return ranking
		}
	}
	if step, differ := commonStep(slices.Concat(runs...), measured); differ {
		if step == 0 {
			ranking.Verdict = "The runs differ in length, so their totals are not ranked. Compare the curves, or rank by episodes."
			return ranking
		}
		ranking.Heading += ", at step " + words.Count(step)
		runs = cutAt(runs, step)
	}
	sign := -1.0 // a score is a value with the sign that makes more better
	if measured.MoreIsBetter {
		sign = 1
	}
	for entrant := range runs {
		var values []float64
		for _, curves := range runs[entrant] {
			value := final(curves.Series(cost), measured.ByEpisode, sign)
			values, scores[entrant] = append(values, value), append(scores[entrant], sign*value)
		}
		ranking.Places = append(ranking.Places, Place{Entrant: entrant, Name: names[entrant], Spread: run.SpreadOf(values)})
	}
	ahead := func(a, b Place) bool { return Ahead(scores[a.Entrant], scores[b.Entrant]) }
	countAhead := func(of Place, among []Place) int {
		return len(slices.DeleteFunc(slices.Clone(among), func(other Place) bool { return !ahead(other, of) }))
	}
	// The median gives the order. The test alone would put first an explorer so erratic that no other is clear of it.
	all := slices.Clone(ranking.Places)
	slices.SortStableFunc(ranking.Places, func(a, b Place) int {
		return cmp.Or(cmp.Compare(sign*float64(b.Median), sign*float64(a.Median)), countAhead(a, all)-countAhead(b, all))
	})
	rank := 1
	for i, place := range ranking.Places {
		if countAhead(place, ranking.Places[rank-1:i]) > 0 {
			rank = i + 1
		}
		ranking.Places[i].Rank = rank
	}
	ranking.Verdict = verdict(ranking.Places, len(slices.MinFunc(runs, func(a, b []run.Curves) int { return len(a) - len(b) })), ahead)
	return ranking
}

// commonStep is for recorded runs, which may differ in length. It is the last step at which every run has a point, or 0 if
// that is not in the second half of the shortest.
func commonStep(runs []run.Curves, cost *run.Cost) (step int, differ bool) {
	if cost.ByEpisode {
		return 0, false
	}
	length := func(c run.Curves) int { return c.Points[len(c.Points)-1].Step }
	byLength := func(a, b run.Curves) int { return length(a) - length(b) }
	shortest := slices.MinFunc(runs, byLength)
	for _, point := range shortest.Points {
		lacksIt := func(c run.Curves) bool { return !slices.Contains(c.Steps(), point.Step) }
		if 2*point.Step >= length(shortest) && !slices.ContainsFunc(runs, lacksIt) {
			step = point.Step
		}
	}
	return step, length(shortest) < length(slices.MaxFunc(runs, byLength))
}

// cutAt gives the runs as they stood at a step.
func cutAt(runs [][]run.Curves, step int) [][]run.Curves {
	cut := make([][]run.Curves, len(runs))
	for entrant := range runs {
		for _, c := range runs[entrant] {
			cut[entrant] = append(cut[entrant], run.Curves{Points: c.Points[:slices.Index(c.Steps(), step)+1]})
		}
	}
	return cut
}

// final is a cost's last value, or its mean over the last tenth of the episodes. A run that ended no episode comes last.
func final(series []float64, byEpisode bool, sign float64) (mean float64) {
	if len(series) == 0 {
		return math.Inf(-int(sign))
	}
	count := 1
	if byEpisode {
		count = (len(series) + 9) / 10
	}
	for _, value := range series[len(series)-count:] {
		mean += value
	}
	return mean / float64(count)
}

// Ahead reports whether the first explorer's scores are the higher, by the Mann–Whitney test, two-sided at 5%.
func Ahead(first, second []float64) bool {
	const critical = 1.959963984540054 // the normal's 97.5% quantile
	return min(len(first), len(second)) >= LeastRuns && lead(first, second) > critical
}

// lead is the test's z. U counts the pairs of runs that the first explorer wins, with half for a tie. It is taken as
// normal, with the usual corrections for continuity and for ties, which lower its variance.
func lead(first, second []float64) float64 {
	wins := 0.0
	for _, x := range first {
		for _, y := range second {
			wins += float64(1+cmp.Compare(x, y)) / 2
		}
	}
	// A group of t equal scores adds t³ − t, which is 3k(k+1) for each score that has k equals before it.
	equals, ties := map[float64]float64{}, 0.0
	for _, score := range slices.Concat(first, second) {
		ties += 3 * equals[score] * (equals[score] + 1)
		equals[score]++
	}
	n, m := float64(len(first)), float64(len(second))
	variance := n * m / 12 * (n + m + 1 - ties/((n+m)*(n+m-1)))
	return (wins - n*m/2 - 0.5) / math.Sqrt(variance)
}

func verdict(places []Place, runs int, ahead func(a, b Place) bool) string {
	var leaders, unbeaten []string
	for _, place := range places {
		if place.Rank == 1 {
			leaders = append(leaders, place.Name)
		} else if !ahead(places[0], place) {
			unbeaten = append(unbeaten, place.Name)
		}
	}
	switch last := len(leaders) - 1; {
	case runs < LeastRuns:
		return fmt.Sprintf("With fewer than %d runs, any order may be luck.", LeastRuns)
	case last == 0 && unbeaten != nil:
		return fmt.Sprintf("%s leads, but its lead over %s may be luck.", leaders[0], strings.Join(unbeaten, " and "))
	case last == 0:
		return leaders[0] + " comes first."
	case len(leaders) == len(places):
		return "It is too close to call."
	default:
		return fmt.Sprintf("%s and %s lead, and are too close to call.", strings.Join(leaders[:last], " and "), leaders[last])
	}
}
