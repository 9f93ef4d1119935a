// Package memo is the cache of results that are slow to work out.
//
// It keeps the latest few results of each stage of the work. Those of worlds that are no longer in use are also limited
// by size, since WebAssembly never gives memory back, and the results of one large world can take hundreds of megabytes.
package memo

import (
	"slices"
	"strings"
	"sync"
)

const (
	// usualWidth is how many results each stage keeps. It lets an edit be undone, or a pinned scenario be worked out,
	// without losing the current results.
	usualWidth = 4
	// sparePairs is the greatest total size, in state-action pairs, of the worlds that keep their results while not in
	// use.
	sparePairs = 20_000
)

// Key names a result.
type Key struct {
	Stage, ID string
	Owner     Owner // left zero for a small result, which a change of world never drops
}

// Owner is the world that a result belongs to. It counts as in use while its Name is a prefix of the name given to
// TurnTo, so a name that leaves out γ is in use at any γ.
type Owner struct {
	Name  string
	Pairs int
}

// Cache is ready as its zero value, and goroutines may share it.
type Cache struct {
	lock    sync.Mutex
	entries []entry // the most recent last
	extra   int
	inUse   string
}

type entry struct {
	Key
	value any
}

// Get computes what the cache lacks. It holds no lock meanwhile, since that may yield. A failure is not kept.
func Get[T any](c *Cache, key Key, compute func() (T, error)) (T, error) {
	value, found := Find[T](c, key)
	if !found {
		computed, err := compute()
		if err != nil {
			return computed, err
		}
		if value, found = Find[T](c, key); !found { // another caller may have been quicker, and all must share one
			value = computed
		}
	}
	c.Put(key, value)
	return value, nil
}

// Find looks a result up by its stage and ID.
func Find[T any](c *Cache, key Key) (value T, found bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if at := slices.IndexFunc(c.entries, key.names); at >= 0 {
		return c.entries[at].value.(T), true
	}
	return value, false
}

func (k Key) names(e entry) bool { return e.Stage == k.Stage && e.ID == k.ID }

// All lists the results of a type.
func All[T any](c *Cache) (values []T) {
	c.lock.Lock()
	defer c.lock.Unlock()
	for _, e := range c.entries {
		if value, is := e.value.(T); is {
			values = append(values, value)
		}
	}
	return values
}

// Put makes a result the most recent, and forgets the oldest of its stage if there are too many.
func (c *Cache) Put(key Key, value any) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.entries = append(slices.DeleteFunc(c.entries, key.names), entry{key, value})
	room := usualWidth + c.extra
	c.retain(func(e entry) bool {
		if e.Stage == key.Stage {
			room--
		}
		return e.Stage != key.Stage || room >= 0
	})
}

// retain drops the entries for which stays is false. It asks about the most recent first.
func (c *Cache) retain(stays func(entry) bool) {
	slices.Reverse(c.entries)
	c.entries = slices.DeleteFunc(c.entries, func(e entry) bool { return !stays(e) })
	slices.Reverse(c.entries)
}

// Widen makes room in each stage for that many results beside the usual few, as the rivals of a race need.
func (c *Cache) Widen(extra int) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.extra = max(c.extra, extra)
}

// Keep forgets a stage's results but those with the given IDs, and the latest other.
func (c *Cache) Keep(stage string, ids []string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	others := 0
	c.retain(func(e entry) bool {
		if e.Stage != stage || slices.Contains(ids, e.ID) {
			return true
		}
		others++
		return others == 1
	})
}

// TurnTo names the world in use. Other worlds keep their results, the most recent first, while they fit in sparePairs.
func (c *Cache) TurnTo(world string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.inUse == world {
		return
	}
	c.inUse = world
	room, fits := sparePairs, map[Owner]bool{}
	c.retain(func(e entry) bool {
		if _, decided := fits[e.Owner]; !decided {
			fits[e.Owner] = strings.HasPrefix(world, e.Owner.Name)
			if !fits[e.Owner] && e.Owner.Pairs <= room {
				fits[e.Owner], room = true, room-e.Owner.Pairs
			}
		}
		return fits[e.Owner]
	})
}
