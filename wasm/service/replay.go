package service

import (
	"strconv"

	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/util/memo"
	"example.com/mixwell/wasm/protocol"
)

// How far a frame runs ahead of a run that has only just started. That takes a few milliseconds, and keeps the
// heatmap from going blank during a drag.
const (
	previewSteps     = 100_000
	slowPreviewSteps = 500
	// replayBytes is the room that all the replays share.
	replayBytes = 96 << 20
)

const replayStage = "replay"

// replayOf is the replay of the first run.
func (c *call) replayOf(a *analysis.Analysis) (*run.Replay, error) {
	return analysis.Cached(a.World, replayStage, a.RunKey(), func() (*run.Replay, error) {
		return run.NewReplay(func() *run.Run { return run.New(a, 0) }, c.Pace)
	})
}

// walkOf is the replay of the first run without its learners, which outlasts an edit of α.
func (c *call) walkOf(a *analysis.Analysis) (*run.Replay, error) {
	return analysis.Cached(a.World, "replay without learners", a.StepsKey(), func() (*run.Replay, error) {
		return run.NewReplay(func() *run.Run { return run.Plain(a.MDP, a.Source(0)) }, c.Pace)
	})
}

// record keeps the first run as it is at a checkpoint.
func (c *call) record(a *analysis.Analysis, into *run.Replay, first *run.Run) error {
	kept := first.Clone()
	into.Record(kept)
	if a.Learns() {
		walk, err := c.walkOf(a)
		if err != nil {
			return err
		}
		walk.Record(kept.Bare())
	}
	// Put it back, as a frame of another scenario may have evicted it during the run.
	c.Put(a.CacheKey(replayStage, a.RunKey()), into)
	run.Fit(memo.All[*run.Replay](&c.Cache), replayBytes)
	return nil
}

// seek gives a copy of the first run at a step. With no step, it is as far as the run has come.
func (c *call) seek(a *analysis.Analysis, in *run.Replay, step *int) (*run.Run, error) {
	to := previewSteps
	if a.Scenario.Explore.Declared().Budget > 0 {
		to = slowPreviewSteps
	} else if a.ScriptLearns() {
		to = len(a.Script.Actions)
	}
	to = max(to, in.Furthest(a.FirstRunSteps()))
	if a.Scenario.Runs == 0 {
		to = 0
	} else if step != nil {
		to = *step
	}
	sought, err := in.Seek(max(0, min(to, a.FirstRunSteps())), c.Pace)
	if err != nil {
		return nil, err
	}
	return sought.Clone(), nil // another call may move the cursor while this one yields
}

// firstRun gives a copy of the first run, with its learners, at a step. With no step, it is as far as the run has come.
func (c *call) firstRun(a *analysis.Analysis, step *int) (*run.Run, error) {
	replay, err := c.replayOf(a)
	if err != nil {
		return nil, err
	}
	return c.seek(a, replay, step)
}

// analysisOf is the scenario's analysis at the step that its first run has reached. Only a learning agent's differs by step.
func (c *call) analysisOf(source protocol.Source, a *analysis.Analysis, first *run.Run) (*analysis.Analysis, error) {
	key := source.Table + string(source.Scenario) + strconv.Itoa(first.Steps)
	return analysis.Cached(a.World, "analysis at a step", key, func() (*analysis.Analysis, error) { return first.Analysis(a, c.Pace) })
}

func (c *call) analysisAt(params protocol.StepParams) (*analysis.Analysis, error) {
	a, err := c.analysis(params.Source)
	if err != nil || !a.Learns() {
		return a, err
	}
	walk, err := c.walkOf(a)
	if err != nil {
		return nil, err
	}
	first, err := c.seek(a, walk, params.Step)
	if err != nil {
		return nil, err
	}
	return c.analysisOf(params.Source, a, first)
}
