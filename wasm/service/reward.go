package service

import (
	"fmt"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/util/words"
	"example.com/mixwell/wasm/protocol"
)

// plainReward is what a plain step pays. In a table that is 0, unless one cost is paid by most steps from its pairs.
func plainReward(a *analysis.Analysis) float64 {
	if a.Scenario.World.IsMap() {
		return *a.Scenario.World.StepReward
	}
	chances := map[float64]float64{}
	for _, outcomes := range a.Outcomes {
		for _, o := range outcomes {
			if o.Reward >= 0 {
				continue
			}
			chances[o.Reward] += o.Prob
			if chances[o.Reward] > float64(a.K())/2 {
				return o.Reward
			}
		}
	}
	return 0
}

// reward finds the first run's next step that pays other than a plain one. With no step given, it looks from the start.
func (c *call) reward(params protocol.StepParams) (next protocol.NextReward, err error) {
	a, err := c.analysis(params.Source)
	if err != nil {
		return next, err
	}
	plain := plainReward(a)
	pays := func(outcomes []mdp.Outcome) bool {
		return slices.ContainsFunc(outcomes, func(o mdp.Outcome) bool { return o.Reward != plain })
	}
	if !slices.ContainsFunc(a.Outcomes, pays) {
		next.Remark = fmt.Sprintf("There is no reward to go to: every step in this world pays %s.", words.Number(plain, 3))
		return next, nil
	}
	if params.Step == nil {
		params.Step = new(0)
	}
	first, err := c.firstRun(a, params.Step)
	if err != nil {
		return next, err
	}
	next.Step, err = first.Find(func(step mdp.Step) bool { return step.Reward != plain }, a.FirstRunSteps(), c.Pace)
	if next.Step == 0 && first.Steps == 0 {
		next.Remark = fmt.Sprintf("The first run meets no reward in its %s.", words.Plural(a.FirstRunSteps(), "step"))
	} else if next.Step == 0 {
		next.Remark = fmt.Sprintf("The first run meets no reward after step %s.", words.Count(first.Steps))
	}
	return next, err
}
