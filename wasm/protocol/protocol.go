// Package protocol is the messages between the page and the engine. The page's types are generated from it.
//
// A call has a method, JSON parameters and optional bytes. It gets any number of events and then one result
// or one Problem, each also JSON with optional bytes. Calls carry all that they depend on, or ask the page for it by
// a Request, so any Worker can answer any of them, and a new Worker can take over from a dead one.
//
// The engine is built twice. With the tag "lean" it lacks scripts, experiments, questions and importers, and is all
// that a first visit downloads.
package protocol

import (
	"encoding/json"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/race"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/world/grid"
)

// Call ties a method's parameters to its result. Its events have the type of its result.
type Call[Params, Result any] struct {
	Params Params `json:"params"`
	Result Result `json:"result"`
}

// None stands for no parameters, or no result but bytes.
type None struct{}

// Methods lists the calls. "Runs" are the bytes of run's results, joined.
type Methods struct {
	ExtraMethods
	Open      Call[OpenParams, Opened]                   `json:"open"` // bytes: a file
	Link      Call[LinkParams, string]                   `json:"link"` // the fragment
	Edit      Call[EditParams, json.RawMessage]          `json:"edit"` // the new scenario, less its table
	Analyse   Call[Source, Analysis]                     `json:"analyse"`
	Standing  Call[StepParams, Standing]                 `json:"standing"`
	Details   Call[StepParams, Details]                  `json:"details"`
	Run       Call[RunParams, RunProgress]               `json:"run"`       // gives bytes: the curves so far
	Summarise Call[GoalParams, Summary]                  `json:"summarise"` // bytes: runs
	Calculate Call[GoalParams, explain.Calculation]      `json:"calculate"` // bytes: runs
	Frame     Call[FrameParams, Frame]                   `json:"frame"`     // gives bytes: a picture
	Rows      Call[RowsParams, []Cell]                   `json:"rows"`
	Reward    Call[StepParams, NextReward]               `json:"reward"`
	Export    Call[ExportParams, None]                   `json:"export"`  // bytes: runs; gives bytes: a file
	Rank      Call[RankParams, race.Ranking]             `json:"rank"`    // bytes: each entrant's runs
	Learns    Call[string, bool]                         `json:"learns"`  // whether a script is one that learns, even if it has a mistake
	Measure   Call[MeasureParams, map[string]run.Spread] `json:"measure"` // by figure, for those that exist
	Sweep     Call[SweepParams, Points]                  `json:"sweep"`
}

// Source is a scenario. A table's rows travel once, and are then named by a key. So does a recording, by the ID in its stub.
type Source struct {
	Scenario json.RawMessage `json:"scenario"`
	Table    string          `json:"table,omitempty"`
}

// Problem is why a call failed.
type Problem struct {
	Message string   `json:"message"`          // whole, with its place
	Detail  string   `json:"detail,omitempty"` // without its place
	Path    string   `json:"path,omitempty"`
	Line    int      `json:"line,omitempty"`
	Printed []string `json:"printed,omitempty"`
	// WantsFullEngine is the lean engine's answer to a call that it lacks. The page then calls a Worker of the full one.
	WantsFullEngine bool `json:"wantsFullEngine,omitempty"`
	ExtraProblem
}

// Request is what a call asks the page for, and waits for: a "table"'s rows, a "recording", or the result of a "script". That result
// comes in pieces. The Worker has those before From, and needs Until in all, unless the script ends sooner. The page
// answers with nothing if it does not know the script's job, and is then asked again with the job as bytes.
type Request struct {
	Kind  string `json:"kind"`
	Key   string `json:"key"`
	From  int    `json:"from,omitempty"`
	Until int    `json:"until,omitempty"`
}

// OpenParams has a fragment, with its #, unless a file comes as bytes.
type OpenParams struct {
	Fragment string            `json:"fragment,omitempty"`
	Tiles    map[string]string `json:"tiles,omitempty"`   // answers the importer's question: what each letter means
	Onto     *Source           `json:"onto,omitempty"`    // a text map replaces only this scenario's map
	Present  *Source           `json:"present,omitempty"` // the scenario on show, in whose world a CSV of steps was taken
}

// Opened is a file or a link, read.
type Opened struct {
	link.Link
	Assumed []string `json:"assumed,omitempty"` // what a file did not say
	Table   string   `json:"table,omitempty"`
}

// LinkParams is what goes in a fragment.
type LinkParams struct {
	Source *Source    `json:"source,omitempty"`
	Pins   []Source   `json:"pins,omitempty"`
	View   link.View  `json:"view"`
	Kept   *link.Kept `json:"kept,omitempty"`
	Lesson string     `json:"lesson,omitempty"`
	From   string     `json:"from,omitempty"`
	Work   string     `json:"work,omitempty"`
	Lab    string     `json:"lab,omitempty"`
	Set    []string   `json:"set,omitempty"`
	link.Extras
}

// EditParams has one change to make.
type EditParams struct {
	Source Source      `json:"source"`
	Brush  *grid.Brush `json:"brush,omitempty"` // draws on the cells of Stroke
	Stroke []Touch     `json:"stroke,omitempty"`
	Size   []int       `json:"size,omitempty"` // rows and columns
	Best   bool        `json:"best,omitempty"` // loads the best fixed policy
}

// Touch is one cell of a stroke. With no brush it pushes the policy towards Action, or erases if that is empty.
type Touch struct {
	Cell   int    `json:"cell"`
	Action string `json:"action,omitempty"`
}

// StepParams is a scenario at a step of its first run, which matters only if its explorer learns.
type StepParams struct {
	Source Source `json:"source"`
	Step   *int   `json:"step,omitempty"` // nil is as far as that run has come
}

// NextReward is a step of the first run, or else a remark that says why there is none.
type NextReward struct {
	Step   int    `json:"step,omitempty"`
	Remark string `json:"remark,omitempty"`
}

// RunParams names a run, with any that follow it in the same call. The one that is replayed must go to the Worker that is asked for frames.
type RunParams struct {
	Source Source `json:"source"`
	Index  int    `json:"index"`
	More   int    `json:"more,omitempty"` // the runs that follow it
	Replay bool   `json:"replay"`
}

// RunProgress is how far a call's runs have come, in steps.
type RunProgress struct {
	Steps   int      `json:"steps"`
	Printed []string `json:"printed,omitempty"` // by a script that learns, in the first run
}

// GoalParams is a scenario and the calculator's input.
type GoalParams struct {
	Source Source     `json:"source"`
	Goal   bound.Goal `json:"goal"`
}

// Summary is the runs so far.
type Summary struct {
	run.Summary
	Diagnosis   *explain.Diagnosis   `json:"diagnosis,omitempty"`
	Bounds      []explain.ErrorBound `json:"bounds,omitempty"`
	BoundRemark string               `json:"boundRemark"`
}

// ExportParams names a file: "scenario", "report", "curves", "costs", "episodes", "pairs" or "trace".
type ExportParams struct {
	Source Source `json:"source"`
	What   string `json:"what"`
	Sizes  []int  `json:"sizes,omitempty"` // how many of the call's bytes are each explorer's runs
}
