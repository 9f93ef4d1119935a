package recording

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/words"
)

// rewardSlack is how far a reward may be from the table's, relative to it: the rounding of a 32-bit float.
const rewardSlack = 0x1p-23

// Impossible is a recorded step that a world does not allow.
type Impossible struct {
	Run, Step int // from 0
	Runs      int
	Outcome   Outcome
	Cause     string
}

func (e *Impossible) Error() string {
	place := "step " + words.Count(e.Step+1)
	if e.Runs > 1 {
		place += fmt.Sprintf(" of run %d", e.Run+1)
	}
	end := "led to state " + fault.Quote(string(e.Outcome.Next))
	if e.Outcome.Next == "" {
		end = "ended the episode"
	}
	return fmt.Sprintf("recorded %s can't happen in this world. In state %s, action %s %s with reward %v, but %s",
		place, fault.Quote(string(e.Outcome.State)), fault.Quote(string(e.Outcome.Action)), end, e.Outcome.Reward, e.Cause)
}

// Bind gives each run as steps of an MDP. If the MDP does not allow one of them, the error is an *Impossible.
func (r *Recording) Bind(m *mdp.MDP, pace mdp.Pace) ([]agent.Log, error) {
	world := binder{m, indexOf(m.States)}
	outcomes, causes := make([]mdp.Step, len(r.Outcomes)), make([]string, len(r.Outcomes))
	for i, o := range r.Outcomes {
		outcomes[i], causes[i] = world.step(o)
	}
	logs := make([]agent.Log, len(r.Runs))
	for i := range r.Runs {
		codes, err := r.codesOf(&r.Runs[i], pace)
		if err != nil {
			return nil, err
		}
		at := int32(m.End())
		for step, code := range codes {
			place := int(code >> 1)
			if place >= len(outcomes) {
				return nil, damaged("a step is none of its outcomes")
			}
			cause := causes[place]
			if cause == "" && int(at) != m.End() && m.StateOf[outcomes[place].Pair] != int(at) {
				cause = "the step before led to state " + fault.Quote(m.States[at]) + ". Some steps may be missing or out of order"
			}
			if cause != "" {
				return nil, &Impossible{i, step, len(r.Runs), r.Outcomes[place], cause}
			}
			at = outcomes[place].Next
			if int(at) == m.End() {
				codes[step] &^= 1 // an episode that ended was not cut
			} else if code&1 == 1 {
				at = int32(m.End())
			}
		}
		logs[i] = agent.Log{Outcomes: outcomes, Codes: codes}
	}
	if !r.HasTables() {
		return logs, nil
	}
	return logs, r.addReadings(logs, m, pace)
}

func (r *Recording) addReadings(logs []agent.Log, m *mdp.MDP, pace mdp.Pace) (err error) {
	rows, columns := indexOf(r.States), indexOf(r.Actions)
	cellOf := slices.Repeat([]int{-1}, m.K())
	for k, s := range m.StateOf {
		row, hasRow := rows[Name(m.States[s])]
		if column, hasColumn := columns[Name(m.Actions[m.ActionOf[k]])]; hasRow && hasColumn {
			cellOf[k] = row*len(r.Actions) + column
		}
	}
	if slices.Max(cellOf) < 0 {
		return errors.New("the recording's tables name none of this world's states and actions")
	}
	for i := 0; err == nil && i < len(logs); i++ {
		logs[i].Readings, err = r.readingsOf(&r.Runs[i], &m.Layout, cellOf, pace)
	}
	return err
}

func indexOf[T ~string](names []T) map[Name]int {
	index := make(map[Name]int, len(names))
	for i, name := range names {
		index[Name(name)] = i
	}
	return index
}

// binder finds recorded steps among an MDP's outcomes.
type binder struct {
	*mdp.MDP
	states map[Name]int
}

const otherWorld = "The steps may be from another world, such as one with another map or slip, or the environment may do more than its table says"

// step gives an outcome as a step of the MDP. If the MDP does not allow it, cause says why not, and what is likely wrong.
func (b binder) step(o Outcome) (step mdp.Step, cause string) {
	s, known := b.states[o.State]
	if !known {
		return step, "no episode here can be in that state. This world's states include " + firstFew(b.States) +
			". If the episode had ended there, the program did not call reset. " +
			"Otherwise the steps may be from another world, or start from other states"
	}
	actions := b.ActionOf[b.First[s]:b.First[s+1]]
	offset := slices.Index(actions, slices.Index(b.Actions, string(o.Action)))
	if offset < 0 {
		var names []string
		for _, action := range actions {
			names = append(names, b.Actions[action])
		}
		return step, "that state has no such action. Its actions include " + firstFew(names)
	}
	next, known := b.states[o.Next]
	if o.Next == "" {
		next = b.End()
	} else if !known {
		next = -1
	}
	step = mdp.Step{Pair: int32(b.First[s] + offset), Next: int32(next), Reward: o.Reward}
	return step, b.mismatch(step)
}

func firstFew(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), 6)] {
		quoted = append(quoted, fault.Quote(name))
	}
	return strings.Join(quoted, ", ")
}

func (b binder) mismatch(step mdp.Step) (cause string) {
	next, canEnd := int(step.Next), false
	isStart := next >= 0 && next < b.N() && b.Start[next] > 0
	for _, o := range b.Outcomes[step.Pair] {
		canEnd = canEnd || o.Next == b.End()
		if o.Next != next && (o.Next != b.Restart() || !isStart) {
			continue
		}
		if math.Abs(o.Reward-step.Reward) <= rewardSlack*math.Abs(o.Reward) {
			return ""
		}
		cause = fmt.Sprintf("here that pays %v. A wrapper may have changed the rewards: watch the environment inside it, "+
			"or give watch a table P that has the new rewards", o.Reward)
	}
	switch {
	case cause != "":
		return cause
	case next == b.End():
		return "here that action never ends the episode. If a time limit ended it, mark the step as truncated, and not as done. " + otherWorld
	case next < 0 && canEnd:
		return "here no episode goes on from there. If the step ended the episode, mark it as done. " + otherWorld
	}
	return "here that action never leads there. " + otherWorld
}
