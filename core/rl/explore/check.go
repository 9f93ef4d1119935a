package explore

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/kind"
)

// The longest script and the longest label, in characters.
const (
	maxSource = 20_000
	MaxLabel  = 60
)

// kindFields lists the fields of a Spec that some kinds take and others refuse.
var kindFields = []string{"weights", "source", "sliders", "overrides", "recording"}

func (s *Spec) has(field string) bool {
	return map[string]bool{
		"weights": s.Weights != nil, "source": s.Source != "", "sliders": s.Sliders != nil, "overrides": len(s.Overrides) > 0,
		"recording": s.Recording != nil,
	}[field]
}

// Check refuses an explorer that does not fit the world, and fills in the defaults. CheckState refuses a
// name that is no place in the world.
func (s *Spec) Check(actions []string, checkState func(path, name string) error) error {
	err := fault.First(
		s.checkKind(), fault.Length("explore.label", s.Label, MaxLabel), fault.Length("explore.source", s.Source, maxSource),
	)
	if err == nil && len(s.Overrides) > 0 && s.Learns() {
		return fault.At("explore.overrides", "a script that learns takes no painted cells; remove them")
	}
	if err == nil && s.Kind == Recorded && (s.Recording == nil || s.Recording.IsStub()) {
		return fault.At("explore.recording", "there are no steps; open the file that env.save wrote, or a CSV of steps")
	}
	if err == nil && s.Kind == Weighted {
		s.Weights, err = s.Weights.checked("explore.weights", actions)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Overrides)) {
		if err = fault.First(err, checkState("explore.overrides", name)); err != nil {
			break
		}
		s.Overrides[name], err = s.Overrides[name].checked("explore.overrides."+name, actions)
	}
	return err
}

// checkKind refuses a field that the kind would ignore.
func (s *Spec) checkKind() error {
	k, err := Kinds.Find("explore.kind", cmp.Or(s.Kind, s.impliedKind()))
	if err != nil {
		return err
	}
	s.Kind = k.Name
	if s.Values, err = Kinds.Check("explore", k.Declaration, s.Values, append(kindFields, "kind", "label")...); err != nil {
		return err
	}
	for _, field := range kindFields {
		if s.has(field) && !slices.Contains(k.Fields, field) {
			return kind.Foreign("explore."+field, k.Name, owners(field))
		}
	}
	return nil
}

// impliedKind is the first kind, other than a built-in agent, that has one of the fields given. Overrides go with any, and so imply none.
func (s *Spec) impliedKind() string {
	for _, k := range Kinds {
		telling := slices.ContainsFunc(k.Fields, func(field string) bool { return field != "overrides" && s.has(field) })
		for key := range s.Values {
			telling = telling || k.Takes(strings.ToLower(key), nil)
		}
		if telling && k.agent == nil {
			return k.Name
		}
	}
	return Uniform
}

func owners(field string) (names []string) {
	for _, k := range Kinds {
		if slices.Contains(k.Fields, field) {
			names = append(names, k.Name)
		}
	}
	return names
}

// ParamKeys lists the settings that any kind declares.
func ParamKeys() []string { return Kinds.Keys() }

// Picks reports whether a key, such as "kind" or "choice", decides which other fields an explorer takes.
func Picks(key string) bool {
	return key == "kind" || slices.ContainsFunc(Kinds, func(k *Kind) bool {
		return slices.ContainsFunc(k.Params, func(p kind.Param) bool { return p.Key == key && (p.Choices != nil || p.Offered != 0) })
	})
}

// Refuser tells which keys an explorer, as parsed JSON, has no use for under its kind and its choices.
func Refuser(explorer map[string]any) func(key string) bool {
	values := kind.Values{}
	for key, value := range explorer {
		values[strings.ToLower(key)] = value
	}
	k, err := Kinds.Find("", values.Word("kind"))
	// The best fixed policy overrides every state, which would leave a new kind nothing to decide.
	best := values.Word("label") == BestLabel
	return func(key string) bool {
		switch key = strings.ToLower(key); {
		case err != nil:
			return false
		case best && (key == "label" || key == "overrides"):
			return true
		case slices.Contains(kindFields, key):
			return !slices.Contains(k.Fields, key)
		}
		isParam := slices.ContainsFunc(ParamKeys(), func(param string) bool { return strings.EqualFold(param, key) })
		return isParam && !k.Takes(key, values)
	}
}
