package service

import (
	"cmp"

	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/scene"
)

// moment is an analysis at one point of its first run.
type moment struct {
	*analysis.Analysis
	view      link.View
	run       *run.Run
	sub       *prune.SubMDP // the one that the grid draws, once it is needed
	learned   []float64     // Q of the chosen learner, if there is one
	ranking   *ranking
	explorerQ []float64             // the scenario's explorer's own values, if it has any
	driving   bool                  // run is the steps of a person who drives
	driven    []analysis.DrivenStep // its steps
}

func (c *call) moment(source protocol.Source, view link.View) (*moment, error) {
	a, err := c.analysis(source)
	if err != nil {
		return nil, err
	}
	m := &moment{view: view}
	if m.run, err = c.firstRun(a, view.Step); err != nil {
		return nil, err
	}
	if m.Analysis, err = c.analysisOf(source, a, m.run); err != nil {
		return nil, err
	}
	if err = c.Pace(); err != nil {
		return nil, err
	}
	m.ranking, m.explorerQ = c.ranking(m.Analysis), m.run.ExplorerQ()
	m.view.Learner = min(view.Learner, len(m.run.Learners)-1)
	return m, c.Pace()
}

// prunesByFrequency reports whether the sub-MDP on show is that of the card, by visit frequencies. The learners take
// theirs afresh only now and then.
func (m *moment) prunesByFrequency() bool {
	return m.Learns() && m.view.View != "learned" && !m.driving
}

// showsExplorer reports whether the view "learned" is of the explorer's own values.
func (m *moment) showsExplorer() bool {
	return m.explorerQ != nil && (m.view.Explorer || m.view.Learner < 0)
}

// learn solves for the chosen learner's Q and the sub-MDP that it holds. That can be slow, so it waits until it is needed.
func (m *moment) learn(pace func() error) (err error) {
	m.sub = m.Sub
	if !m.prunesByFrequency() {
		if m.sub, err = m.SolveSub(m.run.Kept, pace); err != nil {
			return err
		}
	}
	if m.learned == nil && m.view.Learner >= 0 {
		m.learned, err = m.run.Learners[m.view.Learner].Q(pace)
	}
	return err
}

func (c *call) frame(params protocol.FrameParams) (frame protocol.Frame, err error) {
	if params.OnShow != nil {
		c.Keep(replayStage, params.OnShow)
	}
	first, err := c.moment(params.Source, params.View)
	if err != nil {
		return frame, err
	}
	if params.OnShow != nil {
		c.draws = true
		c.TurnTo(first.WorldKey())
	}
	m, err := first.asDriven(c.Pace)
	if err != nil {
		return frame, err
	}
	if !params.OnlyCell {
		if err = c.draw(first, m, params.Dark, &frame); err != nil {
			return frame, err
		}
		m.describeRun(&frame)
		if !params.Passing && (m.view.Step != nil || m.view.Drive) {
			frame.Story = m.story()
		}
		frame.Notes, err = c.latestNotes(first.Analysis)
	}
	if err == nil && params.Inspect >= 0 && params.Inspect < m.Placement.Rows*m.Placement.Cols {
		if err = m.learn(c.Pace); err != nil {
			return frame, err
		}
		frame.Cell = new(m.cell(params.Inspect))
	}
	return frame, err
}

// draw makes the picture and its caption. The two moments are the same unless a person drives.
func (c *call) draw(first, driven *moment, dark bool, frame *protocol.Frame) (err error) {
	m := first
	if first.drawsDriven() {
		m = driven
	}
	drawn := scene.New(m.Analysis, dark)
	if frame.Caption, err = views[cmp.Or(m.view.View, "visits")](c, m, drawn, frame); err != nil {
		return err
	}
	if m != driven {
		frame.Caption += " This is about the exploration policy, not your steps."
	}
	frame.SharedCaption = m.sharedCaption()
	frame.Legend, frame.Values, c.reply = drawn.Legend, drawn.Values, drawn.Picture
	frame.Profiles = drawn.Profiles
	return nil
}

// describeRun gives the step, the learners' phases and the agent.
func (m *moment) describeRun(frame *protocol.Frame) {
	frame.Step = m.run.Steps
	for _, visits := range m.run.Visits {
		frame.Tried += min(1, visits)
	}
	for _, l := range m.run.Learners {
		phases := -1
		if waiter, waits := l.(learn.Waiter); waits {
			phases, _ = waiter.Waiting()
		}
		frame.Phases = append(frame.Phases, phases)
	}
	if state, walking := m.run.Walker(); walking {
		frame.Agent, frame.Trail = &m.Placement.Cells[state], m.trail(state)
	}
	if m.driving {
		frame.Drive = m.drive()
	}
}

// latestNotes is of the first run as far as it has been recorded, which takes no steps.
func (c *call) latestNotes(a *analysis.Analysis) ([]string, error) {
	replay, err := c.replayOf(a)
	if err != nil {
		return nil, err
	}
	latest, err := replay.Seek(replay.Furthest(a.FirstRunSteps()), c.Pace)
	if err != nil {
		return nil, err
	}
	return explain.RunNotes(a, latest), nil
}
