package service

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/run"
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
	"verdict":    (*call).drawFaults,
	"value":      (*call).drawValue,
	"mixing":     (*call).drawSpread,
	"sweeps":     (*call).drawSweeps,
	"evaluation": (*call).drawEvaluation,
	"iteration":  (*call).drawIteration,
}

// ifStopped says which policy a view is of, where the explorer learns.
func (m *moment) ifStopped() string {
	if !m.Learns() {
		return ""
	}
	if m.PolicyIsCounted() {
		return ", if it took each action as often as in its first " + words.Plural(m.run.Steps, "step") + ", n(s,a)/n(s)"
	}
	return ", if it stopped learning after " + words.Plural(m.run.Steps, "step")
}

func (c *call) drawVisits(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	if m.Scenario.World.IsTestbed() {
		drawn.Arms(m.run.Visits, m.explorerQ)
	}
	if m.driving {
		drawn.Visits(m.run.Visits, m.run.Steps, nil) // α prunes nothing from a person's own steps
		return fmt.Sprintf("How often you have tried each state-action pair, in %s.", words.Plural(m.run.Steps, "step")), nil
	}
	drawn.Visits(m.run.Visits, m.run.Steps, m.Sub.Kept)
	if m.Scenario.Runs == 0 {
		return "There are no runs, so there are no visits.", nil
	}
	return fmt.Sprintf("How often the agent has tried each state-action pair, in %s of the first run.", words.Plural(m.run.Steps, "step")), nil
}

func (c *call) drawStationary(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	if m.Learns() {
		drawn.Stationary(nil) // α prunes by visit frequencies, which these are not
		return "Where the agent would spend its steps in the long run" + m.ifStopped() + ".", nil
	}
	drawn.Stationary(m.run.Kept)
	return "The fraction of its steps that the agent spends at each pair in the long run. The visit frequencies approach it.", nil
}

func (c *call) drawOptimal(_ *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	drawn.Optimal()
	return "The best possible value of each state, V*, and the actions that earn it.", nil
}

func (c *call) drawPolicy(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	drawn.Policy()
	if m.PolicyIsCounted() {
		return fmt.Sprintf("How often the agent has taken each action in %s, n(s,a)/n(s). A program's action probabilities can't be read.",
			words.Plural(m.run.Steps, "step")), nil
	}
	if m.Learns() {
		return fmt.Sprintf("The probability that the agent takes each action, after %s.", words.Plural(m.run.Steps, "step")), nil
	}
	return "The probability that the agent takes each action.", nil
}

func (c *call) drawValue(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	value, err := m.PolicyValue(c.Pace)
	if err != nil {
		return "", err
	}
	drawn.Value(value)
	return fmt.Sprintf("What each state is worth to an agent that keeps to this exploration policy%s. At the start V^π is %s, and V* is %s.",
		m.ifStopped(), valueWords(m.AtStart(value)), words.Number(m.AtStart(m.Optimum.V), 3)), nil
}

func valueWords(value float64) string {
	if math.IsInf(value, -1) {
		return "-∞ (it never ends)"
	}
	return words.Number(value, 3)
}

func (c *call) drawLearned(m *moment, drawn *scene.Scene, frame *protocol.Frame) (string, error) {
	caption := fmt.Sprintf("Its estimated values and greedy actions after %s of the first run.", words.Plural(m.run.Steps, "step"))
	if m.driving {
		caption = fmt.Sprintf("Its estimated values and greedy actions after %s of your driving.", words.Plural(m.run.Steps, "step"))
	}
	if m.HasValues && m.view.Explorer && m.explorerQ == nil {
		return m.lackOfValues(), nil
	}
	if m.showsExplorer() {
		drawn.Learned("estimated value, max Q", m.explorerQ, m.KeepAll())
		frame.Learner, frame.OwnValues = m.Scenario.Explore.Describe(), true
		if dated, is := m.run.Explorer().(agent.Dated); is && dated.ReadAt() != m.run.Steps {
			caption = fmt.Sprintf("Its estimated values after %s of the first run, when they were last read.",
				words.Plural(dated.ReadAt(), "step"))
		}
		if knower, knows := m.run.Explorer().(agent.Knower); knows {
			caption += fmt.Sprintf(" It knows %s of %s.", words.Count(drawn.Unknown(knower.Known)), words.Plural(m.K(), "pair"))
		}
		return caption, nil
	}
	if m.view.Learner < 0 {
		drawn.Learned("estimated value, max Q", make([]float64, m.K()), m.run.Kept)
		return "There is no learner, so nothing is learned.", nil
	}
	frame.Learner = m.Scenario.Learners[m.view.Learner].Names().Label
	if predictor, is := m.run.Learners[m.view.Learner].(learn.Predictor); is {
		truth, err := m.PolicyValue(c.Pace)
		if err == nil {
			drawn.Predicted(predictor.V(), truth)
		}
		return strings.Replace(caption, "values and greedy actions", "values of the exploration policy", 1), err
	}
	if err := m.learn(c.Pace); err != nil {
		return "", err
	}
	drawn.Learned("estimated value, max Q", m.learned, m.run.Kept)
	return caption, nil
}

// lackOfValues says why the explorer has no values to draw at this step.
func (m *moment) lackOfValues() string {
	if !m.HasValues {
		return "This exploration policy holds no table of Q, so no state is at fault. Choose a learning agent, or open a recording that tracks one."
	}
	return fmt.Sprintf("After %s the agent has no table of Q to show: it was yet to be tracked, or it had diverged.", words.Plural(m.run.Steps, "step"))
}

func (c *call) drawFaults(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	if m.explorerQ == nil {
		return m.lackOfValues(), nil
	}
	faults := run.Faults(m.World, m.explorerQ, m.run.Visits)
	drawn.Faults(faults, m.Greedy(m.explorerQ, m.KeepAll()))
	where := explain.FaultsInWords(run.Count(faults, run.Untried), run.Count(faults, run.Wrong))
	return fmt.Sprintf("Where the agent's own Q goes wrong, after %s of the first run. The optimal actions are marked, and grey states are off their route. %s",
		words.Plural(m.run.Steps, "step"), cmp.Or(where, "Its greedy actions are optimal in every state on that route.")), nil
}

func (c *call) drawSub(m *moment, drawn *scene.Scene, _ *protocol.Frame) (string, error) {
	if m.prunesByFrequency() {
		drawn.SubMDP(m.Sub, nil)
		return fmt.Sprintf("The pairs that α keeps by their visit frequencies in %s, and the best value and action with those alone.",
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
		words.Plural(sub.Kept.Count(), "pair"), words.Number(alpha, 2), words.Count(truly.Count())), nil
}
