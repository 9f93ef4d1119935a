package challenge

import (
	"slices"
	"strings"

	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
)

// Beside the kinds of explorer, a challenge can allow a script that learns, and painted cells.
const (
	agentKind = "agent"
	paintKind = "paint"
)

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
		q.Free, q.Kinds = append(q.Free, "explore.kind"), onlySetByWeights(q.Kinds) // giving it weights changes its kind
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

func isSetByWeights(kind string) bool {
	return kind == explore.Uniform || kind == explore.Weighted || kind == paintKind
}

func onlySetByWeights(kinds []string) []string {
	return slices.DeleteFunc(kinds, func(kind string) bool { return !isSetByWeights(kind) })
}

// checkKinds refuses an unknown kind. If none is listed, it allows the figure's own, and every kind that the figure's
// controls offer and that does not read Q*.
func (q *Question) checkKinds() (err error) {
	if q.experiment != nil {
		if q.Kinds != nil {
			return fault.At("challenge.kinds", "an experiment has no exploration policy to choose; remove them")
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
	given, controls := &q.link.Scenario.Explore, q.link.View.Controls
	// A recording was made on the student's machine, so it is an answer only where the author says so.
	q.Kinds = slices.DeleteFunc(known, func(name string) bool {
		return name != given.Kind && (mayReadOptimum(name) || name == explore.Recorded)
	})
	switch {
	case slices.Contains(controls, "explore") || slices.Contains(controls, "rivals") || q.Free != nil:
	case slices.Contains(controls, "code") && given.Kind == explore.Script:
		q.Kinds = []string{explore.Script, agentKind, paintKind}
	case slices.Contains(controls, "weights"):
		q.Kinds = append(onlySetByWeights(q.Kinds), kindOf(given))
	}
	return nil
}

func mayReadOptimum(name string) bool {
	k, err := explore.Kinds.Find("", name)
	return err == nil && k.MayReadOptimum()
}

func kindOf(spec *explore.Spec) string {
	if spec.Kind == explore.Script && spec.Learns() {
		return agentKind
	}
	return spec.Kind
}

// allowsKind allows the uniform random policy wherever it allows action weights, since those may be equal.
func (q *Question) allowsKind(kind string) bool {
	return slices.Contains(q.Kinds, kind) || kind == explore.Uniform && slices.Contains(q.Kinds, explore.Weighted)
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
