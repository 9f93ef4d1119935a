package service

import (
	"bytes"
	"encoding/json"
	"fmt"

	"example.com/mixwell/core/study/report"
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
	if params.What == "trace" { // which needs no runs
		return none, c.exportTrace(params.Source)
	}
	analyses, runs, err := c.withRace(params.Source, params.Sizes)
	if err != nil {
		return none, err
	}
	all := report.NewEntrants(analyses...)
	for i, a := range analyses {
		all[i].Curves = runs[i]
		if a.Scenario.Runs > 0 && (params.What == "report" || params.What == "pairs") {
			if all[i].First, err = c.firstRun(a, new(a.FirstRunSteps())); err != nil {
				return none, err
			}
		}
	}
	var file bytes.Buffer
	switch params.What {
	case "report":
		var whole *report.Report
		if whole, err = all.Report(c.Pace); err == nil {
			err = json.NewEncoder(&file).Encode(whole)
		}
	case "curves":
		err = all.WriteCurves(&file)
	case "costs", "episodes":
		err = all.WriteCosts(&file, params.What == "episodes")
	case "pairs":
		err = all.WritePairs(&file, c.Pace)
	default:
		err = fmt.Errorf("unknown export %q", params.What)
	}
	c.reply = file.Bytes()
	return none, err
}

func (c *call) exportTrace(source protocol.Source) error {
	analyses, err := c.entrants(source)
	if err != nil {
		return err
	}
	return report.NewEntrants(analyses...).WriteTrace(pieces{c}, c.Pace)
}

// pieces sends a long file as events, so that the engine never holds all of it.
type pieces struct{ *call }

func (p pieces) Write(data []byte) (int, error) { return len(data), p.emit(protocol.None{}, data) }
