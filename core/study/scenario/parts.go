package scenario

import (
	"maps"
	"slices"
	"strings"

	"example.com/mixwell/core/rl/explore"
)

// worldForms is the keys of which a world has just one.
var worldForms = []string{"map", "transitions", "family"}

// WithPart is a checked copy with a partial scenario laid over it. The part's world or explorer is merged with the
// present one, key by key, unless it is of another form or kind. Then it replaces it.
func (s *Scenario) WithPart(part Document) (*Scenario, error) {
	d := s.Document()
	for key, value := range part {
		key = d.spelling(key)
		given, isObject := value.(map[string]any)
		if present, has := d[key].(map[string]any); isObject && has && joins(key, present, given) {
			for inner, value := range given {
				present[Document(present).spelling(inner)] = value
			}
		} else {
			d[key] = value
		}
	}
	return d.Scenario()
}

// joins reports whether the object given under a key is to be merged with the present one.
func joins(key string, present, given Document) bool {
	has := func(d Document, key string) bool { return d[d.spelling(key)] != nil }
	if key == "world" {
		replaces := func(form string) bool { return has(given, form) && (form != "map" || !has(present, form)) }
		return !slices.ContainsFunc(worldForms, replaces)
	}
	return !has(given, "kind") && !slices.ContainsFunc(slices.Collect(maps.Keys(given)), explore.Refuser(present))
}

// WithKeysOf is a checked copy that takes some keys, as CheckKeys spells them, from another scenario, and nothing else.
// A key that the other lacks keeps its value, unless leaving it out is itself a choice, as for a target or an
// explorer's field. Then it is removed.
func (s *Scenario) WithKeysOf(other Document, paths []string) (*Scenario, error) {
	d := s.Document()
	take := func(into, from Document, key string, optional bool) {
		if value, has := from[from.spelling(key)]; has {
			into[key] = value
		} else if optional {
			delete(into, key)
		}
	}
	for _, path := range paths {
		outer, inner, nested := strings.Cut(path, ".")
		if from, has := other[other.spelling(outer)].(map[string]any); nested && has {
			take(d[outer].(map[string]any), from, inner, outer == "explore" || inner == "tiles" || inner == "shuffle")
		} else if !nested {
			take(d, other, outer, outer == "target" || outer == "timeLimit" || outer == "rivals")
		}
	}
	// If the explorer's kind has changed, drop the old kind's fields that the new one would refuse.
	if explorer, is := d["explore"].(map[string]any); is && !slices.Contains(paths, "explore") {
		refused := explore.Refuser(explorer)
		maps.DeleteFunc(explorer, func(key string, _ any) bool { return refused(key) && !slices.Contains(paths, "explore."+key) })
	}
	return d.Scenario()
}
