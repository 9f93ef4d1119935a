package plan

import (
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// findBest fills in Q from the values just found, and the best actions by the plain rule for ties: within mdp.Tie of the best.
func (p *Replanner) findBest() {
	first := p.layout.First
	for s := range p.layout.N() {
		best := math.Inf(-1)
		for k := first[s]; k < first[s+1]; k++ {
			r := &p.rows[k]
			p.Q[k] = float64(r.leave*r.backup(p.V)) + float64(r.stay*p.V[s])
			if p.Q[k] > best {
				best = p.Q[k]
			}
		}
		least := mdp.LeastTied(best)
		for k := first[s]; k < first[s+1]; k++ {
			p.best[k] = p.Q[k] >= least
		}
	}
	p.tiesChecked, p.solution = false, nil
}

// Best marks a state's optimal actions, with ties as in a Solution. Nearly always the plain rule is all that comes to.
// Where it may not be, a Planner solves the model, but only once such a state is asked about, which most plans never are.
func (p *Replanner) Best(s int) []bool {
	from, to := p.layout.First[s], p.layout.First[s+1]
	if p.outcomes == nil || !p.mayDiffer(s) {
		return p.best[from:to]
	}
	if !p.tiesChecked && p.tiesInDoubt() {
		m := &mdp.MDP{Layout: *p.layout, Gamma: p.gamma, Outcomes: p.outcomes, Start: make([]float64, p.layout.N())}
		m.Start[0] = 1 // no value depends on it
		m.Lo, m.Hi = mdp.ForEver(p.leastReward, p.gamma), mdp.ForEver(p.mostReward, p.gamma)
		solution, _ := New(m, nil).Solve(m.KeepAll(), mdp.Unpaced) // if it fails, the plain rule stands
		for _, chance := range solution.Policy {
			p.solution = append(p.solution, chance > 0)
		}
	}
	p.tiesChecked = true
	if p.solution == nil {
		return p.best[from:to]
	}
	return p.solution[from:to]
}

// mayDiffer reports whether a Solution could have other best actions at s than the plain rule gives.
func (p *Replanner) mayDiffer(s int) bool {
	leader := -1
	for k := p.layout.First[s]; k < p.layout.First[s+1]; k++ {
		switch {
		case !p.best[k]:
			if p.lostInRounding(k) {
				return true
			}
		case leader < 0:
			leader = k
		case !slices.Equal(p.outcomes[k], p.outcomes[leader]) && (p.splitsOnPlateau(k, leader) || p.splitsOnPlateau(leader, k)):
			return true
		}
	}
	return false
}

// lostInRounding reports whether a pair is worse than the best by no more than the rounding of terms that cancel. The
// values that a sum of rewards can reach are under the bound, so what cancels in one is wrong by far less.
func (p *Replanner) lostInRounding(k int) bool {
	return p.leastReward < 0 && p.mostReward > 0 &&
		p.V[p.layout.StateOf[k]]-p.Q[k] <= mdp.ForEver(1e-13*max(-p.leastReward, p.mostReward), p.gamma)
}

// splitsOnPlateau reports whether two pairs that tie might not, if they were measured from the plateau of the first.
func (p *Replanner) splitsOnPlateau(k, other int) bool {
	plateau := mdp.ForEver(continuingReward(p.outcomes[k], p.layout.End()), p.gamma)
	return math.Abs(p.Q[k]-p.Q[other])+exactTie*math.Abs(p.Q[k]) > mdp.Tie*math.Abs(p.Q[k]-plateau)
}

// tiesInDoubt looks for the two cases that Solve treats apart: an action that is worse by no more than the rounding
// of terms that cancel, and a tie on the plateau of a reward that every step pays.
func (p *Replanner) tiesInDoubt() bool {
	first := p.layout.First
	cleared := math.NaN() // the last plateau that was found to hide nothing
	for s := range p.layout.N() {
		tied := 0
		for k := first[s]; k < first[s+1]; k++ {
			if !p.best[k] {
				if p.lostInRounding(k) {
					return true
				}
				continue
			}
			level := mdp.ForEver(p.rows[k].gain*p.rows[k].leave, p.gamma)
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
