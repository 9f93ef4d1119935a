package lab

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/mdp"
)

const (
	tangleStates  = 16
	tangleActions = 2
	tangleGamma   = 0.8
	tangleSweeps  = 36 // γ^36 is 3e-4, far below the sampling error
)

func manyRewards() Experiment {
	return Experiment{
		Name: "many-rewards", Title: "The samples needed for L reward functions grow only as log L", run: runManyRewards,
		Claim: "One set of samples serves L reward functions at once, for either learner, and its size need grow only as log L. " +
			"Here each reward function pays 0 or 1 at random in each state of a small dense world.",
		Settings: withRuns(20,
			Setting{Key: "rewards", Label: "Largest number of reward functions L", Default: 1000, Low: 10, High: 10_000, Whole: true, Log: true},
			Setting{Key: "m", Label: "Samples m", Default: 100, Low: 10, High: 100_000, Whole: true, Log: true}, deltaSetting()),
		Findings: []string{
			"indirectError", "indirectGrowth", "indirectPerDecade", "indirectRSquared", "phasedError",
			"phasedGrowth", "phasedPerDecade", "phasedRSquared",
		},
		Charts: []Chart{
			{
				Name: "cost", Title: "Samples needed for a given error, over all L reward functions",
				X: "number of reward functions L", Y: "samples of each pair × (worst Q error)²", LogX: true,
			},
			{
				Name: "error", Title: fmt.Sprintf("Worst Q error, when phased Q-learning gets %d times the samples", tangleSweeps),
				X: "number of reward functions L", Y: "Q error", LogX: true, LogY: true,
			},
		},
	}
}

func runManyRewards(b *bench) error {
	cost := [2]*Series{b.series(0, indirectLabel, measured, indirectColour), b.series(0, phasedLabel, measured, phasedColour)}
	worst := [2]*Series{b.series(1, indirectLabel, measured, indirectColour), b.series(1, phasedLabel, measured, phasedColour)}
	bounds := [2]*Series{b.series(1, "Hoeffding", bounding, indirectColour), b.series(1, "Hoeffding, phased Q-learning", bounding, phasedColour)}
	m, tangles := b.Settings["m"], make([]*tangle, b.whole("runs"))
	for _, rewards := range logSpaced(1, b.whole("rewards"), 2) {
		errs, err := b.overRuns(func(run int) ([]float64, error) {
			if tangles[run] == nil {
				tangles[run] = newTangle(b.whole("m"), b.random(run))
			}
			return tangles[run].worstErrors(rewards, b.Pace)
		})
		if err != nil {
			return err
		}
		count := float64(rewards)
		problem := bound.Problem{Span: mdp.ForEver(1, tangleGamma), Gamma: tangleGamma, Pairs: tangleStates * tangleActions * count, Delta: b.Settings["delta"]}
		// The model-based learner draws m samples of each pair once, and the phased one in every phase.
		for i, draws := range []float64{1, tangleSweeps} {
			worst[i].addRuns(count, errs[i])
			bounds[i].add(count, problem.Hoeffding(m, tangleSweeps, draws))
			floats.Mul(errs[i], errs[i])
			floats.Scale(draws*m, errs[i])
			cost[i].addRuns(count, errs[i])
		}
		if err := b.show(count / b.Settings["rewards"]); err != nil {
			return err
		}
	}
	for i, name := range []string{"indirect", "phased"} {
		line := cost[i].fitFrom(0, false)
		b.Findings[name+"PerDecade"], b.Findings[name+"RSquared"] = line.slope*math.Ln10, line.rSquared
		b.Findings[name+"Growth"], b.Findings[name+"Error"] = cost[i].last()/cost[i].Y[0], worst[i].last()
	}
	b.remark(0, "Compared with one reward function, %v of them need %v times the samples for the model-based learner, and %v times for phased Q-learning.",
		b.Settings["rewards"], b.Findings["indirectGrowth"], b.Findings["phasedGrowth"])
	b.remark(0, "Phased Q-learning takes m samples of every pair in each of its %v phases, and all of them are counted.", tangleSweeps)
	b.remark(0, "It must know the reward functions in advance, since it keeps no samples.")
	return nil
}

// transitions is a row of next-state probabilities for each pair.
type transitions [][]float64

// tangle is a dense random world, with one fixed set of samples for each learner.
type tangle struct {
	truth, model, phases []transitions // for each sweep
	random               *rand.Rand
	rewards              int
	worst                [2]float64
}

func newTangle(m int, random *rand.Rand) *tangle {
	world := build(tangleStates, tangleActions, tangleGamma, func(int, int) (outcomes []mdp.Outcome) {
		for next := range tangleStates {
			outcomes = append(outcomes, mdp.Outcome{Next: next, Prob: random.ExpFloat64()})
		}
		return outcomes
	})
	samples := newResampler(world)
	draw := func() transitions {
		samples.draw(m, random)
		return transitionsOf(&samples.model)
	}
	t, truth, model := &tangle{random: random}, transitionsOf(world), draw()
	for range tangleSweeps {
		t.truth, t.model, t.phases = append(t.truth, truth), append(t.model, model), append(t.phases, draw())
	}
	return t
}

func transitionsOf(m *mdp.MDP) transitions {
	rows := make(transitions, m.K())
	for k, outcomes := range m.Outcomes {
		for _, o := range outcomes {
			rows[k] = append(rows[k], o.Prob)
		}
	}
	return rows
}

// worstErrors draws rewards until there have been that many, and gives each learner's worst error on any.
func (t *tangle) worstErrors(rewards int, pace mdp.Pace) ([]float64, error) {
	reward := make([]float64, tangleStates)
	for ; t.rewards < rewards; t.rewards++ {
		for s := range reward {
			reward[s] = float64(t.random.IntN(2))
		}
		want := sweepThrough(t.truth, reward)
		for i, sweeps := range [][]transitions{t.model, t.phases} {
			t.worst[i] = max(t.worst[i], floats.Distance(sweepThrough(sweeps, reward), want, math.Inf(1)))
		}
		if err := pace(); err != nil {
			return nil, err
		}
	}
	return t.worst[:], nil
}

// sweepThrough is value iteration from 0, with its own transitions for each sweep.
func sweepThrough(sweeps []transitions, reward []float64) []float64 {
	q, v := make([]float64, tangleStates*tangleActions), make([]float64, tangleStates)
	for _, rows := range sweeps {
		for k, row := range rows {
			q[k] = reward[k/tangleActions] + tangleGamma*floats.Dot(row, v)
		}
		for s := range v {
			v[s] = floats.Max(q[s*tangleActions : (s+1)*tangleActions])
		}
	}
	return q
}
