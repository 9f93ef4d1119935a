package claims_test

import (
	"math"
	"slices"
)

// mixingIsPaidOnce reads the chart of the two rooms with an ever rarer door, where 1/p_min is 8.
func mixingIsPaidOnce(s *student, link string, seeds int) {
	for _, link := range seeded(link, seeds) {
		r := experiment(link)
		one, many := r.curve("mixing", "one call"), r.curve("mixing", "many calls")
		s.near("the samples of each pair", r.Settings["many"], 10_000, 0)
		s.near("the growth of the mixing time", one.lastX()/one.X[0], 100, 0.15)
		s.atLeast("the growth of one call's cost", one.last()/one.first(), 15)
		s.atMost("that of many calls' cost", many.last()/many.first(), 1.15)
		s.near("the steps for each of many", many.last(), 8, 0.15)
	}
}

func oneCallIsUnderThePapersBound(s *student, link string) {
	r := experiment(link)
	for _, chart := range []string{"mixing", "rarity"} {
		ratios := r.curve(chart, "one call").over(r.curve(chart, "(2·t_mix+1)/p_min"))
		s.between("one call's steps over (2·t_mix+1)/p_min", slices.Max(ratios), 0.1, 0.5)
	}
}

func mixingLesson() account {
	return account{background: []string{
		"They do not say", "The chart shows how far", "Every $t_{\\text{mix}}$ steps", "Multiply Theorem 1",
		"Stationary probabilities tell", "Kearns and Singh argue",
	}, claims: []claim{
		{`Below, every pair has the same stationary probability, but an agent that starts on the left has to find
		the door. Press **Play** to see where it may be after $t$ steps.`, evenButSlow},
		{`The *mixing time* $t_{\text{mix}}$ is the first $t$ at which this distance is at most $1/4$, from every start.
		After that long, the Markov chain has mostly forgotten where it began.`, func(s *student) {
			r := exact(s.figure(1))
			distance := func(steps float64) float64 {
				return totalVariation(spread(s.figure(1), int(steps)), r.stateShares())
			}
			s.atMost("the distance at t_mix", distance(r.Explore.MixingTime), 0.25)
			s.atLeast("the distance a little earlier", distance(0.95*r.Explore.MixingTime), 0.25)
		}},
		{`So sampling every pair once, as one parallel call does, takes a number of steps that is polynomial in
		$t_{\text{mix}} / p_{\min}$.`,
			func(s *student) { oneCallIsUnderThePapersBound(s, s.figure(2)) }},
		{`A narrower door makes the mixing time 100 times longer, and leaves $p_{\min}$ as it is.
		We want 10,000 samples of every pair. How much longer does that take? Answer: Hardly any longer.
		Each visit to a pair gives an independent outcome, however the agent got there.
		So there is no need to wait between samples, and over a long run only the stationary probabilities count.
		Mixing is paid for once, not in every call.`, func(s *student) { mixingIsPaidOnce(s, s.figure(2), 2) }},
		{`Let $h$ be the longest expected wait for any pair, which is at most $(2t_{\text{mix}}+1)/p_{\min}$.`,
			func(s *student) {
				for _, link := range []string{s.figure(1), "#example=two-prizes", "#example=river-swim"} {
					walk := exact(link).Explore
					s.between("h", walk.LongestWait, 1/walk.MinProbability, (2*walk.MixingTime+1)/walk.MinProbability)
				}
			}},
		{`With probability $1-\delta$, the steps for $m$ calls are at most
		$$\left( \sqrt{h + (m-1)/p_{\min}} + \sqrt{h \ln(K/\delta)} \right)^2,$$
		which is about $m/p_{\min}$ for large $m$.`, func(s *student) {
			walk, r := exact(twoRooms(0.001, 0.5)).Explore, experiment(s.figure(2))
			h := walk.LongestWait
			perCall := func(m float64) float64 {
				return math.Pow(math.Sqrt(h+(m-1)/walk.MinProbability)+math.Sqrt(h*math.Log(8/0.05)), 2) / m
			}
			s.near("the bound that is drawn", r.curve("mixing", "bound for one call").last(), perCall(1), 1e-6)
			s.atMost("one call in a slow run", slices.Max(r.curve("mixing", "one call").High), perCall(1))
			s.atMost("each of many in a slow run", slices.Max(r.curve("mixing", "many calls").High), perCall(10_000))
			s.near("the bound for each of a billion", perCall(1e9), 1/walk.MinProbability, 0.01)
		}},
		{`Bring the mixing time under 190 steps, and keep p_min above 0.0015.`, func(s *student) {
			s.challenge(1, mixesSoon)
		}},
		{`More weight towards the far room only makes it hard to come back.
		Keep left and right equal, and spend fewer steps on up and down.`, func(s *student) {
			for _, weight := range []float64{1.1, 1.2, 1.5, 3} {
				s.holds("leaning misses the goal", !mixesSoon(weighted(s.figure(3), object{"right": weight})))
			}
			leaning := exact(weighted(s.figure(3), object{"right": 1.2}))
			s.atLeast("the mixing time when leaning",
				leaning.Explore.MixingTime, 1.2*exact(s.figure(3)).Explore.MixingTime)
			s.holds("fewer steps up and down meet it", mixesSoon(weighted(s.figure(3), object{"up": 0.5, "down": 0.5})))
		}},
	}}
}

func mixesSoon(link string) bool {
	walk := exact(link).Explore
	return walk.MixingTime < 190 && walk.MinProbability > 0.0015
}
