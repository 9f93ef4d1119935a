package cli

import (
	"sync"
	"sync/atomic"
	"time"
)

const awakeTick = 20 * time.Millisecond

// awakeTicks starts counting when it is first called. A ticker drops the ticks that it misses.
var awakeTicks = sync.OnceValue(func() *atomic.Int64 {
	ticks := new(atomic.Int64)
	go func() {
		for range time.Tick(awakeTick) {
			ticks.Add(1)
		}
	}()
	return ticks
})

// timeAwake is a clock that stands still while the program is suspended, or the machine asleep.
func timeAwake() time.Duration { return time.Duration(awakeTicks().Load()) * awakeTick }
