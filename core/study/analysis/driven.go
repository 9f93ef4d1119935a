package analysis

import (
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/agent"
)

// DrivenStep is a step that a person chose.
type DrivenStep struct {
	mdp.Step
	Drawn int // the node that was drawn. It differs from Next after a restart, when Next is the start that followed
	Place int // its index in the names given to Drive
}

// Drive takes the actions with those names in turn, and skips one that the agent's state lacks. The steps depend
// on the world and the seed, and not on the scenario's explorer. A longer list begins with the same steps.
func (a *Analysis) Drive(names []string) (source sample.Source, steps []DrivenStep) {
	start := a.parallel().Walker(a.stream(0))
	driver := start
	var actions []byte
	for place, name := range names {
		first := a.First[driver.At]
		offset := slices.Index(a.ActionOf[first:a.First[driver.At+1]], slices.Index(a.Actions, name))
		if offset < 0 {
			continue
		}
		step := *driver.Outcome(int32(first+offset), driver.Random.Uint64())
		drawn := int(step.Next)
		driver.Arrive(&step)
		steps, actions = append(steps, DrivenStep{step, drawn, place}), append(actions, byte(offset))
	}
	return agent.Driven(&a.Layout, start, actions), steps
}
