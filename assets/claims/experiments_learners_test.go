package claims_test

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// learnerExperiments are those with a known model or parallel sampling.
func learnerExperiments() map[string]account {
	return map[string]account{
		"experiment value-iteration": valueIterationWords(), "experiment sample-rate": sampleRateWords(),
		"experiment log-n": logNWords(), "experiment sparse-model": sparseModelWords(),
		"experiment phased-gap": phasedGapWords(), "experiment many-rewards": manyRewardsWords(),
		"experiment learning-rate": learningRateWords(),
	}
}

// reports is the claim that a finding's blanks are the numbers that its charts show.
func reports(finding string, numbers func(result) []float64) claim {
	return claim{finding, func(s *student) {
		r := experiment(s.figure(1))
		s.says(r, finding, numbers(r)...)
	}}
}

func valueIterationWords() account {
	return account{background: []string{"Value iteration, sweep", "What the greedy policy"}, claims: []claim{
		{`After h sweeps Q is within γ^h·B of Q*, and its greedy policy loses at most 2/(1−γ) times that error.
		Each sweep multiplies the Q error by at most γ.`, func(s *student) {
			errorIsUnderItsBound(s, s.figure(1))
			greedyLossIsUnderItsBound(s, s.figure(1))
		}},
		{`Q_h is the best h-step return, not the value of its greedy policy.`, func(s *student) {
			countdownEarnsQ(s, s.figure(1))
			qIsNotItsPolicysValue(s, s.figure(1))
		}},
		{`A trap for the stationary policy.`, func(s *student) { trapCostsTheHorizon(s, s.figure(1)) }},
		reports(`After %s the Q error is %v, under a bound of %v, and the greedy policy loses %v.`, func(r result) []float64 {
			bound := math.Pow(twoPrizesGamma, 50) * twoPrizesSpan
			return []float64{50, r.curve("error", "value iteration").last(), bound, r.curve("loss", "greedy π_h").last()}
		}),
		reports(`Policy iteration is optimal after %s, but each update solves a linear system.`, func(r result) []float64 {
			loss := r.curve("loss", "policy iteration")
			return []float64{loss.X[slices.Index(loss.Y, 0)]}
		}),
		reports(`In the trap, the stationary policy loses %v and the non-stationary one %v: a factor of 1/(1−γ).`,
			func(result) []float64 { return []float64{4.235, 0.4235} }),
	}}
}

func sampleRateWords() account {
	const noNoise = `This world has no noise, so one sample of each pair gives a perfect model.
		Add some slip to see how fast the error falls.`
	return account{background: []string{"Q error and its bounds"}, claims: []claim{
		{`With m samples of each pair, the error falls as 1/√m.
		Theorem 1: under parallel sampling, both learners roughly halve their Q error with four times the samples.`,
			func(s *student) { errorsHalve(s, s.figure(1), 1) }},
		reports(`The fitted log-log slopes are %v for the model-based learner and %v for phased Q-learning. The
		theorem's is −½.`,
			func(r result) []float64 {
				return []float64{r.curve("error", "Model-based").slope(), r.curve("error", "Phased Q-learning").slope()}
			}),
		reports(`At the end, Hoeffding's bound is %v times the model-based error, and Bernstein's %v times.
		Hoeffding's falls below the largest error possible, B = %v, at %s of each pair.`, func(r result) []float64 {
			last := func(label string) float64 { return r.curve("error", label).last() }
			crossing := r.Settings["calls"] * math.Pow(last("Hoeffding")/15, 2)
			return []float64{last("Hoeffding") / last("Model-based"), last("Bernstein") / last("Model-based"), 15, crossing}
		}),
		{noNoise, func(s *student) {
			quick, still := s.figure(1)+"&set=calls=2000", ownWorld(s.figure(1))+"&slip=0"
			s.says(experiment(on(quick, still)), noNoise)
			s.atMost("the error after one call",
				run(still + "&sampling=parallel&budget=36").Learners[modelBased].QError.final(), 1e-6)
			s.near("the slope with some slip",
				experiment(on(quick, still+"&slip=0.1")).Findings["indirectSlope"], -0.5, 0.2)
		}},
	}}
}

