package lesson

import (
	"encoding/json"
	"errors"
	"regexp"
	"strings"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/lab"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/study/sweep"
)

// Figure is a live part of the playground, or an experiment.
type Figure struct {
	Link      string               `json:"link"` // a fragment, with its #
	Challenge *challenge.Challenge `json:"challenge,omitempty"`
}

// parseFigure reads {"link", "scenario", "challenge"}. A scenario given whole goes into the link.
func parseFigure(source string) (*Figure, error) {
	document, err := scenario.ReadDocument(source, mdp.Unpaced)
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
	if hasScenario {
		text, _ := json.Marshal(inline) // it came from JSON
		figure.Link = "s=" + link.Pack(text) + "&" + figure.Link
	}
	figure.Link = "#" + figure.Link
	return &figure, figure.check()
}

func (f *Figure) check() error {
	parsed, err := link.Parse(f.Link, mdp.Unpaced)
	if err != nil {
		return err
	}
	if parsed.Lesson != "" {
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
