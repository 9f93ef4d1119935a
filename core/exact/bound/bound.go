// Package bound holds the formulas of Kearns and Singh's Theorem 1 and of their section 6, with constants.
//
// Every value lies in a range of width B. There are K pairs, and each bound fails with chance at most δ.
package bound

import (
	"math"

	"example.com/mixwell/core/mdp"
)

// Problem is what the bounds depend on.
type Problem struct {
	Span  float64 // B
	Gamma float64
	Pairs float64 // K; for L reward functions fixed in advance, K·L
	Delta float64
}

// For is the problem of learning the kept pairs of m.
func For(m *mdp.MDP, kept mdp.Kept, delta float64) Problem {
	return Problem{Span: m.Span(), Gamma: m.Gamma, Pairs: float64(kept.Count()), Delta: delta}
}

// Sweeps bounds ‖Q_h − Q*‖ after h sweeps of value iteration from 0: γ^h·B. H may be +Inf.
func (p Problem) Sweeps(h float64) float64 { return math.Pow(p.Gamma, h) * p.Span }

// Greedy bounds the worst-state regret of the greedy policy of any Q with this error: min(B, 2E/(1−γ)).
func (p Problem) Greedy(qError float64) float64 { return min(p.Span, mdp.ForEver(2*qError, p.Gamma)) }

// confidence is Λ = ln(2·K·U/δ), for a union over U estimates at each pair.
func (p Problem) confidence(unions float64) float64 { return math.Log(2 * p.Pairs * unions / p.Delta) }

// Hoeffding bounds the Q error after ℓ phases or sweeps with m samples a pair:
//
//	τ/(1−γ) + γ^ℓ·B,   τ = B·sqrt(Λ/(2m))
//
// U is ℓ for phased Q-learning, and 1 for the indirect learner at any one m.
func (p Problem) Hoeffding(m, sweeps, unions float64) float64 {
	return mdp.ForEver(p.Span*math.Sqrt(p.confidence(unions)/(2*m)), p.Gamma) + p.Sweeps(sweeps)
}

// Bernstein is the indirect learner's closer bound, with τ = sqrt(2σ²Λ/m) + 2BΛ/(3m).
func (p Problem) Bernstein(m, sweeps, unions, variance float64) float64 {
	lambda := p.confidence(unions)
	return mdp.ForEver(math.Sqrt(2*variance*lambda/m)+2*p.Span*lambda/(3*m), p.Gamma) + p.Sweeps(sweeps)
}

// Informative is the m past which Hoeffding's τ/(1−γ) falls below B, which any Q error is within anyway.
func (p Problem) Informative(unions float64) float64 {
	return math.Ceil(p.confidence(unions) / (2 * (1 - p.Gamma) * (1 - p.Gamma)))
}

// Variance is σ²: the largest variance of r + γ·v(s′) over the kept pairs.
func Variance(m *mdp.MDP, kept mdp.Kept, v []float64) float64 {
	amongStarts, largest := 0.0, 0.0
	for s, chance := range m.Start {
		amongStarts += chance * square(m.Gamma*(v[s]-v[m.Restart()]))
	}
	for k, outcomes := range m.Outcomes {
		mean, variance := m.Backup(k, v), 0.0
		for _, o := range outcomes {
			variance += o.Prob * square(o.Reward+m.Gamma*v[o.Next]-mean)
			if o.Next == m.Restart() {
				variance += o.Prob * amongStarts
			}
		}
		if kept[k] {
			largest = max(largest, variance)
		}
	}
	return largest
}

// Algorithm is one of the two that Theorem 1 covers. It is empty for any other.
type Algorithm string

// The algorithms.
const (
	Indirect Algorithm = "indirect"
	Phased   Algorithm = "phased"
)

// Basis is the counts that a learner's values rest on at some step, as the bounds need them. If Samples or Sweeps is 0,
// no bound holds yet.
type Basis struct {
	Samples float64 // m: the fewest behind a kept pair's value
	Sweeps  float64 // ℓ: the phases, or the sweeps
	Unions  float64 // U: the estimates at each pair that must all be close
}

// Sizes is what Theorem 1 asks for.
type Sizes struct {
	Sweeps  float64 // ℓ
	Samples float64 // m
	Calls   float64 // to PS(M)
}

// Sizes gives the ℓ and m that hold the worst-state regret to ε:
//
//	ℓ = max(1, ⌈ln(4B/(ε(1−γ))) / ln(1/γ)⌉),   m = ⌈8B²·Λ / (ε²(1−γ)⁴)⌉
func (p Problem) Sizes(epsilon float64, algorithm Algorithm) Sizes {
	sweeps := 1.0
	if ratio := 4 * p.Span / (epsilon * (1 - p.Gamma)); ratio > 1 {
		sweeps = max(1, math.Ceil(math.Log(ratio)/math.Log(1/p.Gamma)))
	}
	unions := 1.0
	if algorithm == Phased {
		unions = sweeps
	}
	samples := max(1, math.Ceil(8*square(p.Span/epsilon)*p.confidence(unions)/square(square(1-p.Gamma))))
	return Sizes{Sweeps: sweeps, Samples: samples, Calls: unions * samples}
}

// Walk bounds the steps in which a walk takes every kept pair m times. H is the longest expected wait for one.
//
//	( sqrt(h + (m−1)/p_min) + sqrt(h·ln(K/δ)) )²
func (p Problem) Walk(m, minProbability, h float64) float64 {
	return square(math.Sqrt(h+(m-1)/minProbability) + math.Sqrt(h*math.Log(p.Pairs/p.Delta)))
}

// Wait bounds h by the mixing time: (2·t_mix + 1)/p_min.
func Wait(mixingTime int, minProbability float64) float64 {
	return float64(2*mixingTime+1) / minProbability
}

func square(x float64) float64 { return x * x }
