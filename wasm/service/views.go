package service

import (
	"fmt"

	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/util/words"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/scene"
)

// view fills the scene, and returns its caption.
type view func(c *call, m *moment, drawn *scene.Scene, frame *protocol.Frame) (caption string, err error)

// views has each of link.Views.
var views = map[string]view{
	"visits":     (*call).drawVisits,
	"stationary": (*call).drawStationary,
	"submdp":     (*call).drawSub,
	"optimal":    (*call).drawOptimal,
	"learned":    (*call).drawLearned,
	"policy":     (*call).drawPolicy,
	"value":      (*call).drawValue,
	"mixing":     (*call).drawSpread,
	"sweeps":     (*call).drawSweeps,
}

// ifStopped says which policy a view is of, where the explorer learns.
func (m *moment) ifStopped() string {
	if !m.Learns() {
		return ""
	}
	if m.ScriptLearns() {
		return ", if it took each action as often as in its first " + words.Plural(m.run.Steps, "step") + ", n(s,a)/n(s)"
	}
	return ", if it stopped learning after " + words.Plural(m.run.Steps, "step")
}

func (c *call) drawVisits(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	if m.driving {
		drawn.Visits(m.run.Visits, m.run.Steps, nil) // α prunes nothing from a person's own walk
		return fmt.Sprintf("Where your own walk has been in %s.", words.Plural(m.run.Steps, "step")), nil
	}
	drawn.Visits(m.run.Visits, m.run.Steps, m.Sub.Kept)
	if m.Scenario.Runs == 0 {
		return "There are no runs, so there are no visits.", nil
	}
	return fmt.Sprintf("Where the first run has been in %s.", words.Plural(m.run.Steps, "step")), nil
}

func (c *call) drawStationary(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	if m.Learns() {
		drawn.Stationary(nil) // α prunes by the shares so far, which these are not
		return "Where an endless walk would go" + m.ifStopped() + ".", nil
	}
	drawn.Stationary(m.run.Kept)
	return "The share of an endless walk's steps at each pair. The visits approach it.", nil
}

func (c *call) drawOptimal(_ *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	drawn.Optimal()
	return "The best possible value of each state, and the actions that earn it.", nil
}

func (c *call) drawPolicy(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	drawn.Policy()
	if m.ScriptLearns() {
		return fmt.Sprintf("How often it has taken each action in %s, n(s,a)/n(s). A script holds no policy that can be read.",
			words.Plural(m.run.Steps, "step")), nil
	}
	if m.Learns() {
		return fmt.Sprintf("The chance that it takes each action, after %s.", words.Plural(m.run.Steps, "step")), nil
	}
	return "The chance that the walker takes each action.", nil
}

func (c *call) drawValue(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	value, err := m.PolicyValue(c.Pace)
	if err != nil {
		return "", err
	}
	drawn.Value(value)
	return fmt.Sprintf("What each state is worth to the explorer itself%s. At the start that is %s, where the best is %s.",
		m.ifStopped(), words.Figure(m.AtStart(value), 3), words.Figure(m.AtStart(m.Optimum.V), 3)), nil
}

func (c *call) drawLearned(m *moment, drawn *scene.Scene, frame *protocol.Frame) (string, error) {
	caption := fmt.Sprintf("What it believes after %s of the first run.", words.Plural(m.run.Steps, "step"))
	if m.driving {
		caption = fmt.Sprintf("What it believes after %s of your own walk.", words.Plural(m.run.Steps, "step"))
	}
	if m.showsExplorer() {
		drawn.Learned("learned value", m.explorerQ, m.KeepAll())
		frame.Learner, frame.OwnValues = m.Scenario.Explore.Describe(), true
		if dated, is := m.run.Explorer().(agent.Dated); is && dated.ReadAt() != m.run.Steps {
			caption = fmt.Sprintf("What it believed after %s of the first run, when values(s) was last read.",
				words.Plural(dated.ReadAt(), "step"))
		}
		if knower, knows := m.run.Explorer().(agent.Knower); knows {
			caption += fmt.Sprintf(" It knows %s of %s.", words.Count(drawn.Unknown(knower.Known)), words.Plural(m.K(), "pair"))
		}
		return caption, nil
	}
	if m.view.Learner < 0 {
		drawn.Learned("learned value", make([]float64, m.K()), m.run.Kept)
		return "There is no learner, so nothing is learned.", nil
	}
	if err := m.learn(c.Pace); err != nil {
		return "", err
	}
	drawn.Learned("learned value", m.learned, m.run.Kept)
	frame.Learner = m.Scenario.Learners[m.view.Learner].Names().Label
	return caption, nil
}

func (c *call) drawSub(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	if m.showsShares() {
		drawn.SubMDP(m.Sub, nil)
		return fmt.Sprintf("The pairs that α keeps by the shares of %s, and the best value and action with those alone.",
			words.Plural(m.run.Steps, "step")), nil
	}
	if !m.Detects() {
		drawn.SubMDP(m.Sub, nil)
		return "The pairs that α keeps, and the best value and action with those alone.", nil
	}
	sub, err := m.SolveSub(m.run.Kept, c.Pace)
	if err != nil {
		return "", err
	}
	step, alpha := m.run.Detection()
	truly := prune.Keep(m.Shares, alpha)
	drawn.SubMDP(sub, truly)
	if step == 0 {
		return "Until the first detection, the learners hold the whole MDP.", nil
	}
	return fmt.Sprintf("From their counts the learners keep %s. The true sub-MDP at α = %s has %s.",
		words.Plural(sub.Kept.Count(), "pair"), words.Figure(alpha, 2), words.Count(truly.Count())), nil
}

func (m *moment) time() int {
	if m.view.Time == nil {
		return 0
	}
	return min(*m.view.Time, link.MaxTime)
}

func (c *call) drawSweeps(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	it := plan.NewValueIteration(m.MDP, m.KeepAll())
	for range m.time() {
		if err := c.Pace(); err != nil {
			return "", err
		}
		it.Sweep()
	}
	drawn.Learned("best return in h steps", it.Q, m.KeepAll())
	return fmt.Sprintf("Value iteration after %s. The Q error is %s.", words.Plural(m.time(), "sweep"), words.Figure(plan.QError(it.Q, m.Optimum.Q, m.KeepAll()), 3)), nil
}
