// Package script describes the running of a student's Starlark: a fixed policy(s), or an explorer that learns by
// choose, learn and values. Package interpreter does the running, and is linked only by the programs that need it.
//
// A script reaches nothing outside its Job. It can still take any amount of memory in one step, so a Host runs it in a
// process or a Worker that can be thrown away.
package script

import (
	"fmt"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/util/fault"
)

const (
	// MemoryLimit is the number of bytes at which a host stops a script.
	MemoryLimit = 384 << 20
	// MaxSteps is the longest run of a script that learns.
	MaxSteps = 1_000_000
	// OpeningSteps is how many steps such a script is run for before the real runs, to find its sliders and its early
	// mistakes.
	OpeningSteps = 100
	// Path is the place of a script in a scenario.
	Path = "explore.source"
)

// ErrStalled is a host's error for a script that it gave up waiting for. That rests on a clock, and a faster machine
// might have finished, so it is not a mistake in the script and must not cost a mark.
var ErrStalled error = &fault.Error{Path: Path, Message: "the script was stopped, since it had stalled on this machine; " +
	"look for a very long range, list or string, or a loop that keeps adding to one"}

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

// Answers reports whether the result settles a request for that many steps: it has them, or a mistake ended the run.
func (r *Result) Answers(steps int) bool { return len(r.Actions) >= steps || r.Mistake != nil }

// Extended is the result with the next piece of its stream. The two share memory, so a result may be
// extended again only by the same piece.
func (r *Result) Extended(piece *Result) *Result {
	longer := *piece
	longer.Recording = r.Recording
	longer.Actions = append(longer.Actions, piece.Actions...)
	longer.Readings = append(longer.Readings, piece.Readings...)
	longer.Plots = append(longer.Plots, piece.Plots...)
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

// Walk is one run of a script that learns. The script itself sees nothing of it but the steps.
type Walk struct {
	MDP         *mdp.MDP
	Index       int
	Stream      sample.Random
	TimeLimit   int   // or 0
	Checkpoints []int // from 0; the run ends at the last
	Opening     bool  // the job is only the first OpeningSteps of the first run
	// Needs is the fewest steps that a host may answer with, unless the script fails before that.
	Needs int `json:"-"`
	// Held is an earlier answer that had too few steps, if there was one. A host may extend it.
	Held *Result `json:"-"`
}

// Steps is the length of the run.
func (w *Walk) Steps() int { return w.Checkpoints[len(w.Checkpoints)-1] }

// Stopped is the last piece of a script that its host stopped at MemoryLimit.
func Stopped() *Result {
	return &Result{Mistake: &fault.Error{Path: Path, Message: fmt.Sprintf(
		"the script was stopped: it needed more than %d MB; look for a very long list, or one that keeps growing",
		MemoryLimit>>20)}}
}
