// Package cli holds the commands that need no page: run, sweep, import, export, python, lab and grade. It is the only
// part of core that touches the operating system.
package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/format/importer"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
)

// Commands is embedded in the program's grammar.
type Commands struct {
	Run    Run    `cmd:"" help:"Analyse a scenario and run its learners."`
	Sweep  Sweep  `cmd:"" help:"Vary one number of a scenario, and print a CSV row for each value and exploration policy."`
	Import Import `cmd:"" help:"Print the scenario for a map, a matrix, a CSV, or Gymnasium's or pymdptoolbox's JSON."`
	Export Export `cmd:"" help:"Print a scenario's world for Python, where mixwell.make reads it."`
	Python Python `cmd:"" help:"Print mixwell.py, the module that records a Gymnasium agent."`
	Lab    Lab    `cmd:"" help:"List the experiments, or run one."`
	Grade  Grade  `cmd:"" help:"Mark a class's work, and print the marks for a spreadsheet or a course platform."`
}

// Terminal is where a command reads and writes.
type Terminal struct {
	In       io.Reader
	Out, Err io.Writer
}

// tell writes a line for the user beside the command's output. A failure to do so has nowhere to go.
func (t *Terminal) tell(text string) { _, _ = fmt.Fprintln(t.Err, Printable(text)) }

// Printable keeps a user's text from sending commands to the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// read takes a file, or standard input for "-". It stops just past the size limit.
func (t *Terminal) read(name string) ([]byte, error) { return t.readUpTo(name, scenario.MaxBytes) }

func (t *Terminal) readUpTo(name string, limit int64) ([]byte, error) {
	in := t.In
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		in = file
	}
	return io.ReadAll(io.LimitReader(in, limit+1))
}

// Open reads a file, "-", an example's name or a link, and says what it had to assume.
func (t *Terminal) Open(source string) (*importer.Import, error) { return t.open(source, nil) }

// open also takes the meanings of a map's letters.
func (t *Terminal) open(source string, tiles map[string]string) (*importer.Import, error) {
	data, err := t.read(source)
	if info, statErr := os.Stat(source); err != nil && (statErr != nil || info.IsDir()) {
		_, exampleErr := link.Example(source)
		switch {
		case link.Is(source):
			data, err = []byte(source), nil
		case exampleErr == nil:
			data, err = []byte("#example="+source), nil
		case errors.Is(err, fs.ErrNotExist):
			err = fmt.Errorf("there is no file or example named %s; the examples are %s", fault.Quote(source), strings.Join(assets.ExampleNames(), ", "))
		}
	}
	if err != nil {
		return nil, err
	}
	opened, err := importer.Read(data, tiles, mdp.Unpaced)
	if question, asked := errors.AsType[*importer.Question](err); asked {
		return nil, fmt.Errorf("%w\n%s", err, howToAnswer(question, source, tiles))
	}
	if err != nil {
		return nil, err
	}
	for _, assumption := range opened.Assumed {
		t.tell(assumption)
	}
	return opened, nil
}

// progress is a bar that shows only in a terminal, and only once the work has proved long.
type progress struct {
	bar     *progressbar.ProgressBar
	out     io.Writer
	started time.Time
}

// progress makes a bar, or a spinner if total is −1.
func (t *Terminal) progress(total int, what string) *progress {
	p := &progress{out: io.Discard, started: time.Now()}
	if file, isFile := t.Err.(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
		p.out = file
	}
	p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p), progressbar.OptionSetDescription(what),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetSpinnerChangeInterval(0))
	return p
}

func (p *progress) Write(data []byte) (int, error) {
	if time.Since(p.started) < 500*time.Millisecond {
		return len(data), nil
	}
	return p.out.Write(data)
}

// add never fails the work, whatever happens to the bar.
func (p *progress) add(amount int) error {
	if p.out != io.Discard && amount > 0 {
		_ = p.bar.Add(amount)
	}
	return nil
}

func (p *progress) tick() error { return p.add(1) }
func (p *progress) finish()     { _ = p.bar.Finish() }
