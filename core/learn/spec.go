package learn

import (
	"fmt"

	"example.com/mixwell/core/fault"
)

// The kinds of learner.
const (
	KindIndirect  = "indirect"
	KindPhased    = "phased"
	KindQLearning = "q-learning"
)

// The rates of Q-learning, at a pair's t-th trial.
const (
	RateHarmonic   = "1/t"
	RatePolynomial = "polynomial" // t^−ω
	RateRescaled   = "rescaled"   // 1/(1 + (1−γ)(t−1))
	RateConstant   = "constant"
)

// Spec is a learner as a scenario holds it.
type Spec struct {
	Kind   string   `json:"kind"`
	M      *int     `json:"m,omitempty"`
	Sweeps *int     `json:"sweeps,omitempty"`
	Phases *int     `json:"phases,omitempty"`
	Rate   string   `json:"rate,omitempty"`
	Omega  *float64 `json:"omega,omitempty"`
	Step   *float64 `json:"step,omitempty"`
}

// Defaults is the learners of a scenario that names none.
func Defaults() []Spec {
	return []Spec{{Kind: KindIndirect}, {Kind: KindPhased}, {Kind: KindQLearning}, {Kind: KindQLearning, Rate: RatePolynomial}}
}

// Check refuses a field that is out of range or that the learner would ignore, and fills in the defaults.
func (s *Spec) Check(path string) error {
	var err error
	if s.Kind, err = fault.Word(path+".kind", "kind", s.Kind, []string{KindIndirect, KindPhased, KindQLearning}); err != nil {
		return err
	}
	if s.Kind == KindQLearning {
		if s.Rate == "" {
			s.Rate = RateHarmonic
		}
		if s.Rate, err = fault.Word(path+".rate", "rate", s.Rate, []string{RateHarmonic, RatePolynomial, RateRescaled, RateConstant}); err != nil {
			return err
		}
	} else if s.Rate != "" {
		return fault.At(path+".rate", `only "q-learning" has a rate; remove it`)
	}
	switch {
	case s.Kind == KindPhased && s.M == nil:
		s.M = new(8)
	case s.Rate == RatePolynomial && s.Omega == nil:
		s.Omega = new(0.7)
	case s.Rate == RateConstant && s.Step == nil:
		s.Step = new(0.1)
	}
	return fault.First(
		checkField(path+".m", s.M, 1e9, s.Kind != KindQLearning, `kinds "indirect" and "phased"`),
		checkField(path+".sweeps", s.Sweeps, 1e4, s.Kind == KindIndirect, `kind "indirect"`),
		checkField(path+".phases", s.Phases, 1e9, s.Kind == KindPhased, `kind "phased"`),
		checkField(path+".omega", s.Omega, 1, s.Rate == RatePolynomial, `rate "polynomial"`),
		checkField(path+".step", s.Step, 1, s.Rate == RateConstant, `rate "constant"`),
	)
}

func checkField[T int | float64](path string, value *T, most T, belongs bool, owner string) error {
	switch {
	case value == nil:
		return nil
	case !belongs:
		return fault.At(path, "this belongs to %s; change the learner or remove it", owner)
	case *value <= 0 || *value > most:
		return fault.At(path, "%v is out of range; use a number above 0 and up to %v", *value, most)
	}
	return nil
}

// New makes the learner of a checked spec.
func (s *Spec) New(setting Setting) Learner {
	switch s.Kind {
	case KindIndirect:
		return newIndirect(setting, unlessNil(s.M), unlessNil(s.Sweeps))
	case KindPhased:
		return newPhased(setting, *s.M, unlessNil(s.Phases))
	}
	return newQLearning(setting, s.schedule(setting.Gamma))
}

// unlimited stands for a limit that is not set. No run reaches it.
const unlimited = 1 << 40

func unlessNil(limit *int) int {
	if limit == nil {
		return unlimited
	}
	return *limit
}

// Names gives the learner's full label, and a short one for the end of its curve.
func (s *Spec) Names() (label, short string) {
	switch {
	case s.Kind == KindIndirect:
		limits := named("m", s.M) + named("sweeps", s.Sweeps)
		return "Model-based (indirect" + limits + ")", "model-based" + limits
	case s.Kind == KindPhased:
		limits := fmt.Sprintf("m = %d%s", *s.M, named("phases", s.Phases))
		return "Phased Q-learning (" + limits + ")", "phased, " + limits
	case s.Rate == RatePolynomial:
		short = fmt.Sprintf("1/t^%v", *s.Omega)
	case s.Rate == RateConstant:
		short = fmt.Sprint(*s.Step)
	default:
		short = s.Rate
	}
	return "Q-learning (rate " + short + ")", "η = " + short
}

func named(name string, value *int) string {
	if value == nil {
		return ""
	}
	return fmt.Sprintf(", %s = %d", name, *value)
}
