package kind

import (
	"math"
	"slices"

	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/loose"
)

// Param is one setting of a kind: one of its Choices if it has any, and otherwise a number.
type Param struct {
	Key    string `json:"key"`
	Label  string `json:"label"`
	Symbol string `json:"-"` // its name in a description, as the ε of "ε = 0.1"
	Help   string `json:"help"`
	// Default is a float64 or a string. If it is nil the setting may be left out, and None says what that means.
	Default any      `json:"default,omitempty"`
	None    string   `json:"none,omitempty"`
	Choices []Choice `json:"choices,omitempty"`

	Least    float64 `json:"-"`
	Most     float64 `json:"-"`
	Positive bool    `json:"-"` // it must be above 0, which stands in for Least
	Whole    bool    `json:"whole,omitempty"`
	Slider   Slider  `json:"slider"`

	// Offered is the value that the page gives a setting that replaces another, where the scenario has neither.
	Offered float64 `json:"offered,omitempty"`

	When *Condition `json:"when,omitempty"`
	More bool       `json:"more,omitempty"` // the page folds it under "More settings"
}

// Choice is one entry in a setting's menu.
type Choice struct {
	Name  string `json:"name"`
	Label string `json:"label"`
}

// Slider is the part of a number's range that the page offers for dragging.
type Slider struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	Log  bool    `json:"log,omitempty"`
	Zero bool    `json:"zero,omitempty"` // its leftmost position is 0, though its scale is logarithmic
	// InValues says that the setting is in the units of Q, so that Low and High are multiples of the size of the
	// world's values.
	InValues bool `json:"inValues,omitempty"`
}

// Condition makes a setting apply only with some choices of an earlier one.
type Condition struct {
	Key     string   `json:"key"`
	Choices []string `json:"choices"`
	Unless  string   `json:"unless,omitempty"` // an earlier setting that replaces this one, if it is given
}

// When is the condition that key has one of the choices.
func When(key string, choices ...string) *Condition { return &Condition{Key: key, Choices: choices} }

// Holds reports whether a setting applies, given the choices among the values.
func (c *Condition) Holds(values Values) bool {
	return c == nil || slices.Contains(c.Choices, values.Word(c.Key)) && !values.Has(c.Unless)
}

func (p *Param) read(path string, value any) (any, error) {
	if p.Choices != nil {
		return p.readChoice(path, value)
	}
	x, err := loose.Number(value)
	if err == nil && p.Whole {
		_, err = loose.Whole(value)
	}
	switch {
	case err != nil:
		return nil, fault.At(path, "%v", err)
	case p.Positive && p.Most == math.MaxFloat64:
		return x, fault.Positive(path, x)
	case p.Positive && !(x > 0 && x <= p.Most):
		return nil, fault.At(path, "%v is out of range; use a number above 0 and up to %v", x, p.Most)
	case p.Positive:
		return x, nil
	}
	return x, fault.Within(path, x, p.Least, p.Most)
}

func (p *Param) readChoice(path string, value any) (any, error) {
	word, isText := value.(string)
	if !isText {
		return nil, fault.At(path, "%s should be text in quotes", loose.Describe(value))
	}
	if word == "" {
		return p.Default, nil
	}
	var names []string
	for _, choice := range p.Choices {
		names = append(names, choice.Name)
	}
	return fault.Word(path, p.Key, word, names)
}
