// Package explain puts results in words: notes on the surprising ones, and what Theorem 1 says of them.
package explain

import (
	"errors"
	"fmt"
	"slices"

	"example.com/mixwell/core/exact/chain"
	"example.com/mixwell/core/exact/plan"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/words"
	"example.com/mixwell/core/world/grid"
)

// Notes explains the surprising results of an analysis. They are grouped by the card or the controls that show them.
type Notes struct {
	World    []string `json:"world,omitempty"`
	Explorer []string `json:"explorer,omitempty"`
	Chain    []string `json:"chain,omitempty"`
	SubMDP   []string `json:"subMDP,omitempty"`
}

// NotesOn puts the surprising results in words.
func NotesOn(a *analysis.Analysis, pace mdp.Pace) (Notes, error) {
	explorer, err := explorerNotes(a, pace)
	return Notes{World: worldNotes(a), Explorer: explorer, Chain: chainNotes(a), SubMDP: subNotes(a)}, err
}

func worldNotes(a *analysis.Analysis) (notes []string) {
	if a.Span() == 0 {
		notes = append(notes, "No reward is within reach, so every policy is optimal and there is nothing to learn.")
	}
	if a.Scenario.World.Redraw && a.Scenario.Runs > 1 {
		notes = append(notes, "Each run has a world of its own. The picture and the exact figures are for the first run's world.")
	}
	if w := &a.Scenario.World; w.IsMap() && !w.HasWind() { // without wind, a prize is reached only from next door
		legend, letters, cols := w.Legend(), w.Letters(), a.Placement.Cols
		inReach := make([]bool, len(letters))
		for _, cell := range a.Placement.Cells {
			for _, near := range [...]int{cell, cell - cols, cell + cols, cell - min(1, cell%cols), cell + min(1, cols-1-cell%cols)} {
				if near >= 0 && near < len(letters) {
					inReach[near] = true
				}
			}
		}
		for cell, letter := range letters {
			if reward := legend[letter].Reward; !inReach[cell] && letter != grid.Wall && reward != nil && *reward > 0 {
				return append(notes, fmt.Sprintf("No path leads to the prize at row %d, column %d.", cell/cols, cell%cols))
			}
		}
	}
	return notes
}

func explorerNotes(a *analysis.Analysis, pace mdp.Pace) ([]string, error) {
	if !a.Scenario.Walks() {
		return []string{"Parallel sampling tries every state-action pair in turn, so the learners do not depend on this policy."}, nil
	}
	if a.Recorded() {
		return recordingNotes(a), nil
	}
	if decay := a.Scenario.Explore.Values.Number("decay"); decay > 0 && decay < 1 {
		return []string{fmt.Sprintf("A half-life of %v steps ends exploring almost at once. "+
			"To multiply ε by %[1]v after each episode, clear it, and set “ε decay per episode” (epsilonFactor).", decay)}, nil
	}
	if a.Scenario.Explore.Label == explore.BestLabel {
		return nil, nil
	}
	if !slices.ContainsFunc(a.States, func(name string) bool { return a.Scenario.Explore.Overrides[name] == nil }) {
		return []string{"Every state has painted weights of its own, so the exploration policy's settings do nothing until the paint is cleared."}, nil
	}
	if !a.ReadsOptimum() {
		return nil, nil
	}
	note := "This exploration policy acts on the true Q*, so it already knows the answer"
	if !a.Detects() && a.Sub.Kept.Count() < a.K() {
		pruned, prunedErr := blindRegret(a, a.Sub.Kept, pace)
		whole, wholeErr := blindRegret(a, a.KeepAll(), pace)
		if err := errors.Join(prunedErr, wholeErr); err != nil || pruned < 0.8*whole {
			return []string{fmt.Sprintf("%s, and pruning leaks it to the learners: before any sample their regret is %s, where without pruning it would be %s.", note, words.Number(pruned, 2), words.Number(whole, 2))}, err
		}
	}
	return []string{note + ", and pruning can leak that to the learners."}, nil
}

