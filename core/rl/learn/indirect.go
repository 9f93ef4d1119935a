package learn

import (
	"fmt"
	"slices"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/words"
)

// KindIndirect names the model-based learner.
const KindIndirect = "indirect"

var indirectKind = Kind{
	Declaration: kind.Declaration{
		Name: KindIndirect, Title: "Model-based",
		About: "It estimates the transition probabilities and rewards from counts, and then plans in that model.",
		Params: []kind.Param{
			limitParam("m", "Samples m", "Only the first m samples of each state-action pair go into the model.", 1e9),
			limitParam("sweeps", "Sweeps ℓ", "Value iteration stops after this many sweeps.", 1e4),
		},
	},
	Names: func(v kind.Values) Names {
		limits := namedLimits(v, "m", "sweeps")
		return Names{Label: "Model-based (indirect" + limits + ")", Short: "Model-based" + limits, Detail: "indirect" + limits}
	},
	New: func(v kind.Values, setting Setting) Learner {
		return newIndirect(setting, limit(v, "m"), limit(v, "sweeps"))
	},
	Theorem: bound.Indirect,
}

// Indirect is the model-based learner. It counts outcomes and sums rewards, and then plans in that
// empirical MDP.
type Indirect struct {
	Setting
	m, sweeps int
	kept      mdp.Kept
	rewards   []tally // by pair
	counts    outcomeCounts
	q         []float64 // nil once a new sample has outdated it
}

func newIndirect(setting Setting, m, sweeps int) *Indirect {
	return &Indirect{Setting: setting, m: m, sweeps: sweeps, rewards: make([]tally, setting.K()), counts: newOutcomeCounts(setting.K())}
}

// Keep implements Learner.
func (l *Indirect) Keep(kept mdp.Kept) { l.kept, l.q = kept, nil }

// Learn implements Learner.
func (l *Indirect) Learn(steps []mdp.Step) {
	for i := 0; i < len(steps); i++ {
		if l.m == unlimited {
			l.q = nil
			i += l.countAtHome(steps[i:])
			if i == len(steps) {
				return
			}
		}
		if t := &l.rewards[steps[i].Pair]; t.count < l.m {
			t.count, t.sum, l.q = t.count+1, t.sum+steps[i].Reward, nil
			l.counts.add(outcomeKey(&steps[i]))
		}
	}
}

// countAtHome counts steps until it meets one whose outcome is not in the first slot looked in. A loop with no call in
// it is faster.
func (l *Indirect) countAtHome(steps []mdp.Step) (taken int) {
	rewards, counts := l.rewards, l.counts
	for ; taken < len(steps); taken++ {
		step := &steps[taken]
		t, key := &rewards[step.Pair], outcomeKey(step)
		c := counts.home(key)
		if c.key != key {
			break
		}
		t.count++
		t.sum += step.Reward
		c.count++
	}
	return taken
}

// Model is the empirical MDP. Each outcome pays its pair's mean reward. An untried pair ends the episode
// with nothing, which keeps its Q at 0.
func (l *Indirect) Model() *mdp.MDP {
	m := &mdp.MDP{Layout: *l.Layout, Gamma: l.Gamma, Lo: l.Floor, Outcomes: make([][]mdp.Outcome, l.K())}
	m.Start = make([]float64, l.N())
	m.Start[0] = 1 // an MDP needs a start, but no value depends on it: samples never lead to the restart node
	widths := make([]int, l.K())
	for c := range l.counts.seen {
		widths[c.pair()]++
	}
	store := make([]mdp.Outcome, l.counts.used+l.K())
	for k, width := range widths {
		m.Outcomes[k], store = store[:0:width+1], store[width+1:]
		if width == 0 {
			m.Outcomes[k] = append(m.Outcomes[k], mdp.Outcome{Next: l.End(), Prob: 1})
		}
	}
	for c := range l.counts.seen {
		t := l.rewards[c.pair()]
		o := mdp.Outcome{Next: c.next(), Prob: float64(c.count) / float64(t.count), Reward: t.sum / float64(t.count)}
		m.Outcomes[c.pair()] = append(m.Outcomes[c.pair()], o)
		m.Hi = max(m.Hi, mdp.ForEver(o.Reward, l.Gamma))
	}
	return m
}

// Samples implements Modeller.
func (l *Indirect) Samples(pair int) int { return l.rewards[pair].count }

// Estimate implements Modeller.
func (l *Indirect) Estimate(pair, next int) float64 {
	return float64(l.counts.find(outcomeKey(&mdp.Step{Pair: int32(pair), Next: int32(next)})).count) / float64(max(1, l.Samples(pair)))
}

// NonZeros is the number of entries in the model.
func (l *Indirect) NonZeros() int { return l.counts.used }

// Q implements Learner. It depends on the counts alone, and not on when it was last asked for.
func (l *Indirect) Q(pace mdp.Pace) ([]float64, error) {
	if l.q != nil {
		return l.q, nil
	}
	if l.sweeps == unlimited && l.Gamma < 1 {
		values, err := plan.New(l.Model(), nil).Optimal(l.kept, pace)
		l.q = values.Q
		return l.q, err
	}
	it := plan.NewValueIteration(l.Model(), l.kept)
	sweeps := l.sweeps
	if sweeps == unlimited {
		sweeps = undiscountedSweeps
	}
	if err := it.SweepUpTo(sweeps, pace); err != nil {
		return nil, err
	}
	l.q = it.Q
	return l.q, nil
}

// undiscountedSweeps is how far value iteration goes at γ = 1, where an empirical model may have no finite optimum.
const undiscountedSweeps = 1000

// CautiousPolicy is greedy in the empirical model, and trusts no pair that it has not tried. Such a pair is worth the floor. At γ = 1
// there is none, so the pair is left out, and a state with no other is worth 0.
func (l *Indirect) CautiousPolicy(pace mdp.Pace) (mdp.Policy, error) {
	kept := l.KeepAll()
	if l.Gamma < 1 {
		q, err := l.PessimisticQ(0, kept, pace)
		if err != nil {
			return nil, err
		}
		return l.Greedy(q, kept), nil
	}
	for k := range kept {
		kept[k] = l.Samples(k) > 0
	}
	model := l.Model()
	model.Lo = 0
	it := plan.NewValueIteration(model, kept)
	err := it.SweepUpTo(undiscountedSweeps, pace)
	return l.Greedy(it.Q, kept), err
}

// Tell implements Learner.
func (l *Indirect) Tell(step mdp.Step) string {
	samples := l.Samples(int(step.Pair))
	if samples == l.m {
		return ignoring
	}
	return fmt.Sprintf("counts it: this outcome is now %s of the pair's %s.",
		words.Count(l.counts.find(outcomeKey(&step)).count+1), words.Plural(samples+1, "sample"))
}

// Basis implements Bounded. Under a walk the samples so far are random, so the union covers every number that they
// could be, until each pair has its m.
func (l *Indirect) Basis(steps int, walks bool) bound.Basis {
	_, samples := fewest(l.kept, l.Samples)
	basis := bound.Basis{Samples: float64(samples), Sweeps: float64(l.sweeps), Unions: 1}
	if walks && samples < l.m {
		basis.Unions = float64(min(steps, l.m))
	}
	return basis
}

// Clone implements Learner.
func (l *Indirect) Clone() Learner {
	clone := *l
	clone.rewards, clone.counts.slots = slices.Clone(l.rewards), slices.Clone(l.counts.slots)
	return &clone
}

// Bytes implements Learner.
func (l *Indirect) Bytes() int { return 24*len(l.rewards) + 16*len(l.counts.slots) }
