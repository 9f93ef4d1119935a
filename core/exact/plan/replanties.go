package plan

import (
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// findBest fills in Q and Best from the values just found. Nearly always the plain rule for ties, within mdp.Tie of
// the best, is all that Solve's rule comes to. Where it may not be, Solve is asked.
func (p *Replanner) findBest(pace mdp.Pace) error {
	v, first := p.scratch.v, p.layout.First
	for s := range p.layout.N() {
		best := math.Inf(-1)
		for k := first[s]; k < first[s+1]; k++ {
			r := &p.rows[k]
			p.Q[k] = float64(r.leave*r.backup(v)) + float64(r.stay*v[s])
			if p.Q[k] > best {
				best = p.Q[k]
			}
		}
		least := mdp.LeastTied(best)
		for k := first[s]; k < first[s+1]; k++ {
			p.Best[k] = p.Q[k] >= least
		}
	}
	if p.outcomes == nil || !p.tiesInDoubt() {
		return nil
	}
	m := &mdp.MDP{Layout: *p.layout, Gamma: p.gamma, Outcomes: p.outcomes, Start: make([]float64, p.layout.N())}
	m.Start[0] = 1 // no value depends on it
	m.Lo, m.Hi = p.leastReward/(1-p.gamma), p.mostReward/(1-p.gamma)
	solution, err := New(m, nil).Solve(m.KeepAll(), pace)
	for k, chance := range solution.Policy {
		p.Best[k] = chance > 0
	}
	return err
}

// tiesInDoubt looks for the two cases that Solve treats apart: an action that is worse by no more than the rounding
// of terms that cancel, and a tie on the plateau of a reward that every step pays.
func (p *Replanner) tiesInDoubt() bool {
	v, first := p.scratch.v, p.layout.First
	// The values that a sum of rewards can reach are under this, so what cancels in one is wrong by far less.
	rounding := 1e-13 * max(-p.leastReward, p.mostReward) / (1 - p.gamma)
	cancels := p.leastReward < 0 && p.mostReward > 0
	cleared := math.NaN() // the last plateau that was found to hide nothing
	for s := range p.layout.N() {
		tied := 0
		for k := first[s]; k < first[s+1]; k++ {
			if !p.Best[k] {
				if cancels && v[s]-p.Q[k] <= rounding {
					return true
				}
				continue
			}
			level := p.rows[k].gain * p.rows[k].leave / (1 - p.gamma)
			tied++
			if tied == 1 || level == cleared || !(math.Abs(p.Q[k]-level) < nearPlateau*math.Abs(level)) {
				continue
			}
			cleared = level
			if p.sinksInto(level) {
				return true
			}
		}
	}
	return false
}

// nearPlateau is the height, relative to a plateau, under which a value counts as on it.
const nearPlateau = 1e-4

// sinksInto reports whether some values lie barely off a plateau. A prize that is lost in the plateau's last bits
// fades into them step by step, so it leaves such values on the way. Without them, a tie there is a true one.
func (p *Replanner) sinksInto(level float64) bool {
	return slices.ContainsFunc(p.Q, func(q float64) bool {
		height := math.Abs(q/level - 1)
		return height > 1e-12 && height < nearPlateau
	})
}
