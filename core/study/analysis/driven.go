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
	Drawn int // the outcome's node, which is Restart where Next is the start that took its place
	Place int // in the list of actions
}

// Drive takes the actions with those names in turn, and passes over one that the agent's state lacks. The steps depend
// on the world and the seed, and not on the scenario's explorer. A longer list begins with the same steps.
func (a *Analysis) Drive(names []string) (source sample.Source, steps []DrivenStep) {
	start := a.parallel().Walker(a.stream(0))
	walker := start
	var actions []byte
	for place, name := range names {
		first := a.First[walker.At]
		offset := slices.Index(a.ActionOf[first:a.First[walker.At+1]], slices.Index(a.Actions, name))
		if offset < 0 {
			continue
		}
		step := *walker.Outcome(int32(first+offset), walker.Random.Uint64())
		drawn := int(step.Next)
		walker.Arrive(&step)
		steps, actions = append(steps, DrivenStep{step, drawn, place}), append(actions, byte(offset))
	}
	return agent.Driven(&a.Layout, start, actions), steps
}
