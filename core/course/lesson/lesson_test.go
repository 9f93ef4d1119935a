package lesson_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/lab"
	"example.com/mixwell/core/study/metric"
	"example.com/mixwell/core/study/run"
)

func standard() []lesson.Lesson { return mdptest.Must(lesson.Load(mdptest.Must(assets.Lessons()))) }

func judge(fragment string, needs []challenge.Need) (solved bool, figures map[string]float64) {
	l := mdptest.Must(link.Parse(fragment, mdp.Unpaced))
	if l.Lab != "" {
		experiment := mdptest.Must(lab.Find(l.Lab))
		figures = mdptest.Must(experiment.Run(lab.Request{Set: l.Set, Pace: mdp.Unpaced})).Findings
	} else {
		host := func(job *script.Job, _ mdp.Pace) (*script.Result, error) { return interpreter.Run(job), nil }
		a := mdptest.Must(new(analysis.Analyser).Analyse(l.Scenario, host, mdp.Unpaced))
		figures = map[string]float64{}
		for name, spread := range mdptest.Must(metric.Measure(metric.All, a, mdptest.Must(run.All(a, 2, func(int) error { return nil })), mdp.Unpaced)) {
			figures[name] = float64(spread.Median)
		}
	}
	return !slices.ContainsFunc(challenge.ReadFindings(needs, figures), func(v challenge.Reading) bool { return !v.Met }), figures
}

// controlsOf lists the controls, any of which can make a link's setting.
func controlsOf(setting string) []string {
	key, _, _ := strings.Cut(strings.TrimPrefix(setting, "set="), "=")
	switch {
	case strings.HasPrefix(key, "explore.weights.") || setting == "explore.kind=weights":
		return []string{"weights", "explore"}
	case key == "explore.source":
		return []string{"code", "explore"}
	case key == "epsilon" || strings.HasPrefix(key, "explore."):
		return []string{key, "explore"}
	}
	return []string{key}
}

func TestEachLessonPredictsShowsAndEndsOnASolvableChallenge(t *testing.T) {
	for _, l := range standard() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			figure := l.Blocks[len(l.Blocks)-1].Figure
			if figure == nil || figure.Challenge == nil || !slices.ContainsFunc(l.Blocks, func(b lesson.Block) bool { return b.Prediction != nil }) {
				t.Fatal("it lacks a prediction or a last challenge")
			}
			if solved, figures := judge(figure.Link, figure.Challenge.Needs); solved {
				t.Errorf("it is solved at its start: %v", figures)
			}
			if solved, figures := judge(figure.Link+"&"+figure.Challenge.Solution.(string), figure.Challenge.Needs); !solved {
				t.Errorf("its solution fails: %v", figures)
			}
			shown := mdptest.Must(link.Parse(figure.Link, mdp.Unpaced)).View.Controls
			for setting := range strings.SplitSeq(figure.Challenge.Solution.(string), "&") {
				if !slices.ContainsFunc(controlsOf(setting), func(own string) bool { return slices.Contains(shown, own) }) {
					t.Errorf("its solution needs the hidden control %s", controlsOf(setting)[0])
				}
			}
		})
	}
}

func TestEachLessonOpensOnAFigure(t *testing.T) {
	for _, l := range standard() {
		if strings.Count(l.Blocks[0].HTML, "<p>") != 1 || l.Blocks[1].Figure == nil {
			t.Errorf("%s does not open with one paragraph and a figure", l.Name)
		}
	}
}

func TestTheFirstLessonHasNoFormula(t *testing.T) {
	first := standard()[0]
	if text := mdptest.Must(json.Marshal(first)); first.Name != "walker" || strings.Contains(string(text), "math") {
		t.Errorf("the first lesson is %s", text)
	}
}

func TestTheLessonsUseEveryExperiment(t *testing.T) {
	for _, e := range lab.All() {
		uses := func(b lesson.Block) bool { return b.Figure != nil && strings.HasPrefix(b.Figure.Link, "#lab="+e.Name) }
		if !slices.ContainsFunc(standard(), func(l lesson.Lesson) bool { return slices.ContainsFunc(l.Blocks, uses) }) {
			t.Errorf("no lesson uses %s", e.Name)
		}
	}
}

func TestMistakesNameTheFileAndTheLine(t *testing.T) {
	for text, phrase := range map[string]string{
		"# T\n- item\n  ```figure\n  {}\n  ```": "inside a list",
		"# T\n```figure\n{\"link\": \"lab=log-n\", \"challenge\": {\"goal\": \"g\", \"needs\": [{\"figure\": \"cals\", \"below\": 1}]}}\n```": `did you mean "calls"`,
		"Hello":                                  "starts with its title",
		"# T\n\n```predict\nWhy?\n- [ ] No\n```": "line 3: a prediction needs",
		"# T\n```figure\n{\"link\": \"#alpha=2\"}\n```":                                                             "alpha: 2 is out of range",
		"# T\n```figure\n{\"link\": \"#lab=nope\"}\n```":                                                            "unknown experiment",
		"# T\n```figure\n{\"challenge\": {\"goal\": \"g\", \"needs\": [{\"figure\": \"los\", \"below\": 1}]}}\n```": `did you mean "loss"`,
	} {
		_, err := lesson.Load(fstest.MapFS{"3-mine.md": {Data: []byte(text)}})
		mdptest.Refuses(t, err, "3-mine.md", phrase)
	}
}
