// Package scenario reads and checks the one JSON document that holds all that a result depends on.
package scenario

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/words"
	"example.com/mixwell/core/world/grid"
)

// Version is the latest version of the format.
const Version = 1

// The ways in which learners find out which pairs to keep: they are told, they estimate it once, or again and again.
const (
	DetectExact   = "exact"
	DetectCounts  = "counts"
	DetectAnytime = "anytime"
)

// The ways of sampling.
const (
	SampleWalk     = "walk"
	SampleParallel = "parallel"
)

// The units of the budget.
const (
	unitSteps    = "steps"
	UnitEpisodes = "episodes"
)

// The most that a scenario may have.
const (
	MaxLearners = 8
	MaxRuns     = 2000
	MaxSteps    = 1_000_000_000 // in a run
)

// maxText is the most characters in a title or a note.
const maxText = 4000

// Scenario has its defaults filled in, once Check has passed.
type Scenario struct {
	Version   int            `json:"version"`
	Title     string         `json:"title,omitempty"`
	Note      string         `json:"note,omitempty"`
	World     World          `json:"world"`
	Gamma     float64        `json:"gamma"`
	Explore   explore.Spec   `json:"explore"`
	Rivals    []explore.Spec `json:"rivals,omitempty"`
	Alpha     float64        `json:"alpha"`
	Detect    string         `json:"detect"`
	Sampling  string         `json:"sampling"`
	TimeLimit int            `json:"timeLimit,omitempty"` // the steps after which an episode is cut, or 0
	Unit      string         `json:"unit,omitempty"`      // of the budget
	Budget    int            `json:"budget"`
	Runs      int            `json:"runs"`
	Seed      int            `json:"seed"`
	Learners  []learn.Spec   `json:"learners"`
	Target    *float64       `json:"target,omitempty"`
}

// New is the default scenario on a world, yet to be checked.
func New(world World) *Scenario {
	return &Scenario{Version: Version, World: world, Gamma: 0.95, Detect: DetectExact, Sampling: SampleWalk, Budget: 1e6, Runs: 8, Seed: 1}
}

// Check refuses the first mistake, and fills in the defaults.
func (s *Scenario) Check() error {
	s.fitRecording()
	var detectErr, samplingErr error
	s.Detect, detectErr = fault.Word("detect", "way to detect", s.Detect, []string{DetectExact, DetectCounts, DetectAnytime})
	s.Sampling, samplingErr = fault.Word("sampling", "way to sample", s.Sampling, []string{SampleWalk, SampleParallel})
	err := fault.First(
		fault.Within("version", s.Version, 1, Version), fault.Length("title", s.Title, maxText),
		fault.Length("note", s.Note, maxText), s.World.check(),
		s.checkGamma(), s.checkUnit(), fault.Within("alpha", s.Alpha, 0, 1),
		fault.Within("budget", s.Budget, 1, MaxSteps), fault.Within("runs", s.Runs, 0, MaxRuns),
		fault.Within("timeLimit", s.TimeLimit, 0, sample.MaxTimeLimit),
		fault.Within("seed", s.Seed, 0, 1<<53-1), detectErr, samplingErr, s.checkLearners(),
	)
	if err == nil && s.Target != nil {
		err = fault.Positive("target", *s.Target)
	}
	if err != nil {
		return err
	}
	if err := s.Explore.Check(s.World.Actions(), s.World.checkState); err != nil {
		return err
	}
	if err := fault.First(s.checkSource(), s.checkUndiscounted()); err != nil {
		return err
	}
	return s.checkRivals()
}

func (s *Scenario) checkGamma() error {
	if s.Gamma >= 0 && s.Gamma <= mdp.MaxGamma || s.Gamma == 1 {
		return nil
	}
	return fault.At("gamma", "%v is out of range; use 0 to %v, or 1", s.Gamma, mdp.MaxGamma)
}

// checkUnit leaves Unit empty for steps, as in the scenarios that were stored without it.
func (s *Scenario) checkUnit() (err error) {
	if s.Unit, err = fault.Word("unit", "unit", cmp.Or(s.Unit, unitSteps), []string{unitSteps, UnitEpisodes}); s.Unit == unitSteps {
		s.Unit = ""
	}
	return err
}

// ByEpisode reports whether the budget and the checkpoints count episodes, and not steps.
func (s *Scenario) ByEpisode() bool { return s.Unit == UnitEpisodes }

// Counted writes a number in the budget's unit, as "100 episodes".
func (s *Scenario) Counted(n int) string {
	if s.ByEpisode() {
		return words.Plural(n, "episode")
	}
	return words.Plural(n, "step")
}

func (s *Scenario) checkLearners() error {
	if s.Learners == nil {
		s.Learners = learn.Defaults()
	}
	if len(s.Learners) > MaxLearners {
		return fault.At("learners", "%d is past the limit of %d", len(s.Learners), MaxLearners)
	}
	for i := range s.Learners {
		if err := s.Learners[i].Check(fmt.Sprintf("learners[%d]", i)); err != nil {
			return err
		}
	}
	return nil
}

// WithMap is a copy with another map, yet to be checked. Painted cells that fall off it are dropped.
func (s *Scenario) WithMap(rows []string) *Scenario {
	changed := *s
	changed.World.Map, changed.Rivals = rows, slices.Clone(s.Rivals)
	crop := func(spec *explore.Spec) {
		spec.Overrides = maps.Clone(spec.Overrides)
		maps.DeleteFunc(spec.Overrides, func(name string, _ explore.Weights) bool {
			row, col, _ := grid.Position(name)
			return row >= len(rows) || col >= utf8.RuneCountInString(rows[row])
		})
	}
	crop(&changed.Explore)
	for i := range changed.Rivals {
		crop(&changed.Rivals[i])
	}
	return &changed
}

// Walks reports whether the steps follow the explorer along one trajectory, and do not come from parallel sampling.
func (s *Scenario) Walks() bool { return s.Sampling == SampleWalk }

// JSON is the compact document.
func (s *Scenario) JSON() []byte {
	data, err := json.Marshal(s)
	if err != nil {
		panic(err) // a checked scenario holds only finite numbers
	}
	return data
}

// Light is JSON without the parts that can be megabytes: it has no table's rows, and a stub for each recording.
func (s *Scenario) Light() []byte {
	light := *s
	light.World.Transitions, light.Explore, light.Rivals = nil, s.Explore.Light(), nil
	for _, rival := range s.Rivals {
		light.Rivals = append(light.Rivals, rival.Light())
	}
	return light.JSON()
}
