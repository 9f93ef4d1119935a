package scenario

import (
	"maps"
	"strings"

	"example.com/mixwell/core/explore"
)

// spelling is the key as the document has it, in any letter case, or else as given.
func (d Document) spelling(key string) string {
	if _, exact := d[key]; !exact {
		for existing := range d {
			if strings.EqualFold(existing, key) {
				return existing
			}
		}
	}
	return key
}

// Set puts a value at a dotted path, such as "explore.weights.left". Keys match in any letter case.
func (d Document) Set(path string, value any) {
	key, rest, nested := strings.Cut(path, ".")
	if key = d.spelling(key); !nested {
		d[key] = value
		return
	}
	inner, isObject := d[key].(map[string]any)
	if !isObject {
		inner = map[string]any{}
		d[key] = inner
	}
	Document(inner).Set(rest, value)
}

// Apply makes a link's settings, each a path and a value. One that picks the explorer's kind, or one of its choices,
// goes first, and drops the fields that the explorer would then refuse.
func (d Document) Apply(settings [][2]string) {
	picked := false
	for _, setting := range settings {
		if key, inExplorer := strings.CutPrefix(strings.ToLower(setting[0]), "explore."); inExplorer && explore.Picks(key) {
			d.Set(setting[0], setting[1])
			picked = true
		}
	}
	if picked {
		explorer := d[d.spelling("explore")].(map[string]any) // Set has made it one
		refused := explore.Refuser(explorer)
		maps.DeleteFunc(explorer, func(key string, _ any) bool { return refused(key) })
	}
	for _, setting := range settings {
		d.Set(setting[0], setting[1])
	}
}
