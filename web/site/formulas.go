package site

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/dop251/goja"

	"example.com/mixwell/core/course/lesson"
)

// CheckFormulas refuses lessons with a formula that will not render. It runs the very script that typesets them on
// the page, in a JavaScript engine written in Go, since a release binary has no Node.js.
func CheckFormulas(parts Files, lessons []lesson.Lesson) error {
	render, err := newRenderer(parts["math.js"])
	if err != nil {
		return err
	}
	var mistakes []error
	for _, l := range lessons {
		mistakes = append(mistakes, l.CheckFormulas(render))
	}
	return errors.Join(mistakes...)
}

// excerpt ends Temml's complaints. It underlines the TeX with combining marks, which a terminal garbles.
var excerpt = regexp.MustCompile(`(?s) at (position \d+|end of input): .*`)

// twoUnitLetter is one that takes two units in UTF-16, as 𝔼 does. The engine does not match those as a browser does,
// so another letter stands in for it.
var twoUnitLetter = regexp.MustCompile(`[\x{10000}-\x{10FFFF}]`)

func newRenderer(gzipped []byte) (render func(tex string, display bool) error, err error) {
	inflated, err := gzip.NewReader(bytes.NewReader(gzipped))
	if err != nil {
		return nil, err
	}
	script, err := io.ReadAll(inflated)
	if err != nil {
		return nil, err
	}
	engine := goja.New()
	engine.SetMaxCallStackSize(10_000) // about a browser's
	if _, err := engine.RunString(string(script)); err != nil {
		return nil, err
	}
	var complaintAbout func(tex string, display bool) (string, error)
	err = engine.ExportTo(engine.Get("mixwellComplaint"), &complaintAbout)
	return func(tex string, display bool) error {
		complaint, err := complaintAbout(twoUnitLetter.ReplaceAllString(tex, "ж"), display)
		if complaint != "" {
			return errors.New(strings.TrimSpace(excerpt.ReplaceAllString(complaint, "")))
		}
		return err
	}, err
}
