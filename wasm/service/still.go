//go:build !lean

package service

import (
	"encoding/base64"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/wasm/protocol"
)

// A still is of the first run at up to these steps, so that no budget holds up a build.
const (
	stillSteps         = 5_000_000
	stillLearningSteps = 2_000
)

// Still is the grid of a link, as the page would draw it. The host runs its script, if it has one.
func Still(l *link.Link, host script.Host) (still protocol.Still, err error) {
	c := &call{Service: &Service{ownHost: host}, Call: Call{Pace: mdp.Unpaced, Emit: func(Message) {}}}
	source := protocol.Source{Scenario: l.Scenario.JSON()}
	analysis, err := c.analyse(source)
	if err != nil {
		return still, err
	}
	view, most := l.View, stillSteps
	if analysis.Learns {
		most = stillLearningSteps
	}
	step := min(analysis.FirstRun, most)
	if view.Step != nil {
		step = min(step, *view.Step)
	}
	view.Step = &step
	frame, err := c.frame(protocol.FrameParams{Source: source, View: view, Inspect: -1, Passing: true})
	return protocol.Still{
		Title: l.Scenario.Title, Note: l.Scenario.Note, Caption: frame.Caption, Board: analysis.Board, Legend: frame.Legend,
		Picture: base64.StdEncoding.EncodeToString(c.reply),
	}, err
}
