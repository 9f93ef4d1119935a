package service

import (
	"fmt"
	"slices"

	"example.com/mixwell/core/chain"
	"example.com/mixwell/core/plan"
	"example.com/mixwell/core/prune"
	"example.com/mixwell/core/scenario/link"
	"example.com/mixwell/core/study"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/scene"
)

// previewSteps is how far a frame runs ahead of a run that has only just started. It takes a few
// milliseconds, and keeps the heatmap from going blank during a drag.
const previewSteps = 100_000

// moment is an analysis at one point of its first run.
type moment struct {
	*study.Analysis
	view    link.View
	run     *study.Run
	sub     *prune.SubMDP // the one that the learners hold, once it is needed
	learned []float64     // Q of the chosen learner, if there is one
	ranking *ranking
}

func (c *call) moment(source protocol.Source, view link.View) (*moment, error) {
	a, err := c.analysis(source)
	if err != nil {
		return nil, err
	}
	m, replay := &moment{Analysis: a, view: view, ranking: c.ranking(a)}, c.replayOf(a)
	step := max(replay.Latest().Steps, min(a.Budget, previewSteps))
	if a.Scenario.Runs == 0 {
		step = 0
	} else if view.Step != nil {
		step = min(*view.Step, a.Budget)
	}
	if m.run, err = replay.Seek(step, c.Pace); err != nil {
		return nil, err
	}
	m.run = m.run.Clone() // another call may move the cursor while this one yields
	m.view.Learner = min(view.Learner, len(m.run.Learners)-1)
	return m, nil
}

// learn solves for the chosen learner's Q and the sub-MDP that it holds. That can be slow, so it waits until it is needed.
func (m *moment) learn(pace func() error) (err error) {
	if m.sub, err = m.run.Sub(pace); err != nil {
		return err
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
		if frame.Caption, err = c.draw(m, drawn, &frame); err != nil {
			return frame, err
		}
		frame.Step, frame.Legend, frame.Values, c.reply = m.run.Steps, drawn.Legend, drawn.Values, drawn.Picture
		frame.Notes = m.RunNotes(m.run)
		for _, l := range m.run.Learners {
			frame.Phases = append(frame.Phases, l.Progress().Phases)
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

// draw fills the scene with the view, and returns its caption.
func (c *call) draw(m *moment, drawn *scene.Scene, frame *protocol.Frame) (string, error) {
	steps := study.Plural(m.run.Steps, "step")
	switch m.view.View {
	case "stationary":
		drawn.Stationary(m.run.Kept)
		return "The share of an endless walk's steps at each pair. The visits approach it.", nil
	case "submdp":
		return c.drawSub(m, drawn)
	case "optimal":
		drawn.Optimal()
		return "The best possible value of each state, and the actions that earn it.", nil
	case "policy":
		drawn.Policy()
		return "The chance that the walker takes each action.", nil
	case "mixing":
		return c.drawSpread(m, drawn, frame)
	case "sweeps":
		return c.drawSweeps(m, drawn)
	case "learned":
		if m.view.Learner < 0 {
			drawn.Learned("learned value", make([]float64, m.K()), m.run.Kept)
			return "There is no learner, so nothing is learned.", nil
		}
		if err := m.learn(c.Pace); err != nil {
			return "", err
		}
		drawn.Learned("learned value", m.learned, m.run.Kept)
		frame.Learner, _ = m.Scenario.Learners[m.view.Learner].Names()
		return fmt.Sprintf("What it believes after %s of the first run.", steps), nil
	}
	drawn.Visits(m.run)
	if m.Scenario.Runs == 0 {
		return "There are no runs, so there are no visits.", nil
	}
	return fmt.Sprintf("Where the first run has been in %s.", steps), nil
}

func (c *call) drawSub(m *moment, drawn *scene.Scene) (string, error) {
	if !m.Detects() {
		drawn.SubMDP(m.Sub, nil)
		return "The pairs that α keeps, and the best value and action with those alone.", nil
	}
	sub, err := m.run.Sub(c.Pace)
	if err != nil {
		return "", err
	}
	alpha, detected := m.run.Threshold()
	truly := prune.Keep(m.Chain.P, alpha)
	drawn.SubMDP(sub, truly)
	if !detected {
		return "Until the first detection, the learners hold the whole MDP.", nil
	}
	return fmt.Sprintf("From their counts the learners keep %s pairs. The true sub-MDP at α = %s has %s.",
		study.Count(sub.Kept.Count()), study.Figure(alpha, 2), study.Count(truly.Count())), nil
}

func (m *moment) time() int {
	if m.view.Time == nil {
		return 0
	}
	return min(*m.view.Time, link.MaxTime)
}

func (c *call) drawSweeps(m *moment, drawn *scene.Scene) (string, error) {
	it := plan.NewValueIteration(m.MDP, m.KeepAll())
	for range m.time() {
		if err := c.Pace(); err != nil {
			return "", err
		}
		it.Sweep()
	}
	drawn.Learned("best return in h steps", it.Q, m.KeepAll())
	return fmt.Sprintf("Value iteration after %s. The Q error is %s.", study.Plural(m.time(), "sweep"), study.Figure(plan.QError(it.Q, m.Optimum.Q, m.KeepAll()), 3)), nil
}

// spread is a walk's distribution from one state, kept so that playing it takes one step a frame.
type spread struct {
	*chain.Spread
	key       string
	from, now int
	curve     protocol.Spread
}

func (c *call) drawSpread(m *moment, drawn *scene.Scene, frame *protocol.Frame) (string, error) {
	from := slices.Index(m.States, m.view.Cell)
	if from < 0 {
		from = slices.Index(m.Start, slices.Max(m.Start))
	}
	d := c.spread
	c.spread = nil // it is this call's alone while it yields
	if d == nil || d.key != m.WalkKey() || d.from != from || d.now > m.time() {
		d = &spread{Spread: m.Chain.SpreadFrom(from, false), key: m.WalkKey(), from: from, curve: protocol.Spread{Cell: m.Placement.Cells[from]}}
	}
	for ; d.now < m.time(); d.now++ {
		if noted := d.curve.Times; noted == nil || float64(d.now) >= 1.03*noted[len(noted)-1] {
			d.curve.Times, d.curve.Distances = append(d.curve.Times, float64(d.now)), append(d.curve.Distances, d.Distance())
		}
		if err := c.Pace(); err != nil {
			return "", err
		}
		d.Step()
	}
	c.spread = d
	drawn.Spread(d.Shares())
	frame.Spread = &protocol.Spread{
		Cell: d.curve.Cell, Times: append(slices.Clone(d.curve.Times), float64(d.now)), Distances: append(slices.Clone(d.curve.Distances), d.Distance()),
	}
	return fmt.Sprintf("Where the walker may be, %s after leaving %s. The distance from stationarity is %s.",
		study.Plural(d.now, "step"), m.StateName(from), study.Figure(d.Distance(), 3)), nil
}
