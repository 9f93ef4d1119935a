package challenge_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
)

func inProcess(job *script.Job, _ mdp.Pace) (*script.Result, error) { return interpreter.Run(job), nil }

var examiner = challenge.Examiner{Host: inProcess, Pace: mdp.Unpaced}

// corridor has its prize three steps from the start, so V* there is γ².
const corridor = `{"world": {"map": ["S..G"]}, "gamma": 0.5, "budget": 30, "runs": 2, "learners": []}`

// pose sets a challenge on the corridor. Its fields are JSON, without the braces and the goal.
func pose(settings, fields string) *challenge.Question {
	var c challenge.Challenge
	mdptest.Must(0, json.Unmarshal([]byte(`{"goal": "Go.", `+fields+`}`), &c))
	return mdptest.Must(challenge.Pose("#s="+link.Pack([]byte(corridor))+"&"+settings, &c, mdp.Unpaced))
}

// answer is the figure with a change, as the page would hand it in.
func answer(q *challenge.Question, change any) json.RawMessage {
	return q.Answer(mdptest.Must(q.Changed(q.Start(), change)))
}

func scripted(source string) map[string]any {
	return map[string]any{"explore": map[string]any{"kind": "script", "source": source}}
}

const (
	valued = `"points": 1, "needs": [{"figure": "optimal", "above": 0.81}]`
	earned = `"needs": [{"figure": "reward", "above": 9}]` // only ten episodes that go straight to the prize earn more
	told   = "def policy(s):\n    return max(s.actions, key=lambda a: s.q[a])"
)

func TestAVerdictComparesTheMetricWithItsLimit(t *testing.T) {
	q := pose("controls=gamma", valued)
	for gamma, passes := range map[float64]bool{0.5: false, 0.9: false, 0.9001: true} {
		verdict := mdptest.Must(examiner.Judge(q, answer(q, fmt.Sprint("gamma=", gamma))))
		mdptest.Near(t, "V*", float64(*verdict.Readings[0].Value), gamma*gamma, 1e-12)
		if verdict.Passed != passes {
			t.Errorf("γ = %v gives %+v", gamma, verdict)
		}
	}
	if got := q.Explain(mdptest.Must(examiner.Judge(q, nil))); got != "V* at the start is 0.25, not above 0.81" {
		t.Errorf("the start gives %q", got)
	}
}

func TestWhatAdmitRefusesEarnsNothing(t *testing.T) {
	const marked, straight = `"points": 1, ` + earned, "explore.kind=weights&explore.weights.right=1"
	expert := map[string]any{"explore": map[string]any{"kind": "epsilon-greedy", "epsilon": 0}}
	for _, c := range []struct {
		controls, fields string
		change           any
		refusal          string // empty if the change is allowed, and passes
	}{
		{"weights", marked, straight, ""},
		{"weights", marked, "budget=3000", "does not let you change budget"},
		{"weights,budget", marked, "budget=3000", ""},
		{"weights,runs", marked, "runs=1", "needs at least 2 runs"},
		{"weights,rivals", marked, "explore.kind=r-max", "only the action weights"},
		{"weights,rivals", marked, map[string]any{"rivals": []any{expert["explore"]}}, "does not allow"},
		{"budget,runs", marked, "budget=1e9&runs=21", "past the limit of 20,000,000,000 steps"},
		{"explore", marked, expert, "does not allow"},
		{"explore", marked + `, "kinds": ["epsilon-greedy"]`, expert, ""},
		{"explore", marked, scripted(told), "reads s.q"},
		{"explore", marked + `, "kinds": ["script", "softmax"]`, scripted(told), ""},
		{"explore", marked + `, "kinds": ["agent"]`, scripted("def policy(s): return 'right'"), "does not allow a fixed script"},
		// Practice that says nothing of what may change still bars the answer, unless it is about a policy that reads Q*.
		{"explore", earned, straight, ""},
		{"explore", earned, expert, "is told the answer"},
		{"code", earned, scripted(told), "reads s.q"},
		{"epsilon", earned, expert, ""},
		{"explore", earned + `, "solution": "explore.kind=softmax"`, expert, ""},
	} {
		q := pose("controls="+c.controls, c.fields)
		given := answer(q, c.change)
		refusal, verdict := examiner.Admit(q, given), mdptest.Must(examiner.Judge(q, given))
		if allowed := c.refusal == ""; verdict.Passed != allowed || allowed != (refusal == nil) || !strings.Contains(fmt.Sprint(refusal), c.refusal) {
			t.Errorf("with %s and %s, %v gives %v and %+v", c.controls, c.fields, c.change, refusal, verdict)
		}
	}
}

