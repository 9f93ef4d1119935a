package analysis

import (
	"slices"

	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/exact/sparse"
	"example.com/mixwell/core/mdp"
)

// Reaches is the probability that an episode under the optimal policy, which is uniform over ties, enters a place or
// starts there. It adds two absorbing states to that policy's Markov chain: entering the place leads to "hit", and any
// other end of an episode to "missed". The answer is the probability of being absorbed in "hit".
func (a *Analysis) Reaches(place string, pace mdp.Pace) (float64, error) {
	hit, missed := a.N(), a.N()+1
	stateNamed := map[string]int{}
	for s, name := range a.States {
		stateNamed[name] = s
	}
	outcomes := make([][]mdp.Outcome, a.N()+2) // by state
	outcomes[hit], outcomes[missed] = []mdp.Outcome{{Next: hit, Prob: 1}}, []mdp.Outcome{{Next: missed, Prob: 1}}
	for k, landings := range a.Scenario.World.Landings(a.MDP) {
		s := a.StateOf[k]
		for _, landing := range landings {
			next := stateNamed[landing.Place]
			switch {
			case a.States[s] == place || landing.Place == place:
				next = hit
			case landing.Ends:
				next = missed
			case landing.Restarts:
				next = mdp.ToRestart
			}
			if prob := a.Optimum.Policy[k] * landing.Prob; prob > 0 {
				outcomes[s] = append(outcomes[s], mdp.Outcome{Next: next, Prob: prob})
			}
		}
	}
	draft := mdp.Draft{Actions: []string{"on"}, States: append(make([]string, a.N()), "hit", "missed"), Start: append(slices.Clone(a.Start), 0, 0)}
	for _, ofState := range outcomes {
		draft.Choices = append(draft.Choices, []mdp.Choice{{Outcomes: ofState}})
	}
	absorbing, _ := draft.Build(0)
	c, err := chain.New(absorbing, sparse.NewPattern(absorbing), absorbing.Uniform(), pace)
	if at := slices.Index(absorbing.States, "hit"); err == nil && at >= 0 {
		return c.Mu[at], nil
	}
	return 0, err
}
