package python

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"go.starlark.net/starlark"

	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/util/portable"
)

// random is the module of that name. Its draws are the same on every machine, though they are not Python's.
type random struct{ *sample.Variates }

func randomModule(variates *sample.Variates) *module {
	r := &random{variates}
	return newModule("random", map[string]Function{
		"random": r.unit, "uniform": r.uniform, "randint": r.randint, "randrange": r.randrange,
		"choice": r.choice, "choices": r.choices, "sample": r.sample, "shuffle": r.shuffle,
		"gauss": r.gauss, "normalvariate": r.gauss, "betavariate": r.beta,
	})
}

func (r *random) unit(c Call) (starlark.Value, error) {
	if len(c.Positional)+len(c.Named) > 0 {
		return nil, errors.New("random.random() takes no arguments; for a range, write random.uniform(low, high)")
	}
	return starlark.Float(r.Unit()), nil
}

func (r *random) uniform(c Call) (starlark.Value, error) {
	var a, b Number
	err := c.Unpack("a", &a, "b", &b)
	return starlark.Float(float64(a) + float64(float64(b-a)*r.Unit())), err
}

// randint draws a whole number from a range that includes both its ends.
func (r *random) randint(c Call) (starlark.Value, error) {
	var a, b int64
	if err := c.Unpack("a", &a, "b", &b); err != nil {
		return nil, err
	}
	if count := b - a + 1; a <= b && count > 0 {
		return starlark.MakeInt64(a + int64(r.Below(int(count)))), nil
	}
	return nil, fmt.Errorf("randint(%d, %d) needs its lower end first, and fewer than 2⁶³ numbers to choose from", a, b)
}

func (r *random) randrange(c Call) (starlark.Value, error) {
	numbers, err := starlark.Call(c.Thread, starlark.Universe["range"], c.Positional, c.Named)
	if err != nil {
		return nil, err
	}
	return r.choice(Call{Name: c.Name, Positional: starlark.Tuple{numbers}})
}

// population is what a function chooses from.
func (c Call) population(value starlark.Value) (starlark.Indexable, error) {
	items, isSequence := value.(starlark.Indexable)
	switch {
	case !isSequence:
		return nil, fmt.Errorf("random.%s needs a list, and got a value of type %s; for a dict's keys, write list(d)",
			c.Name, value.Type())
	case items.Len() == 0:
		return nil, fmt.Errorf("random.%s has nothing to choose from: the %s is empty", c.Name, value.Type())
	}
	return items, nil
}

func (r *random) choice(c Call) (starlark.Value, error) {
	if len(c.Positional) == 1 && len(c.Named) == 0 { // the usual call, at each step
		if items, isList := c.Positional[0].(*starlark.List); isList && items.Len() > 0 {
			return items.Index(r.Below(items.Len())), nil
		}
	}
	var value starlark.Value
	if err := c.Unpack("seq", &value); err != nil {
		return nil, err
	}
	items, err := c.population(value)
	if err != nil {
		return nil, err
	}
	return items.Index(r.Below(items.Len())), nil
}

// choices draws k times, with replacement.
func (r *random) choices(c Call) (starlark.Value, error) {
	var value starlark.Value
	var weights starlark.Iterable
	k := 1
	if err := c.Unpack("population", &value, "weights??", &weights, "k?", &k); err != nil {
		return nil, err
	}
	items, err := c.population(value)
	if err != nil {
		return nil, err
	}
	draw := func() int { return r.Below(items.Len()) }
	if weights != nil {
		sums, err := c.runningSums(weights, items.Len())
		if err != nil {
			return nil, err
		}
		draw = func() int { return sort.SearchFloat64s(sums, r.Unit()*sums[len(sums)-1]) }
	}
	var drawn []starlark.Value
	for range k {
		drawn = append(drawn, items.Index(draw()))
	}
	return starlark.NewList(drawn), nil
}

func (c Call) runningSums(weights starlark.Iterable, count int) ([]float64, error) {
	sums, err := c.floats(weights)
	if err != nil {
		return nil, err
	}
	if len(sums) != count || slices.Min(sums) < 0 {
		return nil, errors.New("random.choices needs a weight of 0 or more for each item")
	}
	for i := 1; i < count; i++ {
		sums[i] += sums[i-1]
	}
	if total := sums[count-1]; total == 0 || !isFinite(total) {
		return nil, errors.New("random.choices needs weights whose sum is finite and above 0")
	}
	return sums, nil
}

// sample draws k items without replacement. It is the start of a shuffle, with the swaps kept aside.
func (r *random) sample(c Call) (starlark.Value, error) {
	var value starlark.Value
	var k int
	if err := c.Unpack("population", &value, "k", &k); err != nil {
		return nil, err
	}
	items, err := c.population(value)
	if err != nil {
		return nil, err
	}
	if k < 0 || k > items.Len() {
		return nil, fmt.Errorf("random.sample can't draw %d different items from %d", k, items.Len())
	}
	var drawn []starlark.Value
	shifts := map[int]int{} // the item now at place i began at i + shifts[i]
	for i := range k {
		j := i + r.Below(items.Len()-i)
		drawn = append(drawn, items.Index(j+shifts[j]))
		shifts[j] = i + shifts[i] - j
	}
	return starlark.NewList(drawn), nil
}

// shuffle is the Fisher–Yates shuffle, in place.
func (r *random) shuffle(c Call) (starlark.Value, error) {
	var items *starlark.List
	if err := c.Unpack("x", &items); err != nil {
		return nil, err
	}
	for i := items.Len() - 1; i > 0; i-- {
		j := r.Below(i + 1)
		last, drawn := items.Index(i), items.Index(j)
		if err := items.SetIndex(i, drawn); err != nil {
			return nil, err
		}
		_ = items.SetIndex(j, last) // the list has just proved that it can be changed
	}
	return starlark.None, nil
}

func (r *random) gauss(c Call) (starlark.Value, error) {
	mean, deviation := Number(0), Number(1)
	err := c.Unpack("mu?", &mean, "sigma?", &deviation)
	return starlark.Float(float64(mean) + float64(float64(deviation)*r.Normal())), err
}

// beta is X/(X+Y), for gamma variates with the two shapes. It goes by logarithms, as both underflow at small shapes.
func (r *random) beta(c Call) (starlark.Value, error) {
	var a, b Number
	if err := c.Unpack("alpha", &a, "beta", &b); err != nil {
		return nil, err
	}
	if !(a > 0 && b > 0) || math.IsInf(float64(a+b), 0) {
		return nil, fmt.Errorf("betavariate(%v, %v) needs two finite numbers above 0; start each count at 1", a, b)
	}
	logX, logY := r.logGamma(float64(a)), r.logGamma(float64(b))
	return starlark.Float(1 / (1 + quickExp(logY-logX))), nil
}

// logGamma is the logarithm of a gamma variate. Below shape 1, Gamma(shape) is Gamma(shape+1)·U^(1/shape).
func (r *random) logGamma(shape float64) float64 {
	if shape >= 1 {
		return portable.Log(r.Gamma(shape))
	}
	return portable.Log(r.Gamma(shape+1)) + portable.Log(r.Unit())/shape
}
