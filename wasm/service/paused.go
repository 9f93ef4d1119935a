package service

import (
	"fmt"
	"slices"

	"example.com/mixwell/core/run"
	"example.com/mixwell/core/study"
	"example.com/mixwell/wasm/protocol"
)

// mostPaused is more than a Worker has runs under way. The rest were cancelled while they waited.
const mostPaused = 12

// ongoing is a run that can wait between calls for more of its script's steps.
type ongoing struct {
	*run.Scored
	analysis *study.Analysis
	key      string
}

// takeUp gives the run where it paused, or else at its start.
func (c *call) takeUp(params protocol.RunParams) (*ongoing, error) {
	key := fmt.Sprint(params.Index, params.Replay, params.Source.Table, string(params.Source.Scenario))
	if at := slices.IndexFunc(c.paused, func(own *ongoing) bool { return own.key == key }); at >= 0 {
		paused := c.paused[at]
		c.paused = slices.Delete(c.paused, at, at+1)
		return paused, nil
	}
	a, err := c.analysis(params.Source)
	if err != nil {
		return nil, err
	}
	if !c.draws {
		c.turnTo(a.World)
	}
	return &ongoing{run.NewScored(a, params.Index), a, key}, nil
}

func (c *call) pause(r *ongoing) {
	c.paused = append(slices.Delete(c.paused, 0, max(0, len(c.paused)+1-mostPaused)), r)
}
