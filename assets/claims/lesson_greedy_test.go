package claims_test

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

func countdownEarnsQ(s *student, link string) {
	r := experiment(link)
	promised, earned := r.curve("return", "max Q_h"), r.curve("return", "h steps of π_h, …, π_1")
	s.atMost("the gap between Q_h and the countdown", floats.Distance(promised.Y, earned.Y, math.Inf(1)), 1e-12)
	s.holds("the countdown's line is dashed", earned.Role == "reference")
}

func qIsNotItsPolicysValue(s *student, link string) {
	r := experiment(link)
	s.atMost("Q_10 over its policy's value",
		r.curve("return", "max Q_h").at(10)/r.curve("return", "π_h for ever").at(10), 0.45)
}

func greedyLossIsUnderItsBound(s *student, link string) {
	r := experiment(link)
	for i, qError := range r.curve("error", "value iteration").Y {
		s.atMost("the greedy policy's loss", r.curve("loss", "greedy π_h").Y[i], 2*qError/(1-twoPrizesGamma))
	}
}

// trapCostsTheHorizon checks the trap at the ends of its sliders. Staying once costs just under γ^H/(1−γ).
func trapCostsTheHorizon(s *student, link string) {
	for _, gamma := range []float64{0.8, 0.9, 0.99} {
		for _, length := range []float64{2, 30, 100} {
			f := experiment(fmt.Sprintf("%s&set=trapGamma=%v&set=horizon=%v", link, gamma, length)).Findings
			s.near("the countdown's loss", f["trapNonStationaryLoss"], math.Pow(gamma, length)/(1-gamma), 0.002)
			s.near("the ratio of the losses", f["trapStationaryLoss"]/f["trapNonStationaryLoss"], 1/(1-gamma), 1e-4)
		}
	}
}

func greedyLesson() account {
	losesLittle := func(label string) func(*student) {
		return func(s *student) {
			loss := experiment(s.figure(2)).curve("loss", label)
			for i, h := range loss.X {
				s.atMost("the loss", loss.Y[i], math.Pow(twoPrizesGamma, h)*twoPrizesSpan)
			}
		}
	}
	return account{background: []string{
		"The *greedy* policy", "Suppose that every", "One action may be", "At $\\gamma = 0.99$", "It also plays",
		"To separate the two", "Take a chain", "Start from a guess", "The arrows below", "The *policy value*",
		"The *optimal value*", "The lecture note \"Value",
	}, claims: []claim{
		{`Press **Sweep**, and watch the wrong ones turn round.`, func(s *student) {
			loss := experiment("#lab=value-iteration&set=sweeps=60")
			s.holds("the experiment has the figure's world",
				exact(ownWorld("#lab=value-iteration")).Optimal.Start == exact(s.figure(1)).Optimal.Start)
			greedy := loss.curve("loss", "greedy π_h")
			s.atLeast("what the arrows lose as it opens", greedy.at(12), 0.01)
			s.atMost("what they lose at the timeline's end", greedy.last(), 1e-9)
		}},
		{`After $h$ sweeps, is the largest $Q_h$ at the start equal to the value of $\pi_h$ there?
		Answer: No: it is the value of something else.
		The policy $\pi_h$ goes on for ever, and uses the same rule at every step.
		After ten sweeps $Q_h$ promises less than half of what its own greedy policy delivers.`,
			func(s *student) { qIsNotItsPolicysValue(s, s.figure(2)) }},
		{`$Q_h$ is the best return in $h$ steps, after which the world stops. The policy that does earn exactly $Q_h$
		counts down: it plays $\pi_h$, then $\pi_{h-1}$, and so on to $\pi_1$. Its dashed line lies on top of the line
		for $Q_h$. This countdown is a *non-stationary* policy, since its rule changes with time, whereas $\pi_h$ is
		*stationary*.`, func(s *student) { countdownEarnsQ(s, s.figure(2)) }},
		{`The same mistake can be made at every step, and the discounts add up to $1/(1-\gamma)$:
		$$V^*(s) - V^{\pi}(s) \le \frac{2E}{1-\gamma}.$$`,
			func(s *student) { greedyLossIsUnderItsBound(s, s.figure(2)) }},
		{`The countdown policy has a better guarantee, because it does not repeat a mistake.
		Whatever it does after its $H$ steps, it loses at most $\gamma^H B$, with no factor $1/(1-\gamma)$.`,
			losesLittle("π_h, …, π_1")},
		{`Starting from $Q_0 = 0$, the plain greedy policy happens to meet that bound too.`, losesLittle("greedy π_h")},
		{`That one error travels down the chain, arrives in sweep $H$, and makes staying look better.
		The policy $\pi_H$ then stays for ever. The countdown stays once, and moves on.
		The ratio of the two losses is 1/(1−γ). Choose γ for the ratio, and then H for the size.`,
			func(s *student) { trapCostsTheHorizon(s, s.figure(3)) }},
		{`Build a trap in which the stationary policy loses more than 50, while the countdown loses less than 2.`,
			func(s *student) {
				s.challenge(1, func(link string) bool {
					f := experiment(link).Findings
					return f["trapStationaryLoss"] > 50 && f["trapNonStationaryLoss"] < 2
				})
			}},
	}}
}
