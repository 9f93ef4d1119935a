package cli_test

import (
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"example.com/mixwell/core/cli"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/study/scenario"
)

const stuck = "max(range(1000000000000))"

func jobOf(statement string) *script.Job {
	return &script.Job{Source: statement + "\ndef policy(s): return 'go'", States: []script.State{{Name: "a", Actions: []string{"go"}}}}
}

// startedChild plays the parent of a script's process.
func startedChild(job *script.Job) (child *exec.Cmd, input io.Closer, output io.Reader) {
	child = exec.Command(mdptest.Must(os.Executable()), "--run-script-from-stdin")
	in, out := mdptest.Must(child.StdinPipe()), mdptest.Must(child.StdoutPipe())
	mdptest.Must(0, child.Start())
	mdptest.Must(0, gob.NewEncoder(in).Encode(job))
	return child, in, out
}

func TestAStuckScriptIsAStallAndNoMistake(t *testing.T) {
	mdptest.Slow(t)
	t.Parallel()
	result, err := cli.InChild(jobOf(stuck), mdp.Unpaced)
	if result != nil || !errors.Is(err, script.ErrStalled) || !errors.Is(scenario.OfEntrant(2, err), script.ErrStalled) {
		t.Errorf("got %v, %v", result, err)
	}
}

// The system closes the child's input when the parent dies, by whatever signal.
func TestAScriptsProcessEndsWithItsParent(t *testing.T) {
	child, input, _ := startedChild(jobOf(stuck))
	mdptest.Must(0, input.Close())
	const orphaned = 1
	if err := child.Wait(); child.ProcessState.ExitCode() != orphaned {
		t.Errorf("it ended with %v", err)
	}
}

func TestASuspendedScriptGoesOn(t *testing.T) {
	mdptest.Slow(t)
	t.Parallel()
	child, _, output := startedChild(jobOf("for i in range(60000000): pass"))
	mdptest.Must(output.Read(make([]byte, 1))) // it is under way
	mdptest.Must(0, child.Process.Signal(syscall.SIGSTOP))
	time.Sleep(6 * time.Second) // longer than a stall
	mdptest.Must(0, child.Process.Signal(syscall.SIGCONT))
	mdptest.Must(io.ReadAll(output))
	if err := child.Wait(); err != nil {
		t.Error(err)
	}
}
