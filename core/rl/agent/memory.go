package agent

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

// memory counts each pair's different outcomes, in the order in which they first came. It grows with the world's
// outcomes, and never with the steps.
type memory [][]outcome

type outcome struct {
	reward float64
	next   int32
	count  int
}

func (m memory) add(step mdp.Step) {
	for i := range m[step.Pair] {
		if o := &m[step.Pair][i]; o.next == step.Next && o.reward == step.Reward {
			o.count++
			return
		}
	}
	m[step.Pair] = append(m[step.Pair], outcome{step.Reward, step.Next, 1})
}

// searched counts the outcomes that may have been looked through since pace was last called. A pair can have so many
// outcomes, or be looked up so often, that pace must be called within a batch of steps.
type searched int

func (s *searched) pace(pace mdp.Pace) error {
	const outcomesPerPace = 30_000
	if *s < outcomesPerPace {
		return nil
	}
	*s = 0
	return pace()
}

// nth is the outcome of one of a pair's samples, if they are put in order of outcome and counted from 0.
func (m memory) nth(pair int32, n int) *outcome {
	for i := 0; ; i++ {
		n -= m[pair][i].count
		if n < 0 {
			return &m[pair][i]
		}
	}
}

// empirical appends a pair's outcomes with their frequencies among its n samples, and with bonus added to each reward.
func (m memory) empirical(into []mdp.Outcome, pair, n int, bonus float64) []mdp.Outcome {
	for _, o := range m[pair] {
		into = append(into, mdp.Outcome{Next: int(o.next), Prob: float64(o.count) / float64(n), Reward: o.reward + bonus})
	}
	return into
}

func (m memory) clone() memory {
	clone := make(memory, len(m))
	for k, outcomes := range m {
		clone[k] = slices.Clone(outcomes)
	}
	return clone
}

func (m memory) bytes() (total int) {
	for _, outcomes := range m {
		total += 24 * (1 + len(outcomes))
	}
	return total
}
