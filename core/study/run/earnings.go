package run

import "example.com/mixwell/core/mdp"

// MaxEpisodes is the number of episodes that are listed one by one.
const MaxEpisodes = 1000

// Earnings is the reward that the agent has received in a run, undiscounted.
type Earnings struct {
	Reward   float64
	Episodes []Episode // the first MaxEpisodes that have ended or been cut

	end     int32   // the node that stands for the end of an episode
	listing bool    // whether Episodes is still being added to
	current Episode // the one under way
}

// Episode is the total reward and the length of one episode.
type Episode struct {
	Reward float64
	Steps  int
}

// listEpisodes adds the episodes that end in a batch of steps. For speed, it takes eight steps at a time where none of
// them ends one.
func (e *Earnings) listEpisodes(steps []mdp.Step, lastIsCut bool) {
	reward, length, end := e.current.Reward, e.current.Steps, e.end
	for len(steps) > 0 && e.listing {
		// No node has a higher number than the end, so one comparison tests all eight.
		for s := steps; len(s) > 8 && max(s[0].Next, s[1].Next, s[2].Next, s[3].Next, s[4].Next, s[5].Next, s[6].Next, s[7].Next) < end; s = steps {
			reward = reward + s[0].Reward + s[1].Reward + s[2].Reward + s[3].Reward + s[4].Reward + s[5].Reward + s[6].Reward + s[7].Reward
			steps, length = s[8:], length+8
		}
		reward, length = reward+steps[0].Reward, length+1
		if steps[0].Next == end || lastIsCut && len(steps) == 1 {
			e.Episodes, reward, length = append(e.Episodes, Episode{reward, length}), 0, 0
			e.listing = len(e.Episodes) < MaxEpisodes
		}
		steps = steps[1:]
	}
	e.current = Episode{reward, length}
}
