// Package sweep varies one number of a scenario.
package sweep

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/explore"
	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/loose"
	"example.com/mixwell/core/scenario"
)

// MaxValues is the most that one sweep may try.
const MaxValues = 20

// Sweep is a key, as in a link's settings, and the values that it takes.
type Sweep struct {
	Key    string
	Values []float64
}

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

var weightKey = regexp.MustCompile(`(?i)^(explore|rivals\.(\d))\.weights\.`)

// At is the scenario with the key at one value. A uniform explorer counts as one whose weights are all 1.
func (s *Sweep) At(base *scenario.Scenario, value float64) (*scenario.Scenario, error) {
	var settings [][2]string
	if parts := weightKey.FindStringSubmatch(s.Key); parts != nil && isUniform(base, parts[2]) {
		settings = append(settings, [2]string{parts[1] + ".kind", explore.Weighted})
		for _, action := range base.World.Actions() {
			settings = append(settings, [2]string{parts[0] + action, "1"})
		}
	}
	at, err := base.With(append(settings, [2]string{s.Key, Text(value)}))
	if err != nil {
		return nil, &fault.Error{Message: fmt.Sprintf("at %s=%s: %v", s.Key, Text(value), err)}
	}
	return at, nil
}

func isUniform(s *scenario.Scenario, rival string) bool {
	entrants, entrant := s.Entrants(), 0
	if index, err := strconv.Atoi(rival); err == nil {
		entrant = index + 1
	}
	return entrant < len(entrants) && entrants[entrant].Explore.Kind == explore.Uniform
}

// Scenarios is At for each value.
func (s *Sweep) Scenarios(base *scenario.Scenario) (all []*scenario.Scenario, err error) {
	for _, value := range s.Values {
		at, err := s.At(base, value)
		if err != nil {
			return nil, err
		}
		all = append(all, at)
	}
	return all, nil
}

// Names tells the entrants apart by what stays the same through the sweep.
func (s *Sweep) Names(base *scenario.Scenario) []string {
	names := base.EntrantNames()
	first, firstErr := s.At(base, s.Values[0])
	last, lastErr := s.At(base, s.Values[len(s.Values)-1])
	if errors.Join(firstErr, lastErr) != nil {
		return names
	}
	// Only the entrant that is varied can have a name that tells of the swept value.
	for i, entrant := range first.Entrants() {
		owner := "explore."
		if i > 0 {
			owner = fmt.Sprintf("rivals.%d.", i-1)
		}
		renamed := first.EntrantNames()[i] != names[i] || last.EntrantNames()[i] != names[i]
		if strings.HasPrefix(strings.ToLower(s.Key), owner) && renamed {
			names[i] = entrant.Explore.Declared().Title
			if len(names) > 1 {
				names[i] += " (swept)"
			}
		}
	}
	return names
}
