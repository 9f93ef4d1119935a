package interpreter

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"go.starlark.net/starlark"

	"example.com/mixwell/core/agent"
	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/sample"
	"example.com/mixwell/core/script"
	"example.com/mixwell/core/script/python"
	"example.com/mixwell/core/script/quick"
	"example.com/mixwell/core/words"
)

const (
	// pulseInterval is the least time between two signs of life.
	pulseInterval = 100 * time.Millisecond
)

// learner is a script that learns, in the course of one run.
type learner struct {
	*execution
	walk                  *script.Walk
	send                  func(piece *script.Result)
	choose, learn, values *callable // the last two may be nil
	states                []learnerState
	trials                []int // by pair
	steps                 int
	pulsed                time.Duration // by the execution's clock
	topLevel              []string      // the variables that the top level assigns
	arguments             [4]starlark.Value
}

// callable is choose, learn or values.
type callable struct {
	call quick.Func
	line int
}

// walkBy takes the draws in the order in which agent.Walk does, so that the actions alone replay the run.
func (e *execution) walkBy(send func(piece *script.Result)) {
	walk := e.job.Walk
	l := &learner{execution: e, walk: walk, send: send, trials: make([]int, walk.MDP.K())}
	l.makeStates()
	stream := walk.Stream
	own := stream.Split()
	walker := sample.Parallel(walk.MDP).Walker(stream)
	if err := l.load(own); err != nil {
		l.sendPiece(l.explain(err))
		return
	}
	for _, checkpoint := range walk.Checkpoints {
		var mistake *fault.Error
		for l.steps < checkpoint && mistake == nil {
			mistake = l.step(&walker)
		}
		if mistake == nil {
			mistake = l.readValues()
		}
		if l.sendPiece(mistake); mistake != nil {
			return
		}
	}
}

// sendPiece hands over the steps since the last piece.
func (l *learner) sendPiece(mistake *fault.Error) {
	piece := l.result
	piece.Mistake, piece.Printed = mistake, slices.Clone(l.printed.lines)
	l.result.Recording = agent.Recording{}
	l.send(&piece)
}

func (l *learner) load(stream sample.Random) error {
	l.source, l.predeclared = readableLearner(l.job.Source), l.scope(stream)
	file, err := options.Parse(fileName, l.source, 0)
	if err != nil {
		return err
	}
	l.parameter = firstParameter(definition(file, "choose"))
	for _, own := range signatures {
		if def := definition(file, own.name); def != nil && len(def.Params) < own.arguments && !gathers(def) {
			return own.refusal(def.Def) // before the names that this leaves undefined
		}
	}
	guardStateComparisons(file)
	guardRankings(file)
	program, err := starlark.FileProgram(file, l.predeclared.Has)
	if err != nil {
		return err
	}
	l.topLevel = topLevelVariables(file)
	if err := lostAssignment(file, l.topLevel); err != nil {
		return err
	}
	globals, err := program.Init(&l.thread, l.predeclared)
	if err != nil {
		return err
	}
	l.pulse()
	functions := &quick.Program{
		File: file, Globals: globals, Predeclared: l.predeclared, Thread: &l.thread, Check: l.checkTime, Listed: listedActions,
	}
	for i, into := range []**callable{&l.choose, &l.learn, &l.values} {
		if function, defined := globals[signatures[i].name].(*starlark.Function); defined {
			if !takes(function, signatures[i].arguments) {
				return signatures[i].refusal(function.Position())
			}
			*into = &callable{functions.Prepare(function), int(function.Position().Line)}
		}
	}
	for _, value := range globals {
		if table, is := value.(*python.DefaultDict); is {
			table.Remember(len(l.trials)+len(l.states), l.slotOf)
		}
	}
	if l.choose == nil {
		return errors.New(`choose must be a function; start with "def choose(s):", and give no variable that name`)
	}
	return nil
}

