package service

import (
	"errors"
	"slices"

	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/wasm/protocol"
)

func (c *call) run(params protocol.RunParams) (protocol.RunProgress, error) {
	a, err := c.analysis(params.Source)
	if err != nil {
		return protocol.RunProgress{}, err
	}
	if !c.draws {
		c.TurnTo(a.WorldKey())
	}
	if params.More > 0 {
		return c.runSeveral(a, params)
	}
	scored, err := run.Start(a, params.Index, c.Pace)
	if err != nil {
		return protocol.RunProgress{}, err
	}
	progress := func() protocol.RunProgress {
		if params.Index == 0 && a.ScriptLearns() {
			return protocol.RunProgress{Steps: scored.Steps, Printed: a.Printed()}
		}
		return protocol.RunProgress{Steps: scored.Steps}
	}
	tell := func() error { return c.emit(progress(), scored.Curves.Pack()) }
	var recording *run.Replay
	if err = c.Pace(); err == nil && params.Replay {
		recording, err = c.replayOf(a)
	}
	for err == nil && !scored.Done() {
		err = scored.Next(func() error {
			if c.due() {
				return errors.Join(tell(), c.Pace())
			}
			return c.Pace()
		})
		if err == nil && recording != nil {
			err = c.record(a, recording, scored.Run)
		}
		if err == nil && a.ScriptLearns() { // the wait for its next steps may be long
			err = tell()
		}
	}
	c.reply = scored.Curves.Pack()
	return progress(), err
}

// runSeveral tells of its runs' steps as it goes, and gives their curves only at the end.
func (c *call) runSeveral(a *analysis.Analysis, params protocol.RunParams) (progress protocol.RunProgress, err error) {
	var packed [][]byte
	for index := params.Index; index <= params.Index+params.More; index++ {
		scored, err := run.Finish(a, index, func(int) error { return c.Pace() })
		if err != nil {
			return progress, err
		}
		progress.Steps, packed = progress.Steps+scored.Steps, append(packed, scored.Curves.Pack())
		if c.due() {
			if err := c.emit(progress, nil); err != nil {
				return progress, err
			}
		}
	}
	c.reply = slices.Concat(packed...)
	return progress, nil
}

// withRuns gives the analysis, and the runs that came with the call.
func (c *call) withRuns(source protocol.Source) (a *analysis.Analysis, runs []run.Curves, err error) {
	if a, err = c.analysis(source); err != nil {
		return nil, nil, err
	}
	runs, err = run.Unpack(c.Bytes, len(a.Scenario.Learners))
	return a, runs, err
}

func (c *call) summarise(params protocol.GoalParams) (summary protocol.Summary, err error) {
	a, runs, err := c.withRuns(params.Source)
	if err != nil {
		return summary, err
	}
	summary.Summary = *run.Summarise(a, runs)
	summary.Diagnosis = explain.Diagnose(a, runs, summary.Own)
	summary.Bounds, summary.BoundRemark = explain.ErrorBounds(a, runs, params.Goal.Delta)
	return summary, nil
}

func (c *call) calculate(params protocol.GoalParams) (explain.Calculation, error) {
	a, runs, err := c.withRuns(params.Source)
	if err != nil {
		return explain.Calculation{}, err
	}
	calculation, err := explain.Calculate(a, params.Goal, runs, c.Pace)
	if err != nil {
		return explain.Calculation{}, err
	}
	return *calculation, nil
}
