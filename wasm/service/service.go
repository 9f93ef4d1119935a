// Package service answers the protocol's calls. It is plain Go, so it is tested without a browser.
package service

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/memo"
	"example.com/mixwell/wasm/protocol"
)

// eventInterval is the least time between a call's events.
const eventInterval = 100 * time.Millisecond

// Service is one Worker's state. Its calls may interleave only where they call Pace or Ask.
type Service struct {
	extraCaches
	analysis.Analyser
	ownHost script.Host // if set, scripts are not left to the page
	tables  memo.Cache  // tables' rows and recordings, by the page's key
	spread  *spread
	running *call
	// draws is set once this Worker has drawn a frame. The cache then favours the last world drawn, and until then the last world run.
	draws bool
}

// Message is JSON with optional bytes.
type Message struct {
	JSON  []byte
	Bytes []byte
}

// Call is one request.
type Call struct {
	Message
	Method string
	Pace   mdp.Pace
	Emit   func(Message)
	// Ask sends a protocol.Request, and waits for the page's answer.
	Ask func(Message) ([]byte, error)
}

// call is a request under way.
type call struct {
	Call
	*Service
	reply   []byte // the bytes that go with the result
	emitted time.Time
}

// Background reports whether a method may wait for all others.
func Background(method string) bool {
	return method == "run" || method == "details" || method == "lab" || method == "calculate" || method == "judge" ||
		method == "measure" || method == "check" || method == "follows"
}

type handler func(*call) (any, error)

// handle decodes a method's parameters.
func handle[Params, Result any](_ protocol.Call[Params, Result], answer func(*call, Params) (Result, error)) handler {
	return func(c *call) (any, error) {
		var params Params
		if err := json.Unmarshal(c.JSON, &params); err != nil {
			return nil, err
		}
		return answer(c, params)
	}
}

func handlers() map[string]handler {
	var m protocol.Methods // its fields hold each handler to the protocol's types
	return map[string]handler{
		"open": handle(m.Open, (*call).open), "link": handle(m.Link, (*call).link), "edit": handle(m.Edit, (*call).edit),
		"analyse": handle(m.Analyse, (*call).analyse), "details": handle(m.Details, (*call).details),
		"standing": handle(m.Standing, (*call).standing),
		"run":      handle(m.Run, (*call).run), "summarise": handle(m.Summarise, (*call).summarise),
		"calculate": handle(m.Calculate, (*call).calculate), "export": handle(m.Export, (*call).export),
		"frame": handle(m.Frame, (*call).frame), "rows": handle(m.Rows, (*call).rows), "reward": handle(m.Reward, (*call).reward),
		"rank": handle(m.Rank, (*call).rank), "sweep": handle(m.Sweep, (*call).sweep),
		"measure": handle(m.Measure, (*call).measure), "learns": handle(m.Learns, (*call).learns),
	}
}

// Answer gives the result, or else a protocol.Problem.
func (s *Service) Answer(request Call) (reply Message, ok bool) {
	c := &call{Call: request, Service: s, emitted: time.Now()}
	s.running = c
	c.Pace = func() error {
		defer func() { s.running = c }()
		return request.Pace()
	}
	answer, known := handlers()[c.Method]
	if !known {
		answer = extraHandler(c.Method)
	}
	if answer == nil {
		return describe(fmt.Errorf("unknown method %q", c.Method)), false
	}
	result, err := answer(c)
	if err == nil {
		reply.JSON, err = json.Marshal(result)
	}
	if err != nil {
		return describe(err), false
	}
	reply.Bytes = c.reply
	return reply, true
}

// due reports whether it is time for another event.
func (c *call) due() bool { return time.Since(c.emitted) >= eventInterval }

func (c *call) emit(event any, bytes []byte) error {
	data, err := json.Marshal(event)
	if err == nil {
		c.Emit(Message{JSON: data, Bytes: bytes})
	}
	c.emitted = time.Now()
	return err
}

func (c *call) ask(request protocol.Request, bytes []byte) ([]byte, error) {
	defer func() { c.running = c }()
	data, _ := json.Marshal(request) // it holds only text and whole numbers
	return c.Ask(Message{JSON: data, Bytes: bytes})
}

var errLean = errors.New("this call needs the full engine")

func describe(err error) (reply Message) {
	problem := protocol.Problem{Message: err.Error()}
	if mistake, is := errors.AsType[*fault.Error](err); is {
		problem.Path, problem.Line, problem.Detail = mistake.Path, mistake.Line, mistake.Message
	}
	if failed, is := errors.AsType[analysis.ScriptError](err); is {
		problem.Printed = failed.Printed
	}
	problem.ExtraProblem = extraProblem(err)
	problem.WantsFullEngine = errors.Is(err, errLean)
	reply.JSON, _ = json.Marshal(problem) // it holds only text
	return reply
}
