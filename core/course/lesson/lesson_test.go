package lesson_test

import (
	"encoding/json"
	"regexp"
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

func judge(fragment string, needs []challenge.Need) (solved bool, metrics map[string]float64) {
	l := mdptest.Must(link.Parse(fragment, mdp.Unpaced))
	if l.Lab != "" {
		experiment := mdptest.Must(lab.Find(l.Lab))
		metrics = mdptest.Must(experiment.Run(lab.Request{Set: l.Set, Pace: mdp.Unpaced})).Findings
	} else {
		host := func(job *script.Job, _ mdp.Pace) (*script.Result, error) { return interpreter.Run(job), nil }
		a := mdptest.Must(new(analysis.Analyser).Analyse(l.Scenario, host, mdp.Unpaced))
		metrics = map[string]float64{}
		for name, spread := range mdptest.Must(metric.Measure(metric.All, a, mdptest.Must(run.All(a, 2, func(int) error { return nil })), mdp.Unpaced)) {
			metrics[name] = float64(spread.Median)
		}
	}
	return !slices.ContainsFunc(challenge.ReadFindings(needs, metrics), func(v challenge.Reading) bool { return !v.Met }), metrics
}

// controlsOf lists the controls, any of which can make a link's setting.
func controlsOf(setting string) []string {
	key, _, _ := strings.Cut(strings.TrimPrefix(setting, "set="), "=")
	switch {
	case strings.HasPrefix(key, "explore.weights.") || setting == "explore.kind=weights":
		return []string{"weights", "explore"}
	case strings.HasPrefix(key, "learners."):
		return []string{"learners"}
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
			if solved, metrics := judge(figure.Link, figure.Challenge.Needs); solved {
				t.Errorf("it is solved at its start: %v", metrics)
			}
			if solved, metrics := judge(figure.Link+"&"+figure.Challenge.Solution.(string), figure.Challenge.Needs); !solved {
				t.Errorf("its solution fails: %v", metrics)
			}
			shown := mdptest.Must(link.Parse(figure.Link, mdp.Unpaced)).View.Controls
			for setting := range strings.SplitSeq(figure.Challenge.Solution.(string), "&") {
				if !slices.ContainsFunc(controlsOf(setting), func(control string) bool { return slices.Contains(shown, control) }) {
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

func TestTheFirstTwoLessonsHaveNoFormula(t *testing.T) {
	for i, name := range []string{"price", "walker"} {
		l := standard()[i]
		text := string(mdptest.Must(json.Marshal(l)))
		if l.Name != name || strings.Contains(text, "math") {
			t.Errorf("lesson %d is %s", i+1, text)
		}
	}
}

func TestTheTracksHoldEachStandardLessonOnceAndSetTheirOrder(t *testing.T) {
	var declared, loaded []string
	for _, track := range lesson.Tracks {
		declared = append(declared, track.Lessons...)
	}
	for _, l := range standard() {
		loaded = append(loaded, l.Name)
	}
	if !slices.Equal(declared, loaded) {
		t.Errorf("the tracks have %q, and the lessons are %q", declared, loaded)
	}
}

func TestTheLessonsUseTheWordsOfTheField(t *testing.T) {
	dialect := regexp.MustCompile(`(?i)\b(walkers?|explorers?|shares?|chances?|the paper|first Q|lean one way)\b`)
	links := regexp.MustCompile(`"link":"[^"]*"`)
	for _, l := range standard() {
		text := links.ReplaceAllString(l.Title+string(mdptest.Must(json.Marshal(l.Blocks))), "")
		text = strings.ReplaceAll(text, `\n`, " ")
		if words := dialect.FindAllString(text, -1); words != nil {
			t.Errorf("%s says %q", l.Name, words)
		}
		if slices.Contains(lesson.Tracks[0].Lessons, l.Name) && strings.Contains(text, "Kearns") {
			t.Errorf("%s is in the first course, which needs no paper", l.Name)
		}
	}
}

func TestAPredictionMayHaveAnIDOfItsOwn(t *testing.T) {
	predict := func(info string) string { return "```predict" + info + "\nWhy?\n- [x] a\n- [ ] b\n```\n" }
	l := mdptest.Must(lesson.Parse("x", []byte("# T\n"+predict(" id=two-rooms")+predict("")+predict(""))))
	if l.Blocks[0].Prediction.ID != "two-rooms" || l.Blocks[1].Prediction.ID != "" {
		t.Error(l.Blocks[0].Prediction, l.Blocks[1].Prediction)
	}
	for text, phrase := range map[string]string{
		predict(" id=a") + predict(" id=a"): "line 7: another prediction also has the id",
		predict(" id=3"):                    "one word with a letter",
		predict(" id=a/b"):                  "one word with a letter",
	} {
		_, err := lesson.Parse("x", []byte("# T\n"+text))
		mdptest.Refuses(t, err, phrase)
	}
}

func TestAFigureMayNameAScenarioFile(t *testing.T) {
	const corridor = `{"world": {"map": ["S.G"]}, "seed": 9007199254740991}`
	text := func(scenario string) []byte {
		return []byte("# T\n```figure\n{\"scenario\": " + scenario + ", \"link\": \"alpha=0.1\"}\n```")
	}
	load := func(scenario string) ([]lesson.Lesson, error) {
		return lesson.Load(fstest.MapFS{
			"mine.md": {Data: text(scenario)}, "runs/a.json": {Data: []byte("\ufeff" + corridor)},
			"cut.json": {Data: []byte(corridor[:20])}, "wrong.json": {Data: []byte(`{"world": {"map": ["SG"]}, "gamma": 2}`)},
		})
	}
	want := mdptest.Must(load(corridor))[0].Blocks[0].Figure.Link
	for _, file := range []string{`"runs/a.json"`, `"./runs/a.json"`} {
		if got := mdptest.Must(load(file))[0].Blocks[0].Figure.Link; got != want {
			t.Errorf("%s gives the link %s, and the same scenario in the block gives %s", file, got, want)
		}
	}
	for file, phrase := range map[string]string{
		`"a.json"`: "no such file", `"../a.json"`: "must be in the lesson's folder", `"/runs/a.json"`: "must be in the lesson's folder",
		`"cut.json"`: "cut.json", `"wrong.json"`: "gamma",
	} {
		_, err := load(file)
		mdptest.Refuses(t, err, "mine.md: line 2", phrase)
	}
	_, err := lesson.Parse("mine", text(`"runs/a.json"`))
	mdptest.Refuses(t, err, "without its folder")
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
