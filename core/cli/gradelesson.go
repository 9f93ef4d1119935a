package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/course/homework"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/fault"
)

func (c *Grade) gradeByLesson(t *Terminal) error {
	set, err := c.readLesson(t)
	if err != nil {
		return fmt.Errorf("--lesson %s: %w", c.Lesson, err)
	}
	students, err := c.readClass(t, homework.IsHandIn)
	if err != nil {
		return err
	}
	class, err := homework.Gather(&set, students, mdp.Unpaced)
	if err != nil {
		return err
	}
	format := cmp.Or(c.Format, "csv")
	if _, err := class.Write(format); err != nil { // before the long work
		return err
	}
	marks := make([]homework.Mark, len(class.Jobs))
	t.eachOf(len(marks), "Grading", func(i int) {
		job := class.Jobs[i]
		marks[i] = class.Tasks[job.Task].MarkIn(class.HandIns[job.Students[0]].Link, challenge.Examiner{Host: InChild, Pace: c.timed()})
	})
	class.Marked(marks)
	file, err := class.Write(format)
	if err != nil {
		return err
	}
	for _, remark := range slices.Concat(class.Warnings(), file.Assumed) {
		t.tell(remark)
	}
	return t.print(file.Data)
}

func (c *Grade) readLesson(t *Terminal) (lesson.Lesson, error) {
	data, err := t.read(c.Lesson)
	if err != nil {
		return lesson.Lesson{}, err
	}
	return lesson.ParseIn(os.DirFS(filepath.Dir(c.Lesson)), lesson.NameOf(filepath.Base(c.Lesson)), data)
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
