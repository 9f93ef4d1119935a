package scenario

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/rl/recording"
	"example.com/mixwell/core/util/fault"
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

// Set puts a value at a dotted path, such as "explore.weights.left" or "rivals.0.m". Keys match in any letter case.
func (d Document) Set(path string, value any) error {
	key, rest, nested := strings.Cut(path, ".")
	key = d.spelling(key)
	if !nested {
		d[key] = value
		return nil
	}
	if lower := strings.ToLower(key); lower == "rivals" || lower == "learners" {
		return d.setInList(key, rest, value)
	}
	inner, isObject := d[key].(map[string]any)
	if !isObject {
		inner = map[string]any{}
		d[key] = inner
	}
	switch strings.ToLower(key) {
	case "sliders": // a slider's name is exact, and like an action's it may have a dot in it
		inner[rest] = value
	case "weights":
		inner[Document(inner).spelling(rest)] = value
	default:
		return Document(inner).Set(rest, value)
	}
	return nil
}

func (d Document) setInList(key, path string, value any) error {
	list, _ := d[key].([]any)
	place, rest, nested := strings.Cut(path, ".")
	if index, err := strconv.Atoi(place); err == nil && index >= 0 && index < len(list) && nested {
		if item, isObject := list[index].(map[string]any); isObject {
			return Document(item).Set(rest, value)
		}
	}
	return fault.At(fmt.Sprintf("%s.%.60s", key, path), "the scenario lists %d %s; write %s.N.FIELD, with N counted from 0", len(list), key, key)
}

// SettingPath is the place in a scenario of a single setting. A few have short names.
func SettingPath(key string) string {
	switch strings.ToLower(key) {
	case "slip", "stepreward", "bumpreward", "size", "shuffle", "draw", "redraw":
		return "world." + key
	case "epsilon", "temperature":
		return "explore." + key
	}
	return key
}

// explorerField matches a setting of the main explorer or of a rival. Its groups are the rival's index and the setting.
var explorerField = regexp.MustCompile(`^(?:explore|rivals\.(\d+))\.(\w+)$`)

// Apply applies a link's settings, each a path and a value. One that picks an explorer's kind, or one of its choices,
// goes first, and drops the fields that the explorer would then refuse.
func (d Document) Apply(settings [][2]string) error {
	var picked []map[string]any
	for _, setting := range settings {
		parts := explorerField.FindStringSubmatch(strings.ToLower(setting[0]))
		if parts == nil || !explore.Picks(parts[2]) {
			continue
		}
		if err := d.Set(setting[0], setting[1]); err != nil {
			return err
		}
		explorer := d[d.spelling("explore")]
		if index, err := strconv.Atoi(parts[1]); err == nil {
			explorer = d[d.spelling("rivals")].([]any)[index]
		}
		picked = append(picked, explorer.(map[string]any)) // Set has found it to be one
	}
	for _, explorer := range picked {
		refused := explore.Refuser(explorer)
		maps.DeleteFunc(explorer, func(key string, _ any) bool { return refused(key) })
	}
	for _, setting := range settings {
		if err := d.Set(setting[0], setting[1]); err != nil {
			return err
		}
	}
	return d.checkRecordedSettings(settings)
}

// Document turns a checked scenario back into a Document, so that it can be changed. The two share a table's rows
// and the recordings.
func (s *Scenario) Document() Document {
	d, _ := ReadDocument(string(s.Light()), mdp.Unpaced) // it was read once already
	if s.World.ListsRows() {
		d["world"].(map[string]any)["transitions"] = s.World.Transitions
	}
	all := s.Recordings()
	_ = d.FillStubs(func(id string) (*recording.Recording, error) {
		return all[slices.IndexFunc(all, func(r *recording.Recording) bool { return r.ID == id })], nil
	})
	return d
}

// With is a checked copy that has those settings.
func (s *Scenario) With(settings [][2]string) (*Scenario, error) {
	d := s.Document()
	if err := d.Apply(settings); err != nil {
		return nil, err
	}
	return d.Scenario()
}
