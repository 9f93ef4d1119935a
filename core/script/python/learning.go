package python

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"example.com/mixwell/core/portable"
	"example.com/mixwell/core/sample"
)

// ForLearning is Builtins with random and defaultdict. One changed bit can change all of a learner's later steps, so
// its powers and logarithms are those of package portable.
func ForLearning(write func(text string), stream sample.Random) starlark.StringDict {
	scope := Builtins(write)
	collections := newModule("collections", map[string]Function{"defaultdict": newDefaultDict})
	maps.Copy(scope, starlark.StringDict{
		"random": randomModule(stream), "collections": collections, "defaultdict": collections.Members["defaultdict"],
		"pow": powBy(portablePow).Builtin("pow"),
	})
	maps.Copy(scope["math"].(*starlarkstruct.Module).Members, newModule("math", map[string]Function{
		"exp": unary(portableExp), "exp2": unary(func(x float64) float64 { return portablePow(2, x) }),
		"log": logBy(portableLog), "log2": logarithm(inBase(2)), "log10": logarithm(inBase(10)),
		"pow": binary(portablePow),
	}).Members)
	return scope
}

// module lists what it has when it is asked for anything else.
type module struct{ starlarkstruct.Module }

func newModule(name string, functions map[string]Function) *module {
	m := &module{starlarkstruct.Module{Name: name, Members: starlark.StringDict{}}}
	for member, function := range functions {
		m.Members[member] = function.Builtin(member)
	}
	return m
}

func (m *module) Attr(name string) (starlark.Value, error) {
	if member, has := m.Members[name]; has {
		return member, nil
	}
	if m.Name == "random" && name == "seed" {
		return nil, errors.New("random is already seeded, by the scenario's seed and the run; remove random.seed")
	}
	return nil, fmt.Errorf("%s has no .%.40s here; it has %s", m.Name, name, strings.Join(m.Members.Keys(), ", "))
}

func portableExp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return portable.Exp(x)
}

// portableLog takes any x above 0.
func portableLog(x float64) float64 {
	const doublings = 200
	switch {
	case !isFinite(x):
		return x
	case x < 1e-290:
		return portable.Log(math.Ldexp(x, doublings)) - doublings*math.Ln2
	}
	return portable.Log(x)
}

// inBase gives a logarithm that is exact at the base's whole powers.
func inBase(base float64) func(float64) float64 {
	return func(x float64) float64 {
		y := portableLog(x) / portableLog(base)
		if whole := math.Round(y); math.Pow(base, whole) == x {
			return whole
		}
		return y
	}
}

// portablePow leaves whole powers, square roots and special cases to math.Pow, which only multiplies or takes a root
// for those.
func portablePow(x, y float64) float64 {
	whole, fraction := math.Modf(y)
	if fraction == 0 || math.Abs(y) == 0.5 || x <= 0 || !isFinite(x) || !isFinite(y) {
		return math.Pow(x, y)
	}
	return math.Pow(x, whole) * portable.Exp(float64(fraction*portableLog(x)))
}
