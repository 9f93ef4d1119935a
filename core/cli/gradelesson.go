package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/course/homework"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/course/roster"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/words"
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
	class, err := c.readClass(t, func(address string) bool { return strings.Contains(address, "work=") })
	if err != nil {
		return err
	}
	all := make([]handIn, len(class.Students))
	t.eachOf(len(all), "Grading", func(i int) { all[i] = c.markHandIn(name, tasks, class.Students[i]) })
	noteCopies(all, class.Students, len(tasks))

	var added []any
	for _, task := range tasks {
		added = append(added, task.ID)
	}
	added = append(added, "total", "notes")
	rows, unmarked := make([][]any, len(all)), 0
	for i, marked := range all {
		rows[i] = slices.Concat(class.Students[i].Cells, marked.cells(tasks))
		for _, mark := range marked.marks {
			if mark.Unmarked {
				unmarked++
			}
		}
	}
	if unmarked > 0 {
		t.tell(fmt.Sprintf(`%s could not be marked, and may be right. The points and the total are blank where the notes say "not marked".`,
			words.Plural(unmarked, "answer")))
	}
	return t.printSheet(append(class.HeaderBeside(added), added...), rows)
}

// cells is the points of each task, the total and the notes. An answer that is not marked has no points, and no total.
func (h handIn) cells(tasks []homework.Task) (cells []any) {
	sum, notes := 0.0, slices.Clone(h.notes)
	for i, mark := range h.marks {
		sum += mark.Points
		if mark.Unmarked {
			cells = append(cells, nil)
		} else {
			cells = append(cells, mark.Points)
		}
		if mark.Notes != nil {
			notes = append(notes, tasks[i].ID+": "+strings.Join(mark.Notes, ", and "))
		}
	}
	var total any
	if !slices.Contains(cells, nil) {
		total = math.Round(sum*1e6) / 1e6
	}
	return append(cells, total, strings.Join(notes, ". "))
}

func (c *Grade) readLesson(t *Terminal) (name string, tasks []homework.Task, err error) {
	data, err := t.read(c.Lesson)
	if err != nil {
		return "", nil, err
	}
	parsed, err := lesson.ParseIn(os.DirFS(filepath.Dir(c.Lesson)), lesson.NameOf(filepath.Base(c.Lesson)), data)
	if err == nil {
		tasks, err = homework.Tasks(&parsed)
	}
	if err == nil && tasks == nil {
		err = errors.New(`no block has "points", so it is no homework`)
	}
	return parsed.Name, tasks, err
}

func (c *Grade) markHandIn(name string, tasks []homework.Task, student roster.Student) handIn {
	marked := handIn{marks: make([]homework.Mark, len(tasks))}
	var work *link.Link
	var answers map[string]json.RawMessage
	err := student.Unreadable
	if err == nil {
		work, err = handInAmong(student.Submission, name)
	}
	if err == nil {
		answers, err = work.Answers()
	}
	if err != nil {
		marked.notes = []string{err.Error()}
		return marked
	}
	if !strings.EqualFold(work.Lesson, name) { // the file may have been renamed, so its answers still count
		marked.notes = []string{"this hand-in is for the lesson " + fault.Quote(work.Lesson)}
	}
	for i, task := range tasks {
		marked.marks[i] = task.Mark(answers[task.ID], challenge.Examiner{Host: InChild, Pace: c.timed()})
	}
	return marked
}

// handInAmong passes over links that hold no work, and does not choose between different hand-ins of the lesson.
// One for another lesson counts only if it is alone. Each can inflate to megabytes, so it keeps no more than it must.
func handInAmong(text, name string) (*link.Link, error) {
	errSeveral := errors.New("there are several different hand-ins; keep the one to be graded")
	var forLesson, forOther *link.Link
	othersDiffer := false
	links := roster.Links(text)
	for _, address := range links {
		if !strings.Contains(address, "work=") {
			continue
		}
		switch parsed, err := link.Parse(address, mdp.Unpaced); {
		case err != nil:
			return nil, err
		case !strings.EqualFold(parsed.Lesson, name):
			othersDiffer = othersDiffer || forOther != nil && forOther.Work != parsed.Work
			forOther = parsed
		case forLesson != nil && forLesson.Work != parsed.Work:
			return nil, errSeveral
		default:
			forLesson = parsed
		}
	}
	switch {
	case links == nil:
		return nil, errors.New("no link")
	case forLesson == nil && othersDiffer:
		return nil, errSeveral
	}
	return cmp.Or(forLesson, forOther, new(link.Link)), nil // the last says that it holds no work
}

// noteCopies adds a note to each script that another student also handed in, unless it is one of the page's starters.
// The note names rows, and not students, since a student may be shown it.
func noteCopies(all []handIn, students []roster.Student, tasks int) {
	const listed = 5
	for task := range tasks {
		holders := map[string][]int{}
		for i, marked := range all {
			script := marked.marks[task].Script
			holders[script] = append(holders[script], i)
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
					if err := check(challenge.Examiner{Host: InChild, Pace: mdp.Unpaced}); err != nil {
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
