package scenario

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/util/fault"
)

// keyPaths lists the keys of a scenario, and those of its world and its explorer.
func keyPaths() (paths []string) {
	for key, field := range jsonFields(reflect.TypeFor[Scenario]()) {
		paths = append(paths, key)
		if field.Kind() == reflect.Struct {
			for inner := range jsonFields(field) {
				paths = append(paths, key+"."+inner)
			}
		}
	}
	for _, key := range explore.ParamKeys() {
		paths = append(paths, "explore."+key)
	}
	return paths
}

// CheckKeys refuses a path that is no key of a scenario, and spells the others as the format does.
func CheckKeys(place string, paths []string) (err error) {
	for i := range paths {
		if paths[i], err = fault.Word(place, "key", SettingPath(strings.TrimSpace(paths[i])), keyPaths()); err != nil {
			return err
		}
	}
	return nil
}

// CosmeticKeys lists the keys that no result depends on.
func CosmeticKeys() []string { return []string{"title", "note", "version", "explore.label"} }

// Changes lists the keys in which s differs from base, leaving out the free ones and all below them.
func (s *Scenario) Changes(base *Scenario, free []string) (changed []string) {
	after, before := s.flatten(), base.flatten()
	for _, path := range keyPaths() {
		parent, _, _ := strings.Cut(path, ".")
		if after[path] != before[path] && !slices.Contains(free, path) && !slices.Contains(free, parent) {
			changed = append(changed, path)
		}
	}
	return changed
}

func (s *Scenario) flatten() map[string]string {
	var top map[string]json.RawMessage
	_ = json.Unmarshal(s.JSON(), &top) // it is an object
	flat := map[string]string{}
	for key := range top {
		var inner map[string]json.RawMessage
		if json.Unmarshal(top[key], &inner) != nil {
			flat[key] = string(top[key])
		}
		for name, value := range inner {
			flat[key+"."+name] = string(value)
		}
	}
	return flat
}
