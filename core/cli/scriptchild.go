package cli

import (
	"encoding/gob"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
)

// childArgument makes this program run one script and exit.
const childArgument = "--run-script-from-stdin"

// The exit codes of a child that did not finish its job.
const (
	exitOrphaned    = 1
	exitOutOfMemory = 2 // which is also the code of Go's runtime, when the stack or the heap can't grow
	exitStalled     = 3
)

// stallLimit is the processor time that a child may use without a sign of life. Processor time does not pass while
// the child is suspended or waits its turn.
const stallLimit = 5 * time.Second

// childMessage is a piece of a result. With no piece, it only shows that the child is still working.
type childMessage struct{ Piece *script.Result }

// ServeScript must come first in main. In a script's child process, it does not return.
func ServeScript() {
	if len(os.Args) != 2 || os.Args[1] != childArgument {
		return
	}
	runtime.GOMAXPROCS(4)   // the watchdogs need a thread while the script and the collector hold others
	debug.SetGCPercent(400) // a script makes much garbage and keeps little
	debug.SetMemoryLimit(script.MemoryLimit * 3 / 4)
	debug.SetMaxStack(script.MemoryLimit / 4)
	go exitIfTooLarge()
	var job script.Job
	if gob.NewDecoder(os.Stdin).Decode(&job) != nil {
		os.Exit(exitOrphaned)
	}
	go exitWithParent()
	var alive atomic.Bool
	go exitIfStalled(&alive)
	out := gob.NewEncoder(os.Stdout)
	interpreter.Stream(&job, func(piece *script.Result) {
		alive.Store(true)
		if out.Encode(childMessage{piece}) != nil {
			os.Exit(exitOrphaned)
		}
	})
	os.Exit(0)
}

// exitWithParent waits for the end of the input, which the parent holds open for as long as it lives.
func exitWithParent() {
	_, _ = io.Copy(io.Discard, os.Stdin) // an error is an end too
	os.Exit(exitOrphaned)
}

// exitIfStalled ends the child if alive is not set again within stallLimit.
func exitIfStalled(alive *atomic.Bool) {
	lastSign := processorTime()
	for range time.Tick(100 * time.Millisecond) {
		if alive.Swap(false) {
			lastSign = processorTime()
		} else if processorTime()-lastSign > stallLimit {
			os.Exit(exitStalled)
		}
	}
}

// exitIfTooLarge ends the child if its heap passes the limit. It sees a large allocation before the pages are touched,
// unless a garbage collection holds it up; the parent's stopIfTooLarge covers that case.
func exitIfTooLarge() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(time.Millisecond) {
		metrics.Read(heap)
		if heap[0].Value.Uint64() > script.MemoryLimit {
			os.Exit(exitOutOfMemory)
		}
	}
}
