package python_test

import (
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	starmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/script/python"
)

// printed gives what print shows of an expression, or "error".
func printed(expression string) string {
	var out strings.Builder
	scope := python.Builtins(func(text string) { out.WriteString(text) })
	call := "print(" + expression + ", end='')"
	if _, err := starlark.EvalOptions(&syntax.FileOptions{Set: true}, new(starlark.Thread), "", call, scope); err != nil {
		return "error"
	}
	return out.String()
}

// Each line of the file is an expression, a tab, and what CPython 3.11 printed for it, or "error" if it raised one.
func TestAgreesWithPython(t *testing.T) {
	for line := range strings.Lines(string(mdptest.Must(os.ReadFile("testdata/cpython.tsv")))) {
		expression, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
		got := printed(expression)
		if got != want && !differInLastDigits(expression, got, want) {
			t.Errorf("%s is %s; Python gives %s", expression, got, want)
		}
	}
}

// differInLastDigits allows for the rounding of two mathematical libraries, but not in a whole number or an exact sum.
func differInLastDigits(expression, got, want string) bool {
	x, gotErr := strconv.ParseFloat(got, 64)
	y, wantErr := strconv.ParseFloat(want, 64)
	inexact := strings.HasPrefix(expression, "math.") && !strings.Contains(expression, "fsum") && y != math.Trunc(y)
	return inexact && gotErr == nil && wantErr == nil && math.Abs(x-y) <= 1e-14*math.Abs(y)
}

func TestDocumentedDifferences(t *testing.T) {
	for expression, want := range map[string]string{
		"1 / (1 + math.exp(1000))": "0.0",
		"pow(2, 5000)":             "inf",
		"type(pow(3, 40))":         "float",
		"pow(-8, 0.5)":             "error",
		"math.factorial(10001)":    "error",
	} {
		if got := printed(expression); got != want {
			t.Errorf("%s is %s, want %s", expression, got, want)
		}
	}
}

func TestPrintEndsAListThatHoldsItself(t *testing.T) {
	if got := printed("[x for x in [[]] if not x.append(x)]"); !strings.HasPrefix(got, "[[[") || len(got) > 10_000 {
		t.Errorf("got %d bytes: %.20s", len(got), got)
	}
}

// Saved scripts were written against Starlark's math module, with its math.pow as pow. Its last digits depend on the
// machine; package portable's tests pin those of ours. A whole number must stay exact.
func TestKeepsTheValuesOfStarlarksMath(t *testing.T) {
	scope := python.Builtins(nil)
	values := []starlark.Value{}
	for i := -12; i <= 45; i++ {
		values = append(values, starlark.MakeInt(i), starlark.Float(float64(i)*0.137))
	}
	compare := func(name string, old, now starlark.Value, arguments ...starlark.Value) {
		before, err := starlark.Call(new(starlark.Thread), old, arguments, nil)
		want, _ := starlark.AsFloat(before)
		if err != nil || math.IsNaN(want) || math.IsInf(want, 0) ||
			name == "log" && !bool(arguments[len(arguments)-1].Truth()) {
			return
		}
		after, err := starlark.Call(new(starlark.Thread), now, arguments, nil)
		tolerance := 1e-14 * math.Abs(want)
		if want == math.Trunc(want) && math.Abs(want) < 1e9 {
			tolerance = 0
		}
		if got, _ := starlark.AsFloat(after); err != nil || !(math.Abs(got-want) <= tolerance) {
			t.Fatalf("%s%v was %v, and is %v (%v)", name, arguments, before, after, err)
		}
	}
	for name, old := range starmath.Module.Members {
		now := mdptest.Must(scope["math"].(starlark.HasAttrs).Attr(name))
		if _, isConstant := old.(starlark.Float); isConstant && now != old {
			t.Errorf("%s was %v, and is %v", name, old, now)
		}
		for _, x := range values {
			compare(name, old, now, x)
			for _, y := range values {
				compare(name, old, now, x, y)
				if name == "pow" {
					compare(name, old, scope["pow"], x, y)
				}
			}
		}
	}
}
