// Package homework marks hand-ins against a lesson, and checks that its marks will be fair.
package homework

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/lesson"
	"example.com/mixwell/core/lesson/challenge"
	"example.com/mixwell/core/loose"
	"example.com/mixwell/core/mdp"
)

// Task is one marked block.
type Task struct {
	ID     string
	Points float64

	ask      *lesson.Ask
	question *challenge.Question
}

// Tasks lists those of a lesson, which goroutines may then share.
func Tasks(l *lesson.Lesson) (tasks []Task, err error) {
	for _, block := range l.Tasks() {
		task := Task{ask: block.Ask}
		if task.ID, task.Points, _ = block.Task(); block.Figure != nil {
			if task.question, err = challenge.Pose(block.Figure.Link, block.Figure.Challenge, mdp.Unpaced); err != nil {
				return nil, err
			}
		}
		tasks = append(tasks, task)
	}
	return tasks, nil
}

// Mark is all of a task's points or none. Its notes give away no answer and no hidden test.
type Mark struct {
	Points float64
	Notes  []string
	// TimedOut is set if it was stopped by the clock, which a faster machine might have spared it.
	TimedOut bool
	// Script is the same for two answers with the same script, but for spaces. It is empty for none, or the figure's own.
	Script string
}

// Fingerprint is as Mark.Script.
func Fingerprint(source string) string {
	return fmt.Sprintf("%.12x", sha256.Sum256([]byte(strings.Join(strings.Fields(source), " "))))
}

// Mark takes an answer, or nil for none.
func (t *Task) Mark(answer json.RawMessage, examiner *challenge.Examiner) (m Mark) {
	switch {
	case answer == nil || string(answer) == "null":
		m.Notes = []string{"no answer"}
	case t.ask != nil:
		m.Notes = t.checkNumber(answer)
	default:
		return t.markAttempt(answer, examiner)
	}
	if m.Notes == nil {
		m.Points = t.Points
	}
	return m
}

func (t *Task) checkNumber(answer json.RawMessage) (notes []string) {
	var given any
	_ = json.Unmarshal(answer, &given) // if that fails, it is no number
	switch number, err := loose.Number(given); {
	case err != nil:
		return []string{"the answer is not a number"}
	case !t.ask.IsRight(number):
		return []string{"not right"}
	}
	return nil
}

func (t *Task) markAttempt(answer json.RawMessage, examiner *challenge.Examiner) (m Mark) {
	attempt, ignored, err := t.question.Adopt(answer, examiner.Pace)
	if err != nil {
		return Mark{Notes: []string{err.Error()}}
	}
	if len(ignored) > 0 {
		m.Notes = append(m.Notes, "judged with the question's own "+strings.Join(ignored, ", "))
	}
	if s := attempt.Scenario; s != nil && s.Explore.Source != "" {
		if own := Fingerprint(s.Explore.Source); own != Fingerprint(t.question.Start().Scenario.Explore.Source) {
			m.Script = own
		}
	}
	if failure := examiner.Test(t.question, attempt); failure != nil {
		m.Notes, m.TimedOut = append(m.Notes, t.tell(failure)), errors.Is(failure.Err, ErrTimeout)
	} else {
		m.Points = t.Points
	}
	return m
}

// ErrTimeout is what an examiner's Pace wraps when an answer has had its time.
var ErrTimeout = errors.New("it took too long to run")

// tell keeps a hidden test's figures and messages to itself, since they would describe its world.
func (t *Task) tell(f *challenge.Failure) string {
	switch {
	case f.Hidden == 0 && f.Err != nil:
		return f.Err.Error()
	case f.Hidden == 0:
		return f.Shortfall
	}
	text := fmt.Sprintf("it meets the goal, but not in hidden test %d of %d", f.Hidden, len(t.question.Hidden))
	if mistake, is := errors.AsType[*fault.Error](f.Err); is && mistake.Line > 0 {
		return fmt.Sprintf("%s, where the script stops at line %d", text, mistake.Line)
	}
	if errors.Is(f.Err, ErrTimeout) {
		return fmt.Sprintf("%s, where %v", text, f.Err)
	}
	return text
}
