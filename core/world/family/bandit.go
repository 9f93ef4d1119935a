package family

import (
	"math"
	"strconv"
	"sync"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/world/table"
)

// The testbed of Sutton and Barto's chapter 2.
var banditKind = Kind{
	Declaration: kind.Declaration{
		Name: "bandit", Title: "Bandit",
		About: "The number of arms. Each arm's mean is drawn from a standard normal, and a pull pays that plus noise of variance 1.",
	},
	Usual: 10, Least: 1, Most: mdp.MaxActions, Sizes: []float64{2, 5, 10, 20, 40},
	Drawn: true, rows: bandit,
}

// IsTestbed reports whether the spec is that of a bandit.
func (s *Spec) IsTestbed() bool { return s.Family == banditKind.Name }

func bandit(size, draw int) (rows []table.Row) {
	rewards, each := banditRewards(size, draw), len(normalNoise())
	rows = make([]table.Row, 0, len(rewards))
	for arm := range size {
		name := "arm " + strconv.Itoa(arm+1)
		for _, reward := range rewards[arm*each:][:each] {
			rows = append(rows, table.Row{State: "bandit", Action: name, Prob: 1 / float64(each), Reward: reward, Done: true})
		}
	}
	return rows
}

// banditRewards lists what each arm can pay, arm by arm.
func banditRewards(size, draw int) []float64 {
	const meansStream = 1 << 30 // of no run, so that a draw that equals the seed shares no numbers with the pulls
	means, noise := sample.Variates{Random: sample.ForRun(uint64(draw), meansStream)}, normalNoise()
	rewards := make([]float64, 0, size*len(noise))
	for range size {
		mean := means.Normal()
		for _, added := range noise {
			rewards = append(rewards, mean+added)
		}
	}
	return rewards
}

// RewardsOfRun gives the reward of each outcome in the world of a run, if the spec is of the testbed. Nothing else differs from
// one draw to another, so this is far quicker than building the world. For any other family it is nil.
func (s *Spec) RewardsOfRun(index int) []float64 {
	if !s.IsTestbed() {
		return nil
	}
	return banditRewards(*s.FamilySize, *s.OfRun(index).Draw)
}

// normalNoise is 64 equally likely quantiles of a standard normal, Φ⁻¹((i + ½)/64), scaled to variance 1. They are rounded to ten
// digits or so, since the last bits of Erfinv differ between machines.
var normalNoise = sync.OnceValue(func() []float64 {
	quantiles, variance := make([]float64, 64), 0.0
	for i := range quantiles {
		quantiles[i] = math.Erfinv(float64(2*i+1)/64 - 1)
		variance += quantiles[i] * quantiles[i] / 64
	}
	for i, quantile := range quantiles {
		quantiles[i] = math.Round(quantile/math.Sqrt(variance)*(1<<34)) / (1 << 34)
	}
	return quantiles
})
