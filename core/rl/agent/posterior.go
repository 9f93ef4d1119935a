package agent

import (
	"math"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/words"
)

var posteriorKind = Kind{
	Declaration: kind.Declaration{
		Name: "posterior", Title: "Posterior sampling", NeedsBounds: true,
		About: "Thompson sampling for MDPs. Now and then it draws a model of the world from its posterior, and acts as if that model were true.",
		Params: []kind.Param{{
			Key: "prior", Label: "Prior", Symbol: "prior", Default: 0.5,
			Help:     "The strength of the prior. Each state-action pair gets one outcome guessed at random, which counts as this many samples.",
			Positive: true, Most: 1e6, Slider: kind.Slider{Low: 0.01, High: 10, Log: true},
		}},
	},
	New: func(v kind.Values, env Env) Agent {
		a := &posterior{modelled: newModelled(env, plan.Roughly, 0), prior: v.Number("prior"), root: 1}
		a.variates.Random = env.Random
		a.draw()
		return a
	},
	Budget: plannerBudget, MaxPairs: plannerPairs,
}

// posterior is after Strens (2000). It is greedy in a drawn model. A pair's probabilities are Dirichlet over its past
// outcomes, by their counts, and one guessed outcome of weight prior: any state or the end, all alike, with a reward
// uniform in the range. It draws when mbie would plan, and when t is a square.
type posterior struct {
	modelled
	variates sample.Variates
	prior    float64
	steps    int
	root     int // it next draws at t = root²
}

func (a *posterior) Observe(step mdp.Step) {
	a.steps++
	square := a.steps == a.root*a.root
	if square {
		a.root++
	}
	if isPowerOfTwo(a.remember(step, math.MaxInt)) || square {
		a.draw()
		a.askForPlan()
	}
}

func (a *posterior) draw() {
	random := &a.variates
	for k, seen := range a.memory {
		guess := mdp.Outcome{Next: random.Below(a.N() + 1), Prob: 1}
		guess.Reward = a.LeastReward + float64((a.MostReward-a.LeastReward)*random.Unit())
		if guess.Next == a.N() {
			guess.Next = a.End()
		}
		if len(seen) > 0 {
			guess.Prob = random.Gamma(a.prior)
		}
		outcomes, total := a.outcomes[:0], guess.Prob
		outcomes = append(outcomes, guess)
		for _, o := range seen {
			weight := random.Gamma(float64(o.count))
			outcomes, total = append(outcomes, mdp.Outcome{Next: int(o.next), Prob: weight, Reward: o.reward}), total+weight
		}
		for i := range outcomes {
			outcomes[i].Prob /= total
		}
		a.model.Set(k, outcomes)
		a.outcomes = outcomes
	}
}

func (a *posterior) Why(pair int32, _ uint64) string {
	return a.whyBest(pair, "in the model that it last drew")
}

func (a *posterior) Learned(step mdp.Step) string {
	counted := "It counts the outcome, as trial " + words.Count(a.trials[step.Pair])
	if a.replanned {
		return counted + ", and draws a new model, in which " + a.tellPlan(step.Pair)
	}
	return counted + ", and keeps to the model that it drew."
}

func (a *posterior) Clone() Agent {
	clone := *a
	clone.modelled = a.cloned()
	return &clone
}
