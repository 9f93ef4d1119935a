// Package memo keeps the latest few results of a computation.
package memo

import (
	"slices"
	"sync"
)

// size lets an edit be undone, or a pin be worked out, without losing the current results.
const size = 4

// Memo is ready as its zero value, and goroutines may share it.
type Memo[T any] struct {
	lock    sync.Mutex
	entries []entry[T] // the most recent last
	extra   int
}

type entry[T any] struct {
	key   string
	value T
}

// Get computes what it lacks. It holds no lock meanwhile, since that may yield. A failure is not kept.
func (m *Memo[T]) Get(key string, compute func() (T, error)) (T, error) {
	value, found := m.Find(key)
	if !found {
		var err error
		if value, err = compute(); err != nil {
			return value, err
		}
	}
	m.Put(key, value)
	return value, nil
}

// Find looks a key up.
func (m *Memo[T]) Find(key string) (value T, found bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	for _, e := range m.entries {
		if e.key == key {
			return e.value, true
		}
	}
	return value, false
}

// Put makes a value the most recent, and forgets the oldest if there is no room.
func (m *Memo[T]) Put(key string, value T) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.entries = append(slices.DeleteFunc(m.entries, func(e entry[T]) bool { return e.key == key }), entry[T]{key, value})
	m.entries = slices.Delete(m.entries, 0, max(0, len(m.entries)-size-m.extra))
}

// Values lists all that it holds.
func (m *Memo[T]) Values() (values []T) {
	m.lock.Lock()
	defer m.lock.Unlock()
	for _, e := range m.entries {
		values = append(values, e.value)
	}
	return values
}

// Forget drops the values that are unwanted.
func (m *Memo[T]) Forget(unwanted func(T) bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.entries = slices.DeleteFunc(m.entries, func(e entry[T]) bool { return unwanted(e.value) })
}

// Widen makes room for at least that many results beside the usual few.
func (m *Memo[T]) Widen(extra int) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.extra = max(m.extra, extra)
}

// Keep makes those keys the most recent, and forgets all others but the latest.
func (m *Memo[T]) Keep(keys []string) {
	m.lock.Lock()
	defer m.lock.Unlock()
	var kept, others []entry[T]
	for _, e := range m.entries {
		if slices.Contains(keys, e.key) {
			kept = append(kept, e)
		} else {
			others = []entry[T]{e}
		}
	}
	m.entries = slices.Concat(others, kept)
}