func recordingNotes(a *analysis.Analysis) (notes []string) {
	if !a.HasValues {
		notes = append(notes, "The recording has no table of Q for every run, so there is no verdict on it. In Python, call env.track(Q) before training.")
	}
	for index := range a.Scenario.Runs {
		if slices.Max(a.CheckpointsOf(index)) < a.Budget {
			return append(notes, "Its runs differ in length, so each point of a curve counts only the runs that got that far.")
		}
	}
	return notes
}

// blindRegret is the regret of a learner with no samples, which picks uniformly among the kept actions.
func blindRegret(a *analysis.Analysis, kept mdp.Kept, pace mdp.Pace) (float64, error) {
	v, err := a.ValueOf(a.Greedy(make([]float64, a.K()), kept), a.Planner(), pace)
	regret, _ := plan.Shortfall(a.MDP, a.Optimum.V, v)
	return regret, err
}

func chainNotes(a *analysis.Analysis) (notes []string) {
	c := a.Chain
	if a.Learns() {
		return learningNotes(a)
	}
	if classes := len(c.Entered); classes > 1 {
		notes = append(notes, fmt.Sprintf("The agent gets trapped in one of %s closed classes (sets of states that it can't leave), so there is no mixing time. "+
			"The stationary probabilities weight each class by the probability of entering it, but each run sees only one.", words.Count(classes)))
	} else if c.Period > 1 {
		notes = append(notes, fmt.Sprintf("The Markov chain has period %s, so it never settles and has no mixing time. "+
			"The time shown is that of the lazy chain, which stays put half the time.", words.Count(c.Period)))
	}
	if c.Period == chain.MaxPeriod {
		notes = append(notes, fmt.Sprintf("Its period is larger than %s.", words.Count(chain.MaxPeriod)))
	}
	transient, untried, inTime := 0, 0, ""
	if a.TimeLimit() > 0 {
		inTime = " within the time limit"
	}
	for _, s := range c.Reached {
		if c.Class[s] < 0 {
			transient++
			continue
		}
		for k := a.First[s]; k < a.First[s+1]; k++ {
			if !c.Chooses(k) {
				untried++
			}
		}
	}
	switch unreached := a.N() - len(c.Reached); {
	case unreached > 0:
		notes = append(notes, fmt.Sprintf("This policy never %s, so p_min is 0.", confinement(a, unreached)+inTime))
	case transient > 0:
		notes = append(notes, fmt.Sprintf("The agent sooner or later leaves %s for good, so p_min is 0.", words.Plural(transient, "state")))
	case untried > 0:
		notes = append(notes, fmt.Sprintf("This policy never tries %s, so p_min is 0.", words.Plural(untried, "state-action pair")))
	case c.MinProbability() == 0:
		notes = append(notes, "The smallest stationary probabilities are above 0, but too small for a floating-point number.")
	}
	if len(a.Faint) > 0 {
		notes = append(notes, fmt.Sprintf("This policy gives %s a probability above 0 but under %s. "+
			"The stationary probabilities allow for that, but no run is long enough to take such a step.",
			words.Plural(len(a.Faint), "pair"), words.Number(mdp.MinChance, 1)))
	}
	return notes
}

// learningNotes is chainNotes for a learning agent. It does not remark on pairs that the agent's policy never tries,
// since that is usual for one that has learned.
func learningNotes(a *analysis.Analysis) []string {
	subject, firstPolicy := "If the agent stopped learning now, its Markov chain", "its initial policy"
	if a.PolicyIsCounted() {
		subject, firstPolicy = "The Markov chain of a fixed policy with the same action frequencies", "the uniform random policy (the program's own policy can't be read)"
	}
	switch c := a.Chain; {
	case a.Counted == 0:
		return []string{fmt.Sprintf("The agent has taken no step yet, so these are the stationary probabilities of %s, and every pair is kept.", firstPolicy)}
	case len(c.Entered) > 1:
		return []string{fmt.Sprintf("%s would be trapped in one of %s closed classes (sets of states that it can't leave), so there is no mixing time.",
			subject, words.Count(len(c.Entered)))}
	case c.Period > 1:
		return []string{fmt.Sprintf("%s would have period %s, so the mixing time is that of the lazy chain, which stays put half the time.",
			subject, words.Count(c.Period))}
	}
	return nil
}

