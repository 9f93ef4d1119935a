// Package homework marks hand-ins against a lesson, and checks that its marks will be fair.
package homework

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/loose"
)

// Task is a block of a lesson that has points: an ask, or a challenge.
type Task struct {
	ID     string  `json:"id"`
	Points float64 `json:"points"`
	// Written is set if the answer is a text, which a person marks.
	Written bool `json:"written,omitempty"`

	ask      *lesson.Ask
	question *challenge.Question
	verdicts *sync.Map // from the hash of an attempt to the function that gives its verdict
}

// Tasks lists a lesson's tasks. Goroutines may share them.
func Tasks(l *lesson.Lesson) (tasks []Task, err error) {
	for _, block := range l.Tasks() {
		task, err := TaskOf(block)
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, task)
	}
	return tasks, nil
}

// TaskOf takes one of a lesson's Tasks.
func TaskOf(block lesson.Block) (task Task, err error) {
	task = Task{ask: block.Ask, Written: block.Ask != nil && block.Ask.Text, verdicts: new(sync.Map)}
	task.ID, task.Points, _ = block.Task()
	if block.Figure != nil {
		task.question, err = challenge.Pose(block.Figure.Link, block.Figure.Challenge, mdp.Unpaced)
	}
	return task, err
}

// Mark is what one answer earns. Its notes give away no answer and no hidden test.
type Mark struct {
	Points float64  `json:"points"`
	Notes  []string `json:"notes,omitempty"`
	// Unmarked is set if the machine gave up before there was a verdict, so the answer may be right.
	Unmarked bool `json:"unmarked,omitempty"`
	// Script is the Fingerprint of the answer's script. It is empty if there is none, or only the figure's own.
	Script string `json:"script,omitempty"`
	Text   string `json:"text,omitempty"` // a written answer
}

// NotMarked is the mark of an answer that the machine could not judge, for that reason.
func NotMarked(reason string) Mark {
	return Mark{Unmarked: true, Notes: []string{"not marked: " + reason}}
}

// Fingerprint is a hash of a script without its spacing, by which copies are found.
func Fingerprint(source string) string {
	return fmt.Sprintf("%.12x", sha256.Sum256([]byte(strings.Join(strings.Fields(source), " "))))
}

// Mark marks a student's answer, which is nil if they gave none.
func (t *Task) Mark(answer json.RawMessage, examiner challenge.Examiner) Mark {
	switch {
	case isBlank(answer):
		return Mark{Notes: []string{"no answer"}}
	case t.Written:
		return t.copyText(answer)
	case t.ask != nil:
		return t.markNumber(answer)
	}
	return t.markChallenge(answer, examiner)
}

func isBlank(answer json.RawMessage) bool { return answer == nil || string(answer) == "null" }

func (t *Task) copyText(answer json.RawMessage) (m Mark) {
	if json.Unmarshal(answer, &m.Text) != nil {
		return Mark{Notes: []string{"the answer is not a text"}}
	}
	if m.Text = fmt.Sprintf("%.*s", lesson.MaxText, m.Text); t.Points > 0 {
		m.Notes = []string{"to be marked by hand, and not in the total"}
	}
	return m
}

func (t *Task) markNumber(answer json.RawMessage) Mark {
	const longestNumber = 1000 // in bytes; decoding a long list would take far more memory than its text
	var given any
	if len(answer) <= longestNumber {
		_ = json.Unmarshal(answer, &given) // if that fails, it is no number
	}
	switch number, err := loose.Number(given); {
	case err != nil:
		return Mark{Notes: []string{"the answer is not a number"}}
	case !t.ask.IsRight(number):
		return Mark{Notes: []string{"not right"}}
	}
	return Mark{Points: t.Points}
}

func (t *Task) markChallenge(answer json.RawMessage, examiner challenge.Examiner) (m Mark) {
	attempt, ignored, err := t.question.Adopt(answer, mdp.Unpaced)
	if err != nil {
		return Mark{Notes: []string{err.Error()}}
	}
	if len(ignored) > 0 {
		m.Notes = append(m.Notes, "judged with the question's own "+strings.Join(ignored, ", "))
	}
	if s := attempt.Scenario; s != nil && s.Explore.Source != "" {
		if script := Fingerprint(s.Explore.Source); script != Fingerprint(t.question.Start().Scenario.Explore.Source) {
			m.Script = script
		}
	}
	switch verdict, err := t.judgeOnce(attempt, examiner); {
	case err != nil:
		m.Unmarked, m.Notes = true, append(m.Notes, NotMarked(err.Error()).Notes...)
	case verdict.Passed:
		m.Points = verdict.Points
	default:
		m.Points, m.Notes = verdict.Points, append(m.Notes, t.tell(verdict))
	}
	return m
}

// judgeOnce gives all the equal attempts in a class the verdict of the first.
func (t *Task) judgeOnce(attempt challenge.Attempt, examiner challenge.Examiner) (challenge.Verdict, error) {
	judge := sync.OnceValues(func() (challenge.Verdict, error) { return examiner.JudgeAttempt(t.question, attempt) })
	first, _ := t.verdicts.LoadOrStore(sha256.Sum256(t.question.Answer(attempt)), judge)
	return first.(func() (challenge.Verdict, error))()
}

// tell says why an answer failed. It leaves out a hidden test's numbers and messages, which would describe its world.
func (t *Task) tell(verdict challenge.Verdict) string {
	if verdict.Hidden == 0 && verdict.Points < t.question.PointsFor(verdict.Readings) {
		return t.question.Explain(verdict) + ", and another need is missed in a hidden test"
	}
	if verdict.Hidden == 0 {
		return t.question.Explain(verdict)
	}
	text := fmt.Sprintf("it meets the goal, but not in hidden test %d of %d", verdict.Hidden, len(t.question.Hidden))
	if verdict.Line > 0 {
		text += fmt.Sprintf(", where the script stops at line %d", verdict.Line)
	}
	return text
}
