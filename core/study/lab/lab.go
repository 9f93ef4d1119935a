// Package lab turns each claim of Kearns and Singh's paper, and of the lecture note on value iteration, into
// an experiment, one to a file. One more leads on from their paper to offline RL.
package lab

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/loose"
)

// Setting is a number that the reader may change.
type Setting struct {
	Key     string  `json:"key"`
	Label   string  `json:"label"`
	Default float64 `json:"default"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Whole   bool    `json:"whole,omitempty"`
	Log     bool    `json:"log,omitempty"` // its slider is logarithmic
}

// Experiment is a claim and the way to test it.
type Experiment struct {
	Name     string    `json:"name"`
	Title    string    `json:"title"`
	Claim    string    `json:"claim"`
	Settings []Setting `json:"settings"`
	Charts   []Chart   `json:"charts"`
	Findings []string  `json:"findings"` // the names of its headline numbers
	// Grid is true if the page draws its world's grid before the charts. A link shows that as "grid".
	Grid bool `json:"grid,omitempty"`
	// World is the JSON of the scenario that it runs on, unless given another. If empty, it takes none.
	World string `json:"world,omitempty"`

	run func(*bench) error
}

// All lists the experiments in the order of Kearns and Singh's argument.
func All() []Experiment {
	return []Experiment{
		valueIteration(), sampleRate(), logN(), sparseModel(), phasedGap(),
		manyRewards(), walkCost(), alphaTradeoff(), anytime(), learningRate(), pessimism(),
	}
}

// Find looks an experiment up by name.
func Find(name string) (Experiment, error) {
	all := All()
	at, err := lookUp("", "experiment", name, all, func(e Experiment) string { return e.Name })
	return all[max(at, 0)], err
}

func lookUp[T any](path, what, word string, items []T, name func(T) string) (int, error) {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	word, err := fault.Word(path, what, word, names)
	return slices.Index(names, word), err
}

// Configure gives every setting's value, after changes of the form KEY=VALUE.
func (e *Experiment) Configure(changes []string) (map[string]float64, error) {
	values := map[string]float64{}
	for _, setting := range e.Settings {
		values[setting.Key] = setting.Default
	}
	for _, change := range changes {
		key, text, _ := strings.Cut(change, "=")
		at, err := lookUp("set", "setting", key, e.Settings, func(s Setting) string { return s.Key })
		if err != nil {
			return nil, err
		}
		setting := e.Settings[at]
		path := "set." + setting.Key
		value, err := loose.Number(text)
		if err != nil {
			return nil, fault.At(path, "%v", err)
		}
		if setting.Whole && value != math.Trunc(value) {
			return nil, fault.At(path, "%v is not a whole number", value)
		}
		if err := fault.Within(path, value, setting.Low, setting.High); err != nil {
			return nil, err
		}
		values[setting.Key] = value
	}
	return values, nil
}

// Request is one running of an experiment.
type Request struct {
	Set      []string
	Scenario *scenario.Scenario // nil for the experiment's own
	Host     script.Host
	Pace     mdp.Pace
	Show     func(*Result) // called as points come in; the result changes after it returns
}

// Run computes every curve afresh.
func (e *Experiment) Run(request Request) (*Result, error) {
	settings, err := e.Configure(request.Set)
	if err != nil {
		return nil, err
	}
	switch {
	case e.World == "" && request.Scenario != nil:
		return nil, fmt.Errorf("%s builds its own worlds, and takes no scenario", e.Name)
	case request.Scenario != nil && request.Scenario.Gamma == 1:
		return nil, scenario.NeedsDiscount("gamma", "an experiment")
	case request.Scenario != nil && request.Scenario.World.Redraw:
		return nil, fault.At("world.redraw", "an experiment measures one world; turn this off")
	case e.World != "" && request.Scenario == nil:
		if request.Scenario, err = scenario.Parse(e.World, request.Pace); err != nil {
			return nil, err
		}
	}
	b := &bench{Request: request, Result: Result{
		Name: e.Name, Title: e.Title, Settings: settings, Charts: slices.Clone(e.Charts), Findings: map[string]float64{},
	}}
	if err := e.run(b); err != nil {
		return nil, err
	}
	maps.DeleteFunc(b.Findings, func(_ string, x float64) bool { return !finite(x) })
	b.Progress = 1
	return &b.Result, nil
}

// bench is an experiment under way.
type bench struct {
	Request
	Result
	analyser analysis.Analyser
}

// whole is a setting that is a whole number.
func (b *bench) whole(key string) int { return int(b.Settings[key]) }

// stream is the generator of one run.
func (b *bench) stream(run int) sample.Random { return sample.ForRun(uint64(b.Settings["seed"]), run) }

func (b *bench) random(run int) *rand.Rand { return rand.New(new(b.stream(run))) }

// show hands over the result so far, with the fraction of the work that is done.
func (b *bench) show(progress float64) error {
	b.Progress = progress
	if b.Show != nil {
		b.Show(&b.Result)
	}
	return b.Pace()
}

// analyse is analyseVariant for an experiment that keeps the scenario's exploration policy, which must be fixed.
func (b *bench) analyse(change func(*scenario.Scenario)) (*analysis.Analysis, error) {
	if b.Scenario.Explore.Learns() {
		return nil, fault.At("explore.kind", "this experiment is about fixed exploration policies, and %s is a learning agent; choose a fixed policy", b.Scenario.Explore.Declared().Title)
	}
	return b.analyseVariant(change)
}

// analyseVariant studies a variant of the scenario, with the experiment's seed.
func (b *bench) analyseVariant(change func(*scenario.Scenario)) (*analysis.Analysis, error) {
	variant := *b.Scenario
	variant.Seed, variant.Detect, variant.Sampling = b.whole("seed"), scenario.DetectExact, scenario.SampleWalk
	variant.Unit = ""
	change(&variant)
	return b.analyser.Analyse(&variant, b.Host, b.Pace)
}

// withRuns adds the two settings of every random experiment.
func withRuns(runs float64, settings ...Setting) []Setting {
	return append(settings,
		Setting{Key: "runs", Label: "Runs", Default: runs, Low: 2, High: max(100, 10*runs), Whole: true, Log: true},
		Setting{Key: "seed", Label: "Seed", Default: 1, Low: 0, High: 1<<53 - 1, Whole: true})
}

func deltaSetting() Setting {
	return Setting{Key: "delta", Label: "Failure probability δ", Default: 0.05, Low: 1e-6, High: 0.5, Log: true}
}
