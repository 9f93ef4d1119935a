package lesson

import (
	"cmp"
	"errors"
	"math"

	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
)

// MaxText is the most characters in a written answer.
const MaxText = 10_000

// Ask is a question whose answer is a number, the index of an option, or a text. Once it is read, its texts are HTML.
type Ask struct {
	ID       string   `json:"id"`
	Question string   `json:"question"`
	Points   *float64 `json:"points"`
	Options  []string `json:"options,omitempty"`
	Answer   *float64 `json:"answer,omitempty"`
	Within   *float64 `json:"within,omitempty"`
	Text     bool     `json:"text,omitempty"` // the answer is written, and a person marks it
}

func parseAsk(source string) (*Ask, error) {
	var ask Ask
	document, err := readKeys(source)
	if err == nil {
		err = scenario.Decode(map[string]any(document), &ask)
	}
	choice := ask.Options != nil
	switch {
	case err != nil:
		return nil, err
	case ask.Text && (ask.Question == "" || choice || ask.Answer != nil || ask.Within != nil):
		return nil, errors.New(`an ask with "text" has an "id", a "question" and any "points", and no "answer", "options" or "within"`)
	case ask.Text:
		ask.Points = cmp.Or(ask.Points, new(0.0))
	case ask.Question == "" || ask.Points == nil || ask.Answer == nil:
		return nil, errors.New(`an ask has an "id", a "question", "points" and an "answer"`)
	case choice && ask.Within != nil:
		return nil, errors.New(`give "options" for a choice, or "within" for a number, but not both`)
	case choice && (len(ask.Options) < 2 || !ask.isOption(*ask.Answer)):
		return nil, fault.At("answer", "give two or more options, and the index of the right one, from 0")
	case !choice && (ask.Within == nil || *ask.Within < 0):
		return nil, fault.At("within", "say how far from the answer a number may be, such as 0.01, or 0 for a whole number")
	}
	var texts markdown
	ask.Question = texts.render(ask.Question)
	for i, option := range ask.Options {
		ask.Options[i] = texts.renderInline(option)
	}
	return &ask, texts.err
}

func (a *Ask) isOption(index float64) bool {
	return index == math.Trunc(index) && index >= 0 && index < float64(len(a.Options))
}

// IsRight reports whether an answer is right. A number exactly at the end of the tolerance is, even if floating-point
// rounding puts it just outside.
func (a *Ask) IsRight(given float64) bool {
	if a.Within == nil {
		return given == *a.Answer
	}
	return math.Abs(given-*a.Answer) <= *a.Within+1e-12*(math.Abs(*a.Answer)+*a.Within)
}
