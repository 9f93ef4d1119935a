package learn

import (
	"math"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
)

// KindPessimistic names the model-based learner that distrusts what it has seldom seen.
const KindPessimistic = "pessimistic"

var pessimisticKind = Kind{
	Declaration: kind.Declaration{
		Name: KindPessimistic, Title: "Pessimistic", NeedsBounds: true,
		About: "It plans in a model of what it has seen, with a penalty on each reward that shrinks as the pair is tried. " +
			"It counts an untried pair as the worst there could be.",
		Params: []kind.Param{{
			Key: "penalty", Label: "Penalty", Symbol: "penalty", Default: 0.1, Most: 1e6,
			Help: "Each reward in the model is lowered by penalty × max |r| / √n, " +
				"where n counts the trials of that state-action pair and max |r| is the size of the largest reward.",
			Slider: kind.Slider{Low: 0.001, High: 10, Log: true, Zero: true},
		}},
	},
	Names: func(v kind.Values) Names {
		detail := "penalty = " + v.Text("penalty")
		if v.Number("penalty") == 0 {
			return Names{Label: "Planner (pessimistic, " + detail + ")", Short: "Planner", Detail: "planner, " + detail}
		}
		return Names{Label: "Pessimistic (" + detail + ")", Short: "Pessimistic, " + detail, Detail: detail}
	},
	New: func(v kind.Values, setting Setting) Learner {
		return &pessimistic{counter: NewCounts(setting), penalty: v.Number("penalty")}
	},
}

// Counter is a learner that may hold the count of every outcome that it was given.
type Counter interface {
	// Counts is nil if it has left some samples out.
	Counts() *Indirect
}

// pessimistic is value iteration with a lower confidence bound, after Rashidinejad, Zhu, Ma, Jiao and Russell (2021).
type pessimistic struct {
	counter *Indirect
	penalty float64
	q       []float64 // nil once a new sample has outdated it
}

func (l *pessimistic) Keep(kept mdp.Kept) { l.counter.kept, l.q = kept, nil }

func (l *pessimistic) Learn(steps []mdp.Step) {
	l.counter.Learn(steps)
	l.q = nil
}

func (l *pessimistic) Q(pace mdp.Pace) (q []float64, err error) {
	if l.q == nil {
		l.q, err = l.counter.PessimisticQ(l.penalty, l.counter.kept, pace)
	}
	return l.q, err
}

func (l *pessimistic) Tell(step mdp.Step) string       { return l.counter.Tell(step) }
func (l *pessimistic) Samples(pair int) int            { return l.counter.Samples(pair) }
func (l *pessimistic) Estimate(pair, next int) float64 { return l.counter.Estimate(pair, next) }
func (l *pessimistic) Counts() *Indirect               { return l.counter }
func (l *pessimistic) Bytes() int                      { return l.counter.Bytes() }

func (l *pessimistic) Clone() Learner {
	return &pessimistic{counter: l.counter.Clone().(*Indirect), penalty: l.penalty, q: l.q}
}

// NewCounts is a learner that counts every outcome, for PessimisticQ.
func NewCounts(setting Setting) *Indirect { return newIndirect(setting, unlimited, unlimited) }

// Counts implements Counter.
func (l *Indirect) Counts() *Indirect {
	if l.m != unlimited {
		return nil
	}
	return l
}

// PessimisticQ solves, over the kept pairs,
//
//	Q(s,a) = max(lo, r̂(s,a) − penalty·max|r|/√n(s,a) + γ·Σ P̂(s′|s,a)·V(s′)),   and Q(s,a) = lo if n(s,a) = 0
//
// Those are the values of the empirical MDP if each state has one more action, which gives up for lo.
func (l *Indirect) PessimisticQ(penalty float64, kept mdp.Kept, pace mdp.Pace) ([]float64, error) {
	model := l.Model()
	wider := *model
	wider.Layout, wider.Outcomes = mdp.Layout{First: []int{0}}, nil
	add := func(state int, outcomes []mdp.Outcome) {
		wider.StateOf, wider.Outcomes = append(wider.StateOf, state), append(wider.Outcomes, outcomes)
	}
	giveUp := []mdp.Outcome{{Next: l.End(), Prob: 1, Reward: l.Floor}}
	for s := range l.N() {
		for k := l.First[s]; k < l.First[s+1]; k++ {
			if !kept[k] || l.Samples(k) == 0 {
				model.Outcomes[k] = giveUp
				continue
			}
			for i := range model.Outcomes[k] {
				model.Outcomes[k][i].Reward -= penalty * l.Unit / math.Sqrt(float64(l.Samples(k)))
			}
			add(s, model.Outcomes[k])
		}
		add(s, giveUp)
		wider.First = append(wider.First, wider.K())
	}
	values, err := plan.New(&wider, nil).Optimal(wider.KeepAll(), pace)
	if err != nil {
		return nil, err
	}
	q := make([]float64, l.K())
	for k := range q {
		q[k] = max(l.Floor, model.Backup(k, values.V))
	}
	return q, nil
}
