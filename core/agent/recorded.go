package agent

import (
	"fmt"
	"slices"
	"sort"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/words"
)

// Recording is the start of a run that a script made elsewhere. It never changes.
type Recording struct {
	Actions  []byte    // by step: the action's place among those of its state
	Readings []Reading // by checkpoint; none if the script has no values(s)
}

// Reading is what values(s) gave at a checkpoint, by pair.
type Reading struct {
	Step int
	Q    []float64
}

// Fetch gives a recording of at least that many steps.
type Fetch func(steps int, pace mdp.Pace) (Recording, error)

// NewRecorded is the agent that takes a script's actions again, since an interpreter can't be cloned. Its walk must
// have the stream that the script's had. It holds values if the opening has any.
func NewRecorded(layout *mdp.Layout, opening Recording, fetch Fetch) Agent {
	return (&recorded{layout: layout, held: opening, fetch: fetch, trials: make([]int, layout.K())}).withAbilities()
}

type recorded struct {
	layout *mdp.Layout
	held   Recording
	fetch  Fetch
	steps  int
	trials []int
}

func (a *recorded) withAbilities() Agent {
	if len(a.held.Readings) > 0 {
		return recordedWithValues{a}
	}
	return a
}

func (a *recorded) Prepare(steps int, pace mdp.Pace) error {
	if a.steps+steps <= len(a.held.Actions) {
		return nil
	}
	longer, err := a.fetch(a.steps+steps, pace)
	if err == nil {
		a.held = longer
	}
	return err
}

func (a *recorded) Act(state int32, _ uint64) int32 {
	return int32(a.layout.First[state]) + int32(a.held.Actions[a.steps])
}

func (a *recorded) Observe(step mdp.Step) {
	a.trials[step.Pair]++
	a.steps++
}

// visits is n(s).
func (a *recorded) visits(state int) (total int) {
	for _, n := range a.trials[a.layout.First[state]:a.layout.First[state+1]] {
		total += n
	}
	return total
}

// Policy is n(s,a)/n(s), since a script holds no policy that can be read. It is uniform where n(s) is 0.
func (a *recorded) Policy(state int32, into []float64) {
	visits := a.visits(int(state))
	for i := range into {
		if into[i] = 1 / float64(len(into)); visits > 0 {
			into[i] = float64(a.trials[a.layout.First[state]+i]) / float64(visits)
		}
	}
}

func (a *recorded) Why(pair int32, _ uint64) string {
	visits := a.visits(a.layout.StateOf[pair])
	if visits == 0 {
		return "The action came from choose(s), at its first choice in this state."
	}
	return fmt.Sprintf("The action came from choose(s), as it did in %s of %s here.",
		words.Count(a.trials[pair]), words.Plural(visits, "earlier step"))
}

func (a *recorded) Learned(mdp.Step) string {
	return "The script has no values(s), so what it made of the step can't be shown."
}

func (a *recorded) Clone() Agent {
	clone := *a
	clone.trials = slices.Clone(a.trials)
	return clone.withAbilities()
}

func (a *recorded) Bytes() int { return 8 * len(a.trials) }

// recordedWithValues has the values of the latest checkpoint.
type recordedWithValues struct{ *recorded }

func (a recordedWithValues) latest() Reading {
	readings := a.held.Readings
	return readings[sort.Search(len(readings), func(i int) bool { return readings[i].Step > a.steps })-1]
}

func (a recordedWithValues) Q() []float64 { return a.latest().Q }

func (a recordedWithValues) ReadAt() int { return a.latest().Step }

func (a recordedWithValues) Learned(step mdp.Step) string {
	value := figure(a.Q()[step.Pair])
	if a.ReadAt() == a.steps {
		return fmt.Sprintf("After this step, values(s) gives it a value of %s.", value)
	}
	return fmt.Sprintf("values(s) is read only at checkpoints. At the last, step %s, this action was worth %s.",
		words.Count(a.ReadAt()), value)
}
