package service

import (
	"fmt"

	"example.com/mixwell/core/util/words"
	"example.com/mixwell/wasm/protocol"
)

// story puts the last step in words, if it was taken singly.
func (m *moment) story() *protocol.Story {
	e := m.run.Last
	if e == nil {
		return nil
	}
	outcome := "the episode ends"
	if int(e.Next) < m.N() {
		outcome = "on to " + m.StateName(int(e.Next))
	}
	if e.Truncated {
		outcome += ", where the episode is cut short"
	}
	story := &protocol.Story{Pair: pairOf(m.Analysis, int(e.Pair)), Explorer: e.Explorer, Learners: e.Learners}
	story.Sample = fmt.Sprintf("Step %s: %s; reward %s, and %s.", words.Count(m.run.Steps), story.Pair.Name, words.Number(e.Reward, 3), outcome)
	if m.driving {
		last := m.driven[m.run.Steps-1]
		story.Sample = "You drive. " + story.Sample + m.luck(last) + m.earned()
	}
	if e.Counting {
		story.Sample += " The learners are only counting, for now."
	} else if e.Learners == nil && len(m.run.Learners) > 0 {
		story.Sample += " This pair is pruned, so every learner skips it."
	}
	return story
}
