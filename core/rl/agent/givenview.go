package agent

import (
	"fmt"
	"sort"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/words"
)

// This file gives the page's view of a script that learns, or of a recorded program. Neither holds a policy that can be
// read, so its visit counts stand in for one, and its values are those of the latest reading.

// Explorer stands in for the script or the program after the steps so far, given its visits to each state-action pair. It is nil when
// a person drives.
func (g *Given) Explorer(visits []int) Chooser {
	counted := byCounts{g.layout, visits}
	if reading, hasValues := g.latestReading(); hasValues && reading.Q != nil {
		return withValues{counted, reading}
	}
	if g.origin != fromPerson {
		return counted
	}
	return nil
}

// Readings lists the values that have been read so far.
func (g *Given) Readings() []Reading {
	readings := g.held.Readings
	return readings[:sort.Search(len(readings), func(i int) bool { return readings[i].Step > g.taken })]
}

// Plotted is what the script had plotted at the latest checkpoint, by name.
func (g *Given) Plotted() map[string]float64 {
	plots := g.held.Plots
	if after := sort.Search(len(plots), func(i int) bool { return plots[i].Step > g.taken }); after > 0 {
		return plots[after-1].Values
	}
	return nil
}

func (g *Given) latestReading() (_ Reading, found bool) {
	readings := g.Readings()
	if len(readings) == 0 {
		return Reading{}, false
	}
	return readings[len(readings)-1], true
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
	if g.origin == fromPerson {
		return nil
	}
	chooser, table, lacking := "choose(s)", "values(s)", "The script has no values(s)"
	if g.origin == fromLog {
		chooser, table, lacking = "the recorded program", "its table", "The recording has no table of Q at this step"
	}
	story := &Story{
		Why:     "The action came from " + chooser + ", at its first choice in this state.",
		Learned: lacking + ", so what it learned from the step can't be shown.",
	}
	if earlier := (byCounts{g.layout, visits}).ofState(g.layout.StateOf[step.Pair]); earlier > 0 {
		story.Why = fmt.Sprintf("The action came from %s, which also chose it in %s of %s here.",
			chooser, words.Count(visits[step.Pair]), words.Plural(earlier, "earlier step"))
	}
	switch reading, hasValues := g.latestReading(); {
	case !hasValues:
	case reading.Q == nil:
		story.Learned = "Its table has diverged: it holds NaN or an infinite value."
	case reading.Step == g.taken:
		story.Learned = fmt.Sprintf("After this step, %s gives it a value of %s.", table, threeDigits(reading.Q[step.Pair]))
	default:
		story.Learned = fmt.Sprintf("When %s was last read, at step %s, this action was worth %s.",
			table, words.Count(reading.Step), threeDigits(reading.Q[step.Pair]))
	}
	return story
}
