package interpreter

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/rl/script/python"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/words"
)

// learner is a script that learns, in the course of one run.
type learner struct {
	*execution
	random                            sample.Variates // behind the script's module of that name
	globals                           starlark.StringDict
	choose, learn, values, newEpisode *callback          // all but the first may be nil
	length                            int                // of the episode under way
	plotted                           map[string]float64 // the latest value of each name
}

// runLearner takes the draws in the order in which agent.Walk does, so that the actions alone replay the run.
func (e *execution) runLearner() {
	walk := e.job.Walk
	stream := walk.Stream
	l := &learner{execution: e, random: sample.Variates{Random: stream.Split()}, plotted: map[string]float64{}}
	walker := sample.Parallel(walk.MDP).Walker(stream)
	if err := l.loadCallbacks(); err != nil {
		l.sendPiece(l.explain(err))
		return
	}
	for _, checkpoint := range walk.Checkpoints {
		var mistake *fault.Error
		for l.steps < checkpoint && mistake == nil {
			mistake = l.step(&walker)
		}
		plotted := maps.Clone(l.plotted) // before values(s), which must change nothing
		if mistake == nil && l.values != nil {
			mistake = l.readValues()
		}
		l.plotted = maps.Clone(plotted)
		if mistake == nil && len(plotted) > 0 {
			l.result.Plots = append(l.result.Plots, agent.Plot{Step: l.steps, Values: plotted})
		}
		l.sendPiece(mistake)
		if mistake != nil {
			return
		}
	}
}

func (l *learner) loadCallbacks() (err error) {
	scope := python.ForLearning(l.printed.write, &l.random)
	scope["gamma"] = starlark.Float(l.job.Walk.MDP.Gamma)
	scope["plot"] = python.Function(l.plot).Builtin("plot")
	if l.globals, err = l.load(scope); err != nil {
		return err
	}
	for i, function := range []**callback{&l.choose, &l.learn, &l.values, &l.newEpisode} {
		if function == &l.newEpisode && l.callsItself(newEpisode) {
			continue
		}
		if *function, err = l.callback(l.globals, learnerSignatures[i]); err != nil {
			return err
		}
	}
	if l.choose == nil {
		return errors.New(`choose must be a function; start with "def choose(s):", and give no variable that name`)
	}
	return nil
}

// plot is the script's plot(name, value).
func (l *learner) plot(c python.Call) (starlark.Value, error) {
	const mostNames, longestName = 8, 40
	var name string
	var value python.Number
	if err := c.Unpack("name", &name, "value", &value); err != nil {
		return nil, err
	}
	if !(math.Abs(float64(value)) < 1e300) {
		return nil, fmt.Errorf("plot(name, value) needs a finite number, and %s is %v", fault.Quote(name), float64(value))
	}
	if _, known := l.plotted[name]; !known && (len(l.plotted) == mostNames || name == "" || utf8.RuneCountInString(name) > longestName) {
		return nil, fmt.Errorf("a script may plot %d names, of 1 to %d characters", mostNames, longestName)
	}
	l.plotted[name] = float64(value)
	return starlark.None, nil
}

// callsItself reports whether the script makes its own use of a top-level name, which is then not Mixwell's to call.
func (l *learner) callsItself(name string) bool {
	def := definition(l.file, name)
	return def == nil || l.read[def.Name.Binding.(*resolve.Binding).First]
}

// ask calls a function of the script, with a fresh limit on the operations of one call.
func (l *learner) ask(function *callback, arguments ...starlark.Value) (starlark.Value, error) {
	l.meter.startCall(l.steps)
	return l.call(function, arguments...)
}

func (l *learner) step(walker *sample.Walker) *fault.Error {
	s := &l.states[walker.At]
	if l.length == 0 && l.newEpisode != nil {
		if _, err := l.ask(l.newEpisode); err != nil {
			return l.placed(l.steps+1, s, l.explain(err))
		}
	}
	draw := walker.Random.Uint64()
	returned, err := l.ask(l.choose, s)
	if err != nil {
		return l.placed(l.steps+1, s, l.explain(err))
	}
	action, err := readAction(returned, s.Actions, draw)
	if err != nil {
		return l.placed(l.steps+1, s, l.choose.badAnswer(err))
	}
	var step mdp.Step
	walker.Take(int32(s.firstPair+action), &step)
	s.count(action)
	l.length++
	if int(step.Next) >= len(l.states) {
		l.length = 0
	} else if l.length == l.job.Walk.TimeLimit {
		l.length = 0
		walker.Cut()
	}
	if l.learn != nil {
		var next starlark.Value = starlark.None
		if int(step.Next) < len(l.states) {
			next = &l.states[step.Next]
		}
		if _, err := l.ask(l.learn, s, s.actions[action], starlark.Float(step.Reward), next); err != nil {
			return l.placed(l.steps, s, l.explain(err))
		}
	}
	l.result.Actions = append(l.result.Actions, byte(action))
	return nil
}

// readValues calls values(s) for every state, and then undoes whatever that changed or drew, so that the run is the
// same with or without it. If it fails, the checkpoint's step is taken back: no recording reaches a checkpoint without
// its values.
func (l *learner) readValues() *fault.Error {
	before, random := takeSnapshot(l.globals), l.random
	var q []float64
	for i := range l.states {
		values, mistake := l.valuesAt(&l.states[i])
		if mistake != nil {
			l.result.Actions = l.result.Actions[:max(0, len(l.result.Actions)-1)]
			return l.placed(l.steps, &l.states[i], mistake)
		}
		q = append(q, values...)
	}
	before.restore()
	l.random = random
	l.result.Readings = append(l.result.Readings, agent.Reading{Step: l.steps, Q: q})
	return nil
}

func (l *learner) valuesAt(s *state) ([]float64, *fault.Error) {
	returned, err := l.ask(l.values, s)
	if err != nil {
		mistake := l.explain(err)
		if slices.Max(s.trials) == 0 {
			mistake.Message += " (values(s) is called for every state, even one that is yet to be visited)"
		}
		return nil, mistake
	}
	values, err := readValues(returned, s)
	if err != nil {
		return nil, l.values.badAnswer(err)
	}
	return values, nil
}

// placed adds the step and the state to a mistake, and the run unless it is the first.
func (l *learner) placed(step int, s *state, mistake *fault.Error) *fault.Error {
	run := ""
	if index := l.job.Walk.Index; index > 0 {
		run = fmt.Sprintf(" of run %d", index+1)
	}
	mistake.Message = fmt.Sprintf("at step %s%s, in state %s, %s", words.Count(step), run, fault.Quote(s.Name), mistake.Message)
	return mistake
}
