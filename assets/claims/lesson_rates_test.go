package claims_test

import (
	"fmt"
	"math"
)

const (
	harmonicRate = "Q-learning, η = 1/t"
	constantRate = "Q-learning, η = 0.1"
)

func harmonicSlopeFollowsGamma(s *student, link string) {
	for _, gamma := range []float64{0.3, 0.45, 0.6, 0.9} {
		r := experiment(fmt.Sprintf("%s&set=calls=1000&set=gamma=%v", link, gamma))
		slope := r.curve("single", harmonicRate).from(100).slope()
		s.near("the slope", slope, gamma-1, 0.01)
		s.holds("it keeps up with Theorem 1 just when γ is below ½", slope < -0.5 == (gamma < 0.5))
	}
}

func slowerRatesMendIt(s *student, link string, seeds int) {
	for _, link := range seeded(link, seeds) {
		f := experiment(link).Findings
		for _, rate := range []string{"polynomial", "rescaled"} {
			s.atMost("the "+rate+" rate's error over that of 1/t", f[rate+"Error"]/f["harmonicError"], 0.15)
			s.atMost("its slope", f[rate+"Slope"], -0.3)
		}
	}
}

func ratesLesson() account {
	return account{background: []string{
		"Ordinary Q-learning", "Kearns and Singh remark", "Szepesvári", "These two learners",
		"It is a *temporal-difference*", "The fraction $\\eta$", "The natural schedule",
	}, claims: []claim{
		{`The one marked 1/t falls behind.`, func(s *student) {
			for _, link := range seeded(s.figure(1), 10) {
				learners := run(link).Learners
				s.atLeast("its error over the other's", learners[0].QError.final()/learners[1].QError.final(), 2)
			}
		}},
		{`There is one state and one action, which pays 1. Nothing is random, and $\gamma = 0.9$, so $Q^* = 10$.
		What is the error after a million updates with step size $1/t$? Answer: More than 2.
		The early targets were built on values near 0.
		A plain average never forgets them, and the later targets are built on that average.`, func(s *student) {
			targets, q := 0.0, 0.0
			for t := 1.0; t <= 1e6; t++ {
				targets += 1 + 0.9*q
				q = targets / t
			}
			shown := experiment(s.figure(2)).curve("single", harmonicRate).at(1e6)
			s.near("the error, against a plain average's", shown, 10-q, 1e-6)
			s.atLeast("the error", shown, 2.2)
		}},
		{`With one state, each update multiplies the error by $1 - (1-\gamma)/t$.
		The product of these is about $$t^{-(1-\gamma)}.$$
		At $\gamma = 0.9$, halving the error takes a thousand times the samples, where Theorem 1 asks for four times.`,
			func(s *student) {
				errors := experiment(s.figure(2)).curve("single", harmonicRate)
				s.near("the third update's factor", errors.at(3)/errors.at(2), 1-0.1/3, 1e-9)
				s.near("the product", errors.at(1e6)/10, math.Pow(1e6, -0.1), 0.1)
				s.near("what a thousand times the samples leave", errors.at(1e6)/errors.at(1000), 0.5, 0.01)
			}},
		{`Their remark is false for $\gamma > 1/2$. Drag $\gamma$ below 0.5 to see the step size $1/t$ recover.`,
			func(s *student) { harmonicSlopeFollowsGamma(s, s.figure(2)) }},
		{`The step size must shrink more slowly, so that old targets fade. Two schedules work:
		- a polynomial one, $\eta = 1/t^{\omega}$ with $\omega$ between 0.5 and 1, such as 0.8;
		- a rescaled one, $\eta = 1/(1 + (1-\gamma)(t-1))$.`,
			func(s *student) { slowerRatesMendIt(s, s.figure(3)+"&set=omega=0.8", 2) }},
		{`A constant step size forgets fastest, but it never averages the noise away, so its error levels off.`,
			func(s *student) {
				for _, link := range seeded(s.figure(3)+"&set=omega=0.8", 2) {
					r := experiment(link)
					for _, other := range []string{harmonicRate, "Q-learning, η = 1/t^0.8", "Q-learning, η = rescaled"} {
						s.atMost("its error with no noise, over that of "+other,
							r.curve("single", constantRate).at(1000)/r.curve("single", other).at(1000), 0.1)
					}
					s.between("its late slope with noise",
						r.curve("scenario", constantRate).from(1000).slope(), -0.15, 0.15)
				}
			}},
		{`Choose ω so that the polynomial schedule ends with a Q error below 0.12.`, func(s *student) {
			s.challenge(3, func(link string) bool { return experiment(link).Findings["polynomialError"] < 0.12 })
		}},
		{`In a noisy world there is a balance to strike.
		Too large an ω remembers the bad start. Too small a one chases the noise.`, func(s *student) {
			for _, omega := range []string{"0.3", "0.95"} {
				s.atLeast("the error at ω = "+omega,
					experiment(s.figure(3) + "&set=omega=" + omega).Findings["polynomialError"], 0.3)
			}
			noiseless := on(s.figure(3)+"&set=omega=0.3", ownWorld(s.figure(3))+"&slip=0")
			s.atMost("the error at ω = 0.3 with no noise", experiment(noiseless).Findings["polynomialError"], 1e-6)
		}},
	}}
}
