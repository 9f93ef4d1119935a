//go:build !lean

package service

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/format/importer"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/format/python"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
	"example.com/mixwell/core/study/lab"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/wasm/protocol"
)

// This file is what only the full engine does: experiments, importers, notebooks and the running of scripts.

type extraCaches struct{ judged challenge.Cache }

func extraHandler(method string) handler {
	var m protocol.ExtraMethods
	handlers := map[string]handler{
		"script": handle(m.Script, (*call).script), "lab": handle(m.Lab, (*call).lab),
		"notebook": handle(m.Notebook, (*call).notebook), "judge": handle(m.Judge, (*call).judge),
		"admit": handle(m.Admit, (*call).admit), "adopt": handle(m.Adopt, (*call).adopt),
		"follows": handle(m.Follows, (*call).follows), "published": handle(m.Published, (*call).published),
	}
	maps.Copy(handlers, teachingHandlers())
	return handlers[method]
}

func extraProblem(err error) (problem protocol.ExtraProblem) {
	problem.Question, _ = errors.AsType[*importer.Question](err)
	return problem
}

func (c *call) readFile(params protocol.OpenParams) (opened protocol.Opened, err error) {
	var read *importer.Import
	var base *scenario.Scenario
	switch present := cmp.Or(params.Onto, params.Present); {
	case present != nil && importer.IsSteps(c.Bytes):
		if len(c.Bytes) > protocol.MaxStepsBytes {
			return opened, fmt.Errorf("the page opens a CSV of steps of up to %d MB; make a recording of it with mixwell import --onto, and open that",
				protocol.MaxStepsBytes>>20)
		}
		if base, err = c.scenario(*present); err == nil {
			read, err = importer.ReadSteps(base, bytes.NewReader(c.Bytes), c.Pace)
		}
	case params.Onto != nil:
		if base, err = c.scenario(*params.Onto); err == nil {
			read, err = importer.ReadOnto(base, c.Bytes, params.Tiles, c.Pace)
		}
	default:
		read, err = importer.Read(c.Bytes, params.Tiles, c.Pace)
	}
	if err != nil {
		return opened, err
	}
	return protocol.Opened{Link: read.Link, Assumed: read.Assumed}, nil
}

func (c *call) notebook(params protocol.NotebookParams) (none protocol.None, err error) {
	s, err := c.scenario(params.Source)
	if err == nil {
		c.reply, err = python.Notebook(s, params.Site)
	}
	return none, err
}

// checkLab refuses a link that asks an experiment for a chart or a control that it lacks.
func checkLab(l *link.Link) error {
	experiment, err := lab.Find(l.Lab)
	if err != nil {
		return err
	}
	return experiment.CheckView(l.View.Show, l.View.Controls)
}

func (c *call) lab(params protocol.LabParams) (lab.Result, error) {
	experiment, err := lab.Find(params.Name)
	if err != nil {
		return lab.Result{}, err
	}
	first := true
	request := lab.Request{Set: params.Set, Host: c.host, Pace: c.Pace, Show: func(partial *lab.Result) {
		if first || c.due() {
			shown := *partial
			shown.Findings, first = map[string]float64{}, false // they hold only at the end
			_ = c.emit(shown, nil)                              // the result will say what is wrong with it
		}
	}}
	if params.Source != nil {
		if request.Scenario, err = c.scenario(*params.Source); err != nil {
			return lab.Result{}, err
		}
	}
	result, err := experiment.Run(request)
	if err != nil {
		return lab.Result{}, err
	}
	var file bytes.Buffer
	err = result.WriteCSV(&file)
	c.reply = file.Bytes()
	return *result, err
}

// script sends each piece of a job's result as an event, in a line of JSON. An event with no bytes is a sign of life.
func (c *call) script(protocol.None) (none protocol.None, err error) {
	var job script.Job
	if err := json.Unmarshal(c.Bytes, &job); err != nil {
		return none, err
	}
	if err := c.emit(none, nil); err != nil { // the page's clock starts now
		return none, err
	}
	interpreter.Stream(&job, func(piece *script.Result) {
		var line bytes.Buffer
		if piece != nil && err == nil {
			err = json.NewEncoder(&line).Encode(piece)
		}
		if err == nil {
			err = c.emit(none, line.Bytes())
		}
	})
	return none, err
}
