// Package assets embeds the example scenarios and the lessons.
package assets

import (
	"embed"
	"io/fs"
	"strings"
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

// ExampleGroup is the examples under one heading of the page's menu.
type ExampleGroup struct {
	Title string
	Names []string
}

// ExampleGroups lists them in the order of the page's menu.
func ExampleGroups() []ExampleGroup {
	return []ExampleGroup{
		{"Worlds", strings.Fields("two-prizes four-rooms four-by-three cliff-walking frozen-lake frozen-lake-8x8 dyna-maze river-swim combination-lock narrow-door big-maze")},
		{"Learning agents", strings.Fields("small-prize bandit sarsa-cliff dyna-planning casino river-race six-arms deep-sea")},
		{"Sutton and Barto 2: bandits", strings.Fields("figure-2-2 figure-2-3 figure-2-4")},
		{"Sutton and Barto 3: MDPs", strings.Fields("figure-3-2 figure-3-5")},
		{"Sutton and Barto 4: dynamic programming", strings.Fields("figure-4-1 policy-iteration figure-4-3")},
		{"Sutton and Barto 6: TD learning", strings.Fields("example-6-2 example-6-5 example-6-6 figure-6-3 figure-6-5")},
		{"Sutton and Barto 7 and 8: n steps, and planning", strings.Fields("figure-7-2 figure-8-2")},
		{"Berkeley's CS188", strings.Fields("book-grid bridge-grid discount-grid")},
		{"Russell and Norvig", strings.Fields("russell-norvig")},
	}
}

// ExampleNames lists the examples in the order of the page's menu.
func ExampleNames() (names []string) {
	for _, group := range ExampleGroups() {
		names = append(names, group.Names...)
	}
	return names
}

// ExampleView is the keys of the view that an example opens on, where its link does not say otherwise.
func ExampleView(name string) map[string]string {
	view := map[string]string{}
	for setting := range strings.FieldsSeq(exampleViews[name]) {
		key, value, _ := strings.Cut(setting, "=")
		view[key] = value
	}
	return view
}

var exampleViews = map[string]string{
	"bandit":           "cost=regret average=mean",
	"dyna-planning":    "cost=episodes",
	"casino":           "cost=regret average=mean",
	"figure-2-2":       "cost=rewardRate",
	"figure-2-3":       "cost=optimalShare",
	"figure-2-4":       "cost=rewardRate",
	"figure-3-2":       "view=value",
	"figure-3-5":       "view=optimal",
	"figure-4-1":       "view=evaluation",
	"policy-iteration": "view=iteration",
	"figure-4-3":       "view=optimal",
	"example-6-2":      "view=learned metric=rmsError axis=linear average=mean",
	"example-6-5":      "cost=episodeSteps axis=linear",
	"example-6-6":      "cost=episodeReward",
	"figure-6-3":       "vary=explore.step=0.1,0.3,0.5,0.7,0.9,1 figure=reward",
	"figure-6-5":       "cost=episodeSteps axis=linear",
	"figure-7-2":       "view=learned vary=learners.0.n=1,2,4,8,16,32,64 figure=rmsError",
	"figure-8-2":       "cost=episodeSteps axis=linear",
	"book-grid":        "view=optimal",
	"bridge-grid":      "view=optimal",
	"discount-grid":    "view=optimal",
	"russell-norvig":   "view=optimal",
}

// Example is the JSON of a scenario.
func Example(name string) (string, bool) {
	data, err := examples.ReadFile("examples/" + name + ".json")
	return string(data), err == nil
}

// Lessons holds a Markdown file for each lesson.
func Lessons() (fs.FS, error) { return fs.Sub(lessons, "lessons") }
