package lesson

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/util/fault"
)

// Prediction is a question to answer before looking. Its texts are HTML.
type Prediction struct {
	// ID is optional. The browser keeps a reader's answer under it, so that the answer outlives a rewording.
	ID       string   `json:"id,omitempty"`
	Question string   `json:"question"`
	Options  []string `json:"options"`
	Answer   int      `json:"answer"`
	Why      string   `json:"why"`
}

var option = regexp.MustCompile(`^\s*[-*] \[([ xX])\]\s+(.*)$`)

// parsePrediction takes a question, a list of options with the right one ticked, and the reason.
func parsePrediction(id, source string) (*Prediction, error) {
	var texts markdown
	p, ticked := &Prediction{ID: id}, 0
	for line := range strings.Lines(source) {
		parts := option.FindStringSubmatch(strings.TrimRight(line, "\n"))
		switch {
		case parts != nil:
			if parts[1] != " " {
				p.Answer = len(p.Options)
				ticked++
			}
			p.Options = append(p.Options, texts.renderInline(parts[2]))
		case p.Options == nil:
			p.Question += line
		default:
			p.Why += line
		}
	}
	if len(p.Options) < 2 || ticked != 1 {
		return nil, errors.New(`a prediction needs two or more options, as "- [ ] …", with exactly one as "- [x] …"`)
	}
	p.Question, p.Why = texts.render(p.Question), texts.render(p.Why)
	return p, texts.err
}

// predictionID asks for a letter, since the first release's hand-ins name a block by its number.
var predictionID = regexp.MustCompile(`^[\w-]*[a-zA-Z][\w-]*$`)

// checkPredictionID refuses an ID under which the prediction's answer could be taken for another block's.
func (l *Lesson) checkPredictionID(p *Prediction) error {
	switch {
	case p == nil || p.ID == "":
		return nil
	case !predictionID.MatchString(p.ID):
		return errors.New(`a prediction's id is one word with a letter in it, such as id=two-rooms`)
	case slices.ContainsFunc(l.Blocks, func(b Block) bool { return b.Prediction != nil && b.Prediction.ID == p.ID }):
		return fmt.Errorf("another prediction also has the id %s; choose another", fault.Quote(p.ID))
	}
	return nil
}
