package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"example.com/mixwell/core/course/roster"
	"example.com/mixwell/core/mdp"
)

// Grade is the command that marks a class's work.
type Grade struct {
	Links   string        `arg:"" help:"A CSV file or a workbook with a row for each student, or a zip or a folder of hand-ins, as a course platform exports it."`
	Lesson  string        `xor:"homework" required:"" placeholder:"FILE" help:"The homework's lesson, with its answers."`
	Base    string        `xor:"homework" required:"" placeholder:"SCENARIO" help:"In place of a lesson, a scenario that students change. It gives metrics, not points."`
	Free    []string      `placeholder:"KEYS" help:"With --base, the keys that students may change, such as explore,alpha."`
	Learner int           `help:"With --base, the learner whose regret is reported, from 0."`
	Column  string        `placeholder:"NAME" help:"The heading or number of the column of links, if more than one has them."`
	Format  string        `enum:"csv,moodle,canvas,gradescope" default:"csv" help:"With --lesson, what to print: ${enum}."`
	Timeout time.Duration `default:"30m" help:"How long to wait for one answer, before leaving it unmarked."`
}

// Run gives every student a row, whatever their link holds.
func (c *Grade) Run(t *Terminal) error {
	if c.Lesson == "" {
		if cmp.Or(c.Format, "csv") != "csv" {
			return errors.New("--format goes with --lesson; --base gives metrics, and no marks")
		}
		return c.gradeByBase(t)
	}
	if c.Free != nil || c.Learner != 0 {
		return errors.New("--free and --learner go with --base; a lesson says for itself what may change")
	}
	return c.gradeByLesson(t)
}

// readClass reads a file or a folder, and says what it had to assume.
func (c *Grade) readClass(t *Terminal, isAnswer func(link string) bool) (*roster.Roster, error) {
	options := roster.Options{Column: c.Column, IsAnswer: isAnswer}
	if info, err := os.Stat(c.Links); err == nil && info.IsDir() {
		return roster.ReadFolder(os.DirFS(c.Links), options)
	}
	data, err := t.readUpTo(c.Links, roster.MaxZip)
	if err != nil {
		return nil, err
	}
	class, err := roster.Read(data, options)
	if err != nil {
		return nil, err
	}
	for _, assumption := range class.Assumed {
		t.tell(assumption)
	}
	return class, nil
}

// timed is a pace that cancels the marking of one answer once Timeout has passed, counted from now.
func (c *Grade) timed() mdp.Pace {
	started := timeAwake()
	return func() error {
		if timeAwake()-started >= c.Timeout {
			return fmt.Errorf("it was still running after %v (--timeout allows more)", c.Timeout)
		}
		return nil
	}
}

// eachOf calls job for each i below count, on all cores, and shows a progress bar.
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

// print writes a file that holds users' text.
func (t *Terminal) print(data []byte) error {
	_, err := io.WriteString(t.Out, Printable(string(data)))
	return err
}
