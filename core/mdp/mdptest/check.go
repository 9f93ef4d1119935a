package mdptest

import (
	"math"
	"strings"
	"testing"
)

// Must panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Near fails unless got is within tolerance of want.
func Near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, not within %.3g of %v", what, got, tolerance, want)
	}
}

// AllNear is Near for each entry of want. It reports only the first that fails.
func AllNear(t testing.TB, what string, got, want []float64, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(got[i]-want[i]) <= tolerance) {
			t.Errorf("%s[%d] is %v, not within %.3g of %v", what, i, got[i], tolerance, want[i])
			return
		}
	}
}

// Refuses fails unless there is an error that says each of the phrases.
func Refuses(t testing.TB, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error is %v; it should say %q", err, phrase)
		}
	}
}

// Slow leaves a test out of `make quick`, which runs the tests with -short.
func Slow(t testing.TB) {
	if testing.Short() {
		t.Skip("it is slow")
	}
}
