package link

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/study/scenario"
)

// DropOutdatedNote takes an example's title and note off a scenario whose map is no longer that example's. Walls may
// come and go, since notes ask for that, but not the size, a start or a prize. A note that a person wrote stays.
func DropOutdatedNote(s *scenario.Scenario) {
	if s.Note == "" {
		return
	}
	withoutWalls := func(a, b string) bool {
		return strings.ReplaceAll(a, "#", ".") == strings.ReplaceAll(b, "#", ".")
	}
	for _, name := range assets.ExampleNames() {
		text, _ := assets.Example(name)
		var example struct {
			Title, Note string
			World       struct{ Map []string }
		}
		_ = json.Unmarshal([]byte(text), &example) // a test opens every example
		if example.Note != s.Note || slices.EqualFunc(example.World.Map, s.World.Map, withoutWalls) {
			continue
		}
		s.Note = ""
		if s.Title == example.Title {
			s.Title = ""
		}
	}
}
