// Package interpreter runs the jobs of package script, in Starlark's own interpreter.
//
// A script is parsed, checked (checks.go), given guards against what Starlark would quietly get wrong (guard.go), and
// then run under a count of its work (meter.go), as a fixed policy (fixed.go) or as an agent that learns (learner.go).
package interpreter

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/util/fault"
)

const fileName = "script"

var options = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}

// execution is one job under way.
type execution struct {
	read map[*syntax.Ident]bool // the variables and functions that the script uses, by their first binding
	*world
	job         *script.Job
	send        func(piece *script.Result)
	source      string       // as Starlark reads it
	file        *syntax.File // nil until the source has been parsed
	predeclared starlark.StringDict
	meter       *meter
	returnLines map[string]*int // by function: the line of the return statement that ended its latest call
	printed     printout
	result      script.Result // since the last piece
}

// Run is the whole of a job's result.
func Run(job *script.Job) *script.Result {
	whole := &script.Result{}
	Stream(job, func(piece *script.Result) {
		if piece != nil {
			whole = whole.Extended(piece)
		}
	})
	return whole
}

// Stream sends a job's result in pieces: one for a fixed script, and one at each checkpoint for a script that learns.
// A piece with a mistake is the last. In between it sends nil as a sign of life, so a long silence means that the
// script is stuck in operations that are far slower than their count suggests.
func Stream(job *script.Job, send func(piece *script.Result)) {
	e := &execution{
		world: newWorld(job), job: job, send: send, meter: newMeter(func() { send(nil) }), returnLines: map[string]*int{},
	}
	if e.learns {
		e.runLearner()
	} else {
		e.sendPiece(e.runFixed())
	}
}

// sendPiece hands over what there is since the last piece.
func (e *execution) sendPiece(mistake *fault.Error) {
	piece := e.result
	piece.Mistake, piece.Printed, piece.UsesQ = mistake, slices.Clone(e.printed.lines), e.optimumRead
	e.result.Recording = agent.Recording{}
	e.send(&piece)
}

// load runs the top level of the script, with the given built-ins of Python in scope, and returns its globals.
func (e *execution) load(python starlark.StringDict) (_ starlark.StringDict, err error) {
	e.predeclared = e.scope(python)
	e.source = rewritten(e.job.Source, e.modules())
	if e.file, err = options.Parse(fileName, e.source, 0); err != nil {
		return nil, err
	}
	if err := e.check(resolve.File(e.file, e.predeclared.Has, starlark.Universe.Has)); err != nil {
		return nil, err
	}
	guarded, scope := e.withGuards()
	program, err := starlark.FileProgram(guarded, scope.Has)
	if err != nil {
		return nil, err
	}
	return program.Init(&e.meter.thread, scope)
}

// callback is a function of the script that Mixwell calls.
type callback struct {
	*starlark.Function
	returnLine *int
	arguments  starlark.Tuple // reused, to spare each call an allocation
}

// callback gives the script's function for a signature, or nil if it has none.
func (e *execution) callback(globals starlark.StringDict, wanted signature) (*callback, error) {
	function, defined := globals[wanted.name].(*starlark.Function)
	if !defined {
		return nil, nil
	}
	if !takes(function, wanted.arguments) {
		return nil, wanted.refusal(function.Position())
	}
	return &callback{Function: function, returnLine: e.returnLine(function.Name())}, nil
}

func (e *execution) call(function *callback, arguments ...starlark.Value) (starlark.Value, error) {
	*function.returnLine = 0
	function.arguments = append(function.arguments[:0], arguments...)
	return starlark.Call(&e.meter.thread, function.Function, function.arguments, nil)
}

// badAnswer blames what a function returned on its return statement, or on its def if it ended without one.
func (c *callback) badAnswer(err error) *fault.Error {
	line := *c.returnLine
	if line == 0 {
		line = int(c.Position().Line)
	}
	return &fault.Error{Path: script.Path, Line: line, Message: err.Error()}
}
