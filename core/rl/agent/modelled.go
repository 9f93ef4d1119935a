package agent

import (
	"fmt"
	"slices"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
)

// The limits of an explorer that plans in a model.
const (
	plannerPairs  = 2048
	plannerBudget = 30_000
)

// modelled is what those explorers share: they remember outcomes, and are greedy in a model made from them.
type modelled struct {
	Env
	model    *plan.Replanner
	memory   memory
	trials   []int
	due      bool // a plan is wanted, as one is at t = 0
	searched searched

	// For the story of the latest step: whether it called for a plan, and its pair's Q before that.
	replanned bool
	before    float64

	outcomes []mdp.Outcome // room for one pair's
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

// remember counts a step, keeps its outcome if it is among its pair's first ones, and gives the pair's n.
func (a *modelled) remember(step mdp.Step, first int) int {
	a.trials[step.Pair]++
	if a.trials[step.Pair] <= first {
		a.memory.add(step)
		a.searched += searched(len(a.memory[step.Pair]))
	}
	a.replanned, a.before = false, a.model.Q[step.Pair]
	return a.trials[step.Pair]
}

func (a *modelled) askForPlan() { a.due, a.replanned = true, true }

// empirical gives a pair's outcomes over its n samples. They hold until the next call.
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

// follow is uniform over a plan's best actions.
func (a *modelled) follow(model *plan.Replanner, state int32, into []float64) {
	best, count := model.Best[a.First[state]:a.First[state+1]], 0.0
	for _, is := range best {
		if is {
			count++
		}
	}
	for i, is := range best {
		if into[i] = 0; is {
			into[i] = 1 / count
		}
	}
}

// whyBest is the reason for a greedy choice in the model, which is named by the given words.
func (a *modelled) whyBest(pair int32, model string) string {
	return fmt.Sprintf("Greedy: %s, this action's Q, %s, is the highest here%s.",
		model, figure(a.model.Q[pair]), amongTies(chanceOf(a, a.Layout, pair)))
}

// tellPlan says what the latest plan did to a pair's value.
func (a *modelled) tellPlan(pair int32) string {
	return fmt.Sprintf("this action's Q goes from %s to %s.", figure(a.before), figure(a.model.Q[pair]))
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
