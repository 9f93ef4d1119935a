package interpreter

import "testing"

// LowerLimits sets the limits on operations for one test, which must not run in parallel with others.
func LowerLimits(t *testing.T, perCall, perRun, perStep uint64) {
	t.Helper()
	usual := limits
	t.Cleanup(func() { limits = usual })
	limits.perCall, limits.perRun, limits.perStep = perCall, perRun, perStep
}
