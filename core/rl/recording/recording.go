// Package recording holds the steps that a program outside Mixwell took, such as a student's Gymnasium loop, with the
// tables of Q that it held along the way. docs/format.md describes the stored form, which is a released format.
//
// A recording names its states and actions, and knows nothing of any world. Bind holds it against one.
package recording

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/mixwell/core/util/words"
)

// Format is the latest version of the stored form.
const Format = 1

// The limits of a recording, over all of its runs.
const (
	MaxSteps       = 10_000_000
	MaxRuns        = 100
	maxTableValues = 20_000_000
	MaxOutcomes    = 1_000_000
)

// Recording is the stored form, which stays compressed until it is bound. It never changes.
type Recording struct {
	// ID is a digest of the rest. A recording with nothing else is a stub, which stands in for one that is sent apart.
	ID       string    `json:"id,omitempty"`
	Format   int       `json:"format,omitempty"`
	Outcomes []Outcome `json:"outcomes,omitempty"` // each different step, once
	States   []Name    `json:"states,omitempty"`   // the rows of a table
	Actions  []Name    `json:"actions,omitempty"`  // its columns
	Runs     []Run     `json:"runs,omitempty"`
}

// Run is one run of a recording.
type Run struct {
	Length int `json:"length"`
	// Steps is zlib of a little-endian code for each step: twice its place in Outcomes, plus 1 if the episode was cut
	// after it.
	Steps  []byte `json:"steps"`
	ReadAt []int  `json:"readAt,omitempty"` // the steps after which the table was read
	// Tables is zlib of those tables as little-endian floats, each XORed with the one before.
	Tables []byte `json:"tables,omitempty"`
}

// Name is that of a state or an action. In a file it may also be an integer.
type Name string

// UnmarshalJSON implements json.Unmarshaler.
func (n *Name) UnmarshalJSON(text []byte) error {
	if _, err := strconv.Atoi(string(text)); err == nil {
		*n = Name(text)
		return nil
	}
	return json.Unmarshal(text, (*string)(n))
}

// Outcome is one step, as the program saw it.
type Outcome struct {
	State, Action Name
	Reward        float64 // NaN if it was not finite
	Next          Name    // empty if the step ended the episode
}

// MarshalJSON writes [state, action, reward, next], with null for a reward that is not finite and for the end.
func (o Outcome) MarshalJSON() ([]byte, error) {
	fields := [4]any{o.State, o.Action}
	if !math.IsNaN(o.Reward) {
		fields[2] = o.Reward
	}
	if o.Next != "" {
		fields[3] = o.Next
	}
	return json.Marshal(fields)
}

// UnmarshalJSON implements json.Unmarshaler.
func (o *Outcome) UnmarshalJSON(text []byte) error {
	*o = Outcome{Reward: math.NaN()}
	fields := []any{&o.State, &o.Action, &o.Reward, &o.Next}
	if json.Unmarshal(text, &fields) != nil || len(fields) != 4 {
		return errors.New("each of its outcomes should be [state, action, reward, next]")
	}
	return nil
}

// ErrTooLong refuses a recording past MaxSteps.
var ErrTooLong = fmt.Errorf("the recording is past the limit of %s steps in all; record a shorter run", words.Count(MaxSteps))

func damaged(cause any) error {
	return fmt.Errorf("the recording is damaged (%v); save it again", cause)
}

// Parse reads the stored form, and checks all that can be checked without inflating it.
func Parse(text []byte) (*Recording, error) {
	r := new(Recording)
	err := json.Unmarshal(text, r)
	var head struct{ Format float64 } // a later format may differ in any other way
	if (err != nil || r.Format > Format) && json.Unmarshal(text, &head) == nil && head.Format > Format {
		return nil, fmt.Errorf("this recording is format %v, and this Mixwell reads up to format %d; use a newer Mixwell", head.Format, Format)
	}
	if err != nil {
		return nil, damaged(err)
	}
	if r.ID != "" && r.Format == 0 && r.IsStub() {
		return r.Stub(), nil
	}
	return r, r.seal()
}

// seal checks the sizes, and sets the ID.
func (r *Recording) seal() error {
	switch {
	case r.Format != Format:
		return damaged("it names no format")
	case len(r.Runs) == 0:
		return errors.New("the recording holds no steps")
	case len(r.Runs) > MaxRuns:
		return fmt.Errorf("the recording has %d runs, which is past the limit of %d", len(r.Runs), MaxRuns)
	case len(r.Outcomes) > MaxOutcomes:
		return damaged("it has more different steps than any world has")
	}
	steps, values := 0, 0.0
	for _, run := range r.Runs {
		steps += min(run.Length, MaxSteps+1)
		values += float64(len(run.ReadAt)) * float64(len(r.States)) * float64(len(r.Actions))
		if run.Length < 1 {
			return damaged("a run has no steps")
		}
		if run.ReadAt != nil && (!risesTo(run.ReadAt, run.Length) || len(r.States) == 0 || len(r.Actions) == 0) {
			return damaged("a run's tables do not fit its steps")
		}
	}
	if steps > MaxSteps {
		return ErrTooLong
	}
	if values > maxTableValues {
		return fmt.Errorf("the recording's tables are past the limit of %s values in all; record fewer runs", words.Count(maxTableValues))
	}
	r.ID = ""
	digest := sha256.New()
	_ = json.NewEncoder(digest).Encode(r) // it holds no number that JSON lacks
	r.ID = hex.EncodeToString(digest.Sum(nil)[:16])
	return nil
}

// risesTo reports whether steps rise strictly, from 0 or more, and end at last.
func risesTo(steps []int, last int) bool {
	const mostReadings = 1000
	return len(steps) > 0 && len(steps) <= mostReadings && steps[0] >= 0 && steps[len(steps)-1] == last &&
		slices.IsSorted(steps) && len(slices.Compact(slices.Clone(steps))) == len(steps)
}

// Stub is the recording's ID alone. It is nil for a nil recording.
func (r *Recording) Stub() *Recording {
	if r == nil {
		return nil
	}
	return &Recording{ID: r.ID}
}

// IsStub reports whether it lacks its steps.
func (r *Recording) IsStub() bool { return r.Runs == nil }

// Longest is the steps of its longest run.
func (r *Recording) Longest() int {
	return slices.MaxFunc(r.Runs, func(a, b Run) int { return a.Length - b.Length }).Length
}

// HasTables reports whether every run has tables of Q.
func (r *Recording) HasTables() bool {
	return !slices.ContainsFunc(r.Runs, func(run Run) bool { return run.ReadAt == nil })
}
