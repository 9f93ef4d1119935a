package challenge

// This file works out a challenge from a figure and a solution, so that its author types neither.

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/metric"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
)

// Suggestion is a need that a solution meets and the figure's start does not, with the metric's value at each.
type Suggestion struct {
	Need   Need          `json:"need"`
	Start  *run.Extended `json:"start,omitempty"`
	Solved *run.Extended `json:"solved"`
}

// freeFor lists the keys that must be free for a figure's scenario to become the solution. The seed and the runs never are.
// The budget is only if nothing else changed: choosing a slow agent lowers it, and a few steps would meet many a goal.
func freeFor(start, solved *scenario.Scenario) ([]string, error) {
	free := solved.Changes(start, append(scenario.CosmeticKeys(), "seed", "runs", "budget", "unit"))
	if free == nil && solved.Budget != start.Budget {
		free = []string{"budget"}
	}
	for _, group := range []struct{ outer, picking string }{{"explore", "kind source choice recording"}, {"world", "family transitions"}} {
		if slices.ContainsFunc(strings.Fields(group.picking), func(key string) bool { return slices.Contains(free, group.outer+"."+key) }) {
			free = append(slices.DeleteFunc(free, func(key string) bool { return within(key, group.outer) }), group.outer)
		}
	}
	if len(free) == 0 {
		return nil, errors.New("what is on show is the same as the figure; change it until it is a solution, and try again")
	}
	return free, nil
}

// Suggest lists the metrics in which an answer differs from the figure, each with a limit between the two. Those that
// it improves come first.
func (e Examiner) Suggest(fragment string, answer json.RawMessage) (all []Suggestion, err error) {
	open := &Challenge{Goal: "Differ."}
	for _, name := range metric.Names() {
		open.Needs = append(open.Needs, Need{Figure: name, Above: new(0.0)})
	}
	q, err := Pose(fragment, open, e.Pace)
	if err != nil {
		return nil, err
	}
	whole, _, err := q.Adopt(answer, e.Pace)
	if err != nil {
		return nil, err
	}
	if q.Free, err = freeFor(q.link.Scenario, whole.Scenario); err != nil {
		return nil, err
	}
	for rival := 0; slices.Contains(q.Free, "rivals") && rival < min(len(q.link.Scenario.Rivals), len(whole.Scenario.Rivals)); rival++ {
		for _, name := range metric.Names() {
			need := Need{Figure: name, Rival: new(rival)}
			need.Label = need.describe(q)
			q.Needs = append(q.Needs, need)
		}
	}
	q.Kinds = []string{kindOf(&whole.Scenario.Explore)}
	solved, _, err := q.Adopt(answer, e.Pace)
	if err != nil {
		return nil, err
	}
	exam := e.begin(q)
	before, err := exam.read(q.Start())
	if err != nil {
		return nil, err
	}
	after, err := exam.read(solved)
	for i := 0; err == nil && i < len(after); i++ {
		if need, differs := needBetween(q.Needs[i], before[i].Value, after[i].Value); differs {
			all = append(all, Suggestion{need, before[i].Value, after[i].Value})
		}
	}
	slices.SortStableFunc(all, func(a, b Suggestion) int { return a.Need.worsens() - b.Need.worsens() })
	return all, err
}

// worsens is 1 if the need asks for what is usually worse, such as more regret, and otherwise 0.
func (n *Need) worsens() int {
	if slices.Contains([]string{"minProbability", "kept", "optimal", "reward", "tried"}, n.Figure) == (n.Above != nil) {
		return 0
	}
	return 1
}

// needBetween sets the limit at a short number near the middle, which is in log where the two are far apart.
func needBetween(need Need, start, solved *run.Extended) (_ Need, differs bool) {
	if start == nil || solved == nil {
		return need, false
	}
	from, to := float64(*start), float64(*solved)
	if math.IsInf(from, 0) {
		from = to + math.Copysign(2*max(1, math.Abs(to)), from)
	}
	if math.IsInf(to, 0) || math.Abs(from-to) <= 1e-6*max(math.Abs(from), math.Abs(to)) {
		return need, false
	}
	middle := (from + to) / 2
	if min(from, to) > 0 && max(from, to) > 100*min(from, to) {
		middle = math.Sqrt(from * to)
	}
	limit, room := math.Inf(1), min(math.Abs(middle-from), math.Abs(middle-to))/4
	for digits := 1; math.Abs(limit-middle) > room; digits++ {
		limit, _ = strconv.ParseFloat(strconv.FormatFloat(middle, 'g', digits, 64), 64)
	}
	if need.Above, need.Below = &limit, nil; to < from {
		need.Above, need.Below = nil, &limit
	}
	return need, true
}

// For is a challenge of one need, which lets a student change what the answer changes. It has no ID yet.
func For(fragment string, answer json.RawMessage, need Need) (*Challenge, error) {
	c := &Challenge{Goal: need.Label, Needs: []Need{need}}
	q, err := Pose(fragment, c, mdp.Unpaced)
	if err != nil {
		return nil, err
	}
	solved, _, err := q.Adopt(answer, mdp.Unpaced)
	if err != nil {
		return nil, err
	}
	c.Goal, c.Points = map[bool]string{true: "Raise ", false: "Lower "}[need.Above != nil]+need.Label+".", new(1.0)
	c.Needs[0].Label = "" // it is the default
	if spec := &solved.Scenario.Explore; spec.Source != "" || spec.Recording != nil || spec.UsesOptimum() {
		c.Kinds = []string{kindOf(spec)}
	}
	c.Free, err = freeFor(q.link.Scenario, solved.Scenario)
	return c, err
}

// SolutionFor is the least change that makes the figure into an answer, as far as that is free. It also lists the keys
// that are not.
func (q *Question) SolutionFor(answer json.RawMessage) (change map[string]any, ignored []string, err error) {
	solved, ignored, err := q.Adopt(answer, mdp.Unpaced)
	if err != nil {
		return nil, nil, err
	}
	var before, after map[string]any
	_ = json.Unmarshal(q.Answer(q.Start()), &before) // both are objects
	_ = json.Unmarshal(q.Answer(solved), &after)
	for _, depth := range []int{2, 1} { // a world or an explorer of another form must be given whole
		change = difference(before, after, depth)
		delete(change, "title")
		delete(change, "note")
		if len(change) == 0 {
			return nil, nil, errors.New("what is on show differs from the figure in nothing that a student may change")
		}
		if again, err := q.Changed(q.Start(), change); err == nil && (q.experiment != nil || again.Scenario.Changes(solved.Scenario, scenario.CosmeticKeys()) == nil) {
			break
		}
	}
	return change, ignored, nil
}

// difference has the keys in which after differs, with null for one that it lacks. It goes that many levels deep.
func difference(before, after map[string]any, depth int) map[string]any {
	change := map[string]any{}
	for key := range before {
		if _, kept := after[key]; !kept {
			change[key] = nil
		}
	}
	for key, value := range after {
		old, wasObject := before[key].(map[string]any)
		switch inner, isObject := value.(map[string]any); {
		case reflect.DeepEqual(before[key], value):
		case depth > 1 && wasObject && isObject && old["kind"] == inner["kind"]:
			change[key] = difference(old, inner, depth-1)
		default:
			change[key] = value
		}
	}
	return change
}
