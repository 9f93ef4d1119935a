package lab

import (
	"math/rand/v2"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/learn"
)

const (
	lotteryActions = 4
	lotteryGamma   = 0.9
)

func sparseModel() Experiment {
	return Experiment{
		Name: "sparse-model", Title: "A poor model can give a good policy", run: runSparseModel,
		Claim: "With few samples the model misses nearly every transition, yet its policy is close to optimal, and its memory grows as the number of states N, not as N². " +
			"Here half the states pay 1, and each action leads to a random one of those with its own probability, or else to a random other state.",
		Settings: withRuns(4,
			Setting{Key: "states", Label: "Largest number of states N", Default: 2000, Low: 100, High: 4000, Whole: true, Log: true},
			Setting{Key: "m", Label: "Samples of each pair, m", Default: 64, Low: 1, High: 256, Whole: true, Log: true}),
		Findings: []string{
			"blindRegret", "distance", "entriesSlope", "memoryShare", "nonZerosPerRow",
			"regret",
		},
		Charts: []Chart{
			{Name: "model", Title: "The model gets worse as the world grows", X: "number of states N", Y: "total variation distance from the true model", LogX: true},
			{Name: "policy", Title: "The model's policy hardly gets worse", X: "number of states N", Y: "worst-state regret", LogX: true},
			{Name: "memory", Title: "Memory", X: "number of states N", Y: "memory in bytes", LogX: true, LogY: true},
			{Name: "entries", Title: "Entries of the model that are not 0", X: "number of states N", Y: "entries that are not 0", LogX: true, LogY: true},
		},
	}
}

func runSparseModel(b *bench) error {
	distance := b.series(0, indirectLabel, measured, indirectColour)
	regret, blind := b.series(1, indirectLabel, measured, indirectColour), b.series(1, "uniform random policy", measured, neutral)
	bytes, denseBytes := b.series(2, "the learner", measured, indirectColour), b.series(2, "a full table, 8·A·N²", reference, neutral)
	entries, denseEntries := b.series(3, "learned", measured, indirectColour), b.series(3, "true, A·N²", reference, neutral)
	points := logSpaced(4, b.whole("states")/2, 3)
	for point, half := range points {
		values, err := b.overRuns(func(run int) ([]float64, error) {
			return newLottery(half, b.random(run*len(points)+point)).measure(b.whole("m"), b.Pace)
		})
		if err != nil {
			return err
		}
		n := float64(2 * half)
		for i, s := range []*Series{distance, regret, blind, bytes, entries} {
			s.addRuns(n, values[i])
		}
		denseEntries.add(n, lotteryActions*n*n)
		denseBytes.add(n, 8*denseEntries.last())
		if err := b.show(n / b.Settings["states"]); err != nil {
			return err
		}
	}
	n := distance.X[len(points)-1]
	b.Findings["distance"], b.Findings["regret"], b.Findings["blindRegret"] = distance.last(), regret.last(), blind.last()
	b.Findings["nonZerosPerRow"], b.Findings["memoryShare"] = entries.last()/(lotteryActions*n), bytes.last()/denseBytes.last()
	b.Findings["entriesSlope"] = entries.fitFrom(n/5, true).slope
	b.remark(0, "At N = %v the model of one pair has %s on average. Its total variation distance from the true probabilities is %v, where 1 is the worst possible.",
		n, counted(b.Findings["nonZerosPerRow"], "next state", "next states"), distance.last())
	b.remark(1, "Its policy has worst-state regret %v, against %v for the uniform random policy.", regret.last(), blind.last())
	return nil
}

// lottery is this experiment's world. It is never built as an MDP, since it has A·N² outcomes. The first half of its states pay 1.
type lottery struct {
	mdp.Layout
	half   int
	prob   []float64 // by pair: of going to a paying state
	random *rand.Rand
}

func newLottery(half int, random *rand.Rand) *lottery {
	shape := build(2*half, lotteryActions, 0, func(s, _ int) []mdp.Outcome { return []mdp.Outcome{{Next: s, Prob: 1}} })
	l := &lottery{Layout: shape.Layout, half: half, random: random}
	for range l.K() {
		l.prob = append(l.prob, 0.1+0.8*random.Float64())
	}
	return l
}

func (l *lottery) reward(s int) float64 { return float64(1 - s/l.half) }

// measure gives the mean total variation, the regrets of the learned and the blind policy, bytes and entries.
func (l *lottery) measure(m int, pace mdp.Pace) ([]float64, error) {
	all := l.KeepAll()
	learner := new(learn.Of(learn.KindIndirect, nil)).New(learn.Setting{Layout: &l.Layout, Gamma: lotteryGamma}).(*learn.Indirect)
	learner.Keep(all)
	steps := make([]mdp.Step, m)
	for k, prob := range l.prob {
		for i := range steps {
			next := l.random.IntN(l.half)
			if l.random.Float64() >= prob {
				next += l.half
			}
			steps[i] = mdp.Step{Pair: int32(k), Next: int32(next), Reward: l.reward(l.StateOf[k])}
		}
		learner.Learn(steps)
		if err := pace(); err != nil {
			return nil, err
		}
	}
	overlap := 0.0 // the total variation is 1 − Σ min(p̂, p)
	for k, outcomes := range learner.Model().Outcomes {
		for _, o := range outcomes {
			overlap += min(o.Prob, [2]float64{l.prob[k], 1 - l.prob[k]}[o.Next/l.half]/float64(l.half))
		}
	}
	q, err := learner.Q(pace)
	if err != nil {
		return nil, err
	}
	best := l.value(l.Greedy(l.prob, all))
	regret := func(policy mdp.Policy) (worst float64) {
		for s, v := range l.value(policy) {
			worst = max(worst, best[s]-v)
		}
		return worst
	}
	return []float64{1 - overlap/float64(l.K()), regret(l.Greedy(q, all)), regret(l.Uniform()), float64(learner.Bytes()), float64(learner.NonZeros())}, nil
}

// value is exact. With q(s) the policy's probability of a paying state, V(s) = r(s) + γ·(low + q(s)·lead), where
// low is the mean value of the other states, and lead is how much more the paying ones are worth.
func (l *lottery) value(policy mdp.Policy) []float64 {
	q := make([]float64, l.N())
	var mean [2]float64 // of q, over each half
	for k, s := range l.StateOf {
		q[s] += policy[k] * l.prob[k]
		mean[s/l.half] += policy[k] * l.prob[k] / float64(l.half)
	}
	lead := 1 / (1 - lotteryGamma*(mean[0]-mean[1]))
	low := mdp.ForEver(lotteryGamma*mean[1]*lead, lotteryGamma)
	for s := range q {
		q[s] = l.reward(s) + lotteryGamma*(low+q[s]*lead)
	}
	return q
}
