package sweep

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
)

// explorerKey splits "explore.epsilon" or "rivals.2.weights.up" into whose setting it is, and the setting.
var explorerKey = regexp.MustCompile(`(?i)^(explore\.|rivals\.\d+\.)(.+)$`)

// pathOf is how the keys of an explorer's settings begin. Entrant 0 is the scenario's, and the others are its rivals.
func pathOf(entrant int) string {
	if entrant == 0 {
		return "explore."
	}
	return fmt.Sprintf("rivals.%d.", entrant-1)
}

func cutFold(text, prefix string) (rest string, found bool) {
	if strings.HasPrefix(strings.ToLower(text), prefix) {
		return text[len(prefix):], true
	}
	return text, false
}

// has reports whether an explorer has a setting, such as "epsilon", "weights.up" or "sliders.pull".
func has(spec *explore.Spec, setting string) bool {
	if name, isSlider := cutFold(setting, "sliders."); isSlider {
		return regexp.MustCompile(`slider\(\s*["']` + regexp.QuoteMeta(name) + `["']`).MatchString(spec.Source)
	}
	if _, isWeight := cutFold(setting, "weights."); isWeight {
		return spec.Kind == explore.Weighted
	}
	return spec.Declared().Takes(strings.ToLower(setting), spec.Values)
}

// settings lists the changes that give an entrant's setting a value. To weight an action of the uniform random policy,
// they first make it one of action weights that are all 1.
func settings(base *scenario.Scenario, entrant int, setting, value string) (all [][2]string) {
	path := pathOf(entrant)
	if _, isWeight := cutFold(setting, "weights."); isWeight && base.Entrants()[entrant].Explore.Kind == explore.Uniform {
		all = append(all, [2]string{path + "kind", explore.Weighted})
		for _, action := range base.World.Actions() {
			all = append(all, [2]string{path + "weights." + action, "1"})
		}
	}
	return append(all, [2]string{path + setting, value})
}

// varied lists the entrants whose setting is swept, or none if the key is no explorer's. "rivals.N.KEY" means that one
// rival. "explore.KEY" means each explorer that has the setting, unless that alone sets it apart from an earlier one:
// a greedy rival of an ε-greedy agent stays greedy, as a line to compare with.
func (s *Sweep) varied(base *scenario.Scenario) (entrants []int, setting string) {
	parts := explorerKey.FindStringSubmatch(s.Key)
	if parts == nil {
		return nil, ""
	}
	path, setting := strings.ToLower(parts[1]), parts[2]
	var seen [][]byte
	for i, entrant := range base.Entrants() {
		_, isWeight := cutFold(setting, "weights.")
		named := path == pathOf(i)
		if named && (i > 0 || isWeight && entrant.Explore.Kind == explore.Uniform) || path == pathOf(0) && has(&entrant.Explore, setting) {
			if swept := unlabelledAt(entrant, setting, s.Values[0]); !slices.ContainsFunc(seen, func(other []byte) bool { return bytes.Equal(other, swept) }) {
				entrants, seen = append(entrants, i), append(seen, swept)
			}
		}
	}
	return entrants, setting
}

// unlabelledAt is an entrant's scenario with the setting at a value, in a form that is equal for equal explorers.
func unlabelledAt(entrant *scenario.Scenario, setting string, value float64) []byte {
	at, err := entrant.With(append(settings(entrant, 0, setting, Text(value)), [2]string{"explore.label", ""}))
	if err != nil { // At will say what is wrong with the value
		return entrant.JSON()
	}
	at.World = scenario.World{}
	return at.JSON()
}

// Names names the entrants without the swept setting, and marks those that the sweep leaves alone.
func (s *Sweep) Names(base *scenario.Scenario) []string {
	names := base.EntrantNames()
	varied, setting := s.varied(base)
	if varied == nil {
		return names
	}
	var specs []explore.Spec
	for _, i := range varied {
		specs = append(specs, base.Entrants()[i].Explore.Without(setting))
	}
	sweptNames := explore.Names(specs)
	for i := range names {
		if at := slices.Index(varied, i); at >= 0 {
			names[i] = sweptNames[at]
		} else {
			names[i] += " (not swept)"
		}
	}
	return names
}

// CheckSlider refuses a sweep of a slider that no script has, or past its ends. A scenario would accept either, and say
// nothing. It takes the analysis of each entrant.
func (s *Sweep) CheckSlider(entrants []*analysis.Analysis) error {
	varied, setting := s.varied(entrants[0].Scenario)
	name, isSlider := cutFold(setting, "sliders.")
	if varied == nil {
		varied = []int{0}
	}
	for _, i := range varied {
		if !isSlider || entrants[i].Script == nil {
			continue
		}
		var names []string
		for _, slider := range entrants[i].Script.Sliders {
			names = append(names, slider.Name)
		}
		at := slices.Index(names, name)
		if at < 0 {
			return fault.Unknown("vary", "slider", name, names)
		}
		slider := entrants[i].Script.Sliders[at]
		for _, value := range s.Values {
			if err := fault.Within(s.Key, value, slider.Low, slider.High); err != nil {
				return err
			}
		}
	}
	return nil
}
