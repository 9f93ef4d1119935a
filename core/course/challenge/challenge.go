// Package challenge poses a task on a figure, and judges an answer to it. The page, `grade` and `build` all show the
// verdict of Examiner.Judge.
package challenge

import (
	"errors"
	"fmt"
	"slices"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/lab"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
)

// maxHidden is the most hidden tests that a challenge may have.
const maxHidden = 20

// Challenge is a task on a lesson's figure. Its solution and each hidden test are a change to the figure: a link's
// settings as a string, or part of a scenario as an object.
type Challenge struct {
	ID       string   `json:"id,omitempty"`
	Points   *float64 `json:"points,omitempty"`
	Goal     string   `json:"goal"`
	Needs    []Need   `json:"needs"`
	Solution any      `json:"solution,omitempty"` // a change that meets the needs
	Hint     string   `json:"hint,omitempty"`
	Free     []string `json:"free,omitempty"`   // the keys that may change; nil leaves that to the controls alone
	Kinds    []string `json:"kinds,omitempty"`  // the kinds of explorer that are allowed
	Hidden   []any    `json:"hidden,omitempty"` // changes under each of which an answer must pass too
	Told     bool     `json:"told,omitempty"`   // an answer to a practice challenge may read Q*
}

// Question is a challenge together with its figure.
type Question struct {
	*Challenge
	link       *link.Link
	experiment *lab.Experiment // nil on a scenario
}

// Pose checks a challenge against its figure's link, and fills in its defaults. Posing the same challenge twice is harmless.
func Pose(fragment string, c *Challenge, pace mdp.Pace) (q *Question, err error) {
	q = &Question{Challenge: c}
	if q.link, err = link.Parse(fragment, pace); err != nil {
		return nil, err
	}
	if q.link.Lab != "" {
		experiment, err := lab.Find(q.link.Lab)
		if err != nil {
			return nil, err
		}
		q.experiment = &experiment
	}
	if c.Goal == "" || len(c.Needs) == 0 {
		return nil, errors.New(`a challenge has a "goal" and at least one of "needs"`)
	}
	for i := range c.Needs {
		if err := c.Needs[i].check(fmt.Sprintf("challenge.needs[%d]", i), q); err != nil {
			return nil, err
		}
	}
	if err := c.checkPoints(); err != nil {
		return nil, err
	}
	if c.Points == nil && c.Free == nil && c.Kinds == nil && c.Hidden == nil {
		return q, nil
	}
	if len(c.Hidden) > maxHidden {
		return nil, fault.At("challenge.hidden", "%d tests is past the limit of %d", len(c.Hidden), maxHidden)
	}
	if err := fault.First(q.checkKinds(), q.checkFree()); err != nil {
		return nil, err
	}
	if len(c.Hidden) > 0 && slices.Contains(c.Kinds, explore.Recorded) && q.IsFree("explore.recording") {
		return nil, fault.At("challenge.hidden", `a recording can't be run again under a hidden test; remove the tests, or "recorded" from "kinds"`)
	}
	return q, q.checkChanges()
}

func (q *Question) checkChanges() error {
	for i, change := range q.Hidden {
		if _, err := q.Changed(q.Start(), change); err != nil {
			return fault.At(fmt.Sprintf("challenge.hidden[%d]", i), "%v", err)
		}
	}
	if q.Solution == nil {
		return nil
	}
	if _, err := q.Changed(q.Start(), q.Solution); err != nil {
		return fault.At("challenge.solution", "%v", err)
	}
	return nil
}

// WithoutSecrets is a copy of a posed challenge, with no solution and no hidden tests.
func WithoutSecrets(fragment string, c *Challenge) *Challenge {
	public := *c
	public.Solution, public.Hidden = nil, nil
	if c.Kinds != nil || c.Solution == nil {
		return &public
	}
	// A practice challenge may read Q* if its solution does, and the solution will not be there to show that.
	q, _ := Pose(fragment, c, mdp.Unpaced)
	if solved, err := q.Changed(q.Start(), c.Solution); err == nil && solved.Scenario != nil {
		public.Told = slices.ContainsFunc(solved.Scenario.Entrants(), func(s *scenario.Scenario) bool { return s.Explore.UsesOptimum() })
	}
	return &public
}

// IsFree reports whether a key, or one that holds it, may change.
func (q *Question) IsFree(key string) bool {
	return q.Free == nil || slices.ContainsFunc(q.Free, func(free string) bool { return within(key, free) })
}
