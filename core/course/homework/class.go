package homework

// A class is marked in three stages, which `grade` and the page share. Gather finds the answers, any number of workers
// mark the Jobs, and Class.Marked puts the marks together.

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/course/roster"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/fault"
)

// Class is the hand-ins of one homework.
type Class struct {
	Title   string         `json:"title"`
	Tasks   []Task         `json:"tasks"`
	Roster  *roster.Roster `json:"roster"`
	HandIns []HandIn       `json:"handIns"` // by student
	Jobs    []Job          `json:"jobs,omitempty"`
}

// HandIn is one student's work, or else why there is none.
type HandIn struct {
	Link  string   `json:"link,omitempty"` // empty if there is no work
	Marks []Mark   `json:"marks"`          // by task
	Notes []string `json:"notes,omitempty"`
}

// Job is one answer to a challenge, which has yet to be judged, and the students who gave it.
type Job struct {
	Task     int   `json:"task"`
	Students []int `json:"students"`
}

// IsHandIn tells a student's link from one to the homework itself.
func IsHandIn(address string) bool { return strings.Contains(address, "work=") }

// Gather marks all that needs no judging. Each hand-in can inflate to megabytes, so it keeps only their links.
func Gather(l *lesson.Lesson, students *roster.Roster, pace mdp.Pace) (*Class, error) {
	tasks, err := Tasks(l)
	if err != nil {
		return nil, err
	}
	if tasks == nil {
		return nil, errors.New(`no block of the lesson has "points", so it is no homework`)
	}
	type answerTo struct {
		task int
		hash [sha256.Size]byte
	}
	class, jobs := &Class{Title: l.Title, Tasks: tasks, Roster: students}, map[answerTo]int{}
	for i, student := range students.Students {
		handIn, answers := open(l.Name, student)
		handIn.Marks = make([]Mark, len(tasks))
		for t := 0; answers != nil && t < len(tasks); t++ {
			answer := answers[tasks[t].ID]
			if tasks[t].question == nil || isBlank(answer) {
				handIn.Marks[t] = tasks[t].Mark(answer, challenge.Examiner{})
				continue
			}
			key := answerTo{t, sha256.Sum256(answer)}
			if _, known := jobs[key]; !known {
				jobs[key], class.Jobs = len(class.Jobs), append(class.Jobs, Job{Task: t})
			}
			class.Jobs[jobs[key]].Students = append(class.Jobs[jobs[key]].Students, i)
		}
		class.HandIns = append(class.HandIns, handIn)
		if err := pace(); err != nil {
			return nil, err
		}
	}
	return class, nil
}

// MarkIn marks the task's answer in a hand-in that Gather has found.
func (t *Task) MarkIn(address string, examiner challenge.Examiner) Mark {
	work, err := link.Parse(address, mdp.Unpaced)
	if err != nil {
		return NotMarked(err.Error())
	}
	answers, _ := work.Answers() // Parse has checked them
	return t.Mark(answers[t.ID], examiner)
}

func open(name string, student roster.Student) (handIn HandIn, answers map[string]json.RawMessage) {
	var work found
	err := student.Unreadable
	if err == nil {
		work, err = handInAmong(student.Submission, name)
	}
	if err == nil {
		answers, err = work.Answers()
	}
	if err != nil {
		return HandIn{Notes: []string{err.Error()}}, nil
	}
	if !sameName(work.Lesson, name) { // the file may have been renamed, so its answers still count
		handIn.Notes = []string{"this hand-in is for the lesson " + fault.Quote(work.Lesson)}
	}
	handIn.Link = work.address
	return handIn, answers
}

// copyNumber is what a browser adds to the name of a file that it downloads again.
var copyNumber = regexp.MustCompile(`-?\(\d+\)$`)

func sameName(a, b string) bool {
	return strings.EqualFold(copyNumber.ReplaceAllString(a, ""), copyNumber.ReplaceAllString(b, ""))
}

type found struct {
	*link.Link
	address string
}

// handInAmong passes over links that hold no work, and does not choose between different hand-ins of the lesson.
// One for another lesson counts only if it is alone.
func handInAmong(text, name string) (found, error) {
	errSeveral := errors.New("there are several different hand-ins; keep the one to be graded")
	var forLesson, forOther found
	othersDiffer := false
	links := roster.Links(text)
	for _, address := range links {
		if !IsHandIn(address) {
			continue
		}
		switch parsed, err := link.Parse(address, mdp.Unpaced); {
		case err != nil:
			return found{}, cutByTheSheet(text, err)
		case !sameName(parsed.Lesson, name):
			othersDiffer = othersDiffer || forOther.Link != nil && forOther.Work != parsed.Work
			forOther = found{parsed, address}
		case forLesson.Link != nil && forLesson.Work != parsed.Work:
			return found{}, errSeveral
		default:
			forLesson = found{parsed, address}
		}
	}
	switch {
	case links == nil:
		return found{}, errors.New("no link")
	case forLesson.Link == nil && othersDiffer:
		return found{}, errSeveral
	}
	return cmp.Or(forLesson, forOther, found{Link: new(link.Link)}), nil // the last says that it holds no work
}

// cutByTheSheet blames Excel for a damaged link that is as long as its cells can be.
func cutByTheSheet(text string, err error) error {
	const longestCell = 32_767
	if len(text) == longestCell {
		return fmt.Errorf("the link was cut at %d characters, as Excel cuts a cell; ask for the hand-in as a file", longestCell)
	}
	return err
}
