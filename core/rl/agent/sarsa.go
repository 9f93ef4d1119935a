package agent

import (
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
)

var sarsaKind = Kind{
	Declaration: kind.Declaration{
		Name: "sarsa", Title: "Sarsa", Params: tabularParams(),
		About: "It is on-policy: it learns the values of the policy that it follows, " +
			"random actions included, so it keeps away from a cliff's edge.",
	},
	New: func(v kind.Values, env Env) Agent { return &sarsa{tabular: newTabular(v, env)} },
}

// sarsa takes Q(s′,a′) as the next state's value. So an update waits for the next step, whose action is chosen from Q
// as it was before.
type sarsa struct {
	tabular
	waiting mdp.Step
	trial   int    // the waiting step's n, or 0 if none waits
	earlier update // the previous step's update, made at the latest step; its rate is 0 if there was none
}

func (a *sarsa) Observe(step mdp.Step) {
	a.earlier = update{}
	if a.trial > 0 {
		a.move(&a.table, a.waiting.Pair, a.waiting.Reward, a.q[step.Pair], a.trial)
		a.earlier = a.last
	}
	a.waiting, a.trial = step, a.count(step)
	if int(step.Next) == a.End() {
		a.move(&a.table, step.Pair, step.Reward, 0, a.trial)
		a.trial = 0
	}
}

// Cut makes the update that waits. No next action will be taken, so it draws one, on its own stream.
func (a *sarsa) Cut() {
	next := a.Act(a.waiting.Next, a.Random.Uint64())
	a.move(&a.table, a.waiting.Pair, a.waiting.Reward, a.q[next], a.trial)
	a.trial = 0
	a.endEpisode()
}

func (a *sarsa) Learned(step mdp.Step) (text string) {
	if a.earlier.rate > 0 {
		text = "It moves the previous step's Q " + a.tell(a.earlier) + ", where " + threeDigits(a.earlier.next) + " is this action's Q. "
	}
	if a.trial > 0 {
		return text + "This step's update waits for the next action."
	}
	if int(step.Next) != a.End() {
		return text + "The time limit cut the episode, so it draws the action that it would have taken next, and moves this step's Q " + a.tell(a.last) + "."
	}
	return text + "The episode has ended, so it moves this step's Q " + a.tell(a.last) + "."
}

func (a *sarsa) Clone() Agent {
	clone := *a
	clone.tabular = a.cloned()
	return &clone
}
