// Package interpreter runs the jobs of package script.
package interpreter

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/script"
)

const (
	path     = script.Path
	fileName = "policy"
	// The clock is read once in this many steps.
	stepsPerCheck = 20_000
)

// actionsOf lists the names of the actions of all states, once each.
func actionsOf(job *script.Job) []string {
	names := map[string]bool{}
	for _, state := range job.States {
		for _, action := range state.Actions {
			names[action] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

var options = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}

type execution struct {
	job         *script.Job
	source      string // as Starlark reads it
	cells       [][]rune
	actions     []string // of all states
	parameter   string   // what policy calls its state
	predeclared starlark.StringDict
	thread      starlark.Thread
	printed     printout
	result      script.Result
	began       time.Time
	callBegan   time.Duration // since began; the time limit counts from here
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
// A piece with a mistake is the last. In between it sends nil as a sign of life, so that a silence much longer than
// TimeLimit means that the script is stuck.
func Stream(job *script.Job, send func(piece *script.Result)) {
	e := &execution{job: job, actions: actionsOf(job), began: time.Now()}
	for _, row := range job.Map {
		e.cells = append(e.cells, []rune(row))
	}
	e.thread.SetMaxExecutionSteps(stepsPerCheck)
	e.thread.OnMaxSteps = func(thread *starlark.Thread) {
		thread.SetMaxExecutionSteps(thread.ExecutionSteps() + stepsPerCheck)
		if e.overdue() {
			thread.Cancel(tooLong)
		}
	}
	if job.Walk != nil {
		e.walkBy(send)
		return
	}
	e.source, e.predeclared = readable(job.Source), e.scope()
	if e.result.Mistake = e.run(); e.result.Mistake != nil {
		e.result.Policy = nil
	}
	e.result.Printed = e.printed.lines
	send(&e.result)
}

func (e *execution) overdue() bool { return time.Since(e.began)-e.callBegan > script.TimeLimit }

// run calls policy(s) once for each state.
func (e *execution) run() *fault.Error {
	policy, err := e.load()
	if err != nil {
		return e.explain(err)
	}
	line := int(policy.Position().Line)
	for i := range e.job.States {
		state := &e.job.States[i]
		returned, err := starlark.Call(&e.thread, policy, starlark.Tuple{&stateValue{state, e}}, nil)
		if err != nil {
			return atState(state, e.explain(err))
		}
		weights, err := readWeights(returned, state.Actions, "policy(s)", onceForEachState)
		if err != nil {
			return atState(state, &fault.Error{Path: path, Line: line, Message: err.Error()})
		}
		e.result.Policy = append(e.result.Policy, weights...)
	}
	return nil
}

func (e *execution) load() (*starlark.Function, error) {
	file, err := options.Parse(fileName, e.source, 0)
	if err != nil {
		return nil, err
	}
	guardComparisons(file)
	guardRankings(file)
	def := definition(file, "policy")
	e.parameter = firstParameter(def)
	program, err := starlark.FileProgram(file, e.predeclared.Has)
	if err != nil && def != nil && len(def.Params) == 0 { // which leaves s undefined
		return nil, wrongParameters(def.Def)
	}
	if err != nil {
		return nil, err
	}
	globals, err := program.Init(&e.thread, e.predeclared)
	if err != nil {
		return nil, err
	}
	globals.Freeze()
	policy, defined := globals["policy"].(*starlark.Function)
	if !defined {
		return nil, fmt.Errorf(`the script must define policy(s); start with "def policy(s):", or with "def choose(s):" to learn`)
	}
	if policy.NumParams() == 0 || needsMore(policy, 1) {
		return nil, wrongParameters(policy.Position())
	}
	return policy, nil
}

// positionalParameters counts those that can be given by place, leaving out *args.
func positionalParameters(function *starlark.Function) int {
	positional := function.NumParams() - function.NumKwonlyParams()
	for _, gathers := range []bool{function.HasVarargs(), function.HasKwargs()} {
		if gathers {
			positional--
		}
	}
	return positional
}

// needsMore reports whether a function has a parameter, after that many, that has no default.
func needsMore(function *starlark.Function, arguments int) bool {
	return positionalParameters(function) > arguments && function.ParamDefault(arguments) == nil
}

// takes reports whether a function can be called with that many arguments.
func takes(function *starlark.Function, arguments int) bool {
	return (positionalParameters(function) >= arguments || function.HasVarargs()) && !needsMore(function, arguments)
}
