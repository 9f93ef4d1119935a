// Package race ranks explorers by one of their costs, and says where the order may be luck.
package race

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/mixwell/core/run"
)

// LeastRuns is the fewest runs with which one explorer can be ahead of another.
const LeastRuns = 4

// Place is one row of a ranking.
type Place struct {
	Entrant int    `json:"entrant"`
	Name    string `json:"name"`
	// Rank is 1 more than the number of explorers that are ahead of it by more than luck.
	Rank int `json:"rank"`
	run.Spread
}

// Ranking has the best median first.
type Ranking struct {
	Heading string  `json:"heading"` // what the figures are
	Places  []Place `json:"places"`
	Verdict string  `json:"verdict"`
}

// Rank takes each entrant's ended runs, and the cost's place in run.Costs.
func Rank(names []string, runs [][]run.Curves, cost int) Ranking {
	own := &run.Costs[cost]
	ranking, scores := Ranking{Heading: strings.ToLower(own.Title)}, make([][]float64, len(runs))
	if own.ByEpisode {
		ranking.Heading = strings.Replace(ranking.Heading, "each episode", "late episodes", 1)
	}
	sign := -1.0 // a score is a figure with the sign that makes more better
	if own.MoreIsBetter {
		sign = 1
	}
	for entrant := range runs {
		var figures []float64
		for _, curves := range runs[entrant] {
			figure := final(curves.Series(cost), own.ByEpisode, sign)
			figures, scores[entrant] = append(figures, figure), append(scores[entrant], sign*figure)
		}
		ranking.Places = append(ranking.Places, Place{Entrant: entrant, Name: names[entrant], Rank: 1, Spread: run.SpreadOf(figures)})
	}
	for i := range runs {
		for j := range runs {
			if Ahead(scores[j], scores[i]) {
				ranking.Places[i].Rank++
			}
		}
	}
	slices.SortStableFunc(ranking.Places, func(a, b Place) int {
		return cmp.Or(a.Rank-b.Rank, cmp.Compare(sign*float64(b.Median), sign*float64(a.Median)))
	})
	ranking.Verdict = verdict(ranking.Places, len(runs[0]))
	return ranking
}

// final is the last figure, or for episodes the mean of their last tenth. A run that ended none is the worst there is.
func final(series []float64, byEpisode bool, sign float64) (mean float64) {
	if len(series) == 0 {
		return math.Inf(-int(sign))
	}
	count := 1
	if byEpisode {
		count = (len(series) + 9) / 10
	}
	for _, figure := range series[len(series)-count:] {
		mean += figure
	}
	return mean / float64(count)
}

// Ahead is the Mann–Whitney test, two-sided at 5%: U counts the pairs of runs that the first explorer wins, with half
// for a tie. It is taken as normal, with a correction for continuity. Ties would only lower its variance.
func Ahead(own, other []float64) bool {
	wins := 0.0
	for _, x := range own {
		for _, y := range other {
			wins += float64(1+cmp.Compare(x, y)) / 2
		}
	}
	n, m := float64(len(own)), float64(len(other))
	return wins-n*m/2-0.5 > 1.96*math.Sqrt(n*m*(n+m+1)/12)
}

func verdict(places []Place, runs int) string {
	var leaders []string
	for _, place := range places {
		if place.Rank == places[0].Rank {
			leaders = append(leaders, place.Name)
		}
	}
	switch last := len(leaders) - 1; {
	case runs < LeastRuns:
		return fmt.Sprintf("With fewer than %d runs, any order may be luck.", LeastRuns)
	case last == 0:
		return leaders[0] + " comes first."
	case len(leaders) == len(places):
		return "It is too close to call."
	default:
		return fmt.Sprintf("%s and %s lead, too close to call.", strings.Join(leaders[:last], " and "), leaders[last])
	}
}
