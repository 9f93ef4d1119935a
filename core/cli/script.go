package cli

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/scenario"
	"example.com/mixwell/core/script"
	"example.com/mixwell/core/script/interpreter"
	"example.com/mixwell/core/study"
)

// childArgument makes this program run one script and exit.
const childArgument = "--run-script-from-stdin"

// silenceLimit is how long a child may send nothing. A script stops itself sooner, unless it is stuck in one operation.
const silenceLimit = script.TimeLimit + 500*time.Millisecond

// children has a place for each child that may run at once. Many more would starve each other past the time limit.
var children = make(chan struct{}, max(2, runtime.GOMAXPROCS(0)))

// childMessage is a piece of a result, or with none a sign of life.
type childMessage struct{ Piece *script.Result }

// InChild is the script.Host of the command line: it runs the whole job in a second copy of this program.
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
	go watchChild(running, child.Process.Pid, stop)
	silence := time.AfterFunc(silenceLimit, stop)
	defer silence.Stop()

	result, messages := &script.Result{}, gob.NewDecoder(out)
	for {
		var message childMessage
		if messages.Decode(&message) != nil { // the child has ended, which Wait explains
			break
		}
		if silence.Stop(); message.Piece != nil {
			result = result.Extended(message.Piece)
		}
		if err := pace(); err != nil {
			stop()
			_ = child.Wait() // it was killed
			return nil, err
		}
		silence.Reset(silenceLimit)
	}
	if child.Wait() != nil && result.Mistake == nil {
		return result.Extended(script.Stopped()), nil
	}
	return result, nil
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

func startChild(running context.Context, job *script.Job) (child *exec.Cmd, out io.Reader, err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	var in bytes.Buffer
	if err := gob.NewEncoder(&in).Encode(job); err != nil {
		return nil, nil, err
	}
	child = exec.CommandContext(running, program, childArgument)
	child.Stdin = &in
	if out, err = child.StdoutPipe(); err != nil {
		return nil, nil, err
	}
	return child, out, child.Start()
}

// watchChild stops a child whose resident memory is too large. The child's own watchdog can't while a collection
// holds it up. It reads Linux's /proc, and does nothing where there is none.
func watchChild(running context.Context, pid int, stop func()) {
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

// ServeScript must come first in main. In a script's child process, it does not return.
func ServeScript() {
	if len(os.Args) != 2 || os.Args[1] != childArgument {
		return
	}
	runtime.GOMAXPROCS(4) // the watchdog needs a thread while the script and the collector hold others
	debug.SetMemoryLimit(script.MemoryLimit * 3 / 4)
	debug.SetMaxStack(script.MemoryLimit / 4)
	go watchMemory()
	var job script.Job
	if gob.NewDecoder(os.Stdin).Decode(&job) != nil {
		os.Exit(1)
	}
	out := gob.NewEncoder(os.Stdout)
	interpreter.Stream(&job, func(piece *script.Result) {
		if out.Encode(childMessage{piece}) != nil {
			os.Exit(1)
		}
	})
	os.Exit(0)
}

// watchMemory sees a large allocation when it is reserved, which is before its pages are touched, unless a
// collection holds it up.
func watchMemory() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(time.Millisecond) {
		if metrics.Read(heap); heap[0].Value.Uint64() > script.MemoryLimit {
			os.Exit(1)
		}
	}
}

// Analyse shows what a script printed, whether or not it then failed. One that learns shows that of its first run,
// once that has been made.
func (t *Terminal) Analyse(s *scenario.Scenario) (*study.Analysis, error) {
	spinner := t.progress(-1, "Analysing")
	defer spinner.finish()
	return new(study.Study).Analyse(s, func(job *script.Job, pace mdp.Pace) (*script.Result, error) {
		result, err := InChild(job, pace)
		if err == nil && result.Printed != nil && isLastWord(job, result, s) {
			t.tell(strings.Join(result.Printed, "\n"))
		}
		return result, err
	}, spinner.tick)
}

// isLastWord reports whether a result holds all that the script will be seen to print.
func isLastWord(job *script.Job, result *script.Result, s *scenario.Scenario) bool {
	if walk := job.Walk; walk != nil && walk.Opening {
		return result.Mistake != nil || s.Runs == 0 || walk.Steps() == s.Budget
	}
	return job.Walk == nil || job.Walk.Index == 0
}
