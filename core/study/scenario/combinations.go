package scenario

// This file refuses settings that are each in range, but can't go together.

import (
	"fmt"

	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/kind"
)

// NeedsDiscount is the refusal, at γ = 1, of what rests on bounded values.
func NeedsDiscount(path, what string) error {
	return fault.At(path, "%s rests on a bound on all values, and at γ = 1 there is none; use γ = 0.999", what)
}

// checkUndiscounted refuses what can't go with γ = 1. Whether the world can is found when it is solved.
func (s *Scenario) checkUndiscounted() error {
	switch {
	case s.Gamma < 1:
		return nil
	case s.Alpha > 0:
		return NeedsDiscount("alpha", "pruning")
	case s.Detect != DetectExact:
		return NeedsDiscount("detect", "pruning")
	}
	check := func(path string, declared kind.Declaration, values kind.Values) error {
		if declared.NeedsBounds {
			return NeedsDiscount(path+".kind", declared.Title)
		}
		if values.Word("rate") == learn.RateRescaled {
			return NeedsDiscount(path+".rate", "the rescaled step size")
		}
		return nil
	}
	errs := []error{check("explore", s.Explore.Declared().Declaration, s.Explore.Values)}
	for i, l := range s.Learners {
		errs = append(errs, check(fmt.Sprintf("learners[%d]", i), l.Declared().Declaration, l.Values))
	}
	return fault.First(errs...)
}

// checkSource refuses what the explorer, or parallel sampling, can't give.
func (s *Scenario) checkSource() error {
	switch {
	case s.Explore.Learns() && !s.Walks():
		return fault.At("sampling", `a learning agent chooses its own steps, so sampling can't be parallel; use "walk", or choose a fixed policy`)
	case s.ByEpisode() && !s.Walks():
		return fault.At("unit", "parallel sampling has no episodes; count the budget in steps")
	case s.ByEpisode() && s.Explore.Kind == explore.Recorded:
		return fault.At("unit", "a recording has its own steps; count the budget in steps")
	case s.ByEpisode() && s.Explore.Kind == explore.Script && s.Explore.Learns():
		return fault.At("unit", "a script that learns is limited by its steps; count the budget in steps")
	case s.World.Redraw && s.Explore.Kind == explore.Recorded:
		return fault.At("world.redraw", "a recording's steps were all taken in one world; turn this off")
	}
	for i, l := range s.Learners {
		if k := l.Declared(); k.Predicts && (s.Explore.Learns() || !s.Walks()) {
			return fault.At(fmt.Sprintf("learners[%d]", i),
				"%s estimates V^π from the episodes of a fixed policy; remove it, or choose a fixed policy and trajectory sampling", k.Title)
		}
	}
	return nil
}