func TestAStartThatIsNoAnswerMayBeLookedAt(t *testing.T) {
	q := pose("explore.kind=weights&explore.weights.right=1&controls=explore", `"kinds": ["r-max"], `+earned)
	if err := examiner.Admit(q, q.Answer(q.Start())); err != nil {
		t.Error(err)
	}
	if verdict := mdptest.Must(examiner.Judge(q, nil)); verdict.Passed || !strings.Contains(verdict.Problem, "it allows R-max") {
		t.Errorf("got %+v", verdict)
	}
}

func TestAMistakeIsAVerdictAndAStallIsNone(t *testing.T) {
	q := pose("controls=explore", `"points": 1, "hidden": [{"world": {"map": ["S...G"]}}], `+earned)
	for source, want := range map[string]challenge.Verdict{
		"def choose(s):\n    return (":                                  {Line: 2},
		"def choose(s):\n\n    return 'right' if s.col < 3 else 1 // 0": {Line: 3, Hidden: 1},
	} {
		if got := mdptest.Must(examiner.Judge(q, answer(q, scripted(source)))); got.Passed || got.Line != want.Line || got.Hidden != want.Hidden {
			t.Errorf("%q gives %+v", source, got)
		}
	}
	cancelled := errors.New("cancelled")
	for want, interrupted := range map[error]challenge.Examiner{
		script.ErrStalled: {Host: func(*script.Job, mdp.Pace) (*script.Result, error) { return nil, script.ErrStalled }, Pace: mdp.Unpaced},
		cancelled:         {Host: inProcess, Pace: func() error { return cancelled }},
	} {
		if _, err := interrupted.Judge(q, answer(q, scripted("def choose(s): return 'right'"))); !errors.Is(err, want) {
			t.Errorf("got %v, not %v", err, want)
		}
	}
}

func TestACacheKeepsOneAnswersRunsFromAnothers(t *testing.T) {
	q := pose("controls=weights,budget", `"points": 1, `+earned)
	caching := examiner
	caching.Cache = new(challenge.Cache)
	for change, want := range map[string]float64{"right=1": 10, "left=1": 0, "right=1&budget=60": 20} {
		verdict := mdptest.Must(caching.Judge(q, answer(q, "explore.kind=weights&explore.weights."+change)))
		mdptest.Near(t, change, float64(*verdict.Readings[0].Value), want, 0)
	}
}

func TestKeysThatNoControlChangesAreOutOfReach(t *testing.T) {
	prize := map[string]any{"world": map[string]any{"tiles": map[string]any{"G": map[string]any{"reward": 5}}}}
	paint := map[string]any{"explore": map[string]any{"overrides": map[string]any{"0,0": map[string]any{"up": 1}}}}
	for _, c := range []struct {
		settings, free string
		change         any
		want           string
	}{
		{"", `"world.tiles"`, prize, "world.tiles"},
		{"", `"world.tiles", "gamma"`, "gamma=0.9", ""},
		{"", `"world"`, prize, ""},
		{"show=stationary", `"world"`, prize, "world.tiles"},
		{"", `"target"`, "target=0.1", "target"},
		{"vary=target=0.1,0.2&show=sweep", `"target"`, "target=0.1", ""},
		{"controls=explore", `"explore"`, paint, "explore.overrides"},
		{"", `"explore.overrides"`, paint, ""},
		{"", `"explore"`, "explore.kind=r-max&explore.m=3", ""},
		{"explore.kind=script&explore.source=pass&controls=code", `"explore"`, "explore.kind=r-max", "explore.kind"},
	} {
		q := pose(c.settings, valued+`, "free": [`+c.free+`]`)
		if got := strings.Join(q.OutOfReach(mdptest.Must(q.Changed(q.Start(), c.change))), " "); got != c.want {
			t.Errorf("with %q and %s free, %v gives %q", c.settings, c.free, c.change, got)
		}
	}
}
