// Package script runs a student's Starlark: a fixed policy(s), or an explorer that learns by choose, learn and values.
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

	"example.com/mixwell/core/agent"
	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/mdp"
)

const (
	// TimeLimit is how long a fixed script may take in all, and one that learns in each call. Its host stops one that
	// is stuck in a single operation.
	TimeLimit = 2 * time.Second
	// MemoryLimit is the number of bytes at which a host stops a script.
	MemoryLimit = 384 << 20

	path     = "explore.source"
	fileName = "policy"
	// The clock is read once in this many steps.
	stepsPerCheck = 20_000
)

// Job is all that is needed to run a script.
type Job struct {
	Key     string // equal for equal jobs, so that a host can reuse a result
	Source  string
	Sliders map[string]float64
	Map     []string // empty for a table
	States  []State
	Walk    *Walk // nil for a fixed script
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

// Result is a policy, or else a mistake. For a script that learns it is the steps up to any mistake. What was printed
// is kept either way.
type Result struct {
	agent.Recording
	Policy  mdp.Policy
	Sliders []Slider
	Printed []string
	UsesQ   bool // the script read s.q, and so knows the answer
	Mistake *fault.Error
}

// Answers reports whether a run has that many steps, or else the mistake that keeps it from them.
func (r *Result) Answers(steps int) bool { return len(r.Actions) >= steps || r.Mistake != nil }

// Extended is the result with the next piece of its stream. The two share memory, so a result is extended only once.
func (r *Result) Extended(piece *Result) *Result {
	longer := *piece
	longer.Recording = r.Recording
	longer.Actions = append(longer.Actions, piece.Actions...)
	longer.Readings = append(longer.Readings, piece.Readings...)
	if piece.Printed == nil { // as in the piece of a script that was stopped
		longer.Printed = r.Printed
	}
	return &longer
}

// Host runs a job in isolation. It may be called from several goroutines, and long after the analysis is made.
type Host func(job *Job, pace mdp.Pace) (*Result, error)

// NewJob describes an MDP to a script. One that learns is given no Q*.
func NewJob(source string, sliders map[string]float64, rows []string, m *mdp.MDP, qStar []float64) *Job {
	job := &Job{Source: source, Sliders: sliders, Map: rows, States: make([]State, m.N())}
	for s, name := range m.States {
		job.States[s] = State{Name: name}
		if qStar != nil {
			job.States[s].Q = qStar[m.First[s]:m.First[s+1]]
		}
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
	began       time.Time
	callBegan   time.Duration // since began; the time limit counts from here
}

// Run is the whole of a job's result.
func Run(job *Job) *Result {
	whole := &Result{}
	Stream(job, func(piece *Result) {
		if piece != nil {
			whole = whole.Extended(piece)
		}
	})
	return whole
}

// Stream sends a job's result in pieces: one for a fixed script, and one at each checkpoint for a script that learns.
// A piece with a mistake is the last. In between it sends nil as a sign of life, so that a silence much longer than
// TimeLimit means that the script is stuck.
func Stream(job *Job, send func(piece *Result)) {
	e := &execution{job: job, actions: job.actions(), began: time.Now()}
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

func (e *execution) overdue() bool { return time.Since(e.began)-e.callBegan > TimeLimit }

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
