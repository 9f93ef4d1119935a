package cli

import (
	"syscall"
	"time"
)

// processorTime is how long this process has run on a processor, over all its threads.
func processorTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	process, _ := syscall.GetCurrentProcess()                               // a constant
	_ = syscall.GetProcessTimes(process, &created, &exited, &kernel, &user) // it fails only for a bad handle
	duration := func(t syscall.Filetime) time.Duration {
		return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100 * time.Nanosecond
	}
	return duration(kernel) + duration(user)
}
