// Package learn holds the learners, one to a file. Each sees only steps: never the transition
// probabilities.
//
// V(s′) is the best Q over the kept actions of s′, 0 at the end of an episode, and the floor at a dead end.
package learn

import (
	"fmt"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/words"
)

// Setting is all that a learner is told of the MDP.
type Setting struct {
	*mdp.Layout
	Gamma, Floor float64
	Unit         float64 // max |r|
}

// SettingOf copies from an MDP only what a learner may know.
func SettingOf(m *mdp.MDP) Setting {
	least, most := m.Rewards()
	return Setting{Layout: &m.Layout, Gamma: m.Gamma, Floor: m.Lo, Unit: max(-least, most)}
}

// Learner turns steps into action values.
type Learner interface {
	// Keep sets the sub-MDP. It must be called before the first step.
	Keep(kept mdp.Kept)
	// Learn takes steps, all from kept pairs.
	Learn(steps []mdp.Step)
	// Tell says in words what Learn would do with one step, as in "moves Q from 0 to 1".
	Tell(step mdp.Step) string
	// Q gives the action values, by pair. They mean nothing at a pair that is not kept, and are valid only until
	// the next call of Learn.
	Q(pace mdp.Pace) ([]float64, error)
	// Clone makes an independent copy.
	Clone() Learner
	// Bytes is the size of a copy.
	Bytes() int
}

// Predictor is a learner of V^π, whose Q is nil. It gets every step, pruned or not, by Watch in place of Learn.
type Predictor interface {
	// Watch takes steps. A time limit may have cut the episode after the last.
	Watch(steps []mdp.Step, lastIsCut bool)
	// TellWatched says in words what Watch would do with one step.
	TellWatched(step mdp.Step, isCut bool) string
	// V gives the state values. They are valid only until the next call of Watch.
	V() []float64
}

// Bounded is a learner that Kearns and Singh's Theorem 1 covers.
type Bounded interface {
	// Basis gives the counts that its values rest on after that many steps: of one trajectory if walks is set, and
	// otherwise of parallel sampling.
	Basis(steps int, walks bool) bound.Basis
}

// Waiter is a learner that works in phases, each of which needs every kept pair.
type Waiter interface {
	// Waiting gives the phases done, and the pair with the fewest samples in this one. That is −1 if it wants no more.
	Waiting() (phases, slowest int)
}

// Modeller is a learner that estimates the transition probabilities.
type Modeller interface {
	// Samples is the number of steps that the model has from a pair.
	Samples(pair int) int
	// Estimate is the fraction of a pair's samples that led to next.
	Estimate(pair, next int) float64
}

// Target writes out r + γ·V(s′).
func Target(reward, gamma, next float64) string {
	return fmt.Sprintf("%s + %v × %s = %s",
		words.Number(reward, 3), gamma, words.Number(next, 3), words.Number(reward+gamma*next, 3))
}

// Movement writes out Q += η·(target − Q).
func Movement(before, after, rate float64, target string) string {
	return fmt.Sprintf("from %s to %s, with step size %s towards the target %s",
		words.Number(before, 3), words.Number(after, 3), words.Number(rate, 3), target)
}
