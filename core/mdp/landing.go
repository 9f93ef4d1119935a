package mdp

// Landing is an outcome as its world knows it: with the name of the place that the step lands on. An MDP forgets that
// name where the step ends the episode or sends the agent back to a start, since such a place need be no state.
type Landing struct {
	Place          string
	Prob           float64
	Ends, Restarts bool
}