func logNWords() account {
	return account{background: []string{"Here each state is", "Samples until the greedy"}, claims: []claim{
		{`The samples needed of each pair grow only as log N.
		Theorem 1: to find the best action in all N states at once, the samples needed of each state-action pair grow as log N.
		Every pair needs that many samples, so the total number of steps still grows as N·log N.`,
			func(s *student) { callsGrowAsLogN(s, s.figure(1), 1) }},
		reports(`Ten times as many states need %s of each pair in these runs, and %v by the exact formula.
		A straight line in log N explains %v of the variance.`, func(r result) []float64 {
			measured := r.curve("calls", "right in 1−δ of the runs")
			return []float64{measured.perDecade(), r.curve("calls", "exact formula").perDecade(), measured.straightness()}
		}),
	}}
}

func sparseModelWords() account {
	return account{background: []string{"Here half the states", "Memory", "Entries of the model"}, claims: []claim{
		{`A poor model can give a good policy.
		With few samples the model misses nearly every transition, yet its policy is close to optimal, and its memory
		grows as the number of states N, not as N².`, func(s *student) {
			poorModelActsWell(s, s.figure(1), 1)
			modelIsSparse(s, s.figure(1))
			s.near("the power of N in the bytes",
				experiment(s.figure(1)).curve("memory", "the learner").from(100).slope(), 1, 0.25)
		}},
		{`The model gets worse as the world grows. The model's policy hardly gets worse.`, func(s *student) {
			r := experiment(s.figure(1))
			distance, regret := r.curve("model", "Model-based"), r.curve("policy", "Model-based")
			s.holds("the distance only grows", slices.IsSorted(distance.Y))
			s.atLeast("its growth", distance.last()-distance.first(), 0.7)
			s.atMost("the regret's, as a share of a blind policy's",
				(regret.last()-regret.first())/r.Findings["blindRegret"], 0.07)
		}},
		reports(`At N = %v the model of one pair has %s on average. Its total variation distance from the
		true probabilities is %v, where 1 is the worst possible.`,
			func(r result) []float64 {
				perRow := r.curve("entries", "learned").last() / (4 * 2000)
				return []float64{2000, perRow, r.curve("model", "Model-based").last()}
			}),
		reports(`Its policy has worst-state regret %v, against %v for the uniform random policy.`, func(r result) []float64 {
			return []float64{r.curve("policy", "Model-based").last(), r.curve("policy", "uniform random policy").last()}
		}),
	}}
}

func phasedGapWords() account {
	return account{background: []string{"Q error, with the best"}, claims: []claim{
		{`Discarding samples costs a factor of log(1/ε).
		Phased Q-learning throws its samples away after each phase, and needs about log(1/ε) phases to reach error ε.
		So at equal error, the ratio of its samples to the model-based learner's also grows as log(1/ε).
		It grows as the ratio does, but is not the ratio.`, func(s *student) {
			gapGrowsAsLog(s, s.figure(1))
			for _, link := range seeded(s.figure(1), 2) {
				phases, ratio := experiment(link).curve("ratio", "best number of phases ℓ"), experiment(link).curve("ratio", "ratio of samples")
				s.atLeast("the straightness of the phases in log(1/ε)", phases.straightness(), 0.98)
				s.near("their growth", phases.last()/phases.first(), ratio.last()/ratio.first(), 0.3)
				s.atLeast("the phases over the ratio", slices.Min(phases.over(ratio)), 2)
			}
		}},
		{`Phased Q-learning's samples over the model-based learner's, at equal error.
		The samples that the model-based learner needs for a given error come from a fit to its curve, error² ∝
		1/samples.`, func(s *student) {
			r := experiment(s.figure(1))
			model, forgetful := r.curve("error", "Model-based"), r.curve("error", "Phased Q-learning")
			s.near("the power in the law", model.slope(), -0.5, 0.03)
			modelCalls := stat.GeometricMean(model.X, nil) * math.Pow(stat.GeometricMean(model.Y, nil)/forgetful.last(), 2)
			s.near("the last ratio", r.curve("ratio", "ratio of samples").last(), forgetful.lastX()/modelCalls, 1e-6)
		}},
		reports(`As the error falls from %v to %v, the ratio goes from %v to %v: %v more for each factor of ten.`,
			func(r result) []float64 {
				errors, ratio := r.curve("error", "Phased Q-learning"), r.curve("ratio", "ratio of samples")
				return []float64{errors.first(), errors.last(), ratio.first(), ratio.last(), ratio.perDecade()}
			}),
		reports(`The best number of phases goes from %v to %v.`, func(r result) []float64 {
			calls := r.curve("error", "Phased Q-learning")
			return []float64{calls.X[0] / 100, calls.lastX() / 1e9}
		}),
	}}
}

