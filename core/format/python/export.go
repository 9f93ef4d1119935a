package python

import (
	"encoding/json"
	"fmt"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/world/table"
)

// exportFormat is the version of an export, which the module checks.
const exportFormat = 1

// setting is the part of a scenario that the module copies into a recording.
type setting struct {
	Title     string         `json:"title,omitempty"`
	World     scenario.World `json:"world"`
	Gamma     float64        `json:"gamma"`
	TimeLimit int            `json:"timeLimit,omitempty"`
}

// outcome is Gymnasium's (probability, next state, reward, terminated).
type outcome [4]any

// Export is the world of a checked scenario, as JSON for the module's make(). States and actions are numbered by their
// places in the lists of names, and one more state, the last, stands for the end of an episode.
func Export(s *scenario.Scenario) ([]byte, error) {
	m, _ := s.World.Build(s.Gamma)
	p, err := transitions(m)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(struct {
		Format   int           `json:"format"`
		Scenario setting       `json:"scenario"`
		States   []string      `json:"states"`
		Actions  []string      `json:"actions"`
		Start    []float64     `json:"start"`
		P        [][][]outcome `json:"P"`
	}{
		exportFormat, setting{s.Title, s.World, s.Gamma, s.TimeLimit},
		append(slices.Clip(m.States), "end"), m.Actions, append(slices.Clip(m.Start), 0), p,
	})
	return fmt.Appendln(data), err
}

// transitions is Gymnasium's P, by state and action. An action that a state lacks has no outcomes, and a restart has one
// for each start.
func transitions(m *mdp.MDP) ([][][]outcome, error) {
	end := m.N()
	p := make([][][]outcome, end+1)
	for s := range p {
		p[s] = slices.Repeat([][]outcome{{}}, len(m.Actions))
	}
	for a := range m.Actions {
		p[end][a] = []outcome{{1, end, 0, true}}
	}
	count := 0
	for k, outcomes := range m.Outcomes {
		var listed []outcome
		for _, o := range outcomes {
			switch o.Next {
			case m.End():
				listed = append(listed, outcome{o.Prob, end, o.Reward, true})
			case m.Restart():
				for s, chance := range m.Start {
					if chance > 0 {
						listed = append(listed, outcome{o.Prob * chance, s, o.Reward, false})
					}
				}
			default:
				listed = append(listed, outcome{o.Prob, o.Next, o.Reward, false})
			}
		}
		if count += len(listed); count > table.MaxRows {
			return nil, fault.At("world", "Gymnasium's table lists every start for every step onto a cliff, which here is past the limit of %d outcomes; use fewer starts or cliffs", table.MaxRows)
		}
		p[m.StateOf[k]][m.ActionOf[k]] = listed
	}
	return p, nil
}
