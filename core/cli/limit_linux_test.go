package cli_test

import (
	"syscall"
	"testing"

	"example.com/mixwell/core/cli"
	"example.com/mixwell/core/mdp/mdptest"
)

func TestOneHugeAllocationIsStoppedEarly(t *testing.T) {
	mdptest.Slow(t)
	for range 20 {
		_, _, err := run(&cli.Run{Scenario: "-"}, scripted("x = [0] * 80000000"))
		mdptest.Refuses(t, err, "was stopped")
	}
	var usage syscall.Rusage
	mdptest.Must(0, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage))
	if usage.Maxrss > 700<<10 {
		t.Errorf("a child took %d MB", usage.Maxrss>>10)
	}
}
