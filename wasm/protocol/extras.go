//go:build !lean

package protocol

import (
	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/format/importer"
	"example.com/mixwell/core/study/lab"
	"example.com/mixwell/core/study/rule"
)

// ExtraMethods are the calls that only the full engine answers.
type ExtraMethods struct {
	Script    Call[None, None]                        `json:"script"`   // bytes: a job; its events give the pieces
	Lab       Call[LabParams, lab.Result]             `json:"lab"`      // gives bytes: the CSV
	Notebook  Call[NotebookParams, None]              `json:"notebook"` // gives bytes: the file
	Judge     Call[QuestionParams, challenge.Verdict] `json:"judge"`
	Admit     Call[QuestionParams, None]              `json:"admit"`
	Adopt     Call[QuestionParams, Adopted]           `json:"adopt"`
	Follows   Call[FollowsParams, rule.Finding]       `json:"follows"`
	Published Call[string, lesson.Lesson]             `json:"published"` // takes a link
	TeachingMethods
}

// ExtraProblem is the part of a Problem that only the full engine fills.
type ExtraProblem struct {
	Question *importer.Question `json:"question,omitempty"`
}

// NotebookParams is a world for Python, and the address of the page that is to show what is recorded in it.
type NotebookParams struct {
	Source Source `json:"source"`
	Site   string `json:"site"`
}

// FollowsParams is a scenario of one explorer, and the rule that it should follow.
type FollowsParams struct {
	Source Source         `json:"source"`
	Rule   map[string]any `json:"rule"`
}

// LabParams is one running of an experiment.
type LabParams struct {
	Name   string   `json:"name"`
	Set    []string `json:"set"`
	Source *Source  `json:"source,omitempty"`
}
