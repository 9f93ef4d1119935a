package agent

import (
	"fmt"
	"sort"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/words"
)

// This file gives the page's view of a script that learns. Such a script holds no policy that can be read, so its visit
// counts stand in for one, and its values are those that values(s) gave at the latest checkpoint.

// Explorer stands in for the script after the steps so far, given its visits to each state-action pair. It is nil when
// a person drives.
func (g *Given) Explorer(visits []int) Chooser {
	counted := byCounts{g.layout, visits}
	if reading, hasValues := g.latestReading(); hasValues {
		return withValues{counted, reading}
	}
	if g.scripted {
		return counted
	}
	return nil
}

func (g *Given) latestReading() (_ Reading, found bool) {
	readings := g.held.Readings
	after := sort.Search(len(readings), func(i int) bool { return readings[i].Step > g.taken })
	if after == 0 {
		return Reading{}, false
	}
	return readings[after-1], true
}

type byCounts struct {
	layout *mdp.Layout
	visits []int
}

// ofState is n(s).
func (c byCounts) ofState(state int) (total int) {
	for _, n := range c.visits[c.layout.First[state]:c.layout.First[state+1]] {
		total += n
	}
	return total
}

// Policy is n(s,a)/n(s), and uniform where n(s) is 0.
func (c byCounts) Policy(state int32, into []float64) {
	total := c.ofState(int(state))
	for i := range into {
		into[i] = 1 / float64(len(into))
		if total > 0 {
			into[i] = float64(c.visits[c.layout.First[state]+i]) / float64(total)
		}
	}
}

type withValues struct {
	byCounts
	reading Reading
}

func (w withValues) Q() []float64 { return w.reading.Q }

func (w withValues) ReadAt() int { return w.reading.Step }

// Tell gives the story of the step that has just been taken, from the counts before it. It is nil when a person drives.
func (g *Given) Tell(step mdp.Step, visits []int) *Story {
	if !g.scripted {
		return nil
	}
	story := &Story{
		Why:     "The action came from choose(s), at its first choice in this state.",
		Learned: "The script has no values(s), so what it learned from the step can't be shown.",
	}
	if earlier := (byCounts{g.layout, visits}).ofState(g.layout.StateOf[step.Pair]); earlier > 0 {
		story.Why = fmt.Sprintf("The action came from choose(s), which also chose it in %s of %s here.",
			words.Count(visits[step.Pair]), words.Plural(earlier, "earlier step"))
	}
	switch reading, hasValues := g.latestReading(); {
	case hasValues && reading.Step == g.taken:
		story.Learned = fmt.Sprintf("After this step, values(s) gives it a value of %s.", threeDigits(reading.Q[step.Pair]))
	case hasValues:
		story.Learned = fmt.Sprintf("values(s) is read only at checkpoints. At the last, step %s, this action was worth %s.",
			words.Count(reading.Step), threeDigits(reading.Q[step.Pair]))
	}
	return story
}
