package lesson

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/mixwell/core/lab"
	"example.com/mixwell/core/lesson/challenge"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/scenario"
	"example.com/mixwell/core/scenario/link"
	"example.com/mixwell/core/sweep"
)

// Figure is a live part of the playground, or an experiment.
type Figure struct {
	Link      string     `json:"link"` // a fragment, with its #
	Challenge *Challenge `json:"challenge,omitempty"`
}

// Challenge is a task on a figure.
type Challenge struct {
	Goal     string           `json:"goal"`
	Needs    []challenge.Need `json:"needs"`
	Solution string           `json:"solution,omitempty"` // settings that meet the needs, as in a link
	Hint     string           `json:"hint,omitempty"`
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
	var findings []string
	if parsed.Lab != "" {
		experiment, err := lab.Find(parsed.Lab)
		if err != nil {
			return err
		}
		findings = experiment.Findings
		_, err = experiment.Configure(parsed.Set)
		if err := errors.Join(err, experiment.CheckView(parsed.View.Show, parsed.View.Controls)); err != nil {
			return err
		}
	}
	if parsed.View.Vary != "" && parsed.Scenario != nil {
		varied, err := sweep.Parse(parsed.View.Vary)
		if err == nil {
			_, err = varied.Scenarios(parsed.Scenario)
		}
		if err != nil {
			return err
		}
	}
	if f.Challenge == nil {
		return nil
	}
	if f.Challenge.Goal == "" || len(f.Challenge.Needs) == 0 {
		return errors.New(`a challenge has a "goal" and at least one of "needs"`)
	}
	for i := range f.Challenge.Needs {
		if err := f.Challenge.Needs[i].Check(fmt.Sprintf("challenge.needs[%d]", i), findings); err != nil {
			return err
		}
	}
	return nil
}
