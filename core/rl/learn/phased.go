package learn

import (
	"fmt"
	"slices"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
)

// KindPhased names phased Q-learning.
const KindPhased = "phased"

var phasedKind = Kind{
	Declaration: kind.Declaration{
		Name: KindPhased, Title: "Phased Q-learning",
		About: "It waits for m samples of every state-action pair that is not pruned, and then updates all of Q at once.",
		Params: []kind.Param{
			{
				Key: "m", Label: "Samples m", Symbol: "m", Help: "How many samples of each pair a phase needs.", Default: 8.0,
				Whole: true, Positive: true, Most: 1e9, Slider: kind.Slider{Low: 1, High: 1000, Log: true},
			},
			limitParam("phases", "Phases ℓ", "It stops after this many phases.", 1e9),
		},
	},
	Names: func(v kind.Values) Names {
		limits := "m = " + v.Text("m") + namedLimits(v, "phases")
		return Names{Label: "Phased Q-learning (" + limits + ")", Short: "Phased Q-learning, " + limits, Detail: limits}
	},
	New: func(v kind.Values, setting Setting) Learner {
		return newPhased(setting, v.Whole("m"), limit(v, "phases"))
	},
	Theorem: bound.Phased,
}

// phased is Kearns and Singh's phased Q-learning, their equation (2): with V frozen, it averages
// r + γ·V(s′) over the first m steps from each kept pair, and then sets all of Q at once.
type phased struct {
	Setting
	m, maxPhases int
	kept         mdp.Kept
	q, v         []float64
	tallies      []tally
	waiting      int // kept pairs with fewer than m samples
	phases       int
}

type tally struct {
	count int
	sum   float64
}

func newPhased(setting Setting, m, maxPhases int) *phased {
	return &phased{
		Setting: setting, m: m, maxPhases: maxPhases,
		q: make([]float64, setting.K()), v: make([]float64, setting.Nodes()), tallies: make([]tally, setting.K()),
	}
}

// Keep starts the phase again.
func (l *phased) Keep(kept mdp.Kept) {
	l.kept, l.waiting = kept, kept.Count()
	clear(l.tallies)
	l.StateValues(l.v, l.q, kept, l.Floor)
}

func (l *phased) Learn(steps []mdp.Step) {
	tallies, m := l.tallies, l.m
	for i := 0; i < len(steps) && l.phases < l.maxPhases; i++ {
		// Under a walk, nearly every step is from a pair that is waiting for the others.
		for ; i+4 < len(steps); i += 4 {
			four := (*[4]mdp.Step)(steps[i : i+4])
			if tallies[four[0].Pair].count+tallies[four[1].Pair].count+tallies[four[2].Pair].count+tallies[four[3].Pair].count < 4*m {
				break
			}
		}
		t := &tallies[steps[i].Pair]
		if t.count == m {
			continue
		}
		t.count++
		t.sum += steps[i].Reward + l.Gamma*l.v[steps[i].Next]
		if t.count == m {
			l.waiting--
			if l.waiting == 0 {
				l.finishPhase()
			}
		}
	}
}

func (l *phased) finishPhase() {
	for k, is := range l.kept {
		if is {
			l.q[k] = l.tallies[k].sum / float64(l.m)
		}
	}
	l.phases++
	l.Keep(l.kept)
}

func (l *phased) Tell(step mdp.Step) string {
	count, target := l.tallies[step.Pair].count, Target(step.Reward, l.Gamma, l.v[step.Next])
	switch {
	case count == l.m || l.phases == l.maxPhases:
		return ignoring
	case count+1 == l.m && l.waiting == 1:
		return fmt.Sprintf("adds %s, the last sample of the phase, and sets every Q to its mean.", target)
	}
	return fmt.Sprintf("adds %s as sample %d of %d. Q waits for the phase to end.", target, count+1, l.m)
}

func (l *phased) Q(mdp.Pace) ([]float64, error) { return l.q, nil }

// Basis takes the union over the most phases that there could have been, since under a walk their number is random.
func (l *phased) Basis(steps int, _ bool) bound.Basis {
	most := min(l.maxPhases, steps/(max(1, l.kept.Count())*l.m))
	return bound.Basis{Samples: float64(l.m), Sweeps: float64(l.phases), Unions: float64(most)}
}

func (l *phased) Waiting() (phases, slowest int) {
	if l.phases == l.maxPhases {
		return l.phases, -1
	}
	slowest, _ = fewest(l.kept, func(k int) int { return l.tallies[k].count })
	return l.phases, slowest
}

func (l *phased) Clone() Learner {
	clone := *l
	clone.q, clone.v, clone.tallies = slices.Clone(l.q), slices.Clone(l.v), slices.Clone(l.tallies)
	return &clone
}

func (l *phased) Bytes() int { return 24*len(l.q) + 8*len(l.v) }
