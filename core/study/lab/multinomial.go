package lab

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/mixwell/core/mdp"
)

// resampler stands for m calls of the parallel sampler by their multinomial counts, so that a billion cost no more than ten.
type resampler struct {
	truth *mdp.MDP
	model mdp.MDP // the empirical MDP of the latest draw
}

func newResampler(truth *mdp.MDP) *resampler {
	r := &resampler{truth: truth, model: *truth}
	r.model.Outcomes = make([][]mdp.Outcome, truth.K())
	for k, outcomes := range truth.Outcomes {
		r.model.Outcomes[k] = slices.Clone(outcomes)
	}
	return r
}

// draw takes each outcome's count from a binomial, given the counts before it.
func (r *resampler) draw(calls int, source rand.Source) {
	for k, outcomes := range r.truth.Outcomes {
		left, mass := float64(calls), 1.0
		for i, o := range outcomes {
			count := left
			if i < len(outcomes)-1 && left > 0 && o.Prob < mass {
				count = distuv.Binomial{N: left, P: o.Prob / mass, Src: source}.Rand()
			}
			r.model.Outcomes[k][i].Prob = count / float64(calls)
			left, mass = left-count, mass-o.Prob
		}
	}
}
