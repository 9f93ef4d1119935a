package service

import (
	"fmt"

	"example.com/mixwell/core/learn"
	"example.com/mixwell/core/study"
	"example.com/mixwell/wasm/protocol"
)

// story puts the last step in words.
func (m *moment) story() *protocol.Story {
	e := m.run.Last
	outcome := "the episode ends"
	if int(e.Next) < m.N() {
		outcome = "on to " + m.StateName(int(e.Next))
	}
	story := &protocol.Story{Pair: pairOf(m.Analysis, int(e.Pair))}
	story.Sample = fmt.Sprintf("Step %s: %s; reward %s, and %s.", study.Count(m.run.Steps), story.Pair.Name, study.Figure(e.Reward, 3), outcome)
	if e.Counting {
		story.Sample += " The learners are only counting, for now."
	} else if e.Updates == nil && len(m.run.Learners) > 0 {
		story.Sample += " This pair is pruned, so every learner skips it."
	}
	for i, update := range e.Updates {
		story.Learners = append(story.Learners, m.tell(&m.Scenario.Learners[i], update))
	}
	return story
}

func (m *moment) tell(spec *learn.Spec, u learn.Update) string {
	f := func(x float64) string { return study.Figure(x, 3) }
	target := fmt.Sprintf("%s + %v × %s = %s", f(m.run.Last.Reward), m.Gamma, f(u.NextValue), f(u.Target))
	switch {
	case u.Ignored:
		return "ignores it: it has all the samples that it wants of this pair."
	case spec.Kind == learn.KindIndirect:
		return fmt.Sprintf("counts it: this outcome is now %s of the pair's %s.", study.Count(u.Matches), study.Plural(u.Trial, "sample"))
	case u.EndsPhase:
		return fmt.Sprintf("adds %s, the last sample of the phase, and sets every Q to its mean.", target)
	case spec.Kind == learn.KindPhased:
		return fmt.Sprintf("adds %s as sample %d of %d. Q waits for the phase to end.", target, u.Trial, *spec.M)
	}
	return fmt.Sprintf("moves Q from %s to %s, at rate %s towards %s.", f(u.Before), f(u.After), f(u.Rate), target)
}
