package agent

import (
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/util/kind"
)

// tabularParams declares the settings of an explorer that keeps a table of values, followed by any further ones.
func tabularParams(further ...kind.Param) []kind.Param {
	initial := kind.Param{
		Key: "initial", Label: "Initial Q", Symbol: "initial Q", Default: 0.0, Least: -1e16, Most: 1e16,
		Help:   "The value of every action before any learning. A high one is optimistic: untried actions look best, so the agent tries them.",
		Slider: kind.Slider{Low: -2, High: 2, InValues: true},
	}
	return slices.Concat(choiceParams(), learn.RateParams(learn.RateConstant), []kind.Param{initial}, further)
}

// tabular is what the explorers that update Q(s,a) += η·(r + γ·X − Q(s,a)) share. They differ in X, the value that they
// give the next state.
type tabular struct {
	Env
	table
	choice
	rate   func(trials int) float64
	trials []int // n, by pair
	steps  int   // t
	last   update
}

// update holds the numbers of one update of a value, for Step's story.
type update struct{ before, after, rate, reward, next float64 }

func newTabular(v kind.Values, env Env) tabular {
	return tabular{
		Env: env, table: newTable(env.Layout, v.Number("initial")), choice: choiceOf(v, env.Unit()),
		rate: learn.Rate(v, env.Gamma), trials: make([]int, env.K()),
	}
}

// count notes a step, and gives its pair's n.
func (a *tabular) count(step mdp.Step) int {
	a.steps++
	if int(step.Next) == a.End() {
		a.endEpisode()
	}
	a.trials[step.Pair]++
	return a.trials[step.Pair]
}

// Cut implements CutWatcher.
func (a *tabular) Cut() { a.endEpisode() }

// move updates a pair of a table towards reward + γ·next, with the step size for that many trials.
func (a *tabular) move(t *table, pair int32, reward, next float64, trials int) {
	before, rate := t.q[pair], a.rate(trials)
	after := before + float64(rate*(reward+float64(a.Gamma*next)-before))
	a.last = update{before, after, rate, reward, next}
	t.set(pair, after)
}

// tell writes out an update.
func (a *tabular) tell(u update) string {
	return learn.Movement(u.before, u.after, u.rate, learn.Target(u.reward, a.Gamma, u.next))
}

// tellLast writes out the update that a step has just caused. Which names the value that moved, and next says what X
// was.
func (a *tabular) tellLast(step mdp.Step, which, next string) string {
	if int(step.Next) == a.End() {
		return "It moves " + which + " " + a.tell(a.last) + "."
	}
	return "It moves " + which + " " + a.tell(a.last) + ", where " + threeDigits(a.last.next) + " is " + next + "."
}

func (a *tabular) Q() []float64 { return a.q }

func (a *tabular) Bytes() int { return a.bytes() + 8*len(a.trials) }

func (a tabular) cloned() tabular {
	a.table, a.trials = a.clone(), slices.Clone(a.trials)
	return a
}