// confinement completes "This policy never …", for a policy that leaves some states unreached.
func confinement(a *analysis.Analysis, unreached int) string {
	reached, place := a.Chain.Reached, a.Placement
	all := func(same func(a, b int) bool) bool {
		return !slices.ContainsFunc(reached, func(s int) bool { return !same(place.Cells[s], place.Cells[reached[0]]) })
	}
	switch first := place.Cells[reached[0]]; {
	case len(reached) == 1:
		return "leaves " + a.StateName(reached[0])
	case a.Scenario.World.IsMap() && place.Rows > 1 && all(func(x, y int) bool { return x/place.Cols == y/place.Cols }):
		return fmt.Sprintf("leaves row %d", first/place.Cols)
	case a.Scenario.World.IsMap() && place.Cols > 1 && all(func(x, y int) bool { return x%place.Cols == y%place.Cols }):
		return fmt.Sprintf("leaves column %d", first%place.Cols)
	}
	return fmt.Sprintf("reaches %s of the %s states", words.Count(unreached), words.Count(a.N()))
}

func subNotes(a *analysis.Analysis) (notes []string) {
	switch {
	case !a.Scenario.Walks():
		return []string{"Nothing is pruned under parallel sampling. The curve shows what α would cost if the steps came from the exploration policy."}
	case a.Undiscounted():
		return []string{"Nothing can be pruned at γ = 1, since a dead end would have no lowest value to take. Use γ = 0.999."}
	case a.Scenario.Detect == scenario.DetectAnytime:
		notes = append(notes, "The learners ignore this α: after t steps, they keep the pairs that have been visited at least t^(1/3) times.")
	case a.Scenario.Detect == scenario.DetectCounts:
		notes = append(notes, "The learners estimate which pairs to keep from the first tenth of the steps, and learn from the rest.")
	}
	if a.Sub.Kept.Count() == 0 {
		quantity := "stationary probability"
		if a.Counted > 0 {
			quantity = "visit frequency"
		}
		return append(notes, fmt.Sprintf("The sub-MDP is empty: α is above the largest %s of any pair, %s. There is nothing to learn until you lower α.",
			quantity, words.AtLeast(slices.Max(a.Shares), 3)))
	}
	if slices.ContainsFunc(a.Sub.DeadEnds, func(s int) bool { return a.Start[s] > 0 }) {
		notes = append(notes, "Every action of a start state is pruned, so the learners' policies choose at random there.")
	}
	return notes
}

// RunNotes explains why a learner that works in phases is held up in the given run. It speaks only of the first such.
func RunNotes(a *analysis.Analysis, r *run.Run) []string {
	for i, l := range r.Learners {
		waiter, waits := l.(learn.Waiter)
		if !waits || r.Steps == 0 || a.Span() == 0 {
			continue
		}
		if phases, slowest := waiter.Waiting(); slowest >= 0 {
			if odd := delay(a, phases, slowest); odd != "" {
				return []string{a.Scenario.Learners[i].Declared().Title + " " + odd}
			}
		}
	}
	return nil
}

// delay says what holds a learner up. It is empty if the learner only waits for the rarest pair in each phase, as is usual.
func delay(a *analysis.Analysis, phases, slowest int) string {
	done, pair := words.Plural(phases, "phase"), a.PairName(slowest)
	switch {
	case !a.Scenario.Walks():
		return fmt.Sprintf("has done %s. Each phase uses only m samples of each pair, so its error levels off.", done)
	case !a.Learns() && !a.Chain.Recurs(slowest):
		return fmt.Sprintf("is stuck after %s: it needs samples of the pair (%s), to which the agent never returns. An α above 0 prunes that pair.", done, pair)
	case phases == 0:
		return fmt.Sprintf("has not finished a phase: it is still waiting for samples of the pair (%s).", pair)
	}
	return ""
}
