package claims_test

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

func visitsSettle(s *student, link string) {
	distance := func(link string) float64 {
		r := run(link)
		visits := slices.Concat(r.Visits...)
		floats.Scale(1/floats.Sum(visits), visits)
		return totalVariation(visits, slices.Concat(r.Explore.Stationary...))
	}
	for _, link := range seeded(link, 3) {
		s.atLeast("the visits' distance from the shares after 1,000 steps", distance(link+"&budget=1000"), 0.1)
		s.atMost("their distance at the end", distance(link), 0.02)
	}
}

func stationaryLesson() account {
	raised := func(link string) bool { return exact(link).Explore.MinProbability > 3e-4 }
	return account{background: []string{
		"When an episode ends", "Each cell has four", "Let $C(s,s')$", "The number that matters", "Each is one",
		"No real agent can sample", "It has to get there", "The agent follows a", "Its states then form",
		"**What Kearns and Singh", "They take the Markov",
	}, claims: []claim{
		{`This policy slightly favours left: that action has weight 1.25, and the others 1.`, func(s *student) {
			r := exact(s.figure(1))
			for action, chance := range r.Explore.Policy[0] {
				weight := map[bool]float64{true: 1.25, false: 1}[r.Actions[action] == "left"]
				s.near("the chance of "+r.Actions[action], chance, weight/4.25, 1e-12)
			}
		}},
		{`How much rarer is the rarest pair than the commonest? Answer: About 500 times.
		The prizes and the pit end most episodes before they get far, which alone makes a factor of about 150.
		A bias compounds from one cell to the next, so even this slight one more than triples that.`, func(s *student) {
			unbiased := weighted(s.figure(1), object{"left": 1})
			rows := open(unbiased).Scenario.World.Map
			endless := floored(unbiased, func(row, col int) bool { return slices.Contains([]byte("gGX"), rows[row][col]) })
			s.near("the factor", exact(s.figure(1)).unevenness(), 500, 0.1)
			s.near("that with no bias", exact(unbiased).unevenness(), 150, 0.1)
			s.near("that with no prizes or pit either", exact(endless).unevenness(), 1, 1e-9)
			s.between("the bias's part", exact(s.figure(1)).unevenness()/exact(unbiased).unevenness(), 3, 4)
		}},
		{`Press **Play** to watch the visits build up.
		Drag the timeline above to its end, and switch the view between **Visits** and **Stationary**.
		The visit frequencies settle down, to the *stationary distribution*.`, func(s *student) { visitsSettle(s, s.figure(1)) }},
		{`We can compute it without taking a single step.
		In the long run, the stationary probability $\mu$ of each state must equal the flow into it:
		$$\mu(s') = \sum_s \mu(s)\, C(s,s').$$
		A pair's stationary probability is then $p(s,a) = \mu(s)\, \pi(a \mid s)$.`, func(s *student) {
			r := exact(s.figure(1))
			mu := r.stateShares()
			s.atMost("μ's distance from where 2,000 steps lead", totalVariation(mu, spread(s.figure(1), 2000)), 1e-9)
			for state, shares := range r.Explore.Stationary {
				s.near("p", shares[0], mu[state]*r.Explore.Policy[state][0], 1e-9)
			}
		}},
		{`Theorem 1 needs $m$ samples of *every* pair, and the rarest gets only one in $1/p_{\min}$ steps.
		Parallel sampling has $p_{\min} = 1/284$ here.
		This policy has about $1/25{,}000$, so it is nearly ninety times slower.`, func(s *student) {
			r := run(s.figure(1))
			s.near("the pairs", r.pairs(), 284, 0)
			s.near("1/p_min", 1/r.Explore.MinProbability, 25_000, 0.02)
			s.between("the slowdown", 1/r.Explore.MinProbability/r.pairs(), 85, 90)
			s.near("the fewest visits in a million steps", slices.Min(slices.Concat(r.Visits...)), 1e6/25_000, 0.5)
		}},
		{`That is easy to break. Set a weight to 0 below, and $p_{\min}$ is 0.`, func(s *student) {
			for _, action := range exact(s.figure(2)).Actions {
				s.near("p_min", exact(weighted(s.figure(2), object{action: 0})).Explore.MinProbability, 0, 0)
			}
		}},
		{`Raise p_min above 3e-4, with the four weights alone.`, func(s *student) { s.challenge(1, raised) }},
		{`Set left back to 1. Then raise right and down alike, towards the rarest corner, and stop as soon as the rarest
		pair is in another room.`, func(s *student) {
			leaning := func(weight float64) string {
				return weighted(s.figure(2), object{"left": 1, "right": weight, "down": weight})
			}
			weight := 1.0
			for weight < 10 && region(lowerRightRoom).has(exact(leaning(weight)).rarest()) {
				weight *= math.Pow(100, 1.0/80) // a notch of the slider
			}
			s.holds("stopping there meets the goal", raised(leaning(weight)))
			s.holds("going much further does not", !raised(leaning(1.5*weight)))
		}},
	}}
}
