package sample

import "example.com/mixwell/core/mdp"

// MaxTimeLimit is the most steps that a time limit may allow an episode.
const MaxTimeLimit = 10_000

// Cuttable is a Source whose episode can be ended from outside.
type Cuttable interface {
	Source
	// Cut ends the episode after the latest step, which keeps its true next state. The next step is from a start.
	Cut()
}

// Truncating is a Source that cuts some episodes short. Its Fill stops at such a step, even if there is room for more.
type Truncating interface {
	// Truncated reports whether the episode was cut after the latest step.
	Truncated() bool
}

// Limited cuts each episode of a source that lasts Limit steps without ending, as Gymnasium's TimeLimit does.
type Limited struct {
	Cuttable
	Limit int
	End   int32 // the MDP's node for the end of an episode

	length    int // of the episode under way
	truncated bool
}

// Fill implements Source.
func (l *Limited) Fill(steps []mdp.Step, pace mdp.Pace) (taken int, err error) {
	for {
		part := steps[taken:min(len(steps), taken+l.Limit-l.length)]
		filled, err := l.Cuttable.Fill(part, pace)
		taken += filled
		l.count(part[:filled])
		if err != nil || taken == len(steps) || l.truncated {
			return taken, err
		}
	}
}

// count brings the episode's length up to date with some new steps, and cuts the episode if that has reached the limit.
func (l *Limited) count(steps []mdp.Step) {
	if len(steps) == 0 {
		return
	}
	l.length += len(steps)
	for i := len(steps) - 1; i >= 0; i-- {
		if steps[i].Next == l.End {
			l.length = len(steps) - 1 - i
			break
		}
	}
	l.truncated = l.length == l.Limit
	if l.truncated {
		l.Cut()
		l.length = 0
	}
}

// Truncated implements Truncating.
func (l *Limited) Truncated() bool { return l.truncated }

// Clone implements Source.
func (l *Limited) Clone() Source {
	clone := *l
	clone.Cuttable = l.Cuttable.Clone().(Cuttable)
	return &clone
}
