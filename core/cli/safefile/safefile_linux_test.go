package safefile_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"example.com/mixwell/core/cli/safefile"
	"example.com/mixwell/core/mdp/mdptest"
)

// A copy of this program with WRITE_TO set writes that file, and ends the writing when its input ends.
func TestMain(m *testing.M) {
	path := os.Getenv("WRITE_TO")
	if path == "" {
		os.Exit(m.Run())
	}
	if os.Getenv("DISK_IS_FULL") != "" {
		mdptest.Must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2, Max: 2}))
	}
	fmt.Println(safefile.Write(path, func(out io.Writer) error {
		_, err := io.WriteString(out, "new\n")
		fmt.Println("begun")
		mdptest.Must(io.ReadAll(os.Stdin))
		return err
	}))
}

func writer(path string, env ...string) *exec.Cmd {
	child := exec.Command(mdptest.Must(os.Executable()))
	child.Env = append([]string{"WRITE_TO=" + path}, env...)
	return child
}

func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "walk.csv")
	mdptest.Must(0, os.WriteFile(path, []byte("old"), 0o600))
	return path
}

func read(path string) string { return string(mdptest.Must(os.ReadFile(path))) }

func isUntouched(t *testing.T, path string) {
	t.Helper()
	if entries := mdptest.Must(os.ReadDir(filepath.Dir(path))); len(entries) != 1 || read(path) != "old" {
		t.Errorf("the folder holds %v, and the file %q", entries, read(path))
	}
}

func TestAMistakeLeavesTheEarlierFile(t *testing.T) {
	path := oldFile(t)
	mdptest.Refuses(t, safefile.Write(path, func(out io.Writer) error {
		mdptest.Must(io.WriteString(out, "half"))
		return errors.New("a late mistake")
	}), "a late mistake")
	isUntouched(t, path)
}

func TestAFullDiskLeavesTheEarlierFile(t *testing.T) {
	path := oldFile(t)
	if said := string(mdptest.Must(writer(path, "DISK_IS_FULL=1").Output())); !strings.Contains(said, "write "+path+": file too large") {
		t.Errorf("it said %q", said)
	}
	isUntouched(t, path)
}

func TestAnInterruptLeavesTheEarlierFile(t *testing.T) {
	for _, interrupt := range safefile.Interrupts() {
		path := oldFile(t)
		child := writer(path)
		mdptest.Must(child.StdinPipe())
		said := bufio.NewReader(mdptest.Must(child.StdoutPipe()))
		mdptest.Must(0, child.Start())
		mdptest.Must(said.ReadString('\n'))
		mdptest.Must(0, child.Process.Signal(interrupt))
		mdptest.Refuses(t, child.Wait(), fmt.Sprintf("exit status %d", 128+interrupt.(syscall.Signal)))
		isUntouched(t, path)
	}
}

func TestLinksAndModesAreKept(t *testing.T) {
	existing := oldFile(t)
	folder := filepath.Dir(existing)
	for _, target := range []string{"walk.csv", "not-yet.csv"} {
		link := filepath.Join(folder, "link-to-"+target)
		mdptest.Must(0, os.Symlink(target, link))
		mdptest.Must(0, safefile.WriteBytes(link, []byte("new")))
		if mdptest.Must(os.Readlink(link)) != target || read(filepath.Join(folder, target)) != "new" {
			t.Errorf("%s was not written through its link", target)
		}
	}
	if mode := mdptest.Must(os.Stat(existing)).Mode(); mode != 0o600 {
		t.Errorf("the mode is now %v", mode)
	}
}

func TestStreamsAreWrittenDirectly(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	mdptest.Must(0, syscall.Mkfifo(pipe, 0o600))
	piped := make(chan string)
	go func() { piped <- read(pipe) }()
	mdptest.Must(0, safefile.WriteBytes(pipe, []byte("new")))
	if got := <-piped; got != "new" {
		t.Errorf("the pipe gave %q", got)
	}

	log := oldFile(t)
	child := writer("/dev/stdout")
	child.Stdout = mdptest.Must(os.OpenFile(log, os.O_WRONLY|os.O_APPEND, 0))
	mdptest.Must(0, child.Run())
	if got := read(log); got != "oldnew\nbegun\n<nil>\n" {
		t.Errorf("standard output holds %q", got)
	}
}
