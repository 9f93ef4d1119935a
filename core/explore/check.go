package explore

import (
	"maps"
	"slices"

	"example.com/mixwell/core/fault"
)

// The longest script and the longest label, in characters.
const (
	maxSource = 20_000
	maxLabel  = 60
)

// Check refuses an explorer that does not fit the world, and fills in the defaults. CheckState refuses a
// name that is no place in the world.
func (s *Spec) Check(actions []string, checkState func(path, name string) error) error {
	err := fault.First(s.checkKind(), fault.Length("explore.label", s.Label, maxLabel))
	if err != nil {
		return err
	}
	switch s.Kind {
	case Weighted:
		s.Weights, err = s.Weights.checked("explore.weights", actions)
	case EpsilonGreedy:
		if s.Epsilon == nil {
			s.Epsilon = new(0.1)
		}
		err = fault.Within("explore.epsilon", *s.Epsilon, 0, 1)
	case Softmax:
		if s.Temperature == nil {
			s.Temperature = new(0.1)
		}
		err = fault.Positive("explore.temperature", *s.Temperature)
	case Script:
		err = fault.Length("explore.source", s.Source, maxSource)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Overrides)) {
		if err = fault.First(err, checkState("explore.overrides", name)); err != nil {
			break
		}
		s.Overrides[name], err = s.Overrides[name].checked("explore.overrides."+name, actions)
	}
	return err
}

// checkKind takes a missing kind from the fields, and refuses a field that the kind would ignore.
func (s *Spec) checkKind() error {
	fields := []struct {
		name, kind string
		given      bool
	}{
		{"weights", Weighted, s.Weights != nil},
		{"epsilon", EpsilonGreedy, s.Epsilon != nil},
		{"temperature", Softmax, s.Temperature != nil},
		{"source", Script, s.Source != ""},
		{"sliders", Script, s.Sliders != nil},
	}
	for _, field := range fields {
		if field.given && s.Kind == "" {
			s.Kind = field.kind
		}
	}
	if s.Kind == "" {
		s.Kind = Uniform
	}
	var err error
	if s.Kind, err = fault.Word("explore.kind", "kind", s.Kind, []string{Uniform, Weighted, EpsilonGreedy, Softmax, Script}); err != nil {
		return err
	}
	for _, field := range fields {
		if field.given && field.kind != s.Kind {
			return fault.At("explore."+field.name, "this belongs to kind %q, not %q; change the kind or remove it", field.kind, s.Kind)
		}
	}
	return nil
}

// checked spells each action as the world does.
func (w Weights) checked(path string, actions []string) (Weights, error) {
	spelt, positive := Weights{}, false
	for _, name := range slices.Sorted(maps.Keys(w)) {
		action, err := fault.Word(path, "action", name, actions)
		if err != nil {
			return nil, err
		}
		if _, twice := spelt[action]; twice {
			return nil, fault.At(path, "action %s is given twice", fault.Quote(action))
		}
		if w[name] < 0 {
			return nil, fault.At(path+"."+action, "%v is negative; use a weight of 0 or more", w[name])
		}
		spelt[action], positive = w[name], positive || w[name] > 0
	}
	if !positive {
		return nil, fault.At(path, "every weight is 0; give some action a weight above 0")
	}
	return spelt, nil
}
