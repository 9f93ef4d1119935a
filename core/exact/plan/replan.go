package plan

import (
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// Accuracies of a Replanner.
const (
	Exactly = 1e-13 // each value, relative to itself, as for V*
	Roughly = 1e-7  // relative to the largest value
)

const (
	// A new action is taken up only if it is better by this fraction, so that rounding can't make two take turns.
	improvement = 4e-15
	// For this many rounds, a policy that is still changing gets only a few sweeps, and is not solved for.
	looseRounds, looseSweeps = 12, 4
)

// Replanner solves a model again and again as it changes, each time from the last solution. It is modified policy
// iteration. Its results depend on the models that it has been given, and are the same to the bit on every machine.
type Replanner struct {
	V, Q []float64 // by node, and by pair

	layout                  *mdp.Layout
	gamma, accuracy         float64
	rows                    []row           // by pair
	outcomes                [][]mdp.Outcome // by pair, for settling doubtful ties; nil if it solves Roughly
	choice                  []int32         // by state
	leastReward, mostReward float64         // over 0 and the rewards of every outcome set so far; unused if it solves Roughly
	eliminationCost         int             // of the last elimination, in multiply-adds
	scratch                 *scratch

	best, solution []bool // by pair: the best actions by the plain rule for ties, and by a Solution's if Best has needed one
	tiesChecked    bool   // Best has seen whether it needs one
}

// row is a pair's backup with its self-loop solved for, as in gaussSeidel. The first terms need no loop.
type row struct {
	gain   float64
	weight [4]float64
	next   [4]int32
	more   []term
	// The weights and leak sum to 1. The pair's own Q is leave·backup + stay·V(s).
	leak, leave, stay float64
}

func (r *row) backup(v []float64) float64 {
	q := r.gain + (float64(r.weight[0]*v[r.next[0]]) + float64(r.weight[1]*v[r.next[1]])) +
		(float64(r.weight[2]*v[r.next[2]]) + float64(r.weight[3]*v[r.next[3]]))
	for _, t := range r.more {
		q += float64(t.weight * v[t.next])
	}
	return q
}

// scratch is where a solve works, so that one that is cancelled changes nothing.
type scratch struct {
	v      []float64
	choice []int32
	eliminator
}

// NewReplanner has no model yet: every pair must be Set before the first Solve.
func NewReplanner(layout *mdp.Layout, gamma, accuracy float64) *Replanner {
	p := &Replanner{
		V: make([]float64, layout.Nodes()), Q: make([]float64, layout.K()), best: make([]bool, layout.K()),
		layout: layout, gamma: gamma, accuracy: accuracy, rows: make([]row, layout.K()), eliminationCost: 4 * layout.K(),
	}
	for s := range layout.N() {
		p.choice = append(p.choice, int32(layout.First[s]))
	}
	if accuracy == Exactly {
		p.outcomes = make([][]mdp.Outcome, layout.K())
	}
	return p
}

// Set gives a pair new outcomes, none of which leads to Restart. The caller may use the slice again.
func (p *Replanner) Set(k int, outcomes []mdp.Outcome) {
	s, end := p.layout.StateOf[k], p.layout.End()
	r := row{leak: 1 - p.gamma}
	r.next = [4]int32{int32(end), int32(end), int32(end), int32(end)}
	inline := 0
	for _, o := range outcomes {
		r.gain += float64(o.Prob * o.Reward)
		switch weight := float64(p.gamma * o.Prob); {
		case o.Next == s:
			r.stay += weight
		case o.Next == end:
			r.leak += weight
		case inline < len(r.next):
			r.next[inline], r.weight[inline], r.leave = int32(o.Next), weight, r.leave+weight
			inline++
		default:
			r.more, r.leave = append(r.more, term{o.Next, weight}), r.leave+weight
		}
	}
	r.leave += r.leak
	r.gain, r.leak = r.gain/r.leave, r.leak/r.leave
	r.weight = [4]float64{r.weight[0] / r.leave, r.weight[1] / r.leave, r.weight[2] / r.leave, r.weight[3] / r.leave}
	for i := range r.more {
		r.more[i].weight /= r.leave
	}
	p.rows[k] = r
	if p.outcomes != nil {
		p.outcomes[k] = slices.Clone(outcomes)
		for _, o := range outcomes {
			p.leastReward, p.mostReward = min(p.leastReward, o.Reward), max(p.mostReward, o.Reward)
		}
	}
}

// Solve brings V, Q and Best up to date, which Set leaves stale. If pace cancels it, it may be called again, and gives what it would have.
func (p *Replanner) Solve(pace mdp.Pace) error {
	if p.scratch == nil {
		p.scratch = &scratch{}
	}
	w := p.scratch
	w.v, w.choice, w.cost = append(w.v[:0], p.V...), append(w.choice[:0], p.choice...), p.eliminationCost
	// Policy iteration takes a few rounds. The limit only ends a cycle that cancelling terms might cause.
	for round, solved := 0, false; round < looseRounds+100+p.layout.N(); round++ {
		if err := pace(); err != nil {
			return err
		}
		changed, settled := p.improve()
		if settled || solved && !changed {
			break
		}
		var err error
		solved = !changed || round >= looseRounds
		if solved {
			err = p.evaluate(pace)
		} else {
			p.sweep(looseSweeps)
		}
		if err != nil {
			return err
		}
	}
	copy(p.V, w.v)
	copy(p.choice, w.choice)
	p.eliminationCost = w.cost
	p.findBest()
	return nil
}

// allowance gives the change at which a value counts as settled: absolute + relative·|value|. A change of δ leaves an
// error of up to δ/(1−γ).
func (p *Replanner) allowance() (absolute, relative float64) {
	share := p.accuracy * (1 - p.gamma)
	if p.accuracy == Exactly {
		return 0, share
	}
	largest := 0.0
	for _, value := range p.scratch.v {
		if size := math.Abs(value); size > largest {
			largest = size
		}
	}
	return float64(share * largest), 0
}

// improve backs every state up in place, over all its actions.
func (p *Replanner) improve() (changed, settled bool) {
	v, choices, first := p.scratch.v, p.scratch.choice, p.layout.First
	absolute, relative := p.allowance()
	settled = true
	for s, choice := range choices {
		best := p.rows[choice].backup(v)
		margin := float64(improvement * math.Abs(best))
		for k := int32(first[s]); k < int32(first[s+1]); k++ {
			if k == choice {
				continue
			}
			if q := p.rows[k].backup(v); q > best+margin {
				best, choices[s], changed = q, k, true
			}
		}
		if math.Abs(best-v[s]) > absolute+float64(relative*math.Abs(best)) {
			settled = false
		}
		v[s] = best
	}
	return changed, settled
}

// sweep backs every state up by its chosen action alone, forwards and backwards in turn, until the values settle.
func (p *Replanner) sweep(most int) (settled bool) {
	v, choices, rows := p.scratch.v, p.scratch.choice, p.rows
	absolute, relative := p.allowance()
	s, stride := len(choices)-1, -1
	for ; most > 0 && !settled; most-- {
		excess := 0.0
		for ; uint(s) < uint(len(choices)); s += stride {
			value := rows[choices[s]].backup(v)
			over := math.Abs(value-v[s]) - absolute - float64(relative*math.Abs(value))
			excess += over + math.Abs(over)
			v[s] = value
		}
		settled, stride = excess == 0, -stride
		s += stride
	}
	return settled
}

// evaluate finds the value of the chosen actions. It sweeps for as long as an elimination would take, and only then
// makes one, so that it costs at most twice the better of the two.
func (p *Replanner) evaluate(pace mdp.Pace) error {
	const sweepsPerPace = 64
	w := p.scratch
	for left := w.cost / (8 * len(w.choice)); left > 0; left -= sweepsPerPace {
		if p.sweep(min(left, sweepsPerPace)) {
			return nil
		}
		if err := pace(); err != nil {
			return err
		}
	}
	return w.solve(p.rows, w.choice, w.v, pace)
}

// Clone makes an independent copy.
func (p *Replanner) Clone() *Replanner {
	clone := *p
	clone.V, clone.Q, clone.best = slices.Clone(p.V), slices.Clone(p.Q), slices.Clone(p.best)
	clone.rows, clone.outcomes, clone.choice = slices.Clone(p.rows), slices.Clone(p.outcomes), slices.Clone(p.choice)
	clone.scratch = nil
	return &clone
}

// Bytes is about the size of a copy.
func (p *Replanner) Bytes() int { return 140 * len(p.rows) }
