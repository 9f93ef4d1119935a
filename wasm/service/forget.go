package service

import (
	"example.com/mixwell/core/run"
	"example.com/mixwell/core/study"
)

// heldReplay is a replay with the world that it is of.
type heldReplay struct {
	*run.Replay
	world *study.World
}

// turnTo forgets what is cached for other large worlds, once work has moved to this one. WebAssembly never gives memory
// back, and each such world of a race takes hundreds of megabytes.
func (s *Service) turnTo(world *study.World) {
	if s.worldInUse == world.WorldKey() {
		return
	}
	s.worldInUse = world.WorldKey()
	s.study.ForgetLargeBeside(world)
	ofAnalysis := func(a *study.Analysis) bool { return a.IsLargeBeside(world) }
	ofReplay := func(held heldReplay) bool { return held.world.IsLargeBeside(world) }
	s.analyses.Forget(ofAnalysis)
	s.moments.Forget(ofAnalysis)
	s.replays.Forget(ofReplay)
	s.walks.Forget(ofReplay)
}
