// Package safefile writes all of a file or none of it. The new content goes to a temporary file beside it, which then
// takes its name. After a mistake, a full disk or an interrupt, the earlier file is as it was, and nothing else is left.
package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Interrupts are the signals that ask this program to end, less any that it was started to ignore, as by nohup.
func Interrupts() []os.Signal {
	return append(slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored), syscall.SIGTERM)
}

// WriteBytes is Write for content that is already whole.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

// Write replaces a file by what fill writes, unless that fails. The file keeps its mode, and a symbolic link goes on
// pointing at it. A stream, such as a pipe or /dev/stdout, can't be replaced, and is written directly.
func Write(path string, fill func(out io.Writer) error) error {
	earlier, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return replace(linkTarget(path), nil, fill)
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, _ := stream.Stat(); os.SameFile(earlier, info) {
			return fill(stream)
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0) // which refuses a file that is read-only
	if err != nil {
		return err
	}
	if !earlier.Mode().IsRegular() || strings.HasPrefix(path, "/dev/fd/") {
		return cmp.Or(fill(file), file.Close())
	}
	_ = file.Close() // nothing was written
	return replace(linkTarget(path), earlier, fill)
}

// linkTarget follows symbolic links to a file, which need not exist yet. Stat has shown that they do not loop.
func linkTarget(path string) string {
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
		target = folder + target // Join would cancel a ".." against a folder that is itself a link
	}
	return linkTarget(target)
}

func replace(path string, earlier fs.FileInfo, fill func(out io.Writer) error) (err error) {
	folder, _ := filepath.Split(path)
	temporary := folder + ".mixwell-" + rand.Text()
	defer func() { // the user knows the file only by its own name
		if failure, is := errors.AsType[*fs.PathError](err); is && failure.Path == temporary {
			failure.Path = path
		}
	}()
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, Interrupts()...)
	defer signal.Stop(interrupts)
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	discard := func() {
		_ = file.Close()         // it may be closed already
		_ = os.Remove(temporary) // or renamed
	}
	defer onInterrupt(interrupts, discard)()
	defer discard()

	if earlier != nil {
		_ = file.Chmod(earlier.Mode().Perm()) // some file systems have no modes
	}
	if err := cmp.Or(fill(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// onInterrupt clears up and exits, with the status that a shell would give, if a signal arrives before stop is called.
func onInterrupt(interrupts chan os.Signal, clearUp func()) (stop func()) {
	stopped := make(chan struct{})
	go func() {
		if received, isSignal := (<-interrupts).(syscall.Signal); isSignal {
			clearUp()
			os.Exit(128 + int(received))
		}
		close(stopped)
	}()
	return func() {
		signal.Stop(interrupts)
		close(interrupts)
		<-stopped
	}
}
