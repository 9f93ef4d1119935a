package importer

import (
	"maps"
	"slices"
	"strings"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/world/grid"
)

// ReadOnto is Read, but a map replaces only the map of a checked scenario, whose letters keep their meanings.
func ReadOnto(base *scenario.Scenario, data []byte, tiles map[string]string, pace mdp.Pace) (*Import, error) {
	r := &reading{tiles: tiles, pace: pace}
	if base.World.IsMap() {
		r.onto = base
	}
	return r.read(data)
}

// isSettled reports whether the scenario that is being edited has settled what a letter means.
func (r *reading) isSettled(letter string) bool {
	if r.onto == nil {
		return false
	}
	_, defined := r.onto.World.Tiles[letter]
	return defined || slices.ContainsFunc(r.onto.World.Map, func(row string) bool { return strings.Contains(row, letter) })
}

// plainRows gives the rows of a text that is just a map in the edited scenario's legend, and otherwise nil.
func (r *reading) plainRows(text string) []string {
	if r.onto == nil || len(text) > maxMapBytes {
		return nil
	}
	legend := r.onto.World.Legend()
	var rows []string
	for line := range strings.Lines(text) {
		row := strings.TrimSpace(line)
		if strings.ContainsFunc(row, func(letter rune) bool { _, known := legend[letter]; return !known }) {
			return nil
		}
		if row != "" {
			rows = append(rows, row)
		}
	}
	return rows
}

// replaceMap also takes any tiles that the new map adds.
func (r *reading) replaceMap(rows []string, added map[string]grid.Tile) error {
	r.Scenario = r.onto.WithMap(rows)
	if added != nil {
		maps.Copy(added, r.onto.World.Tiles)
		r.Scenario.World.Tiles = added
	}
	return r.Scenario.Check()
}
