package agent

import (
	"fmt"
	"slices"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
)

// The MaxPairs and the Budget of the agents that plan in a model.
const (
	knowerPairs   = 16_384 // of those that plan once for each pair or state that becomes known
	plannerPairs  = 4096   // of those that plan far more often
	plannerBudget = 30_000
)

// modelled is what the agents that plan in a model share: they remember outcomes, and are greedy in a model made from
// them.
type modelled struct {
	Env
	model    *plan.Replanner
	memory   memory
	trials   []int
	due      bool // the model must be solved before the next step, as it must at t = 0
	searched searched

	// For the story of the latest step: whether it called for a plan, and its pair's Q before that.
	replanned bool
	before    float64

	outcomes []mdp.Outcome // a buffer, reused for one pair's outcomes at a time
}

// newModelled has a model in which every pair is worth the same.
func newModelled(env Env, accuracy, worth float64) modelled {
	a := modelled{
		Env: env, model: plan.NewReplanner(env.Layout, env.Gamma, accuracy),
		memory: make(memory, env.K()), trials: make([]int, env.K()), due: true,
	}
	setAll(a.model, env.Layout, worth)
	return a
}

// setAll makes every pair end the episode, and pay worth.
func setAll(model *plan.Replanner, layout *mdp.Layout, worth float64) {
	for k := range layout.K() {
		model.Set(k, []mdp.Outcome{{Next: layout.End(), Prob: 1, Reward: worth}})
	}
}

// remember counts a step, keeps its outcome unless the pair already has limit of them, and gives the pair's n.
func (a *modelled) remember(step mdp.Step, limit int) int {
	a.trials[step.Pair]++
	if a.trials[step.Pair] <= limit {
		a.memory.add(step)
		a.searched += searched(len(a.memory[step.Pair]))
	}
	a.replanned, a.before = false, a.model.Q[step.Pair]
	return a.trials[step.Pair]
}

func (a *modelled) askForPlan() { a.due, a.replanned = true, true }

// empirical gives a pair's outcomes over its n samples. They are valid until the next call.
func (a *modelled) empirical(pair, n int, bonus float64) []mdp.Outcome {
	a.outcomes = a.memory.empirical(a.outcomes[:0], pair, n, bonus)
	return a.outcomes
}

func (a *modelled) Plan(pace mdp.Pace) error {
	if !a.due {
		return a.searched.pace(pace)
	}
	err := a.model.Solve(pace)
	a.due = err != nil
	return err
}

func (a *modelled) Policy(state int32, into []float64) { a.follow(a.model, state, into) }

// follow writes the policy that is uniform over a solved model's best actions.
func (a *modelled) follow(model *plan.Replanner, state int32, into []float64) {
	best, count := model.Best(int(state)), 0.0
	for _, is := range best {
		if is {
			count++
		}
	}
	for i, is := range best {
		into[i] = 0
		if is {
			into[i] = 1 / count
		}
	}
}

// whyBest is the sentence that explains a greedy choice. Model is a phrase that names the model, such as "in its model".
func (a *modelled) whyBest(pair int32, model string) string {
	return fmt.Sprintf("Greedy: %s, this action's Q, %s, is the highest here%s.",
		model, threeDigits(a.model.Q[pair]), amongTies(chanceOf(a, a.Layout, pair)))
}

// tellPlan says what the latest plan did to a pair's value.
func (a *modelled) tellPlan(pair int32) string {
	return fmt.Sprintf("this action's Q goes from %s to %s.", threeDigits(a.before), threeDigits(a.model.Q[pair]))
}

func (a *modelled) Q() []float64 { return a.model.Q }

func (a *modelled) Bytes() int { return a.model.Bytes() + a.memory.bytes() + 8*len(a.trials) }

func (a modelled) cloned() modelled {
	a.model, a.memory, a.trials, a.outcomes = a.model.Clone(), a.memory.clone(), slices.Clone(a.trials), nil
	return a
}

func trialsToKnow(help string) kind.Param {
	return kind.Param{
		Key: "m", Label: "Trials m", Symbol: "m", Help: help, Default: 8.0,
		Whole: true, Positive: true, Most: 1e9, Slider: kind.Slider{Low: 1, High: 1000, Log: true},
	}
}

func isPowerOfTwo(n int) bool { return n&(n-1) == 0 }
