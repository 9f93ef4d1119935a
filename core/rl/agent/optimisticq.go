package agent

import (
	"fmt"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/util/kind"
)

var optimisticQKind = Kind{
	Declaration: kind.Declaration{
		Name: "optimistic-q", Title: "Optimistic Q-learning", NeedsBounds: true,
		About:  "Its Q starts at the highest possible value, and each update adds a bonus that shrinks as the action is tried.",
		Params: []kind.Param{bonusParam("The target of each update is raised by "+countBonus, nil)},
	},
	New: func(v kind.Values, env Env) Agent {
		return &optimisticQ{Env: env, table: newTable(env.Layout, env.Hi), bonus: v.Number("bonus") * env.Unit(), trials: make([]int, env.K())}
	},
}

// optimisticQ is after Jin, Allen-Zhu, Bubeck and Jordan (2018). It is greedy on Q, which starts at hi. With
// H = 1/(1−γ), the step size is (H+1)/(H+n), and the target is r + γ·min(hi, V(s′)) + bonus/√n.
type optimisticQ struct {
	Env
	table
	bonus  float64
	trials []int
	last   update
}

func (a *optimisticQ) Policy(state int32, into []float64) { a.greedy(state, into) }

func (a *optimisticQ) Act(state int32, draw uint64) int32 { return a.pickGreedy(state, draw) }

func (a *optimisticQ) target(u update, pair int32) (target, bonus float64) {
	bonus = a.bonus / math.Sqrt(float64(a.trials[pair]))
	return u.reward + float64(a.Gamma*u.next) + bonus, bonus
}

func (a *optimisticQ) Observe(step mdp.Step) {
	a.trials[step.Pair]++
	horizon := mdp.ForEver(1, a.Gamma)
	u := update{
		before: a.q[step.Pair], rate: (horizon + 1) / (horizon + float64(a.trials[step.Pair])),
		reward: step.Reward, next: min(a.Hi, a.best(step.Next)),
	}
	target, _ := a.target(u, step.Pair)
	u.after = u.before + float64(u.rate*(target-u.before))
	a.last = u
	a.set(step.Pair, u.after)
}

func (a *optimisticQ) Why(pair int32, _ uint64) string {
	if a.trials[pair] == 0 {
		return fmt.Sprintf("Untried: it still believes that this action is worth the most possible, %s%s.",
			threeDigits(a.Hi), amongTies(chanceOf(a, a.Layout, pair)))
	}
	return a.whyGreedy(pair)
}

func (a *optimisticQ) Learned(step mdp.Step) string {
	u := a.last
	target, bonus := a.target(u, step.Pair)
	sum := fmt.Sprintf("%s + %v × %s + a bonus of %s = %s",
		threeDigits(u.reward), a.Gamma, threeDigits(u.next), threeDigits(bonus), threeDigits(target))
	text := "It moves Q " + learn.Movement(u.before, u.after, u.rate, sum)
	switch {
	case int(step.Next) == a.End():
		return text + "."
	case u.next == a.Hi:
		return text + ", where " + threeDigits(u.next) + " is the most that a state can be worth."
	}
	return text + ", where " + threeDigits(u.next) + " is the best Q in the next state."
}

func (a *optimisticQ) Q() []float64 { return a.q }

func (a *optimisticQ) Clone() Agent {
	clone := *a
	clone.table, clone.trials = a.clone(), slices.Clone(a.trials)
	return &clone
}

func (a *optimisticQ) Bytes() int { return a.bytes() + 8*len(a.trials) }
