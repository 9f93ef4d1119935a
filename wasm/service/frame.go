package service

import (
	"cmp"

	"example.com/mixwell/core/explain"
	"example.com/mixwell/core/learn"
	"example.com/mixwell/core/prune"
	"example.com/mixwell/core/run"
	"example.com/mixwell/core/scenario/link"
	"example.com/mixwell/core/study"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/scene"
)

// moment is an analysis at one point of its first run.
type moment struct {
	*study.Analysis
	view    link.View
	run     *run.Run
	sub     *prune.SubMDP // the one that the grid draws, once it is needed
	learned []float64     // Q of the chosen learner, if there is one
	ranking *ranking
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
	m.ranking = c.ranking(m.Analysis)
	m.view.Learner = min(view.Learner, len(m.run.Learners)-1)
	return m, nil
}

// showsShares reports whether the grid draws the sub-MDP of the card, from the shares so far. The learners take
// theirs afresh only now and then.
func (m *moment) showsShares() bool { return m.Learns() && m.view.View == "submdp" }

// learn solves for the chosen learner's Q and the sub-MDP that it holds. That can be slow, so it waits until it is needed.
func (m *moment) learn(pace func() error) (err error) {
	if m.sub = m.Sub; !m.showsShares() {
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
	m, err := c.moment(params.Source, params.View)
	if err != nil {
		return frame, err
	}
	if !params.OnlyCell {
		drawn := scene.New(m.Analysis, params.Dark)
		if frame.Caption, err = views[cmp.Or(params.View.View, "visits")](c, m, drawn, &frame); err != nil {
			return frame, err
		}
		frame.Step, frame.Legend, frame.Values, c.reply = m.run.Steps, drawn.Legend, drawn.Values, drawn.Picture
		frame.Notes = explain.RunNotes(m.Analysis, m.run)
		for _, l := range m.run.Learners {
			phases := -1
			if waiter, waits := l.(learn.Waiter); waits {
				phases, _ = waiter.Waiting()
			}
			frame.Phases = append(frame.Phases, phases)
		}
		if state, walking := m.run.Walker(); walking && params.View.Step != nil {
			frame.Walker = &m.Placement.Cells[state]
		}
		if m.run.Last != nil && params.View.Step != nil {
			frame.Story = m.story()
		}
	}
	if params.Inspect >= 0 && params.Inspect < m.Placement.Rows*m.Placement.Cols {
		if err = m.learn(c.Pace); err != nil {
			return frame, err
		}
		frame.Cell = new(m.cell(params.Inspect))
	}
	return frame, err
}
