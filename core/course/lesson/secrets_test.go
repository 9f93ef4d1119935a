package lesson_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/mdp/mdptest"
)

// parseTicks reads a lesson that is written with ´ for each backtick.
func parseTicks(markdown string) (lesson.Lesson, error) {
	return lesson.Parse("hw", []byte("# HW\n\n"+strings.ReplaceAll(markdown, "´", "`")))
}

const (
	askJSON    = `{"id": "a", "points": 1, "question": "What?", "answer": 4242, "within": 0}`
	goodAsk    = "´´´ask\n" + `{"id": "b", "points": 1, "question": "And?", "answer": 3, "within": 0}` + "\n´´´\n"
	prediction = "´´´predict\nWhich?\n- [ ] Left\n- [x] Right\n"
	practice   = `{"challenge": {"goal": "Go.", "needs": [{"figure": "loss", "below": 1}], "solution": "alpha=0.4242"}}`
)

func TestNoSlipInAFenceShowsAnAnswer(t *testing.T) {
	bodies := []string{
		askJSON, strings.ReplaceAll(askJSON, ", ", ",\n\n"), strings.ReplaceAll(askJSON, `"`, "'"), strings.ReplaceAll(askJSON, `"`, "”"),
		strings.ReplaceAll(askJSON, `"`, ""), strings.ToUpper(askJSON), strings.Replace(askJSON, `"points": 1,`, "", 1),
		"id: a\npoints: 1\nanswer: 4242", ":points: 1\n:answer: 4242", practice,
	}
	for _, above := range []string{"", prediction, prediction + "´´\n", "´´´python\nx = 1\n", "- item\n", "> "} {
		for _, opening := range []string{"´´´ask", "´´ask", "´ask", "´´´{ask}", "´´´ {.ask}", "´´´json", "´´´", "'''ask", ":::{ask}", "´´´asks", ""} {
			for _, body := range bodies {
				text := above + opening + "\n" + body + "\n´´´\n\n" + goodAsk
				parsed, err := parseTicks(text)
				if body == practice && len(parsed.Tasks()) == 0 { // what is no homework has no secrets
					continue
				}
				for _, block := range parsed.ForStudents().Blocks {
					if shown := fmt.Sprint(block.HTML, block.Prediction); err == nil && strings.Contains(shown, "4242") {
						t.Fatalf("this is accepted, and shows its answer:\n%s", text)
					}
				}
			}
		}
	}
}

func TestALeakIsRefusedWithItsLine(t *testing.T) {
	for markdown, phrase := range map[string]string{
		prediction + "\n´´´ask\n" + askJSON + "\n´´´\n":       "line 9: this would show an answer as text, as part of what starts at line 3",
		"´´ask\n{\"points\": 1,\n\n\"answer\": 4242}\n´´\n":   "line 6: this would show an answer",
		"Text.\n\n´´´{ask}\n" + askJSON + "\n´´´\n" + goodAsk: "line 6: this would show an answer",
	} {
		_, err := parseTicks(markdown)
		mdptest.Refuses(t, err, phrase)
	}
}

func TestALessonThatLeaksNothingOpens(t *testing.T) {
	for _, markdown := range []string{
		"Points: 3.\nAnswer: in the box. The \"answer\" is worth 2 \"points\".\n" + goodAsk,
		"Three points: the answer: is hidden.\n" + goodAsk,
		"´´´json\n{\"id\": 1, \"question\": \"2 + 2\", \"answer\": 4}\n´´´\n\n´´´json\n{\"points\": [1, 2]}\n´´´\n" + goodAsk,
		"´´´python\nnet = {\"hidden\": 64}\n´´´\n" + goodAsk,
		"<!--\n´´´ask\n" + askJSON + "\n´´´\n-->\n" + goodAsk,
		"A challenge is written so:\n\n´´´json\n" + practice + "\n´´´\n",
		goodAsk + prediction + "The last block needs no closing fence.",
	} {
		if _, err := parseTicks(markdown); err != nil {
			t.Errorf("%q: %v", markdown, err)
		}
	}
}
