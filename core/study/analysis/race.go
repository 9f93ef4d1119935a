package analysis

import (
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/study/scenario"
)

// Entrants analyses the scenario, and then each of its rivals'.
func (an *Analyser) Entrants(s *scenario.Scenario, host script.Host, pace mdp.Pace) ([]*Analysis, error) {
	scenarios := s.Entrants()
	scenarios[0] = s
	an.Widen(len(s.Rivals)) // they share the world, but each has a Markov chain of its own
	all := make([]*Analysis, len(scenarios))
	for i, entrant := range scenarios {
		var err error
		if all[i], err = an.Analyse(entrant, host, pace); err != nil {
			return nil, scenario.OfEntrant(i, err)
		}
	}
	return all, nil
}
