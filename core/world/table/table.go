// Package table turns a list of transitions into an MDP.
package table

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/fault"
)

// The limits of a table.
const (
	MaxStates = 2000
	MaxRows   = 500_000
)

// SumSlack is how far from 1 the probabilities may sum, so that thirds can be typed as 0.333.
const SumSlack = 0.002 + 1e-12

// Spec is a table as a scenario holds it.
type Spec struct {
	Transitions *Transitions       `json:"transitions,omitempty"`
	Start       map[string]float64 `json:"start,omitempty"`
	Columns     int                `json:"columns,omitempty"`
}

// Transitions is a checked list of rows. It never changes.
type Transitions struct {
	Rows   []Row
	draft  mdp.Draft
	index  map[string]int
	digest string
}

// States lists the names as they first appear, reachable or not.
func (t *Transitions) States() []string { return t.draft.States }

// Actions lists the names as they first appear.
func (t *Transitions) Actions() []string { return t.draft.Actions }

// Digest identifies the rows. It is empty for a nil table.
func (t *Transitions) Digest() string {
	if t == nil {
		return ""
	}
	return t.digest
}

// RowPath names a row of a scenario's table, from 0.
func RowPath(i int) string { return fmt.Sprintf("world.transitions[%d]", i) }

// New checks the rows. Place names row i in a message.
func New(rows []Row, place func(i int) string) (*Transitions, error) {
	t := &Transitions{Rows: rows, index: map[string]int{}}
	actions := map[string]int{}
	for i, row := range rows {
		if problem := row.problem(); problem != "" {
			return nil, fault.At(place(i), "%s", problem)
		}
		if row.Prob == 0 {
			continue
		}
		t.draft.States = enlist(t.draft.States, t.index, row.State)
		t.draft.Actions = enlist(t.draft.Actions, actions, row.Action)
		if len(t.index) > MaxStates || len(actions) > mdp.MaxActions {
			return nil, fault.At(place(i), "this row is past the limit of %d states and %d actions", MaxStates, mdp.MaxActions)
		}
	}
	if len(t.index) == 0 {
		return nil, fault.At("world.transitions", "no row has a probability above 0")
	}
	outcomes := make([][]mdp.Outcome, len(t.index)*len(actions))
	firstRow := make([]int, len(outcomes))
	for i, row := range rows {
		if row.Prob == 0 {
			continue
		}
		next, known := t.index[row.Next]
		if row.Done {
			next = mdp.ToEnd
		} else if !known {
			return nil, fault.At(place(i), "the next state %s has no rows of its own; add them, or mark this row as done", fault.Quote(row.Next))
		}
		pair := t.index[row.State]*len(actions) + actions[row.Action]
		if outcomes[pair] == nil {
			firstRow[pair] = i
		}
		outcomes[pair] = append(outcomes[pair], mdp.Outcome{Next: next, Prob: row.Prob, Reward: row.Reward})
	}
	t.draft.Choices = make([][]mdp.Choice, len(t.index))
	for pair, ofPair := range outcomes {
		if ofPair == nil {
			continue
		}
		total, s, action := 0.0, pair/len(actions), pair%len(actions)
		for _, o := range ofPair {
			total += o.Prob
		}
		if math.Abs(total-1) > SumSlack {
			return nil, fault.At(place(firstRow[pair]), "the probabilities of state %s, action %s sum to %.6g; they must sum to 1",
				fault.Quote(t.draft.States[s]), fault.Quote(t.draft.Actions[action]), total)
		}
		t.draft.Choices[s] = append(t.draft.Choices[s], mdp.Choice{Action: action, Outcomes: ofPair})
	}
	t.digest = digest(rows)
	return t, nil
}

func enlist(names []string, index map[string]int, name string) []string {
	if _, listed := index[name]; listed {
		return names
	}
	index[name] = len(names)
	return append(names, name)
}

// Check refuses a start distribution or a width that does not fit the transitions.
func (s *Spec) Check() error {
	positive := len(s.Start) == 0
	for _, name := range slices.Sorted(maps.Keys(s.Start)) {
		if _, known := s.Transitions.index[name]; !known {
			return fault.Unknown("world.start", "state", name, s.Transitions.States())
		}
		if s.Start[name] < 0 {
			return fault.At("world.start."+name, "%v is negative; use a weight of 0 or more", s.Start[name])
		}
		positive = positive || s.Start[name] > 0
	}
	if !positive {
		return fault.At("world.start", "every weight is 0; give some state a weight above 0")
	}
	return fault.Within("world.columns", s.Columns, 0, MaxStates)
}

// Build makes the MDP of a checked table, and gives each state's place in Transitions.States.
func (s *Spec) Build(gamma float64) (m *mdp.MDP, origin []int) {
	draft := s.Transitions.draft
	draft.Start = make([]float64, len(draft.States))
	for i, name := range draft.States {
		draft.Start[i] = s.Start[name]
		if len(s.Start) == 0 {
			draft.Start[i] = 1
		}
	}
	return draft.Build(gamma)
}