func (l *learner) scope(stream sample.Random) starlark.StringDict {
	scope := python.ForLearning(l.printed.write, stream)
	scope["gamma"] = starlark.Float(l.walk.MDP.Gamma)
	l.addToScope(scope, map[string]python.Function{"slider": l.earlySlider, comparedName: comparedWithState})
	return scope
}

// earlySlider refuses a slider that is made too late for the page to offer it.
func (l *learner) earlySlider(c python.Call) (starlark.Value, error) {
	before := len(l.result.Sliders)
	value, err := l.slider(c)
	if len(l.result.Sliders) > before && l.steps > script.OpeningSteps {
		return nil, errors.New("this slider is first made too late in the run to be shown; make it at the top of the script")
	}
	return value, err
}

// checkTime has the interpreter's own words, so that one hint serves both.
func (l *learner) checkTime() error {
	if l.overdue() {
		return errors.New("Starlark computation cancelled: " + tooLong) //nolint:staticcheck // Starlark is a name
	}
	return nil
}

// pulse gives the next call its own time limit, and now and then tells the host that calls are still ending.
func (l *learner) pulse() {
	if l.callBegan = time.Since(l.began); l.callBegan-l.pulsed >= pulseInterval {
		l.pulsed = l.callBegan
		l.send(nil)
	}
}

func (l *learner) call(function *callable, arguments ...starlark.Value) (starlark.Value, error) {
	returned, err := function.call(append(l.arguments[:0], arguments...))
	l.pulse()
	return returned, err
}

func (l *learner) step(walker *sample.Walker) *fault.Error {
	state := &l.states[walker.At]
	draw := walker.Random.Uint64()
	returned, err := l.call(l.choose, state)
	if err != nil {
		return l.placed(l.steps+1, state, l.explain(err))
	}
	action, err := readAction(returned, state.Actions, draw)
	if err != nil {
		return l.placed(l.steps+1, state, mistakeIn(l.choose, err))
	}
	var step mdp.Step
	walker.Take(int32(state.firstPair+action), &step)
	l.trials[step.Pair]++
	l.steps, state.visits = l.steps+1, nil
	if l.learn != nil {
		var next starlark.Value = starlark.None
		if int(step.Next) < len(l.states) {
			next = &l.states[step.Next]
		}
		if _, err := l.call(l.learn, state, state.actions[action], starlark.Float(step.Reward), next); err != nil {
			return l.placed(l.steps, state, l.explain(err))
		}
	}
	l.result.Actions = append(l.result.Actions, byte(action))
	return nil
}

// readValues calls values(s) for every state. If that fails, the checkpoint's own step is taken back, so that no
// recording reaches a checkpoint without its values.
func (l *learner) readValues() *fault.Error {
	if l.values == nil {
		return nil
	}
	q := make([]float64, 0, len(l.trials))
	for i := range l.states {
		state := &l.states[i]
		var mistake *fault.Error
		if returned, err := l.call(l.values, state); err != nil {
			mistake = l.explain(err)
			if !state.visited() {
				mistake.Message += " (values(s) is called for every state, even one that is yet to be visited)"
			}
		} else if q, err = appendValues(q, returned, state); err != nil {
			mistake = mistakeIn(l.values, err)
		}
		if mistake != nil {
			l.result.Actions = l.result.Actions[:max(0, len(l.result.Actions)-1)]
			return l.placed(l.steps, state, mistake)
		}
	}
	l.result.Readings = append(l.result.Readings, agent.Reading{Step: l.steps, Q: q})
	return nil
}

// mistakeIn is for what a function returned.
func mistakeIn(function *callable, err error) *fault.Error {
	return &fault.Error{Path: path, Line: function.line, Message: err.Error()}
}

// placed adds the step and the state to a mistake, and the run unless it is the first.
func (l *learner) placed(step int, state *learnerState, mistake *fault.Error) *fault.Error {
	run := ""
	if l.walk.Index > 0 {
		run = fmt.Sprintf(" of run %d", l.walk.Index+1)
	}
	mistake.Message = fmt.Sprintf("at step %s%s, in state %s, %s",
		words.Count(step), run, fault.Quote(state.Name), mistake.Message)
	return mistake
}
