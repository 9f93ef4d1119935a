package learn

import (
	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/util/kind"
)

// Kinds lists the learners, in the order of the page's menu. That order also gives each its colour.
var Kinds = kind.List[*Kind]{
	&indirectKind,
	&phasedKind,
	&qLearningKind,
	&pessimisticKind,
	&tdKind,
	&monteCarloKind,
}

// Kind declares a learner.
type Kind struct {
	kind.Declaration
	Names func(kind.Values) Names            `json:"-"`
	New   func(kind.Values, Setting) Learner `json:"-"`
	// Theorem says which of the two algorithms of Theorem 1 it is, if it is either. Its learners must then be Bounded.
	Theorem bound.Algorithm `json:"-"`
	// Predicts is true of a kind that estimates V^π of the exploration policy, and not Q*. Its learners must be Predictors.
	Predicts bool `json:"predicts,omitempty"`
}

// Names is what a learner is called. Two learners that differ must differ in Label and in Short.
type Names struct {
	Label  string `json:"label"`  // in full, as reports and CSV files have it
	Short  string `json:"short"`  // at the end of its curve
	Detail string `json:"detail"` // beside its kind's title
}

// Spec is a learner as a scenario holds it.
type Spec struct {
	Kind   string      `json:"kind"`
	Values kind.Values `json:",remain"` //nolint:staticcheck // the scenario's decoder reads this option
}

// MarshalJSON writes the values beside the kind.
func (s Spec) MarshalJSON() ([]byte, error) {
	return s.Values.Marshal(map[string]string{"kind": s.Kind}, Kinds.Params(s.Kind))
}

// Of makes a checked spec. It is for a kind and values that the program itself gives, and panics at a mistake.
func Of(name string, values kind.Values) Spec {
	s := Spec{Kind: name, Values: values}
	if err := s.Check("learner"); err != nil {
		panic(err)
	}
	return s
}

// Defaults is the learners of a scenario that names none.
func Defaults() []Spec {
	return []Spec{
		Of(KindIndirect, nil), Of(KindPhased, nil), Of(KindQLearning, nil),
		Of(KindQLearning, kind.Values{"rate": RatePolynomial}),
	}
}

// Presets is what the page offers to add: each kind, once for each choice of its first setting if that has choices.
func Presets() (presets []Spec) {
	for _, k := range Kinds {
		if len(k.Params) == 0 || k.Params[0].Choices == nil {
			presets = append(presets, Of(k.Name, nil))
			continue
		}
		for _, choice := range k.Params[0].Choices {
			presets = append(presets, Of(k.Name, kind.Values{k.Params[0].Key: choice.Name}))
		}
	}
	return presets
}

// Check refuses a field that is out of range or that the learner would ignore, and fills in the defaults.
func (s *Spec) Check(path string) error {
	k, err := Kinds.Find(path+".kind", s.Kind)
	if err != nil {
		return err
	}
	s.Kind = k.Name
	s.Values, err = Kinds.Check(path, k.Declaration, s.Values, "kind")
	return err
}

// Declared gives the Kind that a checked spec names.
func (s *Spec) Declared() *Kind {
	k, _ := Kinds.Find("", s.Kind)
	return k
}

// New makes the learner of a checked spec.
func (s *Spec) New(setting Setting) Learner { return s.Declared().New(s.Values, setting) }

// Names is what the learner of a checked spec is called.
func (s *Spec) Names() Names { return s.Declared().Names(s.Values) }
