// Mixwell is a playground for seeing how exploration decides what reinforcement learning can learn.
package main

import (
	"archive/zip"
	"cmp"
	"context"
	"embed"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"time"

	"github.com/alecthomas/kong"
	"github.com/pkg/browser"

	"example.com/mixwell/core/cli"
	"example.com/mixwell/core/cli/safefile"
	"example.com/mixwell/web/site"
)

// sources is all that the site is built from, so that an installed binary needs no clone. The folders of assets are
// listed, to leave out Python's tests and whatever pip builds beside them.
//
//go:embed go.mod go.sum core wasm web/src web/site/*.go web/*.json
//go:embed assets/*.go assets/*.json assets/examples assets/lessons assets/starters assets/python/*.py
var sources embed.FS

// release is set by the linker in a release binary.
var release string

const defaultAddress = "127.0.0.1:8080"

type grammar struct {
	Serve serve `cmd:"" default:"withargs" help:"Serve the page. This is the default."`
	Build build `cmd:"" help:"Write the static site."`
	cli.Commands
	Parts   parts            `cmd:"" hidden:"" help:"Write the compiled parts, for a release binary to embed."`
	Version kong.VersionFlag `help:"Print the version."`
}

func main() {
	cli.ServeScript()
	parser := kong.Must(&grammar{}, kong.Name("mixwell"), kong.Vars{"version": "mixwell " + version()},
		kong.Description("See how exploration decides what reinforcement learning can learn."))
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		fail(2, fmt.Errorf("%w; see mixwell --help", err))
	}
	if err := command.Run(&cli.Terminal{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}); err != nil {
		fail(1, err)
	}
}

func fail(code int, err error) {
	fmt.Fprintln(os.Stderr, "mixwell:", cli.Printable(err.Error()))
	os.Exit(code)
}

func version() string {
	digest, _ := site.Digest(sources) // embedded files can't fail to be read
	return fmt.Sprintf("%s (sources %s, %s)", cmp.Or(release, "development build"), digest, runtime.Version())
}

// compiled gives the site's compiled parts, and builds them if need be. An interrupt ends that build cleanly.
func compiled(log io.Writer) (site.Files, error) {
	ctx, stop := signal.NotifyContext(context.Background(), safefile.Interrupts()...)
	defer stop()
	return site.Parts(ctx, sources, log)
}

type lessonFlag struct {
	Lessons string   `type:"existingdir" placeholder:"DIR" help:"A folder of further lessons, in Markdown."`
	Only    []string `placeholder:"NAMES" help:"The standard lessons to keep, such as price,cliff, or none. The default is all."`
}

type serve struct {
	Addr   string `placeholder:"HOST:PORT" help:"Where to listen. The default is 127.0.0.1:8080, or a free port if that is busy."`
	NoOpen bool   `help:"Do not open a browser."`
	lessonFlag
}

func (c *serve) Run(t *cli.Terminal) error {
	built, err := compiled(t.Err)
	if err != nil {
		return err
	}
	handler, err := site.Handler(built, site.Options{Version: version(), Lessons: c.Lessons, Only: c.Only})
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", cmp.Or(c.Addr, defaultAddress))
	if err != nil && c.Addr == "" {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return err
	}
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	url := "http://" + address.String() + "/"
	if _, err := fmt.Fprintln(t.Out, "Mixwell is at", url); err != nil {
		return err
	}
	if !c.NoOpen {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go func() { _ = browser.OpenURL(url) }() // with no browser, the printed address is enough
	}
	return (&http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}).Serve(listener)
}

type build struct {
	Dir        string `arg:"" help:"The folder to write."`
	SingleFile bool   `help:"Write one index.html that runs from a disk, with no network."`
	Scenario   string `placeholder:"SCENARIO" help:"The scenario that the page opens on."`
	lessonFlag
}

func (c *build) Run(t *cli.Terminal) error {
	options := site.Options{Version: version(), Lessons: c.Lessons, Only: c.Only}
	if c.Scenario != "" {
		opened, err := t.Open(c.Scenario)
		if err != nil {
			return err
		}
		if _, err := t.Analyse(opened.Scenario); err != nil {
			return err
		}
		options.Opening, options.Scripts = &opened.Link, cli.InChild
	}
	lessons, err := site.Lessons(options)
	if err == nil {
		err = t.CheckHomework(lessons)
	}
	if err != nil {
		return err
	}
	built, err := compiled(t.Err)
	if err != nil {
		return err
	}
	if err := site.CheckFormulas(built, lessons); err != nil {
		return err
	}
	assemble := site.Site
	if c.SingleFile {
		assemble = site.SingleFile
	}
	files, err := assemble(built, options)
	if err == nil {
		err = files.Write(c.Dir)
	}
	if err == nil {
		_, err = fmt.Fprintln(t.Out, "Wrote", filepath.Join(c.Dir, "index.html"))
	}
	return err
}

type parts struct {
	File string `arg:""`
}

func (c *parts) Run(t *cli.Terminal) error {
	built, err := compiled(t.Err)
	if err != nil {
		return err
	}
	data, err := built.Zip(zip.Deflate)
	if err != nil {
		return err
	}
	return safefile.WriteBytes(c.File, data)
}
