package challenge

import (
	"slices"
	"strings"

	"example.com/mixwell/core/explore"
	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/scenario"
	"example.com/mixwell/core/study"
)

// Beside the kinds of explorer, a challenge can allow a script that learns, and painted cells.
const (
	agentKind = "agent"
	paintKind = "paint"
)

// edited gives the keys that a control edits. One that is not listed changes only the view.
var edited = map[string][]string{
	"explore": {"explore"}, "code": {"explore"}, "weights": {"explore.kind", "explore.weights"}, "epsilon": {"explore.epsilon"},
	"paint": {"explore.overrides"}, "rivals": {"rivals"}, "alpha": {"alpha"}, "gamma": {"gamma"}, "slip": {"world.slip"},
	"stepReward": {"world.stepReward"}, "world": {"world.map", "world.tiles"}, "size": {"world.size"}, "learners": {"learners"},
	"sampling": {"sampling"}, "detect": {"detect"}, "budget": {"budget"}, "runs": {"runs"}, "seed": {"seed"},
}

// controlOrder lists the controls that can be added for a free key. Of two that edit it, the first is.
var controlOrder = strings.Fields("paint weights epsilon explore rivals alpha gamma slip stepReward world size learners sampling detect budget runs")

func (q *Question) checkFree() (err error) {
	const path = "challenge.free"
	if q.Free == nil {
		q.Free = slices.DeleteFunc(q.keysOfControls(), func(key string) bool { return key == "seed" || key == "runs" && q.experiment != nil })
	}
	if q.experiment != nil {
		for i := 0; err == nil && i < len(q.Free); i++ {
			q.Free[i], err = fault.Word(path, "setting", q.Free[i], q.settingKeys())
		}
	} else {
		err = scenario.CheckKeys(path, q.Free)
	}
	if slices.Contains(q.Free, "explore.weights") && !q.IsFree("explore.kind") && q.link.Scenario.Explore.Kind == explore.Uniform {
		q.Free, q.Kinds = append(q.Free, "explore.kind"), leaningOnly(q.Kinds) // giving it weights changes its kind
	}
	switch {
	case err != nil:
		return err
	case slices.Contains(q.Free, "seed"):
		return fault.At(path, "the seed can't be free, or a student could look for a lucky one; remove it")
	case q.experiment != nil && slices.Contains(q.Free, "runs"):
		return fault.At(path, "an experiment's runs can't be free, or a student could look for a lucky few; remove them")
	case len(q.Free) == 0:
		return fault.At(path, `nothing may change; add controls to the figure's link, or list keys under "free"`)
	}
	return nil
}

func (q *Question) settingKeys() (keys []string) {
	for _, setting := range q.experiment.Settings {
		keys = append(keys, setting.Key)
	}
	return keys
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

// LiveControls is the link's controls less those that edit nothing free, and then one for each free key that has none.
func (q *Question) LiveControls() []string {
	if q.experiment != nil {
		return q.Free
	}
	covers := func(control, free string) bool {
		return slices.ContainsFunc(edited[control], func(key string) bool { return key == free || strings.HasPrefix(free, key+".") })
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

func leaningOnly(kinds []string) []string {
	return slices.DeleteFunc(kinds, func(name string) bool {
		return name != explore.Uniform && name != explore.Weighted && name != paintKind
	})
}

// checkKinds fills in the default: the figure's own explorer, and all that do not read Q* and that its controls offer.
func (q *Question) checkKinds() (err error) {
	if q.experiment != nil {
		if q.Kinds != nil {
			return fault.At("challenge.kinds", "an experiment has no explorer to choose; remove them")
		}
		return nil
	}
	known := append(explore.Kinds.Names(), agentKind, paintKind)
	for i := 0; err == nil && i < len(q.Kinds); i++ {
		q.Kinds[i], err = fault.Word("challenge.kinds", "kind", q.Kinds[i], known)
	}
	if q.Kinds != nil {
		return err
	}
	own, controls := &q.link.Scenario.Explore, q.link.View.Controls
	q.Kinds = slices.DeleteFunc(known, func(name string) bool { return name != own.Kind && isExpert(name) })
	switch {
	case slices.Contains(controls, "explore") || slices.Contains(controls, "rivals") || q.Free != nil:
	case slices.Contains(controls, "code") && own.Kind == explore.Script:
		q.Kinds = []string{explore.Script, agentKind, paintKind}
	case slices.Contains(controls, "weights"):
		q.Kinds = append(leaningOnly(q.Kinds), kindOf(own))
	}
	return nil
}

func isExpert(name string) bool {
	k, err := explore.Kinds.Find("", name)
	return err == nil && k.MayReadOptimum()
}

func kindOf(spec *explore.Spec) string {
	if spec.Kind == explore.Script && spec.Learns() {
		return agentKind
	}
	return spec.Kind
}

// Bars says why the question does not allow an analysis's explorer, or gives "" if it does.
func (q *Question) Bars(a *study.Analysis) string {
	spec := &a.Scenario.Explore
	kind := kindOf(spec)
	switch {
	case q.Kinds == nil:
	case !slices.Contains(q.Kinds, kind) && (kind != explore.Uniform || !slices.Contains(q.Kinds, explore.Weighted)):
		return "this question does not allow " + titleOf(kind) + "; it allows " + q.allowed()
	case a.Script != nil && a.Script.UsesQ && !slices.ContainsFunc(q.Kinds, isExpert):
		return "this question does not allow a script that reads s.q, which is the answer"
	case spec.Label == explore.BestLabel:
		return "this question does not allow Best explorer"
	case len(spec.Overrides) > 0 && !slices.Contains(q.Kinds, paintKind):
		return "this question does not allow painted cells"
	}
	return ""
}

func titleOf(kind string) string {
	switch kind {
	case agentKind:
		return "a script that learns"
	case explore.Script:
		return "a fixed script"
	case paintKind:
		return "painted cells"
	}
	k, _ := explore.Kinds.Find("", kind) // it has been checked
	return k.Title
}

func (q *Question) allowed() string {
	if len(q.Kinds) > 8 {
		return "only those in its menu"
	}
	var titles []string
	for _, kind := range q.Kinds {
		if title := titleOf(kind); !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
	}
	return strings.Join(titles, ", ")
}
