//go:build unix

package cli

import (
	"syscall"
	"time"
)

// processorTime is how long this process has run on a processor, over all its threads.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
