package plan

import (
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
)

// roundoff bounds the error of one backup, relative to the size of its terms: about eight units in the last place.
const roundoff = 2e-15

// measure ranks the actions by optimal values from which c/(1−γ) has been taken. If rewards of both signs could
// have cancelled into a gap that is only rounding, it also bounds each value's error. A backup adds its own error
// to those of the values that it reads, so the bound is the optimal policy's value in a model that pays errors:
//
//	noise(s,a) = the backup's own error + γ·Σ p·noise(s′, best action)
func (p *Planner) measure(values Values, kept mdp.Kept, c float64, pace mdp.Pace) (*measured, error) {
	if p.m.Undiscounted() {
		return measureUndiscounted(p.m, values), nil
	}
	m, x := p.m, newMeasured(p.m, kept, values.Q)
	added, cancels := backupErrors(m, x.order, values.V, c)
	ceiling := mdp.ForEver(slices.Max(added), m.Gamma)
	if !cancels || !x.hasGapUnder(2*ceiling) {
		return x, nil
	}
	paysErrors := withRewards(m, func(k int) float64 { return added[k] })
	paysErrors.Lo, paysErrors.Hi = 0, ceiling
	best := make(mdp.Kept, m.K())
	for s := range m.N() {
		if ranked := x.ranked(s); len(ranked) > 0 {
			best[ranked[0]] = true
		}
	}
	carried, err := p.sibling(paysErrors).Optimal(best, pace)
	if err != nil {
		return nil, err
	}
	x.noise = added
	for _, k := range x.order {
		x.noise[k] = paysErrors.Backup(k, carried.V)
		if math.Abs(x.q[k]) <= x.noise[k] {
			x.q[k] = 0
		}
	}
	x.rank()
	return x, nil
}

// backupErrors bounds, for each of the pairs, the error that one backup adds to the values v of the model shifted by
// c. It also reports whether any terms can cancel; if not, every value is right relative to its own size.
func backupErrors(m *mdp.MDP, pairs []int, v []float64, c float64) (added []float64, cancels bool) {
	added = make([]float64, m.K())
	// Sweeps stop with this relative change still to come.
	unsettled := solveAccuracy * (1 - m.Gamma)
	gains, losses := slices.Max(v) > 0, slices.Min(v) < 0
	for _, k := range pairs {
		reward, noise := shiftedReward(m, k, c)
		if c != 0 && math.Abs(reward) <= noise {
			reward, noise = 0, 0 // as shift made it
		}
		gains, losses = gains || reward > 0, losses || reward < 0
		cancels = cancels || noise > exactTie*math.Abs(reward)
		ahead := 0.0
		for _, o := range m.Outcomes[k] {
			ahead += o.Prob * math.Abs(v[o.Next])
		}
		added[k] = noise + (roundoff+unsettled)*m.Gamma*ahead
	}
	return added, cancels || gains && losses
}

// hasGapUnder reports whether some value is that near to 0, or to another of its state, without being equal to it.
func (x *measured) hasGapUnder(limit float64) bool {
	for s := range len(x.first) - 1 {
		ranked := x.ranked(s)
		for i, k := range ranked {
			nearZero := x.q[k] != 0 && math.Abs(x.q[k]) <= limit
			nearLast := i > 0 && x.q[ranked[i-1]]-x.q[k] <= limit && !x.within(exactTie, ranked[i-1], k)
			if nearZero || nearLast {
				return true
			}
		}
	}
	return false
}
