package agent

import (
	"fmt"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/words"
)

var rMaxKind = Kind{
	Declaration: kind.Declaration{
		Name: "r-max", Title: "R-max", NeedsBounds: true,
		About:  "It assumes that any state-action pair with fewer than m trials has the highest possible value, and so plans to reach it.",
		Params: []kind.Param{trialsToKnow("A state-action pair is known after this many trials. Later trials do not change the model.")},
	},
	New: func(v kind.Values, env Env) Agent {
		return &rMax{modelled: newModelled(env, plan.Exactly, env.Hi), m: v.Whole("m")}
	},
	Budget: plannerBudget, MaxPairs: knowerPairs,
}

// rMax is Brafman and Tennenholtz's (2002). It is greedy in the model where an unknown pair is worth hi, and plans
// when a pair becomes known.
type rMax struct {
	modelled
	m int
}

func (a *rMax) Known(pair int) bool { return a.trials[pair] >= a.m }

func (a *rMax) Observe(step mdp.Step) {
	if a.remember(step, a.m) == a.m {
		a.model.Set(int(step.Pair), a.empirical(int(step.Pair), a.m, 0))
		a.askForPlan()
	}
}

func (a *rMax) Why(pair int32, _ uint64) string {
	if a.Known(int(pair)) {
		return a.whyBest(pair, "in its model, where any unknown pair is worth "+threeDigits(a.Hi))
	}
	return fmt.Sprintf("Unknown: with %s of its %s, this action still counts as worth the most possible, %s%s.",
		words.Count(a.trials[pair]), words.Plural(a.m, "trial"), threeDigits(a.Hi), amongTies(chanceOf(a, a.Layout, pair)))
}

func (a *rMax) Learned(step mdp.Step) string {
	switch trials := a.trials[step.Pair]; {
	case trials < a.m:
		return fmt.Sprintf("It counts the outcome, as trial %s of %s.", words.Count(trials), words.Count(a.m))
	case a.replanned:
		return fmt.Sprintf("That was trial %s, so the pair is now known. It plans again, and %s", words.Count(trials), a.tellPlan(step.Pair))
	}
	return "The pair is already known, so it learns nothing from this step."
}

func (a *rMax) Clone() Agent { return &rMax{a.cloned(), a.m} }
