// Package kind lets a learner or an explorer be declared once. Its checks, its defaults, its description and the
// page's form for it all follow from the declaration.
package kind

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/util/fault"
)

// Declaration is all that is known of a kind without running it.
type Declaration struct {
	Name   string  `json:"name"`  // in a scenario
	Title  string  `json:"title"` // on the page
	About  string  `json:"about"` // one or two plain sentences
	Params []Param `json:"params,omitempty"`
	// Group is the heading under which the page's menu lists it. Kinds with none come first.
	Group string `json:"group,omitempty"`
	// NeedsBounds is true of a kind that rests on the least or the greatest possible value, which γ = 1 does not give.
	NeedsBounds bool `json:"-"`
}

// Declared returns the declaration, so that any type that embeds one can go in a List.
func (d Declaration) Declared() Declaration { return d }

// List is the kinds of one family, in the order of the page's menu.
type List[K interface{ Declared() Declaration }] []K

// Names lists the kinds' names.
func (list List[K]) Names() (names []string) {
	for _, k := range list {
		names = append(names, k.Declared().Name)
	}
	return names
}

// Find looks a kind up, in any letter case.
func (list List[K]) Find(path, name string) (found K, err error) {
	names := list.Names()
	if name, err = fault.Word(path, "kind", name, names); err != nil {
		return found, err
	}
	return list[slices.Index(names, name)], nil
}

// Params gives the settings of the kind with that name, or nil if there is no such kind.
func (list List[K]) Params(name string) []Param {
	k, err := list.Find("", name)
	if err != nil {
		return nil
	}
	return k.Declared().Params
}

// Keys lists the key of every setting of any of the kinds.
func (list List[K]) Keys() (keys []string) {
	for _, k := range list {
		for _, p := range k.Declared().Params {
			if !slices.Contains(keys, p.Key) {
				keys = append(keys, p.Key)
			}
		}
	}
	return keys
}

// Check gives the values of one of the kinds, with their defaults filled in. It refuses one that is out of range, or
// that the kind would ignore. Others lists further keys that the same object may have, to suggest for a misspelt one.
func (list List[K]) Check(path string, declared Declaration, given Values, others ...string) (Values, error) {
	raw := Values{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		spelt, err := fault.Word(path, "key", key, append(list.Keys(), others...))
		switch {
		case err != nil:
			return nil, err
		case given[key] == nil:
		case !declared.has(spelt):
			return nil, Foreign(path+"."+spelt, declared.Name, list.owners(spelt))
		default:
			raw[spelt] = given[key]
		}
	}
	checked := Values{}
	for _, p := range declared.Params {
		value, isGiven := raw[p.Key]
		var err error
		switch applies := p.When.Holds(checked); {
		case isGiven && !applies && checked.Has(p.When.Unless):
			err = fault.At(path+"."+p.Key, "%q takes the place of this; remove one of the two", p.When.Unless)
		case isGiven && !applies:
			err = fault.At(path+"."+p.Key, "this belongs to %s %s; change that or remove it", p.When.Key, either(p.When.Choices))
		case isGiven:
			checked[p.Key], err = p.read(path+"."+p.Key, value)
		case applies && p.Default != nil:
			checked[p.Key] = p.Default
		}
		if err != nil {
			return nil, err
		}
	}
	return checked, nil
}

// Foreign is the error for a field that the named kind lacks. Owners names the kinds that have it.
func Foreign(path, kindName string, owners []string) error {
	return fault.At(path, "this belongs to kind %s, not %q; change the kind or remove it", either(owners), kindName)
}

func (list List[K]) owners(key string) (names []string) {
	for _, k := range list {
		if k.Declared().has(key) {
			names = append(names, k.Declared().Name)
		}
	}
	return names
}

func (d Declaration) has(key string) bool {
	return slices.ContainsFunc(d.Params, func(p Param) bool { return p.Key == key })
}

// Takes reports whether a setting applies to the kind, given the choices made in raw, whose keys are in lower case.
// For example, "epsilon" does not apply once "choice" is "softmax".
func (d Declaration) Takes(key string, raw Values) bool {
	chosen := Values{}
	for _, p := range d.Params {
		if strings.EqualFold(p.Key, key) {
			return p.When.Holds(chosen)
		}
		chosen[p.Key] = p.Default
		if given := raw[strings.ToLower(p.Key)]; given != nil {
			chosen[p.Key], _ = p.read("", given) // a bad value is refused later
		}
	}
	return false
}

// Describe is the title with the main settings, and any other that is not at its default.
func (d Declaration) Describe(values Values) string {
	parts := []string{d.Title}
	for _, p := range d.Params {
		switch value := values[p.Key]; {
		case value == nil || p.More && value == p.Default:
		case p.Choices != nil:
			parts = append(parts, p.Choices[slices.IndexFunc(p.Choices, func(c Choice) bool { return c.Name == value })].Label)
		default:
			parts = append(parts, fmt.Sprintf("%s = %s", p.Symbol, values.Text(p.Key)))
		}
	}
	return strings.Join(parts, ", ")
}

func either(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return strings.Join(quoted, " or ")
}
