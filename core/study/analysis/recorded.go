package analysis

import (
	"errors"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/util/fault"
)

// Recorded reports whether the explorer is a recording.
func (a *Analysis) Recorded() bool { return a.Scenario.Explore.Recording != nil }

// PolicyIsCounted reports whether the explorer learns but holds no policy that can be read, as with a script or a
// recording. Its action frequencies, n(s,a)/n(s), then stand in for one.
func (a *Analysis) PolicyIsCounted() bool { return a.ScriptLearns() || a.Recorded() }

// openRecording checks the recording against the world, and refuses a step that could not happen there.
func (a *Analysis) openRecording(pace mdp.Pace) (err error) {
	recorded := a.Scenario.Explore.Recording
	var cancelled error
	a.logs, err = cachedAtAnyGamma(a.World, "recording", keyOf(a.dynamics, recorded.ID), func() ([]agent.Log, error) {
		return recorded.Bind(a.MDP, func() error {
			cancelled = pace()
			return cancelled
		})
	})
	if err != nil && !errors.Is(err, cancelled) {
		return fault.At("explore.recording", "%v", err)
	}
	a.Policy, a.HasValues = a.Uniform(), recorded.HasTables()
	a.newSource = func(index int) sample.Cuttable { return agent.Logged(&a.Layout, &a.logs[index]) }
	return err
}
