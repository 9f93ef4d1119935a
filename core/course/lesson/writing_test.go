package lesson_test

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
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
)

func draftOf(markdown string) *lesson.Draft {
	return lesson.ReadDraft(nil, "hw", strings.ReplaceAll(markdown, "´", "`"))
}

func TestYAMLReadsAsItsJSONDoes(t *testing.T) {
	fromJSON := mdptest.Must(parseTicks("´´´ask\n" + `{"id": "a", "points": 0.5, "question": "Is $2 \\times \\nu$ 10?\n", "answer": 10, "within": 0.001}` +
		"\n´´´\n´´´figure\n" + `{"scenario": {"world": {"map": ["#..", "S.G"]}, "explore": {"source": "def policy(s):\n    return 'up'\n"}}, "link": "#view=optimal"}` + "\n´´´"))
	fromYAML := mdptest.Must(parseTicks(`´´´ask
id: a  # a comment
points: .5
question: |
  Is $2 \times \nu$ 10?
answer: 010
within: 1e-3
´´´
´´´figure
scenario:
  world:
    map: ['#..', S.G]
  explore:
    source: |
      def policy(s):
          return 'up'
link: '#view=optimal'
´´´`))
	if !reflect.DeepEqual(fromJSON.Blocks, fromYAML.Blocks) {
		t.Errorf("got %s", mdptest.Must(json.Marshal(fromYAML)))
	}
	mdptest.Must(0, fromYAML.CheckFormulas(func(string, bool) error { return nil }))
}

func TestEachMistakeIsNamedAtItsOwnLineAndTheRestIsRead(t *testing.T) {
	const ask = "´´´ask\nid: a\npoints: 1\nanswer: 1\nwithin: 0\n"
	for block, want := range map[string]string{
		ask + `question: "Is $\alpha$ 1?"`:                                  "line 8: in \"double quotes\"",
		ask + `question: "Is $\nu$ 1?"`:                                     "line 8: in \"double quotes\"",
		ask + "question: Say: why?":                                         "line 8: mapping values",
		ask + "question: Is state #3 best?":                                 "line 8: a # after a space",
		ask + "question: Which?\noptions: [$Q(s,a)$, b]":                    "line 9: in brackets a comma",
		"´´´ask\nid: a\ntext: true\nquestion: |\n  Why?\n\n  answer: so":    "line 9: this key would show",
		ask + "question: *Why*":                                             "'single quotes'",
		ask + "question: Why?\n---\nid: b":                                  "line 9: the block goes on",
		ask + "question: Why?\nid: b":                                       "given twice",
		"´´´figure\nlink: #example=cliff-walking":                           "line 4: there is no value",
		"´´´figure\nscenario:\n  world: {map: [SG]}\n  gamma: 2":            "line 6: gamma: 2 is out of range",
		"´´´figure\nchallenge:\n  goal: Go.\n  needs:\n    - {figure: los}": `line 7: challenge.needs[0]: unknown metric "los"`,
		"´´´figure\n{\n\"link\": \"view=optimal\"\n\"scenario\": {}}":       "line 6: column 1",
	} {
		draft := draftOf("# HW\n\n" + block + "\n´´´\n\nAfter.")
		if len(draft.Mistakes) != 1 || !strings.Contains(draft.Mistakes[0].Error(), want) || len(draft.Lesson.Blocks) != 1 {
			t.Errorf("%s\ngives %v, not %q", block, draft.Mistakes, want)
		}
	}
}

func TestFrontMatterFootnotesBracketedFormulasAndImages(t *testing.T) {
	folder := fstest.MapFS{"img/a b.svg": {Data: []byte("<svg/>")}}
	draft := lesson.ReadDraft(folder, "hw", "---\ntitle: Week 3\nauthor: The course\nformat: html\n---\n\nSo \\(a_1 * b_1\\) and \\[1\\].[^n]\n\n"+
		"\\[\nx^2\n\\]\n\n![$x$](img/a%20b.svg) ![](gone.png) ![](https://example.org/a.png)\n\n[^n]: A note.\n")
	l := draft.Lesson
	if draft.Mistakes != nil || l.Title != "Week 3" || l.Author != "The course" || fmt.Sprint(draft.Formulas[0].Line, len(draft.Formulas)) != "7 2" {
		t.Errorf("got %+v", draft)
	}
	for _, want := range []string{
		`<span class="math">a_1 * b_1</span> and [1].`, `<span class="math display">`, `<li id="fn:1">`,
		`<img src="data:image/svg+xml;base64,PHN2Zy8+" alt="x">`, `<img src="gone.png"`, `<img src="https://example.org/a.png"`,
	} {
		if !strings.Contains(l.Blocks[0].HTML, want) {
			t.Errorf("%s lacks %s", l.Blocks[0].HTML, want)
		}
	}
	if got := fmt.Sprint(draft.Doubts); got != `[line 13: the image "gone.png": the lesson's folder has no such file]` {
		t.Error(got)
	}
}

