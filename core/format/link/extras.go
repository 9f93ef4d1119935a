package link

import (
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
)

// PinNames lists the names that pins may have. Its length is the most pins that a link holds.
func PinNames() []string { return []string{"A", "B", "C"} }

// Extras is what a person makes beside the scenario and the pins. An empty field means the page's default.
type Extras struct {
	Colours  []int       `json:"colours,omitempty"`  // by learner; each keeps its choice when another is removed
	PinNames []string    `json:"pinNames,omitempty"` // by pin, likewise
	Goal     *bound.Goal `json:"goal,omitempty"`     // of the Theorem 1 calculator
}

func extraKeys() []string { return []string{"colours", "pinnames", "goal"} }

func (e *Extras) each(add func(key, value string)) {
	var colours []string
	for _, colour := range e.Colours {
		colours = append(colours, strconv.Itoa(colour))
	}
	add("colours", strings.Join(colours, ","))
	if !slices.Equal(e.PinNames, PinNames()[:min(len(e.PinNames), len(PinNames()))]) {
		add("pinNames", strings.Join(e.PinNames, ","))
	}
	if g := e.Goal; g != nil && *g != bound.DefaultGoal() {
		text := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
		add("goal", text(g.Epsilon)+","+text(g.Delta)+","+text(g.Rewards))
	}
}

// decodeExtras takes each key's values, split at the commas, and checks them against the rest of the link.
func (l *Link) decodeExtras(values map[string]any) error {
	if parts, given := values["goal"].([]string); given {
		if len(parts) != 3 {
			return fault.At("goal", "give ε, δ and L, such as 0.05,0.05,1")
		}
		values["goal"] = map[string]any{"epsilon": parts[0], "delta": parts[1], "rewards": parts[2]}
	}
	e := &l.Extras
	if err := scenario.Decode(values, e); err != nil {
		return err
	}
	learners, palette := 0, make([]int, scenario.MaxLearners)
	if l.Scenario != nil {
		learners = len(l.Scenario.Learners)
	}
	for i := range palette {
		palette[i] = i
	}
	switch {
	case e.Colours != nil && !oneEach(e.Colours, learners, palette):
		return fault.At("colours", "give each learner a different number from 0 to %d", len(palette)-1)
	case e.PinNames != nil && !oneEach(e.PinNames, len(l.Pins), PinNames()):
		return fault.At("pinNames", "give each pin a different one of %s", strings.Join(PinNames(), ", "))
	case e.Goal != nil:
		return e.Goal.Check()
	}
	return nil
}

// oneEach reports whether chosen is that many different members of known.
func oneEach[T comparable](chosen []T, count int, known []T) bool {
	for i, choice := range chosen {
		if !slices.Contains(known, choice) || slices.Index(chosen, choice) != i {
			return false
		}
	}
	return len(chosen) == count
}
