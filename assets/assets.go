// Package assets embeds the example scenarios and the lessons.
package assets

import (
	"embed"
	"io/fs"
)

//go:embed examples
var examples embed.FS

//go:embed lessons
var lessons embed.FS

//go:embed starters
var starters embed.FS

// Starters gives the text of each script that the editor offers.
func Starters() (texts []string) {
	names, _ := fs.Glob(starters, "starters/*") // the pattern is well formed, and embedded files can be read
	for _, name := range names {
		text, _ := starters.ReadFile(name)
		texts = append(texts, string(text))
	}
	return texts
}

// ExampleNames lists the examples in the order of the page's menu.
func ExampleNames() []string {
	return []string{
		"two-prizes", "four-rooms", "four-by-three", "cliff-walking", "frozen-lake", "frozen-lake-8x8",
		"dyna-maze", "river-swim", "combination-lock", "narrow-door", "big-maze",
		"small-prize", "bandit", "sarsa-cliff", "dyna-planning", "casino", "river-race", "six-arms", "deep-sea",
	}
}

// ExampleView is the keys of the view that an example opens on, where its link does not say otherwise.
func ExampleView(name string) map[string]string {
	return map[string]map[string]string{
		"bandit":        {"cost": "regret", "average": "mean"},
		"dyna-planning": {"cost": "episodes"},
		"casino":        {"cost": "regret", "average": "mean"},
	}[name]
}

// Example is the JSON of a scenario.
func Example(name string) (string, bool) {
	data, err := examples.ReadFile("examples/" + name + ".json")
	return string(data), err == nil
}

// Lessons holds a Markdown file for each lesson.
func Lessons() (fs.FS, error) { return fs.Sub(lessons, "lessons") }
