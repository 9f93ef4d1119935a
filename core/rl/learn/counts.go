package learn

import (
	"math/bits"

	"example.com/mixwell/core/mdp"
)

// outcomeCounts counts (pair, next) in a hash table with linear probing. It grows with the outcomes seen,
// never with the steps or with N².
type outcomeCounts struct {
	slots []outcomeCount
	shift uint8
	used  int
}

type outcomeCount struct {
	key   uint64 // 0 in an empty slot
	count int
}

func outcomeKey(step *mdp.Step) uint64 { return uint64(step.Pair+1)<<32 | uint64(step.Next) }
func (c outcomeCount) pair() int       { return int(c.key>>32) - 1 }
func (c outcomeCount) next() int       { return int(uint32(c.key)) }

func newOutcomeCounts(capacity int) outcomeCounts {
	levels := bits.Len(uint(capacity))
	return outcomeCounts{slots: make([]outcomeCount, 1<<levels), shift: uint8(64 - levels)}
}

// index is Fibonacci hashing.
func (t *outcomeCounts) index(key uint64) uint64 { return key * 0x9e3779b97f4a7c15 >> (t.shift & 63) }

// home is the first slot to look in.
func (t *outcomeCounts) home(key uint64) *outcomeCount { return &t.slots[t.index(key)] }

// find gives the key's slot, or the empty one that it would take.
func (t *outcomeCounts) find(key uint64) *outcomeCount {
	for i := t.index(key); ; i = (i + 1) & uint64(len(t.slots)-1) {
		if slot := &t.slots[i]; slot.key == key || slot.key == 0 {
			return slot
		}
	}
}

func (t *outcomeCounts) add(key uint64) {
	slot := t.find(key)
	slot.count++
	if slot.key == key {
		return
	}
	slot.key = key
	t.used++
	// A small table is kept emptier, so that nearly every key is at home.
	if small := len(t.slots) < 1<<13; 4*t.used > 3*len(t.slots) || small && 8*t.used > len(t.slots) {
		grown := newOutcomeCounts(len(t.slots))
		for c := range t.seen {
			*grown.find(c.key) = c
		}
		t.slots, t.shift = grown.slots, grown.shift
	}
}

func (t *outcomeCounts) seen(yield func(outcomeCount) bool) {
	for _, c := range t.slots {
		if c.key != 0 && !yield(c) {
			return
		}
	}
}
