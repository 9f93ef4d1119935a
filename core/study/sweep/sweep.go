// Package sweep varies one number of a scenario.
package sweep

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/loose"
)

// MaxValues is the most that one sweep may try.
const MaxValues = 20

// Sweep is a key, as in a link's settings, and the values that it takes.
type Sweep struct {
	Key    string
	Values []float64
}

// commaInNumber finds 10,000, and the 1,500 or 0,5 of a list whose other commas have a space after them.
var commaInNumber = regexp.MustCompile(`\d+,0\d+|(^|, +)[-+]?\d+,\d+, |, +[-+]?\d+,\d+$`)

// Parse reads KEY=V1,V2,….
func Parse(text string) (*Sweep, error) {
	at := strings.LastIndexByte(text, '=')
	if at < 0 || strings.TrimSpace(text[:at]) == "" || strings.Trim(text[at+1:], ", ") == "" {
		return nil, fault.At("vary", "give a key and its values, such as gamma=0.5,0.9,0.99")
	}
	s, parts := &Sweep{Key: scenario.SettingPath(strings.TrimSpace(text[:at]))}, strings.Split(strings.Trim(text[at+1:], ", "), ",")
	if len(parts) > MaxValues {
		return nil, fault.At("vary", "%d values is past the limit of %d", len(parts), MaxValues)
	}
	if mark := commaInNumber.FindString(text[at+1:]); mark != "" {
		return nil, fault.At("vary", "the comma in %s may separate two values, or belong to one; write numbers as 1500 or 0.5, with commas only between them",
			fault.Quote(strings.Trim(mark, ", ")))
	}
	for _, part := range parts {
		value, err := loose.Number(strings.TrimSpace(part))
		if err != nil {
			return nil, fault.At("vary", "%v; put commas between the values", err)
		}
		if !slices.Contains(s.Values, value) {
			s.Values = append(s.Values, value)
		}
	}
	return s, nil
}

// Text writes a value in full, with an exponent only if it is tiny or huge.
func Text(value float64) string {
	if value == float64(int64(value)) {
		return strconv.FormatInt(int64(value), 10)
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

// At is the scenario with the key at one value.
func (s *Sweep) At(base *scenario.Scenario, value float64) (*scenario.Scenario, error) {
	var changes [][2]string
	varied, setting := s.varied(base)
	for _, entrant := range varied {
		changes = append(changes, settings(base, entrant, setting, Text(value))...)
	}
	if varied == nil && s.Key == pathOf(0)+setting && slices.Contains(explore.ParamKeys(), setting) {
		return nil, fault.At("vary", "no exploration policy here has the setting %s; sweep another number", fault.Quote(setting))
	}
	if varied == nil {
		changes = [][2]string{{s.Key, Text(value)}}
	}
	at, err := base.With(changes)
	if err != nil {
		return nil, &fault.Error{Message: fmt.Sprintf("at %s=%s: %v", s.Key, Text(value), err)}
	}
	return at, nil
}
