// Package explore declares the explorers, which the page calls exploration policies. They say how the agent chooses its
// actions: by a fixed policy π, one kind to a file here, or as an explorer that learns, from package agent.
package explore

import (
	"fmt"
	"maps"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/rl/recording"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/words"
)

// Kinds lists every explorer, in the order of the page's menus.
var Kinds = append(kind.List[*Kind]{
	&uniformKind,
	&weightedKind,
	&noisyExpertKind,
	&softExpertKind,
	&scriptKind,
}, append(learningKinds(), &recordedKind)...)

// toldTheAnswer is the menu's heading for the kinds that act on Q*.
const toldTheAnswer = "Told the answer"

// Kind declares an explorer.
type Kind struct {
	kind.Declaration
	// Fields lists which of "weights", "source", "sliders", "overrides" and "recording" it takes.
	Fields []string `json:"fields,omitempty"`
	// Opening holds the settings that it gets when it is chosen on the page, where they are not the defaults.
	Opening kind.Values `json:"opening,omitempty"`
	Learns  bool        `json:"learns,omitempty"`
	Budget  int         `json:"budget,omitempty"` // for a slow kind, the steps to which choosing it cuts a run
	// FromFile keeps it out of the page's menus: it can only be opened.
	FromFile bool `json:"fromFile,omitempty"`
	// LearningBudget takes the place of Budget while the explorer is a script that learns.
	LearningBudget int `json:"learningBudget,omitempty"`

	// A fixed explorer has weigh, which gives its weights by pair. If those come from a formula that can underflow,
	// logWeight gives the logarithm for an action with that V* − Q*, in a state with that many actions.
	weigh        func(*Spec, Given) []float64
	logWeight    func(v kind.Values, gap float64, actions int) float64
	readsOptimum func(kind.Values) bool
	agent        *agent.Kind
}

func learningKinds() (kinds []*Kind) {
	for _, learning := range agent.Kinds {
		kinds = append(kinds, &Kind{Declaration: learning.Declaration, Learns: true, Budget: learning.Budget, agent: learning})
	}
	return kinds
}

// Spec is an explorer as a scenario holds it. Values has the settings that its kind declares.
type Spec struct {
	Kind      string               `json:"kind"`
	Label     string               `json:"label,omitempty"`
	Weights   Weights              `json:"weights,omitempty"`
	Source    string               `json:"source,omitempty"`
	Sliders   map[string]float64   `json:"sliders,omitempty"`
	Overrides map[string]Weights   `json:"overrides,omitempty"`
	Recording *recording.Recording `json:"recording,omitempty"`
	Values    kind.Values          `json:",remain,omitempty"` //nolint:staticcheck // the scenario's decoder reads "remain"
}

// MarshalJSON writes the values beside the other fields.
func (s Spec) MarshalJSON() ([]byte, error) {
	type fields Spec
	values := s.Values
	s.Values = nil
	return values.Marshal(fields(s), Kinds.Params(s.Kind))
}

// Light is the spec with a stub in place of its recording, which can be megabytes.
func (s Spec) Light() Spec {
	s.Recording = s.Recording.Stub()
	return s
}

// Declared gives the Kind that a checked spec names.
func (s *Spec) Declared() *Kind {
	k, _ := Kinds.Find("", s.Kind)
	return k
}

// Learns reports whether its next action depends on its steps so far.
func (s *Spec) Learns() bool {
	return s.Declared().Learns || s.Kind == Script && script.Learns(s.Source)
}

// UsesOptimum reports whether the explorer acts on Q*, and so knows the answer. A script may too.
func (s *Spec) UsesOptimum() bool {
	reads := s.Declared().readsOptimum
	return reads != nil && reads(s.Values)
}

// MayReadOptimum reports whether the kind acts on Q*, with some of its settings.
func (k *Kind) MayReadOptimum() bool { return k.readsOptimum != nil }

// Agent gives the way to make the explorer, which must be one of package agent. It refuses a world that is too large.
func (s *Spec) Agent(m *mdp.MDP) (func(agent.Env) agent.Agent, error) {
	k := s.Declared().agent
	if k.MaxPairs > 0 && m.K() > k.MaxPairs {
		return nil, fault.At("explore.kind",
			"%s (%q) takes worlds of up to %s state-action pairs, and this one has %s; use a smaller world or another agent",
			k.Title, k.Name, words.Count(k.MaxPairs), words.Count(m.K()))
	}
	return func(env agent.Env) agent.Agent { return k.New(s.Values, env) }, nil
}

// Describe names a checked explorer and its settings.
func (s *Spec) Describe() string {
	if s.Label != "" {
		return s.Label
	}
	text := s.Declared().Describe(s.Values) + listed(s.Weights) + listed(s.Sliders)
	if len(s.Overrides) > 0 {
		text += ", " + words.Plural(len(s.Overrides), "painted cell")
	}
	return text
}

func listed(values map[string]float64) (text string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		text += fmt.Sprintf(", %s %v", name, values[name])
	}
	return text
}
