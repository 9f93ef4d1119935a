package lesson

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/lab"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/study/sweep"
	"example.com/mixwell/core/util/fault"
)

// Figure is a live part of the playground, or an experiment.
type Figure struct {
	Link      string               `json:"link"` // a fragment, with its #
	Challenge *challenge.Challenge `json:"challenge,omitempty"`
}

// parseFigure reads {"link", "scenario", "challenge"}. A scenario, given whole or as the name of a file in the folder,
// goes into the link.
func parseFigure(source string, folder fs.FS) (*Figure, error) {
	document, err := readKeys(source)
	if err != nil {
		return nil, err
	}
	inline, hasScenario := document["scenario"]
	delete(document, "scenario")
	var figure Figure
	if err := scenario.Decode(map[string]any(document), &figure); err != nil {
		return nil, err
	}
	if _, fragment, found := strings.Cut(figure.Link, "#"); found {
		figure.Link = fragment
	}
	if file, isFile := inline.(string); isFile {
		if inline, err = readScenario(folder, file); err != nil {
			return nil, fmt.Errorf("the scenario file %s: %w", fault.Quote(file), err)
		}
	}
	if hasScenario {
		text, _ := json.Marshal(inline) // it came from JSON
		figure.Link = "s=" + link.Pack(text) + "&" + figure.Link
	}
	figure.Link = "#" + figure.Link
	return &figure, figure.check()
}

func readFile(folder fs.FS, file string) ([]byte, error) {
	file = path.Clean(file)
	switch {
	case folder == nil:
		return nil, errors.New("this lesson was read without its folder")
	case !fs.ValidPath(file):
		return nil, errors.New("it must be in the lesson's folder, or in a folder inside that")
	}
	data, err := fs.ReadFile(folder, file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("the lesson's folder has no such file")
	}
	return data, err
}

func readScenario(folder fs.FS, file string) (scenario.Document, error) {
	data, err := readFile(folder, file)
	if err != nil {
		return nil, err
	}
	text, err := scenario.Text(data)
	if err != nil {
		return nil, err
	}
	return scenario.ReadDocument(text, mdp.Unpaced)
}

func (f *Figure) check() error {
	parsed, err := link.Parse(f.Link, mdp.Unpaced)
	if err != nil {
		return err
	}
	if parsed.Lesson != "" || parsed.Scenario == nil && parsed.Lab == "" {
		return errors.New("a figure can't be a lesson")
	}
	if parsed.Lab != "" {
		experiment, err := lab.Find(parsed.Lab)
		if err != nil {
			return err
		}
		_, err = experiment.Configure(parsed.Set)
		if err := errors.Join(err, experiment.CheckView(parsed.View.Show, parsed.View.Controls)); err != nil {
			return err
		}
	}
	if parsed.View.Vary != "" && parsed.Scenario != nil {
		varied, err := sweep.Parse(parsed.View.Vary)
		if err == nil {
			_, err = varied.Plan(parsed.Scenario)
		}
		if err != nil {
			return err
		}
	}
	if f.Challenge == nil {
		return nil
	}
	question, err := challenge.Pose(f.Link, f.Challenge, mdp.Unpaced)
	if err == nil && f.Challenge.Free != nil {
		f.Link = controlsKey.ReplaceAllString(f.Link, "$1") + "&controls=" + strings.Join(question.LiveControls(), ",")
	}
	return err
}

var controlsKey = regexp.MustCompile(`(?i)([#&])controls=[^&]*&?`)
