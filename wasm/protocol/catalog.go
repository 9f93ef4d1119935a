//go:build !lean

package protocol

import (
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/course/roster"
	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/lab"
	"example.com/mixwell/core/study/metric"
	"example.com/mixwell/core/study/rule"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/world/family"
	"example.com/mixwell/core/world/grid"
	"example.com/mixwell/wasm/scene"
)

// Catalog is what the page knows before the engine has loaded. It is written into the site.
type Catalog struct {
	Version     string           `json:"version"`
	Opening     string           `json:"opening,omitempty"` // the fragment of a page that has none
	Still       Still            `json:"still"`
	Examples    []Example        `json:"examples"`
	Experiments []lab.Experiment `json:"experiments"`
	Lessons     []LessonTitle    `json:"lessons"`
	Rules       Rules            `json:"rules"`
}

// Still is the opening scenario's grid, which is shown until the engine has drawn its own.
type Still struct {
	Title   string       `json:"title"`
	Note    string       `json:"note"`
	Caption string       `json:"caption"`
	Board   scene.Board  `json:"board"`
	Legend  scene.Legend `json:"legend"`
	Picture string       `json:"picture"` // in base64
}

// Rules is the defaults, limits, kinds and names that the page needs. It has none of its own.
type Rules struct {
	PinNames        []string           `json:"pinNames"`
	MaxLearners     int                `json:"maxLearners"`
	ExplorerColours []int              `json:"explorerColours"` // one for each explorer that a race can have
	MaxLabel        int                `json:"maxLabel"`
	MaxSide         int                `json:"maxSide"`
	MaxTime         int                `json:"maxTime"`
	MaxTimeLimit    int                `json:"maxTimeLimit"`
	MaxMoves        int                `json:"maxMoves"`
	MaxBytes        int                `json:"maxBytes"`
	MaxStepsBytes   int                `json:"maxStepsBytes"` // of a CSV of steps
	BestLabel       string             `json:"bestLabel"`
	Brushes         map[string]float64 `json:"brushes"` // the value that each starts with
	Explorers       []*explore.Kind    `json:"explorers"`
	Learners        []*learn.Kind      `json:"learners"`
	Families        []*family.Kind     `json:"families"`
	Figures         []metric.Metric    `json:"figures"`
	Views           []kind.Choice      `json:"views"`
	Presets         []Preset           `json:"presets"` // a learner's own colour is its place here
	Measures        []run.Measure      `json:"measures"`
	Costs           []run.Cost         `json:"costs"`
	Goal            bound.Goal         `json:"goal"`
	LeastGoal       bound.Goal         `json:"leastGoal"`
	MostGoal        bound.Goal         `json:"mostGoal"`
	Tracks          []lesson.Track     `json:"tracks"`
	RuleKinds       []string           `json:"ruleKinds"` // the agents that a script can be checked against
	MaxText         int                `json:"maxText"`   // of a written answer
	MaxClassBytes   int                `json:"maxClassBytes"`
}

// MaxStepsBytes is the largest CSV of steps that the page opens. It must hold the file in memory, unlike the command line.
const MaxStepsBytes = 128 << 20

// Preset is a learner that the page offers to add.
type Preset struct {
	Label string     `json:"label"`
	Spec  learn.Spec `json:"spec"`
}

// NewRules gathers them from the packages that enforce them.
func NewRules() Rules {
	r := Rules{
		PinNames: link.PinNames(), MaxLearners: scenario.MaxLearners, MaxSide: grid.MaxSide, MaxTime: link.MaxTime,
		MaxBytes: scenario.MaxBytes, BestLabel: explore.BestLabel, Brushes: grid.BrushValues(), Goal: bound.DefaultGoal(),
	}
	r.ExplorerColours, r.Families, r.Figures = link.ExplorerColours(), family.Kinds, metric.All
	r.Views, r.MaxMoves, r.MaxLabel = link.Views, link.MaxMoves, explore.MaxLabel
	r.Explorers, r.Learners, r.Measures, r.Costs = explore.Kinds, learn.Kinds, run.Measures, run.Costs
	for _, spec := range learn.Presets() {
		r.Presets = append(r.Presets, Preset{Label: spec.Declared().Title + ", " + spec.Names().Detail, Spec: spec})
	}
	r.MaxStepsBytes, r.MaxTimeLimit = MaxStepsBytes, sample.MaxTimeLimit
	r.LeastGoal, r.MostGoal = bound.GoalLimits()
	r.Tracks, r.RuleKinds, r.MaxText, r.MaxClassBytes = lesson.Tracks, rule.Kinds, lesson.MaxText, roster.MaxZip
	return r
}

// LessonTitle is an entry of the contents. What the lesson holds is in Course.
type LessonTitle struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

// Course is the lessons in full. It is an asset of its own, which the page loads when a lesson is first opened.
type Course struct {
	Lessons []lesson.Lesson `json:"lessons"`
}

// Example is an entry of the page's menu.
type Example struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Group string `json:"group"` // the heading that it stands under
}
