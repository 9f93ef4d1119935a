package explore

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/mixwell/core/util/kind"
)

// Names gives each of some checked explorers a short name that no other has. It is the label if there is one, and
// otherwise the kind's title, with the settings in which it differs from others of its kind.
func Names(specs []Spec) []string {
	names := make([]string, len(specs))
	for i := range specs {
		name := specs[i].nameAmong(specs)
		names[i] = name
		for copies := 2; slices.Contains(names[:i], names[i]); copies++ {
			names[i] = fmt.Sprintf("%s (%d)", name, copies)
		}
	}
	return names
}

func (s *Spec) nameAmong(all []Spec) string {
	if s.Label != "" {
		return s.Label
	}
	differs := func(setting func(*Spec) any) bool {
		return slices.ContainsFunc(all, func(other Spec) bool { return other.Kind == s.Kind && setting(&other) != setting(s) })
	}
	declared := s.Declared().Declaration
	declared.Params = slices.DeleteFunc(slices.Clone(declared.Params), func(p kind.Param) bool {
		return !differs(func(of *Spec) any { return of.Values[p.Key] })
	})
	for i := range declared.Params {
		declared.Params[i].More = false // so that a default is named too
	}
	weights, sliders := maps.Clone(s.Weights), maps.Clone(s.Sliders)
	maps.DeleteFunc(weights, func(key string, _ float64) bool { return !differs(func(of *Spec) any { return of.Weights[key] }) })
	maps.DeleteFunc(sliders, func(key string, _ float64) bool { return !differs(func(of *Spec) any { return of.Sliders[key] }) })
	return declared.Describe(s.Values) + listed(weights) + listed(sliders)
}

// Without is a copy that lacks a setting, such as "epsilon" or "weights.up", so that its name does not mention that.
func (s Spec) Without(setting string) Spec {
	s.Values, s.Weights, s.Sliders = maps.Clone(s.Values), maps.Clone(s.Weights), maps.Clone(s.Sliders)
	delete(s.Values, setting)
	delete(s.Weights, strings.TrimPrefix(setting, "weights."))
	delete(s.Sliders, strings.TrimPrefix(setting, "sliders."))
	return s
}
