package run

import (
	"slices"

	"example.com/mixwell/core/mdp"
)

// Replay shows a run at any step, from copies kept at its checkpoints.
type Replay struct {
	start  func() *Run
	copies []*Run // by step
	cursor *Run   // the run at the last step sought, so that seeking a little later need not start again from a copy
}

// NewReplay takes a function that makes the run afresh, at step 0.
func NewReplay(start func() *Run, pace mdp.Pace) (*Replay, error) {
	first := start()
	return &Replay{start: start, copies: []*Run{first}}, first.Advance(0, pace)
}

// find gives the place of the copy at a step, or else of the first one after it.
func (p *Replay) find(step int) (at int, exact bool) {
	return slices.BinarySearchFunc(p.copies, step, func(r *Run, step int) int { return r.Steps - step })
}

// Record keeps a copy of a run, which must never be advanced again.
func (p *Replay) Record(r *Run) {
	if at, exact := p.find(r.Steps); !exact {
		p.copies = slices.Insert(p.copies, at, r)
	}
}

// Fit drops copies until the replays take at most room bytes between them. The earliest copies go first, as they are the
// quickest to redo. Each replay always keeps its latest copy; if that is still too much, the cursors go too.
func Fit(replays []*Replay, room int) {
	for _, p := range replays {
		for _, kept := range p.copies {
			room -= kept.bytes()
		}
	}
	for room < 0 {
		spare := slices.DeleteFunc(slices.Clone(replays), func(p *Replay) bool { return len(p.copies) == 1 })
		if len(spare) == 0 {
			for _, p := range replays {
				p.cursor = nil
			}
			return
		}
		p := slices.MinFunc(spare, func(a, b *Replay) int { return a.copies[0].Steps - b.copies[0].Steps })
		room += p.copies[0].bytes()
		p.copies = slices.Delete(p.copies, 0, 1)
	}
}

// Furthest is the latest step, up to limit, of which there is a copy, or else 0.
func (p *Replay) Furthest(limit int) int {
	after, _ := p.find(limit + 1)
	if after == 0 {
		return 0
	}
	return p.copies[after-1].Steps
}

// Seek gives the run at a step, with that step's story in Last. It is valid until the next call, and must not be advanced.
func (p *Replay) Seek(step int, pace mdp.Pace) (*Run, error) {
	at, exact := p.find(step)
	if exact {
		return p.copies[at], nil
	}
	cursor := p.cursor
	p.cursor = nil // another Seek may run while pace yields, and must not share this run
	switch {
	case cursor != nil && cursor.Steps <= step && cursor.Steps >= p.Furthest(step): // the cursor is the nearest, so go on from it
	case at > 0:
		cursor = p.copies[at-1].Clone()
	default:
		cursor = p.start()
	}
	if err := cursor.Reach(step, pace); err != nil {
		return nil, err
	}
	p.cursor = cursor
	return cursor, nil
}
