package service

import (
	"slices"

	"example.com/mixwell/core/study/metric"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/sweep"
	"example.com/mixwell/wasm/protocol"
)

// sweep lays a sweep out. The page then shares its trials among the Workers, to be measured.
func (c *call) sweep(params protocol.SweepParams) (points protocol.Points, err error) {
	varied, err := sweep.Parse(params.Vary)
	if err != nil {
		return points, err
	}
	entrants, err := c.entrants(params.Source)
	if err == nil {
		err = varied.CheckSlider(entrants)
	}
	if err != nil {
		return points, err
	}
	base := entrants[0].Scenario
	plan, err := varied.Plan(base)
	if err != nil {
		return points, err
	}
	points = protocol.Points{Key: varied.Key, Names: varied.Names(base), Values: varied.Values, TrialOf: plan.TrialOf}
	for _, point := range plan.Points {
		points.Scenarios = append(points.Scenarios, point.Light())
	}
	for _, trial := range plan.Trials {
		points.Trials = append(points.Trials, protocol.Trial{Scenario: trial.Light(), Learns: trial.Explore.Learns()})
	}
	return points, nil
}

func (c *call) measure(params protocol.MeasureParams) (map[string]run.Spread, error) {
	a, err := c.analysis(params.Source)
	if err != nil {
		return nil, err
	}
	if !c.draws {
		c.TurnTo(a.WorldKey())
	}
	wanted := slices.DeleteFunc(slices.Clone(metric.All), func(f metric.Metric) bool { return !slices.Contains(params.Figures, f.Name) })
	var results *run.Results
	if slices.ContainsFunc(wanted, func(f metric.Metric) bool { return f.OfRuns }) {
		if results, err = run.All(a, 1, func(int) error { return c.Pace() }); err != nil {
			return nil, err
		}
	}
	return metric.Measure(wanted, a, results, c.Pace)
}
