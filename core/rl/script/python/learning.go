package python

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/util/portable"
)

// ForLearning is Builtins with random and defaultdict. Its powers and logarithms are the quick ones of package
// portable, whose last bits decide the steps of saved scripts.
func ForLearning(write func(text string), variates *sample.Variates) starlark.StringDict {
	scope := Builtins(write)
	collections := newModule("collections", map[string]Function{"defaultdict": newDefaultDict})
	maps.Copy(scope, starlark.StringDict{
		"random": randomModule(variates), "collections": collections, "defaultdict": collections.Members["defaultdict"],
		"pow": powBy(quickPow).Builtin("pow"),
	})
	maps.Copy(scope["math"].(*starlarkstruct.Module).Members, newModule("math", map[string]Function{
		"exp": unary(quickExp), "exp2": unary(func(x float64) float64 { return quickPow(2, x) }),
		"log": logBy(quickLog), "log2": logarithm(inBase(2)), "log10": logarithm(inBase(10)),
		"pow": binary(quickPow),
	}).Members)
	return scope
}

// module is a Starlark module that, asked for a member that it lacks, lists those that it has.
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

func quickExp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return portable.Exp(x)
}

// quickLog is portable.Log, extended to every x above 0.
func quickLog(x float64) float64 {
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
		y := quickLog(x) / quickLog(base)
		if whole := math.Round(y); math.Pow(base, whole) == x {
			return whole
		}
		return y
	}
}

func quickPow(x, y float64) float64 {
	if isPlainPower(x, y) {
		return math.Pow(x, y)
	}
	whole, fraction := math.Modf(y)
	return math.Pow(x, whole) * portable.Exp(float64(fraction*quickLog(x)))
}
