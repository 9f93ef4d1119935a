// Package script runs a student's policy(s), written in Starlark.
//
// A script reaches nothing outside its Job. It can still take any amount of memory in one step, so the
// front ends call Run in a process or a Worker that they can throw away.
package script

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/mdp"
)

const (
	// TimeLimit is how long Run lets a script go on. Its host stops one that is stuck in a single step.
	TimeLimit = 2 * time.Second
	// MemoryLimit is the number of bytes at which a host stops a script.
	MemoryLimit = 384 << 20

	path     = "explore.source"
	fileName = "policy"
	// The clock is read once in this many steps.
	stepsPerCheck = 20_000
)

// Job is all that a script sees.
type Job struct {
	Key     string // equal for equal jobs, so that a host can reuse a result
	Source  string
	Sliders map[string]float64
	Map     []string // empty for a table
	States  []State
}

// State is the argument of policy(s).
type State struct {
	Name    string
	Actions []string
	Q       []float64
}

// Slider is a control that the script asked for.
type Slider struct {
	Name  string  `json:"name"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Value float64 `json:"value"`
}

// Result is a policy, or else a mistake. What was printed is kept either way.
type Result struct {
	Policy  mdp.Policy
	Sliders []Slider
	Printed []string
	UsesQ   bool // the script read s.q, and so knows the answer
	Mistake *fault.Error
}

// Host runs a job in isolation.
type Host func(job *Job, pace mdp.Pace) (*Result, error)

// NewJob describes an MDP to a script.
func NewJob(source string, sliders map[string]float64, rows []string, m *mdp.MDP, qStar []float64) *Job {
	job := &Job{Source: source, Sliders: sliders, Map: rows, States: make([]State, m.N())}
	for s, name := range m.States {
		job.States[s] = State{Name: name, Q: qStar[m.First[s]:m.First[s+1]]}
		for _, a := range m.ActionOf[m.First[s]:m.First[s+1]] {
			job.States[s].Actions = append(job.States[s].Actions, m.Actions[a])
		}
	}
	return job
}

// actions lists the names of the actions of all states, once each.
func (job *Job) actions() []string {
	names := map[string]bool{}
	for _, state := range job.States {
		for _, action := range state.Actions {
			names[action] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// Stopped is the result of a script that its host had to stop.
func Stopped() *Result {
	return &Result{Mistake: &fault.Error{Path: path, Message: fmt.Sprintf(
		"the script was stopped: it needed more than %v or %d MB; look for a loop that never ends or a list that keeps growing",
		TimeLimit, MemoryLimit>>20)}}
}

var options = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}

type execution struct {
	job         *Job
	source      string // as Starlark reads it
	cells       [][]rune
	actions     []string // of all states
	parameter   string   // what policy calls its state
	predeclared starlark.StringDict
	thread      starlark.Thread
	printed     printout
	result      Result
}

// Run calls policy(s) once for each state.
func Run(job *Job) *Result {
	e := &execution{job: job, source: readable(job.Source), actions: job.actions()}
	for _, row := range job.Map {
		e.cells = append(e.cells, []rune(row))
	}
	e.predeclared = e.scope()
	deadline := time.Now().Add(TimeLimit)
	e.thread.SetMaxExecutionSteps(stepsPerCheck)
	e.thread.OnMaxSteps = func(thread *starlark.Thread) {
		thread.SetMaxExecutionSteps(thread.ExecutionSteps() + stepsPerCheck)
		if time.Now().After(deadline) {
			thread.Cancel(tooLong)
		}
	}
	if e.result.Mistake = e.run(); e.result.Mistake != nil {
		e.result.Policy = nil
	}
	e.result.Printed = e.printed.lines
	return &e.result
}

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
		weights, err := readWeights(returned, state.Actions)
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
		return nil, fmt.Errorf(`the script must define policy(s); start with "def policy(s):"`)
	}
	if policy.NumParams() == 0 || needsSecondArgument(policy) {
		return nil, wrongParameters(policy.Position())
	}
	return policy, nil
}

// needsSecondArgument reports whether a function has a parameter after its first that has no default.
func needsSecondArgument(function *starlark.Function) bool {
	positional := function.NumParams() - function.NumKwonlyParams()
	for _, gathers := range []bool{function.HasVarargs(), function.HasKwargs()} {
		if gathers {
			positional--
		}
	}
	return positional > 1 && function.ParamDefault(1) == nil
}