func TestACommentOrAFootnoteThatWouldShowIsDoubted(t *testing.T) {
	for text, doubts := range map[string]int{
		"So <!-- it is\n\n42 --> then": 1, "´´´figure\nchallenge: {goal: Go <!-- 42 -->, needs: [{figure: loss, below: 1}]}\n´´´": 1,
		"´´´ask\n{id: a, text: true, question: 'Why[^1]'}\n´´´\n\n[^1]: So.": 1, "´<!-- [^1]´ $[^1]$ <!-- 42 -->": 0,
	} {
		if draft := draftOf("# HW\n\n" + text); len(draft.Doubts) != doubts || draft.Mistakes != nil {
			t.Errorf("%s gives %+v", text, draft)
		}
	}
}

func TestASuggestedChallengeKeepsTheBudgetAndMayBeAboutARival(t *testing.T) {
	const race = "#example=sarsa-cliff&runs=1&budget=2000"
	answer := mdptest.Must(link.Parse(race+"&rivals.0.epsilon=0.9&budget=1000", mdp.Unpaced)).Scenario.JSON()
	all := mdptest.Must(challenge.Examiner{Pace: mdp.Unpaced}.Suggest(race, answer))
	if slices.ContainsFunc(all, func(s challenge.Suggestion) bool { return s.Need.Rival == nil }) {
		t.Errorf("the first explorer has not changed, yet there is %s", mdptest.Must(json.Marshal(all)))
	}
	if c := mdptest.Must(challenge.For(race, answer, all[0].Need)); fmt.Sprint(c.Free) != "[rivals]" {
		t.Errorf("%v are free", c.Free)
	}
}

func TestAFiguresBlockShowsWhatItsLinkDoes(t *testing.T) {
	for _, name := range assets.ExampleNames() {
		fragment := "#example=" + name + "&show=grid&controls=gamma"
		block := mdptest.Must(lesson.FigureBlock(fragment))
		read := mdptest.Must(lesson.Parse("hw", []byte("# HW\n"+block)))
		got, want := mdptest.Must(link.Parse(read.Blocks[0].Figure.Link, mdp.Unpaced)), mdptest.Must(link.Parse(fragment, mdp.Unpaced))
		if got.Scenario.Note, want.Scenario.Note = "", ""; got.Fragment() != want.Fragment() {
			t.Errorf("%s comes back otherwise from\n%s", name, block)
		}
	}
}

func TestAChallengeIsWorkedOutFromASolution(t *testing.T) {
	text := "# HW\n\n```figure\n# keep me\nscenario: {world: {map: [S..G]}, gamma: 0.5, runs: 0}\nlink: show=grid\n```\n\nAfter.\n"
	answer := func(more string) json.RawMessage {
		return []byte(`{"world": {"map": ["S..G"]}, "runs": 0, ` + more + "}")
	}
	draft := draftOf(text)
	all := mdptest.Must(challenge.Examiner{Pace: mdp.Unpaced}.Suggest(draft.Lesson.Blocks[0].Figure.Link, answer(`"gamma": 0.9`)))
	// The prize is three steps away, so V* goes from 0.5² to 0.9².
	if first := all[0]; first.Need.Figure != "optimal" || *first.Need.Above != 0.5 || *first.Start != 0.25 {
		t.Fatalf("got %s", mdptest.Must(json.Marshal(all)))
	}
	solved := mdptest.Must(draft.WithSolution(text, 3, answer(`"gamma": 0.9, "seed": 7`), &all[0].Need))
	for _, want := range []string{"# keep me", "id: q1", "free: [gamma]", "solution: {gamma: 0.9}\n```\n\nAfter.\n"} {
		if !strings.Contains(solved.Text, want) {
			t.Errorf("%s lacks %q", solved.Text, want)
		}
	}
	again := mdptest.Must(draftOf(solved.Text).WithSolution(solved.Text, 3, answer(`"gamma": 0.8, "alpha": 0.1`), nil))
	if again.Text != strings.Replace(solved.Text, "gamma: 0.9", "gamma: 0.8", 1) || fmt.Sprint(again.Ignored) != "[alpha]" {
		t.Errorf("got %+v", again)
	}
	_, err := draft.WithSolution(text, 3, answer(`"gamma": 0.5`), &all[0].Need)
	mdptest.Refuses(t, err, "the same as the figure")
}

