package run

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

// replayBytes is the most that a replay's copies may take, unless the latest alone is larger.
const replayBytes = 64 << 20

// Replay shows a run at any step, from copies kept at its checkpoints.
type Replay struct {
	copies []*Run // by step
	cursor *Run
}

// NewReplay takes a run that is at step 0.
func NewReplay(start *Run, pace mdp.Pace) (*Replay, error) {
	return &Replay{copies: []*Run{start}}, start.Advance(0, pace)
}

// find gives the place of the copy at a step, or else of the first one after it.
func (p *Replay) find(step int) (at int, exact bool) {
	return slices.BinarySearchFunc(p.copies, step, func(r *Run, step int) int { return r.Steps - step })
}

// Record keeps a copy of a run, which is then the replay's own. When room runs out, the earliest go first: they are
// the quickest to redo.
func (p *Replay) Record(r *Run) {
	at, exact := p.find(r.Steps)
	if exact {
		return
	}
	p.copies = slices.Insert(p.copies, at, r)
	total := 0
	for _, kept := range p.copies {
		total += kept.bytes()
	}
	for total > replayBytes && len(p.copies) > 2 {
		total -= p.copies[1].bytes()
		p.copies = slices.Delete(p.copies, 1, 2)
	}
}

// Furthest is the latest step, up to limit, of which there is a copy.
func (p *Replay) Furthest(limit int) int {
	after, _ := p.find(limit + 1)
	return p.copies[after-1].Steps
}

// Seek gives the run at a step, with the story of that step. It is valid until the next call, and must not be advanced.
func (p *Replay) Seek(step int, pace mdp.Pace) (*Run, error) {
	at, exact := p.find(step)
	if exact {
		return p.copies[at], nil
	}
	cursor := p.cursor
	p.cursor = nil // pace may let another Seek in
	if cursor == nil || cursor.Steps > step || cursor.Steps < p.copies[at-1].Steps {
		cursor = p.copies[at-1].Clone()
	}
	if err := cursor.Reach(step, pace); err != nil {
		return nil, err
	}
	p.cursor = cursor
	return cursor, nil
}
