package lab

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
)

func logN() Experiment {
	return Experiment{
		Name: "log-n", Title: "The samples needed of each pair grow only as log N", run: runLogN,
		Claim: "Theorem 1: to find the best action in all N states at once, the samples needed of each state-action pair grow as log N. " +
			"Here each state is a choice between two coins.",
		Settings: withRuns(100,
			Setting{Key: "states", Label: "Largest number of states N", Default: 1000, Low: 10, High: 10_000, Whole: true, Log: true},
			Setting{Key: "gap", Label: "Gap between the coins' probabilities", Default: 0.2, Low: 0.1, High: 0.8},
			Setting{Key: "delta", Label: "Failure probability δ", Default: 0.05, Low: 0.01, High: 0.5, Log: true}),
		Findings: []string{"calls", "callsPerDecade", "exactCallsPerDecade", "rSquared"},
		Charts:   []Chart{{Name: "calls", Title: "Samples until the greedy action is right in every state", X: "number of states N", Y: callsAxis, LogX: true}},
	}
}

func runLogN(b *bench) error {
	gap, delta := b.Settings["gap"], b.Settings["delta"]
	sure, settled := b.series(0, "right in 1−δ of the runs", measured, indirectColour), b.series(0, "a run's last mistake", measured, polynomialColour)
	exact, hoeffding := b.series(0, "exact formula", reference, neutral), b.series(0, "Hoeffding", bounding, indirectColour)
	// The better coin is picked once every Q is within gap/2.
	enough := func(states int, delta float64) float64 { return 2 * math.Log(4*float64(states)/delta) / (gap * gap) }
	for _, states := range logSpaced(1, 100_000, 1) {
		exact.add(float64(states), exactCalls(states, gap, delta))
		hoeffding.add(float64(states), enough(states, delta))
	}
	points := logSpaced(1, b.whole("states"), 2)
	for point, states := range points {
		m := build(states, 2, 0, func(_, a int) []mdp.Outcome {
			win := 0.5 + gap*(0.5-float64(a))
			return []mdp.Outcome{{Next: mdp.ToEnd, Prob: win, Reward: 1}, {Next: mdp.ToEnd, Prob: 1 - win}}
		})
		tables, failures := sample.Parallel(m), make([]float64, int(enough(states, delta))+1)
		lastMistakes, err := b.overRuns(func(run int) ([]float64, error) {
			last, err := tossCoins(states, tables.Sampler(b.stream(run*len(points)+point)), failures, b.Pace)
			return []float64{last}, err
		})
		if err != nil {
			return err
		}
		settled.addRuns(float64(states), lastMistakes[0])
		if first := slices.IndexFunc(failures, func(runs float64) bool { return runs <= delta*b.Settings["runs"] }); first >= 0 {
			sure.add(float64(states), float64(first+1))
		}
		if err := b.show(float64(states) / b.Settings["states"]); err != nil {
			return err
		}
	}
	line := sure.fitFrom(0, false)
	b.Findings["calls"], b.Findings["callsPerDecade"], b.Findings["rSquared"] = sure.last(), line.slope*math.Ln10, line.rSquared
	b.Findings["exactCallsPerDecade"] = exact.fitFrom(0, false).slope * math.Ln10
	b.remark(0, "Ten times as many states need %s of each pair in these runs, and %v by the exact formula. A straight line in log N explains %v of the variance.",
		counted(b.Findings["callsPerDecade"], "more sample", "more samples"), b.Findings["exactCallsPerDecade"], line.rSquared)
	b.remark(0, "Every pair needs that many samples, so the total number of steps still grows as N·log N.")
	return nil
}

// tossCoins adds 1 to failures[i] if some state is wrong or tied after i+1 calls, and returns the last such
// number of calls. Episodes last one step, so both learners just pick the coin with more wins.
func tossCoins(states int, sampler sample.Sampler, failures []float64, pace mdp.Pace) (last float64, err error) {
	call, leads := make([]mdp.Step, 2*states), make([]int, states)
	for i := range failures {
		sampler.Fill(call)
		least := math.MaxInt
		for s := range leads {
			leads[s] += int(call[2*s].Reward - call[2*s+1].Reward)
			least = min(least, leads[s])
		}
		if least <= 0 {
			failures[i]++
			last = float64(i + 1)
		}
		if i%16 == 0 {
			if err := pace(); err != nil {
				return 0, err
			}
		}
	}
	return last, nil
}

// exactCalls is the least m with (1 − e)^N ≥ 1 − δ. The worse coin's losses are distributed as the better
// one's wins, so the probability e of not being ahead is P(Binomial(2m, ½ + gap/2) ≤ m).
func exactCalls(states int, gap, delta float64) float64 {
	for m := 1.0; ; m++ {
		if wrong := (distuv.Binomial{N: 2 * m, P: 0.5 + gap/2}).CDF(m); float64(states)*math.Log1p(-wrong) >= math.Log1p(-delta) {
			return m
		}
	}
}
