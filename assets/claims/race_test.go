package claims_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/sweep"
)

// entrant is a link to one explorer of a race on its own, found by the start of the name that the page gives it.
func entrant(link, name string) string {
	race := open(link).Scenario
	at := slices.IndexFunc(race.EntrantNames(), func(shown string) bool { return strings.HasPrefix(shown, name) })
	if at < 0 {
		panic(fmt.Sprintf("%q has no %s", race.EntrantNames(), name))
	}
	return linkTo(json.RawMessage(race.Entrants()[at].JSON()))
}

// unwatched saves time where only the explorer counts. Its steps do not depend on the learners.
func unwatched(link string) string { return with(link, "learners", []object{}) }

// reward is the main explorer's median, as the ranking and a challenge give it.
func reward(link string) float64 { return run(unwatched(link)).Earned.Reward.final() }

func cumulativeRegret(link string) float64 { return run(unwatched(link)).Earned.Regret.final() }

// swept is the main explorer's metric at each value of a link's sweep.
func swept(link string, metric func(link string) float64) (values []float64) {
	varied := mdptest.Must(sweep.Parse(open(link).View.Vary))
	for _, value := range varied.Values {
		values = append(values, metric(fmt.Sprintf("%s&%s=%v", link, varied.Key, value)))
	}
	return values
}

// finals is each run's last value.
func (b byRun) finals() (values []float64) {
	for _, curve := range b {
		values = append(values, curve[len(curve)-1])
	}
	return values
}

// late is the mean over the last tenth of each run's episodes.
func (b byRun) late() (means byRun) {
	for _, episodes := range b {
		means = append(means, []float64{stat.Mean(episodes[len(episodes)*9/10:], nil)})
	}
	return means
}

// regretRate is the mean regret a step, between the first checkpoints at or past two steps.
func (r *report) regretRate(from, to float64) (rate float64) {
	first, _ := slices.BinarySearch(r.Earned.Steps, from)
	last, _ := slices.BinarySearch(r.Earned.Steps, to)
	for _, curve := range r.Earned.Regret {
		rate += (curve[last] - curve[first]) / (r.Earned.Steps[last] - r.Earned.Steps[first])
	}
	return rate / float64(len(r.Earned.Regret))
}

// visited is the fraction of the first run's steps that were taken in some states.
func (r *report) visited(states ...string) (share float64) {
	for _, state := range states {
		share += floats.Sum(r.Visits[r.state(state)])
	}
	return share / floats.Sum(slices.Concat(r.Visits...))
}

// visitedIn is visited, for a region of a map.
func (r *report) visitedIn(in region) float64 {
	return floats.Sum(r.gather(r.Visits, in)) / floats.Sum(slices.Concat(r.Visits...))
}

// The cells from which each prize of Two prizes is entered, and the ways round the cliff.
func besideSmallPrize(row, col int) bool { return (row-6)*(row-6)+(col-1)*(col-1) == 1 }
func besideLargePrize(row, col int) bool { return (row-6)*(row-6)+(col-7)*(col-7) == 1 }
func cliffEdge(row, col int) bool        { return row == 2 && 0 < col && col < 11 }
func offTheEdge(row, _ int) bool         { return row < 2 }

// mostSeeds checks something about the first run. It must hold in the one on show, and with 8 of the first 10 seeds.
func (s *student) mostSeeds(what, link string, isTrue func(*report) bool) {
	s.Helper()
	count := 0.0
	for i, link := range seeded(link+"&runs=1", 10) {
		if isTrue(run(link)) {
			count++
		} else if i == 0 {
			s.Errorf("in the run on show, it is false that %s", what)
		}
	}
	s.atLeast("the count of seeds with which "+what, count, 8)
}

// fairChallenge is challenge on ten seeds, with none of which the goal is met at first.
func (s *student) fairChallenge(met func(link string) bool) {
	s.Helper()
	s.challenge(10, met)
	for i, link := range seeded(s.figure(len(s.source.links)), 10) {
		s.holds(fmt.Sprint("the goal is not met at first with seed ", i+1), !met(link))
	}
}
