package service

import (
	"bytes"
	"encoding/json"
	"fmt"

	"example.com/mixwell/core/report"
	"example.com/mixwell/core/run"
	"example.com/mixwell/core/study"
	"example.com/mixwell/wasm/protocol"
)

func (c *call) export(params protocol.ExportParams) (none protocol.None, err error) {
	if params.What == "scenario" { // which needs no analysis
		s, err := c.scenario(params.Source)
		if err == nil {
			c.reply = s.Pretty()
		}
		return none, err
	}
	if params.What == "report" {
		return none, c.exportReport(params)
	}
	a, runs, err := c.withRuns(params.Source)
	if err != nil {
		return none, err
	}
	if params.What == "trace" && a.ScriptLearns() { // a call that lacks steps is made again, so it must send nothing first
		if err = run.Plain(a.MDP, a.Source(0)).Advance(a.Budget, c.Pace); err != nil {
			return none, err
		}
	}
	var file bytes.Buffer
	switch params.What {
	case "curves":
		err = report.WriteCurves(a, &file, runs)
	case "costs", "episodes":
		err = report.WriteCosts(a, &file, runs, params.What == "episodes")
	case "pairs":
		var first *run.Run
		if first, err = c.endedFirstRun(a); err == nil {
			err = report.WritePairs(a, &file, first, c.Pace)
		}
	case "trace":
		err = report.WriteTrace(a, pieces{c}, c.Pace)
	default:
		err = fmt.Errorf("unknown export %q", params.What)
	}
	c.reply = file.Bytes()
	return none, err
}

// endedFirstRun is nil if there are no runs.
func (c *call) endedFirstRun(a *study.Analysis) (*run.Run, error) {
	if a.Scenario.Runs == 0 {
		return nil, nil
	}
	return c.firstRun(a, &a.Budget)
}

func (c *call) exportReport(params protocol.ExportParams) error {
	entrants, runs, err := c.withRace(params.Source, params.Sizes)
	if err != nil {
		return err
	}
	var whole *report.Report
	for i, a := range entrants {
		first, err := c.endedFirstRun(a)
		if err != nil {
			return err
		}
		own, err := report.New(a, &run.Results{Curves: runs[i], First: first}, c.Pace)
		switch {
		case err != nil:
			return err
		case i == 0:
			whole = own
		default:
			whole.AddRival(own)
		}
	}
	c.reply, err = json.Marshal(whole)
	c.reply = append(c.reply, '\n')
	return err
}

// pieces sends a long file as events, so that the engine never holds all of it.
type pieces struct{ *call }

func (p pieces) Write(data []byte) (int, error) { return len(data), p.emit(protocol.None{}, data) }
