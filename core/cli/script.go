package cli

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/scenario"
)

// children has a place for each child that may run at once, which bounds the memory that they take together.
var children = make(chan struct{}, max(2, runtime.GOMAXPROCS(0)))

// InChild is the script.Host of the command line: it runs the whole job in a second copy of this program. The error is
// script.ErrStalled if the child was stuck in one operation, or was killed by another program.
func InChild(job *script.Job, pace mdp.Pace) (*script.Result, error) {
	if err := takePlace(pace); err != nil {
		return nil, err
	}
	defer func() { <-children }()
	running, stop := context.WithCancel(context.Background())
	defer stop()
	child, out, err := startChild(running, job)
	if err != nil {
		return nil, fmt.Errorf("the script could not be started: %w", err)
	}
	go stopIfTooLarge(running, child.Process.Pid, stop)

	result, messages := &script.Result{}, gob.NewDecoder(out)
	for {
		var message childMessage
		if messages.Decode(&message) != nil { // the child has ended, which Wait explains
			break
		}
		if message.Piece != nil {
			result = result.Extended(message.Piece)
		}
		if err := pace(); err != nil {
			stop()
			_ = child.Wait() // it was killed
			return nil, err
		}
	}
	switch {
	case child.Wait() == nil || result.Mistake != nil:
		return result, nil
	case running.Err() != nil || child.ProcessState.ExitCode() == exitOutOfMemory:
		return result.Extended(script.Stopped()), nil
	}
	return nil, script.ErrStalled
}

func takePlace(pace mdp.Pace) error {
	for {
		select {
		case children <- struct{}{}:
			return nil
		case <-time.After(100 * time.Millisecond):
			if err := pace(); err != nil {
				return err
			}
		}
	}
}

// startChild leaves the child's input open. It closes when this program ends, however that happens, and the child then exits.
func startChild(running context.Context, job *script.Job) (child *exec.Cmd, out io.Reader, err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	child = exec.CommandContext(running, program, childArgument)
	in, err := child.StdinPipe()
	if err != nil {
		return nil, nil, err
	}
	if out, err = child.StdoutPipe(); err != nil {
		return nil, nil, err
	}
	if err := child.Start(); err != nil {
		return nil, nil, err
	}
	_ = gob.NewEncoder(in).Encode(job) // this fails only if the child has ended, which Wait explains
	return child, out, nil
}

// stopIfTooLarge stops a child whose resident memory is too large. The child's own watchdog can't while a collection
// holds it up. It reads Linux's /proc, and does nothing where there is none.
func stopIfTooLarge(running context.Context, pid int, stop func()) {
	const most = script.MemoryLimit + 128<<20 // with room for the runtime
	for ; running.Err() == nil; time.Sleep(2 * time.Millisecond) {
		var size, resident int
		pages, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
		if _, err := fmt.Sscan(string(pages), &size, &resident); err != nil {
			return
		}
		if resident*os.Getpagesize() > most {
			stop()
		}
	}
}

// Analyse analyses a scenario, and shows what its script printed.
func (t *Terminal) Analyse(s *scenario.Scenario) (*analysis.Analysis, error) {
	spinner := t.progress(-1, "Analysing")
	defer spinner.finish()
	return new(analysis.Analyser).Analyse(s, t.printingHost(s), spinner.tick)
}

// printingHost runs a scenario's scripts and shows what they printed, whether or not they then failed. A script that
// learns shows the output of its first run, once that has been made.
func (t *Terminal) printingHost(s *scenario.Scenario) script.Host {
	return func(job *script.Job, pace mdp.Pace) (*script.Result, error) {
		result, err := InChild(job, pace)
		if err == nil && result.Printed != nil && showsOutput(job, result, s) {
			t.tell(strings.Join(result.Printed, "\n"))
		}
		return result, err
	}
}

// showsOutput reports whether this is the one job whose output is shown: a fixed script's, or a learning script's first
// run. The trial of that run's opening counts if no more of the run will follow.
func showsOutput(job *script.Job, result *script.Result, s *scenario.Scenario) bool {
	if walk := job.Walk; walk != nil && walk.Opening {
		return result.Mistake != nil || s.Runs == 0 || walk.Steps() == s.Budget
	}
	return job.Walk == nil || job.Walk.Index == 0
}
