package mdp

import "math"

// Policy gives π(a|s) by pair.
type Policy []float64

// Faint holds ln π(a|s), by pair, for each probability that is above 0 but under MinChance. Its Policy has 0 there, or a
// number with few digits.
type Faint map[int]float64

// MinChance is the least probability that a float is trusted to hold.
const MinChance = 1e-300

// Kept marks the pairs of a sub-MDP. A state with none is a dead end.
type Kept []bool

// Tie is how near to the best, relative to it, an action's value counts as equal.
const Tie = 1e-10

// KeepAll is the whole MDP.
func (l *Layout) KeepAll() Kept {
	kept := make(Kept, l.K())
	for k := range kept {
		kept[k] = true
	}
	return kept
}

// Count is the number of kept pairs.
func (kept Kept) Count() int {
	count := 0
	for _, is := range kept {
		if is {
			count++
		}
	}
	return count
}

// DeadEnds lists the states with no kept pair.
func (l *Layout) DeadEnds(kept Kept) []int {
	var dead []int
	for s := range l.N() {
		if kept[l.First[s]:l.First[s+1]].Count() == 0 {
			dead = append(dead, s)
		}
	}
	return dead
}

// Best is the largest q over the kept pairs of s. At a dead end, ok is false.
func (l *Layout) Best(s int, q []float64, kept Kept) (best float64, ok bool) {
	for k := l.First[s]; k < l.First[s+1]; k++ {
		if kept[k] && (!ok || q[k] > best) {
			best, ok = q[k], true
		}
	}
	return best, ok
}

// StateValues fills v with each state's best kept q, and with floor at dead ends.
func (l *Layout) StateValues(v, q []float64, kept Kept, floor float64) {
	for s := range l.N() {
		best, ok := l.Best(s, q, kept)
		if !ok {
			best = floor
		}
		v[s] = best
	}
}

// Greedy is uniform over each state's best kept actions, and over all actions at a dead end. It is the rule for a
// learned table. The optimum of a known model carries its own policy, in plan.Solution.
func (l *Layout) Greedy(q []float64, kept Kept) Policy {
	policy := make(Policy, l.K())
	for s := range l.N() {
		best, ok := l.Best(s, q, kept)
		threshold := LeastTied(best)
		for k := l.First[s]; k < l.First[s+1]; k++ {
			if !ok || kept[k] && q[k] >= threshold {
				policy[k] = 1
			}
		}
		Normalise(policy[l.First[s]:l.First[s+1]])
	}
	return policy
}

// Uniform gives equal probabilities to each state's actions.
func (l *Layout) Uniform() Policy {
	return l.Greedy(nil, make(Kept, l.K()))
}

// Normalise scales finite, non-negative weights to sum to 1, and reports whether any was positive.
func Normalise(weights []float64) bool {
	largest, total := 0.0, 0.0
	for _, w := range weights {
		if w > largest {
			largest = w
		}
	}
	if largest == 0 {
		return false
	}
	for _, w := range weights {
		total += w / largest // the plain sum could overflow
	}
	for i, w := range weights {
		weights[i] = w / largest / total
	}
	return true
}

// Log is ln x. Unlike math.Log on amd64, it is right for subnormal numbers too.
func Log(x float64) float64 { return math.Log2(x) * math.Ln2 }

// LeastTied is the least learned value that ties with the best. It is the same on every machine.
func LeastTied(best float64) float64 { return best - float64(Tie*math.Abs(best)) }
