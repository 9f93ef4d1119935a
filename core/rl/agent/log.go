package agent

import "example.com/mixwell/core/mdp"

// Log is a whole run that was recorded elsewhere, outcomes and all. It never changes.
type Log struct {
	Outcomes []mdp.Step
	// Codes[t]>>1 is step t's index in Outcomes. The low bit is set if the episode was cut after it.
	Codes    []uint32
	Readings []Reading
}

// Logged replays a log, and must not be asked for more steps than it has.
func Logged(layout *mdp.Layout, log *Log) *Given {
	return &Given{layout: layout, log: log, held: Recording{Readings: log.Readings}, origin: fromLog}
}

// replay is Fill for a log. It stops after a step that cut the episode.
func (g *Given) replay(steps []mdp.Step) (taken int) {
	outcomes, end := g.log.Outcomes, int32(g.layout.End())
	for _, code := range g.log.Codes[g.taken:][:len(steps)] {
		steps[taken] = outcomes[code>>1]
		taken++
		if code&1 == 1 {
			g.walker.Ends++
			break
		}
		if steps[taken-1].Next == end {
			g.walker.Ends++
		}
	}
	g.taken += taken
	return taken
}

// stateInLog is where the agent is. After a last step that ended its episode it is nowhere, and ok is false.
func (g *Given) stateInLog() (state int, ok bool) {
	if g.taken < len(g.log.Codes) {
		return g.layout.StateOf[g.log.Outcomes[g.log.Codes[g.taken]>>1].Pair], true
	}
	state = int(g.log.Outcomes[g.log.Codes[g.taken-1]>>1].Next)
	return state, state < g.layout.N()
}

// Truncated implements sample.Truncating. Only a log has cuts of its own.
func (g *Given) Truncated() bool { return g.log != nil && g.taken > 0 && g.log.Codes[g.taken-1]&1 == 1 }
