package service

import (
	"encoding/json"
	"errors"
	"slices"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/wasm/protocol"
)

func (c *call) edit(params protocol.EditParams) (json.RawMessage, error) {
	s, err := c.scenario(params.Source)
	switch {
	case err != nil:
	case !s.World.IsMap() && (params.Brush != nil || params.Size != nil):
		err = errors.New("a table has no map to draw on; edit it as text")
	case params.Brush != nil:
		cells := make([]int, len(params.Stroke))
		for i, touch := range params.Stroke {
			cells[i] = touch.Cell
		}
		s.World.Grid, err = s.World.Grid.Draw(*params.Brush, cells)
	case len(params.Size) == 2:
		err = resize(s, params.Size[0], params.Size[1])
	case params.Best:
		err = c.loadBest(s, params.Source)
	default:
		err = c.paint(s, params)
	}
	if err != nil {
		return nil, err
	}
	if params.Brush != nil || params.Size != nil {
		link.DropOutdatedNote(s)
	}
	return s.Light(), nil
}

func resize(s *scenario.Scenario, rows, cols int) error {
	resized, err := s.World.Resize(rows, cols)
	if err == nil {
		*s = *s.WithMap(resized.Map)
	}
	return err
}

func (c *call) loadBest(s *scenario.Scenario, source protocol.Source) error {
	a, err := c.analysis(source)
	if err != nil {
		return err
	}
	switch best, err := a.BestExplorer(c.Pace); {
	case err != nil:
		return err
	case a.TimeLimit() > 0:
		return errors.New("the best fixed policy is not worked out under a time limit; clear the limit, under Runs")
	case best == nil:
		return errors.New("the best fixed policy is found only for worlds of up to 1,000 pairs, whose stationary probabilities are not too small to compute")
	case best.Policy == nil:
		return errors.New("no policy keeps returning to every pair of this world")
	default:
		s.Explore = explore.Best(a.MDP, best.Policy)
		return nil
	}
}

func (c *call) paint(s *scenario.Scenario, params protocol.EditParams) error {
	a, err := c.analysis(params.Source)
	if err != nil {
		return err
	}
	var stroke []explore.Dab
	for _, touch := range params.Stroke {
		if state := slices.Index(a.Placement.Cells, touch.Cell); state >= 0 {
			stroke = append(stroke, explore.Dab{State: state, Action: touch.Action})
		}
	}
	s.Explore.Overrides = s.Explore.Painted(a.MDP, a.Policy, stroke)
	return nil
}
