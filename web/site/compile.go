package site

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The engine is built three times, each with all that the one before has. The one-file site has only the last.
const (
	leanEngine     = "engine.wasm"
	fullEngine     = "full.wasm"     // adds the script interpreter, the experiments, the judge and the importers
	teachingEngine = "teaching.wasm" // adds the readers of lessons and of a class's files
)

// lazyParts are fetched by the page's loader, which inflates them. They are kept gzipped.
func lazyParts() []string {
	return []string{leanEngine, fullEngine, teachingEngine, "canvas.wasm", "worker.js", "canvas.js", "editor.js", "math.js", "teach.js"}
}

// WasmTarget is the environment of a build for the browser.
func WasmTarget() []string { return []string{"GOOS=js", "GOARCH=wasm"} }

// Tool runs a program in a folder, and gives what it printed.
func Tool(ctx context.Context, folder string, env []string, program string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, program, args...)
	var complaints bytes.Buffer
	command.Dir, command.Stderr = folder, &complaints
	command.Env = slices.Concat(command.Environ(), []string{"GOWORK=off"}, env)
	// A tool that is interrupted, and not killed, stops its own children and clears up after itself.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = 10 * time.Second
	out, err := command.Output()
	if ctx.Err() != nil {
		return "", errors.New("the build was interrupted")
	}
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}

func checkTools() error {
	var errs []error
	for _, tool := range [][2]string{{"go", "Go 1.26 or later"}, {"node", "Node.js 20 or later"}, {"npm", "npm, which comes with Node.js"}} {
		if _, err := exec.LookPath(tool[0]); err != nil {
			errs = append(errs, fmt.Errorf("building the page needs %s, but %q is not on the PATH; install it, or use a release binary", tool[1], tool[0]))
		}
	}
	return errors.Join(errs...)
}

// unchecked drops the bounds checks of the inner loops, where WebAssembly spends a quarter of a step on them. These
// packages index only by the numbers of an MDP that has been checked, and all their tests run with the checks on.
func unchecked() (flags []string) {
	for _, name := range []string{"mdp/sample", "rl/learn", "rl/agent", "exact/plan", "exact/sparse", "study/run"} {
		flags = append(flags, "-gcflags=example.com/mixwell/core/"+name+"=-B")
	}
	return flags
}

// builtForSize turns inlining off in the packages that no inner loop runs through, to keep the first visit small.
func builtForSize() (flags []string) {
	for _, pattern := range []string{"embed", "fmt", "io/fs", "net/...", "os", "regexp/...", "syscall", "time", "golang.org/x/text/...",
		"archive/...", "encoding/xml", "github.com/yuin/...", "go.yaml.in/..."} {
		flags = append(flags, "-gcflags="+pattern+"=-l")
	}
	for _, name := range []string{
		"core/format/link", "core/rl/explore", "core/study/explain", "core/study/metric", "core/study/race", "core/study/report",
		"core/study/scenario", "core/study/sweep", "core/util/fault", "core/util/kind", "core/util/words", "wasm/protocol",
	} {
		flags = append(flags, "-gcflags=example.com/mixwell/"+name+"=-l")
	}
	return flags
}

// compile builds the parts in a temporary copy of the sources.
func compile(ctx context.Context, sources fs.FS, log io.Writer) (Files, error) {
	if err := checkTools(); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "mixwell-build-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	// The tools' own temporary files go there too, so that none outlives an interrupt.
	temporary := []string{"TMPDIR=" + scratch, "TMP=" + scratch, "GOTMPDIR=" + scratch}
	root := filepath.Join(scratch, "sources")
	web, out := filepath.Join(root, "web"), filepath.Join(root, "parts")
	if err := os.CopyFS(root, sources); err != nil {
		return nil, err
	}
	goroot, err := Tool(ctx, root, temporary, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	wasm := func(name, program string, flags ...string) []string {
		build := []string{"go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(out, name)}
		return slices.Concat(build, flags, []string{"./wasm/" + program})
	}
	engineFlags := slices.Concat(unchecked(), builtForSize())
	steps := []struct {
		doing, folder string
		env, command  []string
	}{
		{"Compiling the engine", root, WasmTarget(), wasm(leanEngine, "engine", slices.Concat(engineFlags, []string{"-tags=lean"})...)},
		{"Compiling scripts, experiments and importers", root, WasmTarget(), wasm(fullEngine, "engine", slices.Concat(engineFlags, []string{"-tags=student"})...)},
		{"Compiling the tools for instructors", root, WasmTarget(), wasm(teachingEngine, "engine", engineFlags...)},
		// The shader does the canvas's work, so its Go is built for size: with nothing inlined, and no bounds checks.
		// It reads only the pictures that the engine made, in a sandbox of its own.
		{"Compiling the canvas", root, WasmTarget(), wasm("canvas.wasm", "canvas", "-gcflags=all=-l -B")},
		{"Installing the page's packages", web, nil, []string{"npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--engine-strict=false"}},
		{"Bundling the page", web, nil, []string{"node", "src/bundle.mjs", out, filepath.Join(goroot, "lib", "wasm", "wasm_exec.js")}},
		{"Compressing", out, nil, append([]string{"node", filepath.Join(web, "src", "compress.mjs")}, lazyParts()...)},
	}
	_, _ = fmt.Fprintln(log, "Building the page. This happens once for each version.")
	var printed strings.Builder
	for i, step := range steps {
		_, _ = fmt.Fprintf(log, "  [%d/%d] %s\n", i+1, len(steps), step.doing)
		said, err := Tool(ctx, step.folder, slices.Concat(temporary, step.env), step.command[0], step.command[1:]...)
		if err != nil {
			return nil, err
		}
		printed.WriteString("\n" + said)
	}
	parts, err := readFolder(os.DirFS(out))
	if err != nil {
		return nil, err
	}
	// The bundler lists the packages that it used, as GoDependencies does.
	modules, err := GoDependencies(ctx, root, append(temporary, WasmTarget()...), "./wasm/engine", "./wasm/canvas")
	if err == nil {
		parts["licences.txt"], err = Notices(modules + printed.String())
	}
	return parts, err
}

func compress(data []byte) []byte {
	var out bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&out, gzip.BestCompression) // the level is valid
	_, _ = writer.Write(data)                                    // a write to memory can't fail
	_ = writer.Close()
	return out.Bytes()
}
