package learn

// This file has the two learners of V^π. Monte Carlo is n-step TD with no limit on n, but for what it does at a cut.

import (
	"fmt"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/words"
)

// KindMonteCarlo names the learner that waits for each episode's end.
const KindMonteCarlo = "monte-carlo"

// longestEpisode is the most steps that Monte Carlo remembers. It drops a longer episode, as it does one that is cut.
const longestEpisode = 1_000_000

var tdKind = Kind{
	Declaration: kind.Declaration{
		Name: "td", Title: "TD prediction",
		About: "It estimates V^π, the value of the exploration policy itself. " +
			"It moves a state's value towards the next n rewards plus its own estimate of where they led.",
		Params: append([]kind.Param{{
			Key: "n", Label: "Steps ahead n", Symbol: "n", Default: 1.0, Help: "How many rewards go into each target. With 1 it is TD(0).",
			Whole: true, Positive: true, Most: 1000, Slider: kind.Slider{Low: 1, High: 100, Log: true},
		}}, predictionParams()...),
	},
	Names: func(v kind.Values) Names {
		if v.Whole("n") == 1 {
			return predictionNames("TD(0)", "TD(0), ", v)
		}
		return predictionNames(v.Text("n")+"-step TD", "n = "+v.Text("n")+", ", v)
	},
	New:      func(v kind.Values, setting Setting) Learner { return newPredictor(v, setting, v.Whole("n")) },
	Predicts: true,
}

var monteCarloKind = Kind{
	Declaration: kind.Declaration{
		Name: KindMonteCarlo, Title: "Monte Carlo prediction",
		About: "It estimates V^π, the value of the exploration policy itself. " +
			"When an episode ends, it moves the value of each state that was visited towards the return that followed.",
		Params: predictionParams(),
	},
	Names:    func(v kind.Values) Names { return predictionNames("Monte Carlo", "", v) },
	New:      func(v kind.Values, setting Setting) Learner { return newPredictor(v, setting, unlimited) },
	Predicts: true,
}

func predictionParams() []kind.Param {
	rates := RateParams(RateConstant)
	schedule, step := rates[0], rates[2]
	schedule.Help = "How the step size η falls as a state's value is updated. t counts that state's updates."
	schedule.Choices = slices.DeleteFunc(schedule.Choices, func(c kind.Choice) bool { return c.Name != RateConstant && c.Name != RateHarmonic })
	initial := kind.Param{
		Key: "initial", Label: "Initial V", Symbol: "initial V", Default: 0.0, Least: -1e16, Most: 1e16,
		Help: "The value of every state before any learning.", Slider: kind.Slider{Low: -2, High: 2, InValues: true},
	}
	return []kind.Param{initial, schedule, step}
}

func predictionNames(name, detail string, v kind.Values) Names {
	settings := "η = " + rateName(v)
	if v.Number("initial") != 0 {
		settings += ", from " + v.Text("initial")
	}
	return Names{Label: name + " (" + settings + ")", Short: name + ", " + settings, Detail: detail + settings}
}

type predictor struct {
	Setting
	n       int
	rate    func(updates int) float64
	v       []float64 // by node
	updates []int     // by state
	waiting []mdp.Step
	// The updates that the latest step has caused: their number, and the first of them.
	made  int
	first valueUpdate
}

type valueUpdate struct{ before, after, rate, target float64 }

func newPredictor(v kind.Values, setting Setting, n int) *predictor {
	values := append(slices.Repeat([]float64{v.Number("initial")}, setting.End()), 0)
	return &predictor{Setting: setting, n: n, rate: Rate(v, setting.Gamma), v: values, updates: make([]int, setting.N())}
}

// Watch implements Predictor.
func (l *predictor) Watch(steps []mdp.Step, lastIsCut bool) {
	for i, step := range steps {
		ends, isCut := int(step.Next) == l.End(), lastIsCut && i == len(steps)-1
		l.made = 0
		if len(l.waiting) <= longestEpisode {
			l.waiting = append(l.waiting, step)
		}
		switch {
		case l.n == unlimited && (isCut || ends && len(l.waiting) > longestEpisode):
			l.waiting = l.waiting[:0]
		case ends:
			l.finishEpisode()
		case isCut:
			for len(l.waiting) > 0 {
				l.updateOldest()
			}
		case len(l.waiting) == l.n:
			l.updateOldest()
		}
	}
}

// updateOldest moves the oldest waiting state towards the rewards since, plus the value of the state that they led to.
func (l *predictor) updateOldest() {
	target := l.v[l.waiting[len(l.waiting)-1].Next]
	for _, step := range slices.Backward(l.waiting) {
		target = step.Reward + float64(l.Gamma*target)
	}
	l.move(l.waiting[0].Pair, target)
	l.waiting = slices.Delete(l.waiting, 0, 1)
}

// finishEpisode moves each waiting state towards its return, oldest first.
func (l *predictor) finishEpisode() {
	for i := len(l.waiting) - 2; i >= 0; i-- {
		l.waiting[i].Reward += float64(l.Gamma * l.waiting[i+1].Reward)
	}
	for _, step := range l.waiting {
		l.move(step.Pair, step.Reward)
	}
	l.waiting = l.waiting[:0]
}

func (l *predictor) move(pair int32, target float64) {
	s := l.StateOf[pair]
	l.updates[s]++
	before, rate := l.v[s], l.rate(l.updates[s])
	l.v[s] += float64(rate * (target - before))
	if l.made == 0 {
		l.first = valueUpdate{before, l.v[s], rate, target}
	}
	l.made++
}

// TellWatched implements Predictor.
func (l *predictor) TellWatched(step mdp.Step, isCut bool) string {
	after := l.Clone().(*predictor)
	after.Watch([]mdp.Step{step}, isCut)
	u := after.first
	switch {
	case after.made == 0 && len(after.waiting) == 0:
		return "drops the episode, since its return is not known."
	case after.made == 0 && l.n == unlimited:
		return fmt.Sprintf("waits for the episode to end, with %s to update.", words.Plural(len(after.waiting), "visit"))
	case after.made == 0:
		return fmt.Sprintf("waits: its oldest state has %d of its %d rewards.", len(after.waiting), l.n)
	case len(l.waiting) == 0:
		return "moves this state's V " + Movement(u.before, u.after, u.rate, Target(step.Reward, l.Gamma, l.v[step.Next])) + "."
	}
	text := fmt.Sprintf("moves V of the state that it was in %s before this one %s",
		words.Plural(len(l.waiting), "step"), Movement(u.before, u.after, u.rate, words.Number(u.target, 3)))
	if after.made > 1 {
		text += ", and then that of " + words.Plural(after.made-1, "later visit")
	}
	return text + "."
}

func (l *predictor) V() []float64                  { return l.v[:l.N()] }
func (l *predictor) Keep(mdp.Kept)                 {}
func (l *predictor) Learn(steps []mdp.Step)        { l.Watch(steps, false) }
func (l *predictor) Tell(step mdp.Step) string     { return l.TellWatched(step, false) }
func (l *predictor) Q(mdp.Pace) ([]float64, error) { return nil, nil }
func (l *predictor) Bytes() int                    { return 16 * (len(l.v) + len(l.waiting)) }

func (l *predictor) Clone() Learner {
	clone := *l
	clone.v, clone.updates, clone.waiting = slices.Clone(l.v), slices.Clone(l.updates), slices.Clone(l.waiting)
	return &clone
}
