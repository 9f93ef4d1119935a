package challenge

import (
	"slices"
	"strings"

	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/study/sweep"
)

// edited gives the keys that a control edits. One that is not listed changes only the view.
var edited = map[string][]string{
	"explore": {"explore"}, "code": {"explore"}, "weights": {"explore.kind", "explore.weights"}, "epsilon": {"explore.epsilon"},
	"paint": {"explore.overrides"}, "rivals": {"rivals"}, "alpha": {"alpha"}, "gamma": {"gamma"}, "slip": {"world.slip"},
	"stepReward": {"world.stepReward"}, "world": {"world.map", "world.tiles"}, "size": {"world.size"}, "learners": {"learners"},
	"sampling": {"sampling"}, "detect": {"detect"}, "budget": {"budget"}, "runs": {"runs"}, "seed": {"seed"},
	"timeLimit": {"timeLimit"}, "bumpReward": {"world.bumpReward"},
}

// controlOrder lists the controls that can be added for a free key. If two edit the key, the earlier is added.
var controlOrder = strings.Fields("paint weights epsilon explore rivals alpha gamma slip stepReward bumpReward world size learners sampling detect timeLimit budget runs")

// within reports whether a key is the outer one, or a part of it.
func within(key, outer string) bool { return key == outer || strings.HasPrefix(key, outer+".") }

func covers(control, key string) bool {
	return slices.ContainsFunc(edited[control], func(outer string) bool { return within(key, outer) })
}

func (q *Question) keysOfControls() (keys []string) {
	controls := q.link.View.Controls
	if q.experiment != nil {
		return slices.DeleteFunc(q.settingKeys(), func(key string) bool {
			return controls != nil && !slices.ContainsFunc(controls, func(control string) bool { return strings.EqualFold(control, key) })
		})
	}
	for _, control := range controls {
		keys = append(keys, edited[control]...)
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}

// LiveControls lists the controls that the figure shows: those of its link, except any that edit no free key, and then
// one for each free key that would have none.
func (q *Question) LiveControls() []string {
	if q.experiment != nil {
		return q.Free
	}
	live := slices.DeleteFunc(slices.Clone(q.link.View.Controls), func(control string) bool {
		edits := slices.ContainsFunc(edited[control], q.IsFree) || slices.ContainsFunc(q.Free, func(free string) bool { return covers(control, free) })
		return control == "none" || edited[control] != nil && !edits || control == "paint" && !slices.Contains(q.Kinds, paintKind)
	})
	keys := slices.Clone(q.Free)
	if slices.Contains(keys, "world") {
		keys = append(keys, "world.map", "world.slip", "world.stepReward", "world.size")
	}
	for _, free := range keys {
		has := func(control string) bool {
			return covers(control, free) && (control != "weights" || q.IsFree("explore.weights"))
		}
		if at := slices.IndexFunc(controlOrder, has); at >= 0 && !slices.ContainsFunc(live, has) {
			live = append(live, controlOrder[at])
		}
	}
	if len(live) == 0 {
		return []string{"none"}
	}
	return live
}

// OutOfReach lists the keys that an attempt changes, and that nothing on the figure lets a student change.
func (q *Question) OutOfReach(attempt Attempt) []string {
	if q.experiment != nil {
		return nil // each of its free settings has a control
	}
	changed := attempt.Scenario.Changes(q.link.Scenario, scenario.CosmeticKeys())
	if slices.Contains(changed, "explore.kind") { // the control that changes the kind has the new kind's fields too
		changed = slices.DeleteFunc(changed, func(key string) bool {
			return within(key, "explore") && key != "explore.kind" && key != "explore.overrides"
		})
	}
	return slices.DeleteFunc(changed, q.hasControlFor)
}

func (q *Question) hasControlFor(key string) bool {
	start, view := q.link.Scenario, q.link.View
	shows := func(panel string) bool {
		return slices.Contains(view.Show, panel) || view.Show == nil && panel == "grid"
	}
	if swept, err := sweep.Parse(view.Vary); err == nil && shows("sweep") && strings.EqualFold(swept.Key, key) {
		return true // a press on a point of the sweep opens it
	}
	return slices.ContainsFunc(q.LiveControls(), func(control string) bool {
		switch {
		case !covers(control, key):
			return false
		case control == "world": // a tile comes only from drawing it
			return shows("grid") && start.World.Map != nil && q.IsFree("world.map")
		case key == "explore.overrides":
			return shows("grid") && control == "paint"
		case control == "code" && start.Explore.Kind == explore.Script:
			return key == "explore.source" || key == "explore.sliders"
		}
		return true
	})
}
