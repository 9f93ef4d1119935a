// Package chain studies the Markov chain C that a fixed policy makes of an MDP.
//
// When an episode ends the chain goes on from a start state. That goes through the restart node, which takes
// no time. μ is the stationary distribution, the long-run fraction of steps in each state, and p(s,a) = μ(s)·π(a|s).
package chain

import (
	"errors"
	"math"
	"slices"

	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
)

// Chain is a policy's Markov chain, from the start distribution. It need not be ergodic.
type Chain struct {
	Reached []int     // the states that the walk can reach, ascending
	Class   []int     // each node's closed class; −1 if it is transient or out of reach
	Entered []float64 // the chance of ending up in each closed class
	Period  int       // the least common multiple of the classes' periods, or MaxPeriod if it is larger
	Mu      []float64 // by state
	P       []float64 // by pair
	Rarest  int       // the pair with the least P

	m       *mdp.MDP
	pattern *sparse.Pattern
	policy  mdp.Policy
	faint   mdp.Faint
	moves   sparse.Matrix
}

// ErrTooFaint says that the stationary probabilities depend on chances whose logarithms are too large to be known well.
var ErrTooFaint = errors.New("the Markov chain leaves each of several traps only with a probability under exp(−1e9), " +
	"so rounding would decide its stationary probabilities")

// leastSureLog is the ln π below which the rounding of the logarithm is over 1e-7 of π.
const leastSureLog = -1e9

// noLeastLog leaves out no faint action.
var noLeastLog = math.Inf(-1)

// New finds the classes and the stationary distribution. Each entry above 1e-290 is right relative to its size.
func New(m *mdp.MDP, pattern *sparse.Pattern, policy mdp.Policy, pace mdp.Pace) (*Chain, error) {
	return NewWithFaint(m, pattern, policy, nil, pace)
}

// NewWithFaint is New for a policy with chances that are too small for a float. They can still decide μ:
// of two traps, the walk spends nearly all its time in the one that is harder to leave.
func NewWithFaint(
	m *mdp.MDP, pattern *sparse.Pattern, policy mdp.Policy, faint mdp.Faint, pace mdp.Pace,
) (*Chain, error) {
	c := &Chain{m: m, pattern: pattern, policy: policy, faint: faint}
	c.moves = c.movesAbove(noLeastLog)
	if err := pace(); err != nil {
		return nil, err
	}
	c.classify()
	if c.hangsOnUnsureChances() {
		return nil, ErrTooFaint
	}

	var err error
	if c.Mu, c.Entered, err = pattern.LongRun(&c.moves, c.Class, pace); err != nil {
		return nil, err
	}
	c.spreadOverPairs()
	return c, nil
}

// spreadOverPairs sets P and Rarest from Mu.
func (c *Chain) spreadOverPairs() {
	c.P = make([]float64, c.m.K())
	for k, s := range c.m.StateOf {
		c.P[k] = c.Mu[s] * c.policy[k]
	}
	c.Rarest = slices.Index(c.P, slices.Min(c.P))
}

// MinProbability is p_min.
func (c *Chain) MinProbability() float64 { return c.P[c.Rarest] }

// Chooses reports whether π(a|s) is above 0, however small it is.
func (c *Chain) Chooses(pair int) bool {
	_, isFaint := c.faint[pair]
	return isFaint || c.policy[pair] > 0
}

// Recurs reports whether p(s,a) is above 0, even where it is too small for P to show.
func (c *Chain) Recurs(pair int) bool { return c.Class[c.m.StateOf[pair]] >= 0 && c.Chooses(pair) }

// movesAbove is C, without the faint actions whose ln π is under leastLog.
func (c *Chain) movesAbove(leastLog float64) (moves sparse.Matrix) {
	m := c.m
	for s := range m.N() {
		for k := m.First[s]; k < m.First[s+1]; k++ {
			logarithm, isFaint := c.faint[k]
			for _, o := range m.Outcomes[k] {
				switch next, chance := min(o.Next, m.Restart()), c.policy[k]*o.Prob; {
				case chance >= mdp.MinChance:
					moves.Add(next, chance)
				case isFaint && logarithm >= leastLog:
					moves.AddFaint(next, logarithm+mdp.Log(o.Prob))
				case !isFaint && c.policy[k] > 0 && o.Prob > 0:
					moves.AddFaint(next, mdp.Log(c.policy[k])+mdp.Log(o.Prob))
				}
			}
		}
		moves.EndRow(0)
	}
	for s, chance := range m.Start {
		moves.Add(s, chance)
	}
	moves.EndRow(0)
	return moves
}

// hangsOnUnsureChances reports whether there would be more closed classes without the chances under leastSureLog.
func (c *Chain) hangsOnUnsureChances() bool {
	for _, logarithm := range c.faint {
		if logarithm < leastSureLog {
			sure := c.movesAbove(leastSureLog)
			_, closed := components(&sure, append([]int{c.m.Restart()}, c.Reached...))
			return len(slices.DeleteFunc(closed, func(is bool) bool { return !is })) > slices.Max(c.Class)+1
		}
	}
	return false
}
