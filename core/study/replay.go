package study

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

// replayBytes is the most that a replay's copies may take, unless the latest alone is larger.
const replayBytes = 64 << 20

// Replay shows the first run at any step, from copies kept at its checkpoints.
type Replay struct {
	copies []*Run // by step
	cursor *Run
}

// NewReplay stands at step 0.
func (a *Analysis) NewReplay() *Replay { return &Replay{copies: []*Run{a.NewRun(0)}} }

// Record keeps a copy of a run that came to its step by Reach. When room runs out, the earliest go first: they are the quickest to redo.
func (p *Replay) Record(r *Run) {
	if r.Steps <= p.Latest().Steps {
		return
	}
	p.copies = append(p.copies, r.Clone())
	total := 0
	for _, kept := range p.copies {
		total += kept.bytes()
	}
	for total > replayBytes && len(p.copies) > 2 {
		total -= p.copies[1].bytes()
		p.copies = slices.Delete(p.copies, 1, 2)
	}
}

// Latest is the furthest copy. It must not be advanced.
func (p *Replay) Latest() *Run { return p.copies[len(p.copies)-1] }

// Seek gives the run at a step, with the story of that step. It is valid until the next call, and must not be advanced.
func (p *Replay) Seek(step int, pace mdp.Pace) (*Run, error) {
	at, exact := slices.BinarySearchFunc(p.copies, step, func(r *Run, step int) int { return r.Steps - step })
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
