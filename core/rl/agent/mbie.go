package agent

import (
	"fmt"
	"math"
	"slices"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/words"
)

var mbieKind = Kind{
	Declaration: kind.Declaration{
		Name: "mbie-eb", Title: "MBIE-EB", NeedsBounds: true,
		About: "Model-based interval estimation with an exploration bonus. " +
			"It plans in a model of what it has seen, with a bonus on each reward that shrinks as the action is tried.",
		Params: []kind.Param{bonusParam("Each reward in the model is raised by "+countBonus, nil)},
	},
	New: func(v kind.Values, env Env) Agent {
		beta := float64(v.Number("bonus") * env.Unit())
		return &mbie{modelled: newModelled(env, plan.Exactly, env.Hi+mdp.ForEver(beta, env.Gamma)), beta: beta, planned: make([]int, env.K())}
	},
	Budget: plannerBudget, MaxPairs: plannerPairs,
}

// mbie is after Strehl and Littman (2008). It is greedy in the empirical model with β/√n added to each reward, where
// an untried pair is worth hi + β/(1−γ). It plans when the pair just tried has n = 1, 2, 4, 8, …
type mbie struct {
	modelled
	beta    float64
	planned []int // by pair: its n at the last plan
}

func (a *mbie) bonus(trials int) float64 { return a.beta / math.Sqrt(float64(trials)) }

func (a *mbie) Observe(step mdp.Step) {
	if !isPowerOfTwo(a.remember(step, math.MaxInt)) {
		return
	}
	for k, trials := range a.trials {
		if trials != a.planned[k] {
			a.model.Set(k, a.empirical(k, trials, a.bonus(trials)))
			a.planned[k] = trials
		}
	}
	a.askForPlan()
}

func (a *mbie) Why(pair int32, _ uint64) string {
	trials := a.planned[pair]
	if trials == 0 {
		return fmt.Sprintf("Untried: it counts this action as worth the most possible, with every bonus, %s%s.",
			threeDigits(a.model.Q[pair]), amongTies(chanceOf(a, a.Layout, pair)))
	}
	return a.whyBest(pair,
		fmt.Sprintf("in its last plan, with a bonus of %s/√%d = %s", threeDigits(a.beta), trials, threeDigits(a.bonus(trials))))
}

func (a *mbie) Learned(step mdp.Step) string {
	trials := a.trials[step.Pair]
	if a.replanned {
		return fmt.Sprintf("That was trial %s, so it plans again. With a bonus of %s, %s",
			words.Count(trials), threeDigits(a.bonus(trials)), a.tellPlan(step.Pair))
	}
	return fmt.Sprintf("It counts the outcome, as trial %s. It plans again when some pair's trials reach a power of 2.", words.Count(trials))
}

func (a *mbie) Clone() Agent { return &mbie{a.cloned(), a.beta, slices.Clone(a.planned)} }
