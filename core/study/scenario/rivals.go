package scenario

import (
	"errors"
	"fmt"
	"strings"

	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/util/fault"
)

// MaxRivals is the most that a scenario may have.
const MaxRivals = 5

// Entrants lists the scenario of each explorer alone: the main one, and then its rivals.
func (s *Scenario) Entrants() (all []*Scenario) {
	for _, spec := range s.explorers() {
		alone := *s
		alone.Explore, alone.Rivals = spec, nil
		alone.fitRecording()
		all = append(all, &alone)
	}
	return all
}

// EntrantNames gives each entrant a name that differs from the others'.
func (s *Scenario) EntrantNames() []string { return explore.Names(s.explorers()) }

func (s *Scenario) explorers() []explore.Spec { return append([]explore.Spec{s.Explore}, s.Rivals...) }

func (s *Scenario) checkRivals() error {
	if len(s.Rivals) > MaxRivals {
		return fault.At("rivals", "%d is past the limit of %d", len(s.Rivals), MaxRivals)
	}
	for i := range s.Rivals {
		alone := s.Entrants()[i+1]
		if err := alone.Check(); err != nil {
			return OfEntrant(i+1, err)
		}
		s.Rivals[i] = alone.Explore
	}
	return nil
}

// OfEntrant corrects the path of a mistake found in one of Entrants: "explore.m" of entrant 1 becomes "rivals[0].m".
func OfEntrant(entrant int, err error) error {
	mistake, is := errors.AsType[*fault.Error](err)
	if !is || entrant == 0 {
		return err
	}
	moved := *mistake
	rest, inExplorer := strings.CutPrefix(mistake.Path, "explore")
	moved.Path = fmt.Sprintf("rivals[%d]", entrant-1)
	if inExplorer {
		moved.Path += rest
	} else {
		moved.Message = mistake.Error()
	}
	return &moved
}
