// Package sample draws steps from an MDP: along one endless trajectory (a walk), or by Kearns and Singh's parallel
// sampling, which takes a step from every state-action pair in turn.
//
// The generator, the seeds of runs and the mapping from draws to steps are part of scenario version 1.
// Saved homework depends on them, and a golden trace holds them fixed.
package sample

// Random is Steele, Lea and Flood's SplitMix64. Its state is one word, so it stays in a register and a copy
// is a snapshot. A *Random is a math/rand/v2 Source.
type Random uint64

// gamma is 2⁶⁴ over the golden ratio.
const gamma = 0x9e3779b97f4a7c15

// ForRun is the generator of one run. It depends on the seed and the run's index alone.
func ForRun(seed uint64, run int) Random {
	return Random(mix(Random(mix(Random(seed)+gamma)) + gamma*Random(run+1)))
}

// Uint64 is the next draw.
func (r *Random) Uint64() uint64 {
	*r += gamma
	return mix(*r)
}

func mix(r Random) uint64 {
	z := uint64(r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