func TestAPublishedLessonHoldsNoSecretAndOpensAsTheSiteHasIt(t *testing.T) {
	l := mdptest.Must(parseTicks("<!-- 4242 -->\n\n[//]: # (4242)\n\n[^unused]: 4242\n\n´´´ask\n# 4242\n" + askJSON + "\n´´´\n´´´figure\n" + practice + "\n´´´\n´´´figure\n" +
		`{"link": "controls=alpha", "challenge": {"id": "c", "points": 1, "goal": "Go.", "needs": [{"figure": "loss", "below": 1}], "hidden": ["gamma=0.4242"]}}` + "\n´´´"))
	fragment := mdptest.Must(l.Publish())
	if held := mdptest.Must(link.Parse(fragment, mdp.Unpaced)).Published; strings.Contains(held, "4242") {
		t.Errorf("the link holds %s", held)
	}
	opened, want := mdptest.Must(lesson.Open("https://example.org/"+fragment)), l.ForStudents()
	if got := mdptest.Must(json.Marshal(opened.Blocks)); string(got) != string(mdptest.Must(json.Marshal(want.Blocks))) || opened.Blocks[len(opened.Blocks)-1].Tests != 1 {
		t.Errorf("got %s", got)
	}
}

func TestAPracticeChallengeMayStillReadTheOptimumOncePublished(t *testing.T) {
	l := mdptest.Must(parseTicks("´´´figure\nlink: runs=0\nchallenge: {goal: Go., needs: [{figure: optimal, above: 0}], solution: explore.kind=softmax}\n´´´"))
	figure := mdptest.Must(lesson.Open(mdptest.Must(l.Publish()))).Blocks[0].Figure
	question := mdptest.Must(challenge.Pose(figure.Link, figure.Challenge, mdp.Unpaced))
	answer := question.Answer(mdptest.Must(question.Changed(question.Start(), "explore.kind=softmax")))
	if verdict := mdptest.Must(challenge.Examiner{Pace: mdp.Unpaced}.Judge(question, answer)); !verdict.Passed || figure.Challenge.Solution != nil {
		t.Errorf("got %+v", verdict)
	}
}

func TestAForgedLessonIsRefusedOrGetsAnIDOfItsOwn(t *testing.T) {
	open := func(text string) (lesson.Lesson, error) {
		return lesson.Open("#lesson=a&published=" + link.Pack([]byte(text)))
	}
	for text, phrase := range map[string]string{
		`{"version": 2}`: "use a newer Mixwell", `[]`: "damaged", `{"version": 1, "name": "a", "blocks": [{"ask": {"id": "a"}}]}`: "damaged",
		`{"version": 1, "name": "a", "blocks": [{"figure": {"link": "#lab=none"}}]}`:    "unknown",
		`{"version": 1, "name": "a", "blocks": [` + strings.Repeat("{},", 500) + "{}]}": "past the limit",
	} {
		_, err := open(text)
		mdptest.Refuses(t, err, phrase)
	}
	honest := mdptest.Must(open(`{"version": 1, "name": "a"}`))
	if forged := mdptest.Must(open(`{"version": 1, "name": "a", "from": "` + honest.From + `"}`)); forged.From == honest.From || len(forged.From) != 24 {
		t.Errorf("both have the ID %s", forged.From)
	}
}

// The file is what Publish first wrote. Readers' work is kept under its ID, so neither may ever change.
func TestAStoredPublishedLessonOpens(t *testing.T) {
	l := mdptest.Must(lesson.Open(string(mdptest.Must(os.ReadFile("testdata/version-1/td-control-lesson.txt")))))
	var tasks []string
	for _, block := range l.Tasks() {
		id, points, _ := block.Task()
		tasks = append(tasks, fmt.Sprint(id, " ", points))
	}
	if got := fmt.Sprint(l.From, " ", l.Title, tasks); got != "f9a12f6a160246bf38c78b45 Homework: Sarsa and Q-learning[sarsa-update 1 q-update 1 sarsa 4 tune 2 why 0]" {
		t.Error(got)
	}
}

func FuzzPublished(f *testing.F) {
	f.Add(`{"version": 1, "name": "a", "blocks": [{"html": "<p>"}, {"ask": {"id": "a", "points": 1}}, {"figure": {"link": "#runs=0", "challenge": {}}}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if l, err := lesson.Open("#lesson=a&published=" + link.Pack([]byte(text))); err == nil && (l.From == "" || l.Blocks == nil) {
			t.Errorf("got %+v", l)
		}
	})
}
