package explore

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/mixwell/core/words"
)

// Describe names a checked explorer and its settings.
func (s *Spec) Describe() string {
	if s.Label != "" {
		return s.Label
	}
	text := "uniform"
	switch s.Kind {
	case Weighted:
		text = "weights" + listed(s.Weights)
	case EpsilonGreedy:
		text = fmt.Sprintf("ε-greedy, ε = %v", *s.Epsilon)
	case Softmax:
		text = fmt.Sprintf("softmax, temperature %v", *s.Temperature)
	case Script:
		text = "a script" + listed(s.Sliders)
	}
	if len(s.Overrides) > 0 {
		text += ", " + words.Plural(len(s.Overrides), "painted cell")
	}
	return text
}

func listed(values map[string]float64) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, fmt.Sprintf(" %s %v", name, values[name]))
	}
	return strings.Join(parts, ",")
}
