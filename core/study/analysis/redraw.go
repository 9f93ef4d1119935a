package analysis

import (
	"strconv"
	"sync"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/util/memo"
)

// OfRun gives the analysis of the world in which the run with that index is taken. Unless the world is redrawn, that is a itself.
// Any other has a cache of its own, so that thousands of them leave the first run's world in a's.
func (a *Analysis) OfRun(index int, pace mdp.Pace) (_ *Analysis, err error) {
	if index == 0 || !a.Scenario.World.Redraw {
		return a, nil
	}
	s := *a.Scenario
	s.Runs = 0 // so that its first run is not scheduled
	rewards := s.World.RewardsOfRun(index)
	if rewards == nil {
		if s.World, err = s.World.OfRun(index); err != nil {
			return nil, err
		}
		return new(Analyser).Analyse(&s, a.host, pace)
	}
	w, run := *a.World, " run "+strconv.Itoa(index)
	w.MDP, w.cache, w.key, w.dynamics = a.Paying(rewards), new(memo.Cache), a.key+run, a.dynamics+run
	w.parallel = sync.OnceValue(func() *sample.Tables { return a.parallel().Paying(rewards) })
	if err := w.findOptimum(pace); err != nil {
		return nil, err
	}
	if !a.Learns() || a.Script != nil {
		return w.analyse(&s, a.host, pace)
	}
	// A built-in agent's run needs nothing of its first policy, whose chain would take longer than a thousand pulls.
	drawn := *a
	drawn.World, drawn.Scenario = &w, &s
	if drawn.Sub, err = drawn.SolveSub(w.KeepAll(), pace); err != nil {
		return nil, err
	}
	return &drawn, drawn.chooseAgent(pace)
}
