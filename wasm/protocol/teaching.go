//go:build !lean

package protocol

import (
	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/course/homework"
	"example.com/mixwell/core/course/lesson"
)

// TeachingMethods are the calls that only the instructor's engine answers. It alone has the readers of Markdown, YAML and zips.
type TeachingMethods struct {
	Draft       Call[LessonSource, Drafted]                 `json:"draft"`   // bytes: its files
	Publish     Call[LessonSource, string]                  `json:"publish"` // bytes: its files; gives a fragment
	FigureBlock Call[string, string]                        `json:"figureBlock"`
	Suggest     Call[SuggestParams, []challenge.Suggestion] `json:"suggest"`
	Solve       Call[SolveParams, lesson.Solved]            `json:"solve"` // bytes: the lesson's files
	Check       Call[CheckParams, None]                     `json:"check"`
	Gather      Call[GatherParams, homework.Class]          `json:"gather"` // bytes: the class's file, or the files of its folder
	Mark        Call[MarkParams, homework.Mark]             `json:"mark"`
	Tally       Call[TallyParams, Tally]                    `json:"tally"`
	Marks       Call[MarksParams, []string]                 `json:"marks"` // gives what was assumed, and bytes: the file
}

// File is one of several that a call's bytes hold, one after another.
type File struct {
	Path string `json:"path"`
	Size int    `json:"size"`
	// TooLarge is set for one that is past the limit of a text. The bytes hold none of it.
	TooLarge bool `json:"tooLarge,omitempty"`
}

// LessonSource is a lesson's Markdown, and the files beside it.
type LessonSource struct {
	File  string `json:"file"` // its own name
	Text  string `json:"text"`
	Files []File `json:"files"`
}

// Drafted is a lesson as its author has it, and as students will.
type Drafted struct {
	lesson.Draft
	// Shown has the same blocks with no secrets. Prose is left out of the draft's own, since it would come twice.
	Shown lesson.Lesson `json:"shown"`
	// Checks is the number of checks of fairness, by block.
	Checks []int `json:"checks"`
}

// SuggestParams is a figure's link, and a scenario that should solve it.
type SuggestParams struct {
	Link   string `json:"link"`
	Answer string `json:"answer"`
}

// SolveParams names a figure by its line, and gives its solution.
type SolveParams struct {
	Source LessonSource    `json:"source"`
	Line   int             `json:"line"`
	Answer string          `json:"answer"`
	Need   *challenge.Need `json:"need,omitempty"`
}

// CheckParams is one of a question's checks of fairness.
type CheckParams struct {
	Block lesson.Block `json:"block"`
	Index int          `json:"index"`
}

// GatherParams is a homework and its class.
type GatherParams struct {
	Lesson lesson.Lesson `json:"lesson"`
	Folder []File        `json:"folder,omitempty"` // nil for a single file
	Column string        `json:"column,omitempty"`
}

// MarkParams is a question, and a hand-in that answers it.
type MarkParams struct {
	Block lesson.Block `json:"block"`
	Link  string       `json:"link"`
}

// TallyParams is a class, with a mark for each of its jobs.
type TallyParams struct {
	Class homework.Class  `json:"class"`
	Marks []homework.Mark `json:"marks"`
}

// Tally is a class that has been marked.
type Tally struct {
	Class    homework.Class     `json:"class"`
	Points   float64            `json:"points"`
	Results  []homework.Result  `json:"results"` // by student
	Success  []homework.Success `json:"success"` // by task
	Warnings []string           `json:"warnings,omitempty"`
}

// MarksParams is a class that has been marked, and a format to write it in.
type MarksParams struct {
	Class  homework.Class `json:"class"`
	Format string         `json:"format"`
}
