package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/mixwell/core/homework"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/roster"
	"example.com/mixwell/core/scenario"
	"example.com/mixwell/core/sheet"
)

// Grade is the command that marks a class's work.
type Grade struct {
	Links   string        `arg:"" help:"A CSV file with a row for each student, as a course platform exports it, or a folder of hand-in files."`
	Lesson  string        `xor:"homework" required:"" placeholder:"FILE" help:"The homework's lesson, with its answers."`
	Base    string        `xor:"homework" required:"" placeholder:"SCENARIO" help:"In place of a lesson, a scenario that students change. It gives figures, not points."`
	Free    []string      `placeholder:"KEYS" help:"With --base, the keys that students may change, such as explore,alpha."`
	Learner int           `help:"With --base, the learner whose regret is reported, from 0."`
	Column  string        `placeholder:"NAME" help:"The heading or number of the column of links, if more than one has them."`
	Timeout time.Duration `default:"60s" help:"The longest that one answer may take."`
}

// Run gives every student a row, whatever their link holds.
func (c *Grade) Run(t *Terminal) error {
	if c.Lesson == "" {
		return c.gradeByBase(t)
	}
	if c.Free != nil || c.Learner != 0 {
		return errors.New("--free and --learner go with --base; a lesson says for itself what may change")
	}
	return c.gradeByLesson(t)
}

// readClass says what it had to assume. In a folder, each file is read only when its turn comes.
func (c *Grade) readClass(t *Terminal, isAnswer func(link string) bool) (class *roster.Roster, submission func(i int) (string, error), err error) {
	if entries, err := os.ReadDir(c.Links); err == nil {
		class = &roster.Roster{Header: []any{"file"}}
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && !strings.HasPrefix(name, ".") {
				place := len(class.Students) + 1
				class.Students = append(class.Students, roster.Student{Place: fmt.Sprint("file ", place), Line: place, Cells: []any{name}, Submission: name})
			}
		}
		if class.Students == nil {
			return nil, nil, fmt.Errorf("the folder %s has no file in it", c.Links)
		}
		return class, func(i int) (string, error) {
			data, err := t.read(filepath.Join(c.Links, class.Students[i].Submission))
			if err != nil {
				return "", err
			}
			return scenario.Text(data)
		}, nil
	}
	data, err := t.read(c.Links)
	if err == nil {
		class, err = roster.Read(data, roster.Options{Column: c.Column, IsAnswer: isAnswer})
	}
	if err != nil {
		return nil, nil, err
	}
	for _, assumption := range class.Assumed {
		t.tell(assumption)
	}
	return class, func(i int) (string, error) { return class.Students[i].Submission, nil }, nil
}

// timed is the pace of one answer, whose time starts now.
func (c *Grade) timed() mdp.Pace {
	started := time.Now()
	return func() error {
		if time.Since(started) > c.Timeout {
			return fmt.Errorf("%w, and was stopped after %v (--timeout allows more)", homework.ErrTimeout, c.Timeout)
		}
		return nil
	}
}

// eachOf does some jobs on all cores, with a bar.
func (t *Terminal) eachOf(count int, what string, job func(i int)) {
	bar := t.progress(max(1, count), what)
	defer bar.finish()
	var taken atomic.Int64
	var group sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for i := int(taken.Add(1)) - 1; i < count; i = int(taken.Add(1)) - 1 {
				job(i)
				_ = bar.tick()
			}
		})
	}
	group.Wait()
}

// printSheet prints nothing unless it can print all.
func (t *Terminal) printSheet(header []any, rows [][]any) error {
	var out bytes.Buffer
	w := sheet.NewWriter(&out, header...)
	for _, row := range rows {
		w.Write(row...)
	}
	if err := w.Close(); err != nil {
		return err
	}
	_, err := t.Out.Write([]byte(Printable(out.String())))
	return err
}
