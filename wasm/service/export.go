package service

import (
	"bytes"
	"encoding/json"
	"fmt"

	"example.com/mixwell/core/report"
	"example.com/mixwell/core/run"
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
	a, runs, err := c.withRuns(params.Source)
	if err != nil {
		return none, err
	}
	results := &run.Results{Curves: runs}
	if a.Scenario.Runs > 0 && (params.What == "report" || params.What == "pairs") {
		if results.First, err = c.firstRun(a, &a.Budget); err != nil {
			return none, err
		}
	}
	if params.What == "trace" && a.ScriptLearns() { // a call that lacks steps is made again, so it must send nothing first
		if err = run.Plain(a.MDP, a.Source(0)).Advance(a.Budget, c.Pace); err != nil {
			return none, err
		}
	}
	var file bytes.Buffer
	switch params.What {
	case "report":
		var whole *report.Report
		if whole, err = report.New(a, results, c.Pace); err == nil {
			err = json.NewEncoder(&file).Encode(whole)
		}
	case "curves":
		err = report.WriteCurves(a, &file, runs)
	case "costs", "episodes":
		err = report.WriteCosts(a, &file, runs, params.What == "episodes")
	case "pairs":
		err = report.WritePairs(a, &file, results.First, c.Pace)
	case "trace":
		err = report.WriteTrace(a, pieces{c}, c.Pace)
	default:
		err = fmt.Errorf("unknown export %q", params.What)
	}
	c.reply = file.Bytes()
	return none, err
}

// pieces sends a long file as events, so that the engine never holds all of it.
type pieces struct{ *call }

func (p pieces) Write(data []byte) (int, error) { return len(data), p.emit(protocol.None{}, data) }
