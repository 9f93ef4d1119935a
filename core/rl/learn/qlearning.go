package learn

import (
	"math"
	"slices"
	"unsafe"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
)

// batchSize is the number of steps whose step sizes are worked out at once.
const batchSize = 1024

// KindQLearning names Q-learning.
const KindQLearning = "q-learning"

var qLearningKind = Kind{
	Declaration: kind.Declaration{
		Name: KindQLearning, Title: "Q-learning",
		About: "Each step moves Q(s,a) a fraction η, the step size, " +
			"of the way to r + γ·max Q(s′,·). t counts the trials of that state-action pair.",
		Params: RateParams(RateHarmonic),
	},
	Names: func(v kind.Values) Names {
		rate := rateName(v)
		return Names{Label: "Q-learning (rate " + rate + ")", Short: "Q-learning, η = " + rate, Detail: "η = " + rate}
	},
	New: func(v kind.Values, setting Setting) Learner {
		return newQLearning(setting, scheduleOf(v, setting.Gamma))
	},
}

// qLearning is Watkins's rule: Q(s,a) += η·(r + γ·V(s′) − Q(s,a)).
type qLearning struct {
	Setting
	schedule schedule
	q        []float64 // a kept pair's is out of date until Q is called
	kept     mdp.Kept
	trials   []pairRate
	rates    []float64

	// The kept pairs' values, by state, in blocks of four that are filled up with −∞. On a grid, V then needs no loop.
	values []float64
	slot   []int32 // each pair's place among the values
	blocks []int32 // node j has blocks[j] to blocks[j+1]−1
}

// bitsOf is a block of values as integers, whose maximum compiles to a conditional move. That of floats is a branch,
// which a random walk makes unpredictable. Floats that are not negative have the order of their bits, and negative
// ones the reverse.
func bitsOf(values []float64, block int32) *[4]int64 {
	return (*[4]int64)(unsafe.Pointer(&values[4*int(block)]))
}

func most(b *[4]int64) int64  { return max(max(b[0], b[1]), max(b[2], b[3])) }
func least(b *[4]int64) int64 { return min(min(b[0], b[1]), min(b[2], b[3])) }

func highest(b *[4]int64) float64 {
	best, reversed := most(b), least(b)
	if best < 0 {
		best = reversed
	}
	return math.Float64frombits(uint64(best))
}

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
	l.settle()
	l.kept, l.values = slices.Clone(kept), slices.Repeat([]float64{math.Inf(-1)}, 4*int(l.blocks[l.Nodes()]))
	for k, slot := range l.slot {
		if kept[k] {
			l.values[slot] = l.q[k]
		}
	}
	for _, s := range l.DeadEnds(kept) {
		l.values[4*l.blocks[s]] = l.Floor
	}
	l.values[4*l.blocks[l.End()]] = 0
}

// settle brings q up to date.
func (l *qLearning) settle() {
	for k, is := range l.kept {
		if is {
			l.q[k] = l.values[l.slot[k]]
		}
	}
}

func (l *qLearning) Learn(steps []mdp.Step) {
	for batch := range slices.Chunk(steps, batchSize) {
		l.schedule(l.rates, batch, l.trials)
		if len(l.values) == 4*l.Nodes() {
			l.updateNarrow(batch)
			continue
		}
		for i, step := range batch {
			q := &l.values[l.slot[step.Pair]]
			*q += l.rates[i] * (step.Reward + l.Gamma*l.value(step.Next) - *q)
		}
	}
}

// updateNarrow is the same rule where every state has one block. Its first loop is quicker, but right only while V is
// not negative.
func (l *qLearning) updateNarrow(steps []mdp.Step) {
	values, slots, rates, gamma := l.values, l.slot, l.rates[:len(steps)], l.Gamma
	i := 0
	for ; i < len(steps); i++ {
		step := &steps[i]
		best := most(bitsOf(values, step.Next))
		if best < 0 {
			break
		}
		q := &values[slots[step.Pair]]
		*q += rates[i] * (step.Reward + gamma*math.Float64frombits(uint64(best)) - *q)
	}
	for ; i < len(steps); i++ {
		step := &steps[i]
		q := &values[slots[step.Pair]]
		*q += rates[i] * (step.Reward + gamma*highest(bitsOf(values, step.Next)) - *q)
	}
}

func (l *qLearning) value(node int32) float64 {
	best := highest(bitsOf(l.values, l.blocks[node]))
	for b := l.blocks[node] + 1; b < l.blocks[node+1]; b++ {
		if inBlock := highest(bitsOf(l.values, b)); inBlock > best {
			best = inBlock
		}
	}
	return best
}

func (l *qLearning) Tell(step mdp.Step) string {
	rate := []float64{0}
	l.schedule(rate, []mdp.Step{{}}, []pairRate{l.trials[step.Pair]})
	before, next := l.values[l.slot[step.Pair]], l.value(step.Next)
	after := before + rate[0]*(step.Reward+l.Gamma*next-before)
	return "moves Q " + Movement(before, after, rate[0], Target(step.Reward, l.Gamma, next)) + "."
}

func (l *qLearning) Q(mdp.Pace) ([]float64, error) {
	l.settle()
	return l.q, nil
}

func (l *qLearning) Clone() Learner {
	clone := *l
	clone.q, clone.trials, clone.values, clone.rates = slices.Clone(l.q), slices.Clone(l.trials), slices.Clone(l.values), slices.Clone(l.rates)
	return &clone
}

func (l *qLearning) Bytes() int { return 24*len(l.q) + 8*len(l.values) + 8*len(l.rates) }
