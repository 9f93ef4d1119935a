package agent

import (
	"fmt"
	"slices"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/words"
)

var e3Kind = Kind{
	Declaration: kind.Declaration{
		Name: "e3", Title: "E³", NeedsBounds: true,
		About: "Explicit Explore or Exploit. In a state that it does not know yet, it tries each action in turn. " +
			"In a known state it heads for an unknown one, or for reward if no unknown state is near.",
		Params: []kind.Param{
			trialsToKnow("A state is known once each of its actions has had this many trials."),
			{
				Key: "threshold", Label: "Threshold", Symbol: "threshold", Default: 0.01,
				Help: "It heads for an unknown state while its probability of getting there within the episode, " +
					"discounted by γ for each step, is at least this.",
				Most: 1, Slider: kind.Slider{Low: 1e-4, High: 1, Log: true},
			},
		},
	},
	New: func(v kind.Values, env Env) Agent {
		a := &e3{
			modelled: newModelled(env, plan.Exactly, env.Lo), escape: plan.NewReplanner(env.Layout, env.Gamma, plan.Exactly),
			m: v.Whole("m"), threshold: v.Number("threshold"), known: make([]bool, env.N()), escapeDue: true,
		}
		setAll(a.escape, env.Layout, 1)
		return a
	},
	Budget: plannerBudget, MaxPairs: knowerPairs,
}

// e3 is after Kearns and Singh's "Explicit Explore or Exploit" (1998). It has two models of the known states. In the
// one that it exploits, every action of an unknown state is worth lo. In the one by which it escapes, those are worth
// 1 and no step pays. It plans when a state becomes known.
type e3 struct {
	modelled
	escape    *plan.Replanner
	escapeDue bool
	m         int
	threshold float64
	known     []bool // by state
}

func (a *e3) Known(pair int) bool { return a.known[a.StateOf[pair]] }

// escapes reports whether an unknown state is worth heading for. Rounding does not decide when the two are equal.
func (a *e3) escapes(state int32) bool { return a.escape.V[state] >= mdp.LeastTied(a.threshold) }

func (a *e3) Policy(state int32, into []float64) {
	switch {
	case !a.known[state]:
		fewestTrials(a.trials[a.First[state]:a.First[state+1]], into)
	case a.escapes(state):
		a.follow(a.escape, state, into)
	default:
		a.follow(a.model, state, into)
	}
}

func (a *e3) Observe(step mdp.Step) {
	s := a.StateOf[step.Pair]
	if a.remember(step, a.m) != a.m || slices.Min(a.trials[a.First[s]:a.First[s+1]]) < a.m {
		return
	}
	for k := a.First[s]; k < a.First[s+1]; k++ {
		outcomes := a.empirical(k, a.m, 0)
		a.model.Set(k, outcomes)
		for i := range outcomes {
			outcomes[i].Reward = 0
		}
		a.escape.Set(k, outcomes)
	}
	a.known[s], a.escapeDue = true, true
	a.askForPlan()
}

func (a *e3) Plan(pace mdp.Pace) error {
	if a.escapeDue {
		if err := a.escape.Solve(pace); err != nil {
			return err
		}
		a.escapeDue = false
	}
	return a.modelled.Plan(pace)
}

func (a *e3) Why(pair int32, _ uint64) string {
	state, chance := int32(a.StateOf[pair]), chanceOf(a, a.Layout, pair)
	switch worth := threeDigits(a.escape.V[state]); {
	case !a.known[state]:
		return whyFewest(a.trials[pair], chance) + " The state is still unknown."
	case a.escapes(state) && a.escape.V[state] == 0:
		return "Explored: heading for an unknown state is worth 0, but at threshold 0 it never exploits, so it takes any action."
	case a.escapes(state):
		return fmt.Sprintf("Explored: this action is the best way to an unknown state%s. Getting there is worth %s, which reaches the threshold, %v.",
			amongTies(chance), worth, a.threshold)
	default:
		return a.whyBest(pair, fmt.Sprintf("heading for an unknown state is worth only %s, so it exploits. Among the known states", worth))
	}
}

func (a *e3) Learned(step mdp.Step) string {
	switch trials := a.trials[step.Pair]; {
	case a.replanned:
		return fmt.Sprintf("Every action here has now had %s, so the state is known. It plans again, and %s",
			words.Plural(a.m, "trial"), a.tellPlan(step.Pair))
	case trials <= a.m:
		return fmt.Sprintf("It counts the outcome, as trial %s of %s.", words.Count(trials), words.Count(a.m))
	}
	return "The state is already known, so it learns nothing from this step."
}

func (a *e3) Clone() Agent {
	clone := *a
	clone.modelled, clone.escape, clone.known = a.cloned(), a.escape.Clone(), slices.Clone(a.known)
	return &clone
}

func (a *e3) Bytes() int { return a.modelled.Bytes() + a.escape.Bytes() }
