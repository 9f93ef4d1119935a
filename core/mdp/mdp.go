// Package mdp holds a finite Markov decision process in sparse form.
//
// There are N states, numbered s, and K state-action pairs, numbered k in state-then-action order.
// An outcome leads to a state or to one of two extra nodes: Restart (a state drawn from the start
// distribution; the episode goes on) and End (worth 0). A value vector has an entry for each of the
// N+2 nodes, so that no backup needs a special case.
package mdp

// MaxReward bounds the size of every reward, which keeps all values finite.
const MaxReward = 1e12

// MaxActions is the most actions that a world may have.
const MaxActions = 64

// Pace is called between slices of long work, to yield or report progress. An error cancels the work.
type Pace = func() error

// Unpaced is the Pace that never cancels.
func Unpaced() error { return nil }

// Layout says which pairs exist. It is all that a learner knows of an MDP's shape.
type Layout struct {
	First    []int // state s has pairs First[s] to First[s+1]−1
	StateOf  []int // by pair
	ActionOf []int // by pair
}

// N is the number of states.
func (l *Layout) N() int { return len(l.First) - 1 }

// K is the number of pairs.
func (l *Layout) K() int { return len(l.StateOf) }

// Restart is the node that stands for the start distribution.
func (l *Layout) Restart() int { return l.N() }

// End is the node that ends an episode.
func (l *Layout) End() int { return l.N() + 1 }

// Nodes is the length of a value vector.
func (l *Layout) Nodes() int { return l.N() + 2 }

// Outcome is one way in which a step can turn out.
type Outcome struct {
	Next   int
	Prob   float64
	Reward float64
}

// Step is one sample. Next is a state or End, never Restart.
type Step struct {
	Pair   int32
	Next   int32
	Reward float64
}

// MDP is never changed once built.
type MDP struct {
	Layout
	States, Actions []string
	Gamma           float64
	Start           []float64   // by state; sums to 1
	Outcomes        [][]Outcome // by pair; probabilities are positive and sum to 1
	Lo, Hi          float64     // every value of every policy lies between them
}

// MaxGamma is the greatest discount under 1.
const MaxGamma = 0.9999

// ForEver is what a reward is worth if every step pays it: the reward times the horizon, 1/(1−γ). At γ = 1 that is
// infinite, unless the reward is 0.
func ForEver(reward, gamma float64) float64 {
	if reward == 0 {
		return reward
	}
	return reward / (1 - gamma)
}

// Undiscounted reports whether γ is 1. Lo and Hi may then be infinite.
func (m *MDP) Undiscounted() bool { return m.Gamma == 1 }

// Span is B = Hi − Lo.
func (m *MDP) Span() float64 { return m.Hi - m.Lo }

// AtStart is the mean of v over the start distribution.
func (m *MDP) AtStart(v []float64) float64 {
	mean := 0.0
	for s, p := range m.Start {
		if p > 0 { // the value may be infinite
			mean += p * v[s]
		}
	}
	return mean
}

// Backup is Σ p·(r + γ·v(next)) over the outcomes of pair k.
func (m *MDP) Backup(k int, v []float64) float64 {
	q := 0.0
	for _, o := range m.Outcomes[k] {
		q += o.Prob * (o.Reward + m.Gamma*v[o.Next])
	}
	return q
}
