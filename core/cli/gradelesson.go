package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/homework"
	"example.com/mixwell/core/lesson"
	"example.com/mixwell/core/lesson/challenge"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/roster"
	"example.com/mixwell/core/scenario/link"
	"example.com/mixwell/core/words"
)

// handIn is one student's marks, by task, or else why there are none.
type handIn struct {
	marks []homework.Mark
	notes []string
}

func (c *Grade) gradeByLesson(t *Terminal) error {
	name, tasks, err := c.readLesson(t)
	if err != nil {
		return fmt.Errorf("--lesson %s: %w", c.Lesson, err)
	}
	class, submission, err := c.readClass(t, func(address string) bool { return strings.Contains(address, "work=") })
	if err != nil {
		return err
	}
	all := make([]handIn, len(class.Students))
	t.eachOf(len(all), "Grading", func(i int) {
		text, err := submission(i)
		all[i] = c.markHandIn(name, tasks, text, err)
	})
	noteCopies(all, class.Students, len(tasks))

	var added []any
	for _, task := range tasks {
		added = append(added, task.ID)
	}
	added = append(added, "total", "notes")
	rows, stopped := make([][]any, len(all)), 0
	for i, own := range all {
		row, total := class.Students[i].Cells, 0.0
		for j, mark := range own.marks {
			if row, total = append(row, mark.Points), total+mark.Points; mark.Notes != nil {
				own.notes = append(own.notes, tasks[j].ID+": "+strings.Join(mark.Notes, ", and "))
			}
			if mark.TimedOut {
				stopped++
			}
		}
		notes := strings.Join(own.notes, ". ")
		rows[i] = append(row, math.Round(total*1e6)/1e6, notes)
	}
	if stopped > 0 {
		t.tell(fmt.Sprintf("%s got no points for taking over %v, and may be right; --timeout allows more.", words.Plural(stopped, "answer"), c.Timeout))
	}
	return t.printSheet(append(class.HeaderBeside(added), added...), rows)
}

func (c *Grade) readLesson(t *Terminal) (name string, tasks []homework.Task, err error) {
	data, err := t.read(c.Lesson)
	if err != nil {
		return "", nil, err
	}
	own, err := lesson.Parse(lesson.NameOf(filepath.Base(c.Lesson)), data)
	if err == nil {
		tasks, err = homework.Tasks(&own)
	}
	if err == nil && tasks == nil {
		err = errors.New(`no block has "points", so it is no homework`)
	}
	return own.Name, tasks, err
}

func (c *Grade) markHandIn(name string, tasks []homework.Task, text string, err error) (own handIn) {
	own.marks = make([]homework.Mark, len(tasks))
	var work *link.Link
	var answers map[string]json.RawMessage
	if err == nil {
		work, err = handInAmong(text, name)
	}
	if err == nil {
		answers, err = work.Answers()
	}
	if err != nil {
		own.notes = []string{err.Error()}
		return own
	}
	if !strings.EqualFold(work.Lesson, name) { // the file may have been renamed, so its answers still count
		own.notes = []string{"this hand-in is for the lesson " + fault.Quote(work.Lesson)}
	}
	for i, task := range tasks {
		own.marks[i] = task.Mark(answers[task.ID], &challenge.Examiner{Host: InChild, Pace: c.timed()})
	}
	return own
}

// handInAmong passes over links that hold no work, and does not choose between different hand-ins of the lesson.
func handInAmong(text, name string) (*link.Link, error) {
	var found []*link.Link
	links := roster.Links(text)
	for _, address := range links {
		if !strings.Contains(address, "work=") {
			continue
		}
		parsed, err := link.Parse(address, mdp.Unpaced)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(found, func(other *link.Link) bool { return other.Work == parsed.Work }) {
			found = append(found, parsed)
		}
	}
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(other *link.Link) bool { return !strings.EqualFold(other.Lesson, name) })
		if len(found) != 1 {
			return nil, errors.New("there are several different hand-ins; keep the one to be graded")
		}
	}
	switch {
	case found != nil:
		return found[0], nil
	case links != nil:
		return new(link.Link), nil // which says that it holds no work
	}
	return nil, errors.New("no link")
}

// noteCopies names rows, and not students, since a student may be shown the note. A starter is nobody's own.
func noteCopies(all []handIn, students []roster.Student, tasks int) {
	const listed = 5
	for task := range tasks {
		holders := map[string][]int{}
		for i, own := range all {
			holders[own.marks[task].Script] = append(holders[own.marks[task].Script], i)
		}
		delete(holders, "")
		for _, starter := range assets.Starters() {
			delete(holders, homework.Fingerprint(starter))
		}
		for _, same := range holders {
			for _, i := range same {
				var others []string
				for _, other := range same[:min(len(same), listed+1)] {
					if other != i && len(others) < listed {
						others = append(others, students[other].Place)
					}
				}
				if more := len(same) - 1 - len(others); more > 0 {
					others = append(others, fmt.Sprint(more, " more"))
				}
				if mark := &all[i].marks[task]; others != nil {
					mark.Notes = append(mark.Notes, "the script is identical to that of "+strings.Join(others, ", "))
				}
			}
		}
	}
}

// CheckHomework refuses lessons whose marks would not be fair.
func (t *Terminal) CheckHomework(lessons []lesson.Lesson) error {
	var checks []func() error
	for _, l := range lessons {
		tasks, err := homework.Tasks(&l)
		if err != nil {
			return err
		}
		for _, task := range tasks {
			for _, check := range task.Checks() {
				checks = append(checks, func() error {
					if err := check(&challenge.Examiner{Host: InChild, Pace: mdp.Unpaced}); err != nil {
						return fmt.Errorf("lesson %s, question %s: %w", l.Name, fault.Quote(task.ID), err)
					}
					return nil
				})
			}
		}
	}
	errs := make([]error, len(checks))
	t.eachOf(len(checks), "Checking the homework", func(i int) { errs[i] = checks[i]() })
	return fault.First(errs...)
}
