package learn

import (
	"math"
	"slices"

	"example.com/mixwell/core/kind"
	"example.com/mixwell/core/mdp"
)

// batchSize is the number of steps whose rates are worked out at once.
const batchSize = 1024

// KindQLearning names Q-learning.
const KindQLearning = "q-learning"

var qLearningKind = Kind{
	Declaration: kind.Declaration{
		Name: KindQLearning, Title: "Q-learning",
		About:  "Each step moves Q a share η of the way to r + γ·V(s′). t counts the pair's trials.",
		Params: RateParams(RateHarmonic),
	},
	Names: func(v kind.Values) Names {
		rate := rateName(v)
		return Names{Label: "Q-learning (rate " + rate + ")", Short: "η = " + rate, Detail: "η = " + rate}
	},
	New: func(v kind.Values, setting Setting) Learner {
		return newQLearning(setting, scheduleOf(v, setting.Gamma))
	},
}

// qLearning is Watkins's rule: Q(s,a) += η·(r + γ·V(s′) − Q(s,a)).
type qLearning struct {
	Setting
	schedule schedule
	q        []float64
	trials   []pairRate
	rates    []float64

	// A state's kept values as ranks, in blocks of four, so that V needs no branch on a grid.
	ranks  [][4]rank
	slot   []int32 // each pair's place among the ranks
	blocks []int32 // node j has blocks[j] to blocks[j+1]−1
}

// rank is a float's bits, arranged so that integers order as the floats do. The maximum of integers compiles
// to a conditional move; that of floats to a branch, which a random walk makes unpredictable.
type rank int64

const absent = rank(math.MinInt64)

func flip(bits int64) int64   { return bits ^ int64(uint64(bits>>63)>>1) }
func rankOf(x float64) rank   { return rank(flip(int64(math.Float64bits(x)))) }
func (r rank) value() float64 { return math.Float64frombits(uint64(flip(int64(r)))) }

func highest(block *[4]rank) rank { return max(max(block[0], block[1]), max(block[2], block[3])) }

func newQLearning(setting Setting, schedule schedule) *qLearning {
	l := &qLearning{
		Setting: setting, schedule: schedule, q: make([]float64, setting.K()), trials: make([]pairRate, setting.K()),
		rates: make([]float64, batchSize), slot: make([]int32, 0, setting.K()), blocks: []int32{0},
	}
	for node := range l.Nodes() {
		actions, first := 0, l.blocks[node]
		if node < l.N() {
			actions = l.First[node+1] - l.First[node]
		}
		for a := range int32(actions) {
			l.slot = append(l.slot, 4*first+a)
		}
		l.blocks = append(l.blocks, first+int32(max(1, (actions+3)/4)))
	}
	return l
}

func (l *qLearning) Keep(kept mdp.Kept) {
	l.ranks = slices.Repeat([][4]rank{{absent, absent, absent, absent}}, int(l.blocks[l.Nodes()]))
	for k, slot := range l.slot {
		if kept[k] {
			l.ranks[slot>>2][slot&3] = rankOf(l.q[k])
		}
	}
	for _, s := range l.DeadEnds(kept) {
		l.ranks[l.blocks[s]][0] = rankOf(l.Floor)
	}
	l.ranks[l.blocks[l.End()]][0] = rankOf(0)
}

func (l *qLearning) Learn(steps []mdp.Step) {
	for batch := range slices.Chunk(steps, batchSize) {
		l.schedule(l.rates, batch, l.trials)
		if len(l.ranks) == l.Nodes() {
			l.updateNarrow(batch)
			continue
		}
		for i, step := range batch {
			q, slot := &l.q[step.Pair], l.slot[step.Pair]
			*q += l.rates[i] * (step.Reward + l.Gamma*l.value(step.Next) - *q)
			l.ranks[slot>>2][slot&3] = rankOf(*q)
		}
	}
}

// updateNarrow is the same rule where every state has one block.
func (l *qLearning) updateNarrow(steps []mdp.Step) {
	q, ranks, slots, rates, gamma := l.q, l.ranks, l.slot[:len(l.q)], l.rates[:len(steps)], l.Gamma
	for i := range steps {
		step := &steps[i]
		value, slot := q[step.Pair], slots[step.Pair]
		value += rates[i] * (step.Reward + gamma*highest(&ranks[step.Next]).value() - value)
		q[step.Pair], ranks[slot>>2][slot&3] = value, rankOf(value)
	}
}

func (l *qLearning) value(node int32) float64 {
	best := absent
	for b := l.blocks[node]; b < l.blocks[node+1]; b++ {
		best = max(best, highest(&l.ranks[b]))
	}
	return best.value()
}

func (l *qLearning) Tell(step mdp.Step) string {
	rate := []float64{0}
	l.schedule(rate, []mdp.Step{{}}, []pairRate{l.trials[step.Pair]})
	before, next := l.q[step.Pair], l.value(step.Next)
	after := before + rate[0]*(step.Reward+l.Gamma*next-before)
	return "moves Q " + Movement(before, after, rate[0], Target(step.Reward, l.Gamma, next)) + "."
}

func (l *qLearning) Q(mdp.Pace) ([]float64, error) { return l.q, nil }

func (l *qLearning) Clone() Learner {
	clone := *l
	clone.q, clone.trials, clone.ranks, clone.rates = slices.Clone(l.q), slices.Clone(l.trials), slices.Clone(l.ranks), slices.Clone(l.rates)
	return &clone
}

func (l *qLearning) Bytes() int { return 24*len(l.q) + 32*len(l.ranks) + 8*len(l.rates) }
