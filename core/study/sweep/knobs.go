package sweep

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/util/kind"
)

// Knob is a number that a sweep can vary, with some values to try first.
type Knob struct {
	Key    string `json:"key"`
	Label  string `json:"label"` // the name of its control on the page
	Values string `json:"values"`
}

// suggested is how many values are offered for a slider.
const suggested = 6

type knobs []Knob

func (all *knobs) add(key, label string, values ...float64) {
	if slices.ContainsFunc(*all, func(other Knob) bool { return other.Key == key || other.Label == label }) {
		return
	}
	var texts []string
	for _, value := range slices.Compact(values) {
		texts = append(texts, Text(value))
	}
	*all = append(*all, Knob{key, label, strings.Join(texts, ",")})
}

// Knobs lists the numbers of a scenario. It takes the analysis of each entrant.
func Knobs(entrants []*analysis.Analysis) []Knob {
	var all knobs
	a := entrants[0]
	s, size := a.Scenario, a.ValueSize()
	for i, entrant := range entrants {
		all.addExplorer(entrant, i, size)
	}
	if s.World.IsMap() {
		all.add("world.slip", "Slip", 0, 0.1, 0.2, 0.4, 0.6, 0.8)
		all.add("world.stepReward", "Reward of a plain step", -1, -0.3, -0.1, -0.03, -0.01, 0)
		all.add("world.bumpReward", "Reward of a bump", -10, -3, -1, -0.3, -0.1, 0)
	} else if s.World.Family != "" {
		all.add("world.size", "Size", slices.Clone(s.World.Declared().Sizes)...)
		if s.World.Declared().Drawn {
			all.add("world.draw", "Draw", 1, 2, 3, 4, 5, 6)
		} else {
			all.add("world.shuffle", "Shuffle", 1, 2, 3, 4, 5, 6)
		}
	}
	all.add("gamma", "Discount γ", 0.5, 0.8, 0.9, 0.95, 0.99)
	if even := 1 / float64(a.K()); !a.Undiscounted() {
		all.add("alpha", "Threshold α", spaced(kind.Slider{Low: even / 100, High: min(1, 3*even), Log: true}, false)...)
	}
	for i, l := range s.Learners {
		all.addParams(fmt.Sprintf("learners.%d.", i), fmt.Sprintf(" of learner %d", i+1), l.Declared().Params, l.Values, size)
	}
	if budget := float64(s.Budget); !a.Recorded() {
		label, least := "Steps", min(budget, float64(a.K()))
		if s.ByEpisode() {
			label, least = "Episodes", 1
		}
		all.add("budget", label, spaced(kind.Slider{Low: max(least, budget/300), High: budget, Log: true}, true)...)
		all.add("runs", "Runs", 1, 2, 4, 8, 16)
	}
	all.add("seed", "Seed", 1, 2, 3, 4, 5, 6)
	all.add("timeLimit", "Time limit", 5, 10, 20, 50, 100, 200)
	all.add("target", "Target regret", spaced(kind.Slider{Low: size / 300, High: size, Log: true}, false)...)
	return all
}

// addExplorer adds an entrant's numbers. A setting that several explorers have is one knob, which sweeps them all.
func (all *knobs) addExplorer(a *analysis.Analysis, entrant int, size float64) {
	spec := &a.Scenario.Explore
	keyOf := func(setting string) string {
		if has(spec, setting) {
			return pathOf(0) + setting
		}
		return pathOf(entrant) + setting
	}
	all.addParams(pathOf(0), "", spec.Declared().Params, spec.Values, size)
	if spec.Kind == explore.Weighted || spec.Kind == explore.Uniform {
		for _, action := range a.Actions {
			all.add(keyOf("weights."+action), "Weight of "+action, 0.25, 0.5, 1, 2, 4)
		}
	}
	for i := 0; a.Script != nil && i < len(a.Script.Sliders); i++ {
		slider := a.Script.Sliders[i]
		all.add(keyOf("sliders."+slider.Name), slider.Name, spaced(kind.Slider{Low: slider.Low, High: slider.High}, false)...)
	}
}

func (all *knobs) addParams(path, suffix string, params []kind.Param, values kind.Values, size float64) {
	for _, p := range params {
		if p.Choices != nil || !p.When.Holds(values) {
			continue
		}
		if p.Slider.InValues {
			p.Slider.Low, p.Slider.High = size*p.Slider.Low, size*p.Slider.High
		}
		all.add(path+p.Key, p.Label+suffix, spaced(p.Slider, p.Whole)...)
	}
}

// spaced is values spread evenly from one end of a slider to the other, each rounded to two significant digits.
func spaced(slider kind.Slider, whole bool) (values []float64) {
	for i := range suggested {
		fraction := float64(i) / (suggested - 1)
		value := slider.Low + fraction*(slider.High-slider.Low)
		if slider.Log {
			value = slider.Low * math.Pow(slider.High/slider.Low, fraction)
		}
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 1, 64), 64) // it has just been written
		if !slider.Log {
			value = min(max(value, slider.Low), slider.High)
		}
		if whole {
			value = math.Round(value)
		}
		values = append(values, value)
	}
	return values
}
