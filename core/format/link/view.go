package link

import (
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/metric"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/kind"
)

// View is what is shown of a scenario. An empty field means the page's default.
type View struct {
	View     string   `json:"view,omitempty"`
	Metric   string   `json:"metric,omitempty"`
	Scale    string   `json:"scale,omitempty"`
	Learner  int      `json:"learner,omitempty"`
	Explorer bool     `json:"explorer,omitempty"` // the view "learned" shows the explorer's own values, in place of a learner's
	Beside   string   `json:"beside,omitempty"`   // a second learner for the view "learned": its index, or "explorer"
	Selected int      `json:"selected,omitempty"` // the explorer that the controls and Step follow: 0, or a rival from 1
	Alone    bool     `json:"alone,omitempty"`    // the grid shows that one without the others
	Vary     string   `json:"vary,omitempty"`     // a sweep, as KEY=V1,V2,…; its card says what is wrong with it
	Figure   string   `json:"figure,omitempty"`   // the metric that the sweep plots
	Cost     string   `json:"cost,omitempty"`
	Axis     string   `json:"axis,omitempty"` // the scale of the axis of steps
	Average  string   `json:"average,omitempty"`
	Step     *int     `json:"step,omitempty"`  // on the timeline of the first run; nil is its end
	Time     *int     `json:"time,omitempty"`  // of a view that has its own: "mixing", or one of dynamic programming
	Cell     string   `json:"cell,omitempty"`  // the name of the selected state
	Chart    string   `json:"chart,omitempty"` // of the stationary card
	Parallel bool     `json:"parallel,omitempty"`
	Drive    bool     `json:"drive,omitempty"`    // a person chooses the actions
	Moves    []string `json:"moves,omitempty"`    // the actions chosen so far, by name
	Show     []string `json:"show,omitempty"`     // the panels of an embed
	Controls []string `json:"controls,omitempty"` // and its controls
}

// MaxTime is the furthest that a view's own time goes.
const MaxTime = 100_000

// Views lists what the grid can show, in the order of the page's menu.
var Views = []kind.Choice{
	{Name: "visits", Label: "Visits"}, {Name: "stationary", Label: "Stationary"}, {Name: "submdp", Label: "Sub-MDP"},
	{Name: "learned", Label: "Learned"}, {Name: "optimal", Label: "Optimal"}, {Name: "policy", Label: "Policy"},
	{Name: "verdict", Label: "States at fault"},
	{Name: "value", Label: "Policy value V^π"}, {Name: "mixing", Label: "Mixing"}, {Name: "sweeps", Label: "Value iteration"},
	{Name: "evaluation", Label: "Policy evaluation"}, {Name: "iteration", Label: "Policy iteration"},
}

func viewNames() (names []string) {
	for _, view := range Views {
		names = append(names, view.Name)
	}
	return names
}

func viewKeys() []string {
	return []string{
		"view", "metric", "scale", "learner", "step", "time", "cell", "chart", "parallel", "cost", "axis", "average", "drive",
		"beside", "selected", "alone", "vary", "figure",
	}
}

func (v *View) each(add func(key, value string)) {
	add("view", v.View)
	add("metric", v.Metric)
	add("scale", v.Scale)
	add("cost", v.Cost)
	add("axis", v.Axis)
	add("average", v.Average)
	if v.Explorer {
		add("learner", "explorer")
	} else if v.Learner != 0 {
		add("learner", strconv.Itoa(v.Learner))
	}
	add("beside", v.Beside)
	if v.Selected != 0 {
		add("selected", strconv.Itoa(v.Selected))
	}
	if v.Alone {
		add("alone", "1")
	}
	add("vary", v.Vary)
	add("figure", v.Figure)
	if v.Step != nil {
		add("step", strconv.Itoa(*v.Step))
	}
	if v.Time != nil {
		add("time", strconv.Itoa(*v.Time))
	}
	add("cell", v.Cell)
	add("chart", v.Chart)
	if v.Parallel {
		add("parallel", "1")
	}
	if v.Drive {
		add("drive", "1")
		add("moves", joinMoves(v.Moves))
	}
	add("show", strings.Join(v.Show, ","))
	add("controls", strings.Join(v.Controls, ","))
}

// decodeView fills the view from parsed values, and checks it against the scenario, if there is one.
// A learner may be named by its kind.
func (l *Link) decodeView(values map[string]any) error {
	v, s := &l.View, l.Scenario
	if name, named := values["learner"].(string); strings.EqualFold(name, "explorer") {
		values["learner"], values["explorer"] = 0, true
	} else if named && s != nil {
		if at := learnerNamed(s, name); at >= 0 {
			values["learner"] = at
		}
	}
	err := scenario.Decode(values, v)
	v.Drive = v.Drive || v.Moves != nil
	if v.Drive {
		v.Step = nil // the first run is not on show
	}
	spell := func(key string, word *string, known ...string) {
		if err == nil && *word != "" {
			*word, err = fault.Word(key, "choice", *word, known)
		}
	}
	spell("view", &v.View, viewNames()...)
	spell("metric", &v.Metric, run.MeasureNames()...)
	if !strings.HasPrefix(v.Cost, run.PlotPrefix) {
		spell("cost", &v.Cost, run.CostNames()...)
	}
	spell("axis", &v.Axis, "linear", "log")
	spell("average", &v.Average, "median", "mean")
	spell("scale", &v.Scale, "linear", "log")
	spell("figure", &v.Figure, metric.Names()...)
	spell("chart", &v.Chart, "shares", "mixing")
	if l.Lab != "" { // its charts and settings stand in for the panels and controls
		return err
	}
	for i := range v.Show {
		spell("show", &v.Show[i], "grid", "stationary", "submdp", "regret", "earned", "sweep", "bounds", "cell")
	}
	for i := range v.Controls {
		spell("controls", &v.Controls[i], "none", "explore", "alpha", "gamma", "slip", "world", "learners", "sampling", "detect",
			"budget", "runs", "seed", "view", "timeline", "metric", "weights", "epsilon", "paint", "code", "drive", "rivals", "size", "vary", "stepReward",
			"bumpReward", "timeLimit")
	}
	if err != nil || s == nil {
		return err
	}
	steps := s.Budget
	if s.ByEpisode() {
		steps = scenario.MaxSteps
	}
	return fault.First(
		fault.Within("learner", v.Learner, 0, max(0, len(s.Learners)-1)), fault.Within("selected", v.Selected, 0, len(s.Rivals)),
		withinIfGiven("step", v.Step, steps), withinIfGiven("time", v.Time, MaxTime), v.checkBeside(s),
	)
}

// learnerNamed is the index of the first learner of that kind, or −1.
func learnerNamed(s *scenario.Scenario, name string) int {
	return slices.IndexFunc(s.Learners, func(spec learn.Spec) bool { return strings.EqualFold(spec.Kind, name) })
}

func (v *View) checkBeside(s *scenario.Scenario) (err error) {
	if at := learnerNamed(s, v.Beside); at >= 0 {
		v.Beside = strconv.Itoa(at)
	}
	known := []string{"explorer"}
	for i := range s.Learners {
		known = append(known, strconv.Itoa(i))
	}
	if v.Beside != "" {
		v.Beside, err = fault.Word("beside", "learner", v.Beside, known)
	}
	return err
}

func withinIfGiven(key string, value *int, most int) error {
	if value == nil {
		return nil
	}
	return fault.Within(key, *value, 0, most)
}
