package rule

import (
	"fmt"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/util/words"
)

// shadow is the rule's agent, as it learns from another agent's steps.
type shadow struct {
	*analysis.World
	agent      agent.Agent
	explored   *tally
	steps      int
	latest     int // the pair of the latest step
	compared   int // how many of the other's readings
	difference string
}

func (s *shadow) q() []float64 { return s.agent.(agent.Valuer).Q() }

// follow learns from the steps, and compares each reading as its step comes.
func (s *shadow) follow(steps []mdp.Step, readings []agent.Reading) {
	compareDue := func() {
		for ; s.compared < len(readings) && readings[s.compared].Step <= s.steps; s.compared++ {
			s.compare(readings[s.compared].Q)
		}
	}
	compareDue()
	for _, step := range steps {
		s.noteChoice(int(step.Pair))
		s.agent.Observe(step)
		s.steps, s.latest = s.steps+1, int(step.Pair)
		compareDue()
	}
}

// noteChoice counts any of the tied best actions as greedy, so it does not matter how ties are broken.
func (s *shadow) noteChoice(pair int) {
	state := s.StateOf[pair]
	first, last := s.First[state], s.First[state+1]
	var policy [mdp.MaxActions]float64
	s.agent.Policy(int32(state), policy[:last-first])
	values := s.q()[first:last]
	leastGreedy, notGreedy := mdp.LeastTied(slices.Max(values)), 0.0
	for i, value := range values {
		if value < leastGreedy {
			notGreedy += policy[i]
		}
	}
	s.explored.mean += notGreedy
	s.explored.variance += notGreedy * (1 - notGreedy)
	if values[pair-first] < leastGreedy {
		s.explored.count++
	}
}

// compare leaves out the latest step's pair, since Sarsa may update that before or after it takes the next action.
func (s *shadow) compare(theirs []float64) {
	if s.difference != "" {
		return
	}
	if theirs == nil {
		s.difference = fmt.Sprintf("after %s its values have diverged", words.Plural(s.steps, "step"))
		return
	}
	ours := s.q()
	allowed := tolerance * max(slices.Max(ours), -slices.Min(ours))
	for pair, value := range ours {
		if pair != s.latest && math.Abs(theirs[pair]-value) > allowed {
			s.difference = fmt.Sprintf("after %s its Q at %s is %s, and the rule's is %s",
				words.Plural(s.steps, "step"), s.PairName(pair), words.Number(theirs[pair], 7), words.Number(value, 7))
			return
		}
	}
}
