package lab

import (
	"slices"
	"strings"

	"example.com/mixwell/core/util/fault"
)

// CheckView refuses a link's "show" and "controls" unless they name this experiment's panels and settings.
// Letter case does not matter.
func (e *Experiment) CheckView(show, controls []string) error {
	var panels, settings []string
	if e.Grid {
		panels = append(panels, "grid")
	}
	for _, chart := range e.Charts {
		panels = append(panels, chart.Name)
	}
	for _, setting := range e.Settings {
		settings = append(settings, setting.Key)
	}
	return fault.First(
		e.checkNames("show", "chart", show, panels),
		e.checkNames("controls", "setting", controls, append(settings, "none")),
	)
}

// checkNames lists every known name in its error, since the reader of an embed can see them nowhere else.
func (e *Experiment) checkNames(path, what string, given, known []string) error {
	for _, name := range given {
		if !slices.ContainsFunc(known, func(other string) bool { return strings.EqualFold(name, other) }) {
			return fault.At(path, "%s has no %s %s; choose from %s",
				e.Name, what, fault.Quote(name), strings.Join(known, ", "))
		}
	}
	return nil
}