func manyRewardsWords() account {
	const allCounted = `Phased Q-learning takes m samples of every pair in each of its %v phases, and all of them
		are counted.`
	return account{background: []string{"Here each reward function", "It must know the reward"}, claims: []claim{
		{`The samples needed for L reward functions grow only as log L.
		One set of samples serves L reward functions at once, for either learner, and its size need grow only as log L.`,
			func(s *student) { rewardsCostLogL(s, s.figure(1), 2) }},
		{`Samples needed for a given error, over all L reward functions. Worst Q error, when phased Q-learning gets
		36 times the samples. ` +
			allCounted, func(s *student) {
			r := experiment(s.figure(1))
			s.says(r, allCounted, 36)
			for learner, calls := range map[string]float64{"Model-based": 100, "Phased Q-learning": 36 * 100} {
				for i, qError := range r.curve("error", learner).Y {
					s.near("the cost for "+learner, r.curve("cost", learner).Y[i], calls*qError*qError, 0.01)
				}
			}
			s.atLeast("the phased cost over the model's",
				slices.Min(r.curve("cost", "Phased Q-learning").over(r.curve("cost", "Model-based"))), 10)
		}},
		reports(`Compared with one reward function, %v of them need %v times the samples for the model-based learner,
		and %v times for phased Q-learning.`,
			func(r result) []float64 {
				growth := func(c curve) float64 { return c.last() / c.first() }
				return []float64{1000, growth(r.curve("cost", "Model-based")), growth(r.curve("cost", "Phased Q-learning"))}
			}),
	}}
}

func learningRateWords() account {
	const noNoise = `This world has no noise, so a large step size costs nothing, and the slopes can be far steeper.
		Add some slip.`
	return account{background: []string{"Kearns and Singh remark", "One state that pays", "A whole world"}, claims: []claim{
		{`Q-learning is slow with step size 1/t. For γ > ½ they do not: the error falls only as t^−(1−γ).`,
			func(s *student) { harmonicSlopeFollowsGamma(s, s.figure(1)) }},
		{`A step size that shrinks more slowly mends it.`, func(s *student) { slowerRatesMendIt(s, s.figure(1), 1) }},
		reports(`With step size 1/t and no noise, the error after a million updates is %v, on a true value of %v. Its
		log-log slope is %v, and −(1−γ) is %v.`, func(result) []float64 { return []float64{2.35, 10, -0.1, -0.1} }),
		reports(`Over the last two factors of ten, the log-log slopes are %v for step size 1/t, %v for 1/t^ω, %v for
		the rescaled step size and %v for the
		constant one. Theorem 1's is −½.`, func(r result) (slopes []float64) {
			for _, rate := range []string{harmonicRate, "Q-learning, η = 1/t^0.8", "Q-learning, η = rescaled", constantRate} {
				slopes = append(slopes, r.curve("scenario", rate).from(1000).slope())
			}
			return slopes
		}),
		{noNoise, func(s *student) {
			hasty, still := s.figure(1)+"&set=calls=1000&set=step=1&set=omega=0.5", ownWorld(s.figure(1))+"&slip=0"
			r := experiment(on(hasty, still))
			s.says(r, noNoise)
			s.atMost("the error at rate 1", r.Findings["constantError"], 1e-9)
			s.atMost("the slope at ω = 0.5", r.Findings["polynomialSlope"], -1)
			s.atLeast("the error at rate 1 with slip",
				experiment(on(hasty, still+"&slip=0.1")).Findings["constantError"], 0.5)
		}},
	}}
}
