package claims_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/mixwell/core/mdp/mdptest"
)

// report is the part of the public JSON report that claims are about.
type report struct {
	States, Actions []string
	Optimal         struct {
		Start float64
		Value []float64
	}
	Explore struct {
		Policy, Stationary, Q                   [][]float64
		MinProbability, MixingTime, LongestWait float64
		Value                                   []float64
		Coverage                                *float64
	}
	Own struct {
		Regret        byRun
		PlannerRegret []float64
		Limit         string
	}
	SubMDP struct {
		Kept         [][]bool
		Value        []float64
		Loss, Regret float64
	}
	Visits   [][]float64
	Learners []learner
	Earned   struct {
		Steps                                          []float64
		Reward, Regret, Episodes, Tried, EpisodeReward byRun
		EpisodeSteps, RewardRate, OptimalShare         byRun
	}
}

type learner struct {
	Steps                               []float64
	Regret, SubRegret, QError, RMSError byRun
	Q                                   [][]*float64
}

// The places of Kearns and Singh's two learners, in every example.
const (
	modelBased = 0
	phased     = 1
)

// run gives a scenario's report when its runs have ended.
func run(link string) *report {
	return once(string(open(link).Scenario.JSON()), func() (r *report) {
		if err := json.Unmarshal(reportJSON(link), &r); err != nil {
			panic(err)
		}
		return r
	})
}

// exact spares the runs, for a claim about the exact analysis alone.
func exact(link string) *report { return run(link + "&runs=0") }

// byRun is a metric by run and checkpoint.
type byRun [][]float64

// at is the median over the runs, which the charts draw.
func (b byRun) at(checkpoint int) float64 {
	var values []float64
	for _, curve := range b {
		values = append(values, curve[checkpoint])
	}
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}

// mean is the mean over the runs at a place, which counts from the end if it is negative.
func (b byRun) mean(place int) (mean float64) {
	for _, curve := range b {
		mean += curve[(place+len(curve))%len(curve)] / float64(len(b))
	}
	return mean
}

func (b byRun) final() float64 { return b.at(len(b[0]) - 1) }

// settlesBy is the first checkpoint's step from which the median regret stays at or under a level.
func (l learner) settlesBy(level float64) float64 {
	step := math.Inf(1)
	for c := len(l.Steps) - 1; c >= 0 && l.Regret.at(c) <= level; c-- {
		step = l.Steps[c]
	}
	return step
}

// region is a set of a map's cells.
type region func(row, col int) bool

func (in region) has(state string) bool {
	var row, col int
	mdptest.Must(fmt.Sscanf(state, "%d,%d", &row, &col))
	return in(row, col)
}

func everywhere(int, int) bool { return true }

// The rooms of Two prizes.
func startRoom(row, col int) bool      { return row < 4 && col < 4 }
func lowerRightRoom(row, col int) bool { return row > 4 && col > 4 }

// gather lists a table's entries over a region.
func (r *report) gather(table [][]float64, in region) (entries []float64) {
	for s, name := range r.States {
		if in.has(name) {
			entries = append(entries, table[s]...)
		}
	}
	return entries
}

// share is the stationary probability of a region.
func (r *report) share(in region) float64 { return floats.Sum(r.gather(r.Explore.Stationary, in)) }

// mass adds up a distribution on states over a region.
func (r *report) mass(byState []float64, in region) (total float64) {
	for s, name := range r.States {
		if in.has(name) {
			total += byState[s]
		}
	}
	return total
}

// stateShares is μ, the stationary probability of each state.
func (r *report) stateShares() (mu []float64) {
	for _, row := range r.Explore.Stationary {
		mu = append(mu, floats.Sum(row))
	}
	return mu
}

// unevenness is how many times rarer the rarest pair is than the commonest.
func (r *report) unevenness() float64 {
	shares := slices.Concat(r.Explore.Stationary...)
	return slices.Max(shares) / slices.Min(shares)
}

// rarest is the state of the rarest pair.
func (r *report) rarest() string {
	return r.States[floats.MinIdx(slices.Concat(r.Explore.Stationary...))/len(r.Actions)]
}

func (r *report) pairs() float64 { return float64(len(r.States) * len(r.Actions)) }

func (r *report) state(name string) int { return slices.Index(r.States, name) }

func (r *report) action(name string) int { return slices.Index(r.Actions, name) }

// holdsPair reports whether the learners keep a pair at the end of the first run.
func (r *report) holdsPair(state, action int) bool { return r.Learners[0].Q[state][action] != nil }

// valued counts the states that a learner thinks worth more than 0.
func (l learner) valued() (states float64) {
	for _, row := range l.Q {
		if slices.ContainsFunc(row, func(q *float64) bool { return q != nil && *q > 0 }) {
			states++
		}
	}
	return states
}

func totalVariation(p, q []float64) float64 { return floats.Distance(p, q, 1) / 2 }
