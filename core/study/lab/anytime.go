package lab

import (
	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
)

func anytime() Experiment {
	return Experiment{
		Name: "anytime", Title: "Letting α shrink as the steps go by", World: twoPrizes(), run: runAnytime,
		Claim: "If α falls with the number of steps t, here as t^(−2/3), no α has to be chosen. " +
			"In time the learners keep every state-action pair that the agent keeps returning to.",
		Settings: withRuns(6,
			Setting{Key: "budget", Label: "Steps", Default: 16e6, Low: 10_000, High: 1e8, Whole: true, Log: true}, phaseSetting()),
		Findings: []string{
			"firstKept", "firstRegret", "lastKept", "lastPhasedRegret", "lastRegret",
			"pairs",
		},
		Charts: []Chart{
			{Name: "kept", Title: "Pairs that the learners keep", X: "steps t", Y: "pairs kept", LogX: true},
			{Name: "regret", Title: "Regret, just before each new estimate of the kept pairs", X: "steps t", Y: "regret", LogX: true},
		},
	}
}

func runAnytime(b *bench) error {
	a, err := b.analyse(func(s *scenario.Scenario) {
		s.Detect, s.Alpha, s.Budget, s.Learners = scenario.DetectAnytime, 0, b.whole("budget"), b.learners()
	})
	if err != nil {
		return err
	}
	kept, truly, all := b.series(0, "by visit frequency", measured, polynomialColour), b.series(0, "by stationary probability", reference, polynomialColour), b.series(0, "all pairs", reference, neutral)
	indirect, phased := b.series(1, indirectLabel, measured, indirectColour), b.series(1, phasedLabel, measured, phasedColour)
	settled := b.series(1, settleLabel, measured, neutral)
	runs := make([]*run.Scored, b.whole("runs"))
	for index := range runs {
		runs[index] = run.NewScored(a, index)
	}
	// Each point is just before the next detection, when the learners have had longest with their kept set.
	for detection := 2048; detection/2 < a.Budget; detection *= 2 {
		step := min(detection-1, a.Budget)
		values, err := b.overRuns(func(index int) ([]float64, error) {
			scores, err := runs[index].ScoreAt(step, b.Pace)
			if err != nil {
				return nil, err
			}
			sub, err := runs[index].Sub(b.Pace)
			if err != nil {
				return nil, err
			}
			return append(regretsOf(scores), sub.Regret, float64(sub.Kept.Count())), nil
		})
		if err != nil {
			return err
		}
		t := float64(step)
		for i, s := range []*Series{indirect, phased, settled, kept} {
			s.addRuns(t, values[i])
		}
		_, alpha := runs[0].Detection()
		truly.add(t, float64(prune.Keep(a.Chain.P, alpha).Count()))
		all.add(t, float64(a.K()))
		if err := b.show(t / b.Settings["budget"]); err != nil {
			return err
		}
	}
	b.Findings["firstKept"], b.Findings["lastKept"], b.Findings["pairs"] = kept.Y[0], kept.last(), all.last()
	b.Findings["firstRegret"], b.Findings["lastRegret"], b.Findings["lastPhasedRegret"] = indirect.Y[0], indirect.last(), phased.last()
	b.remark(0, "The kept set goes from %v to %v of %s, and the model-based learner's regret goes from %v to %v.",
		kept.Y[0], kept.last(), counted(all.last(), "pair", "pairs"), indirect.Y[0], indirect.last())
	if a.Chain.MinProbability() == 0 {
		b.remark(0, "Some pair has stationary probability 0 under this exploration policy, so the kept set never becomes the whole MDP.")
	}
	return nil
}
