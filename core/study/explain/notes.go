// Package explain puts results in words: notes on the odd ones, and what Theorem 1 says of them.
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

// Notes explains the odd results of an analysis, each beside the figure that it is about.
type Notes struct {
	World    []string `json:"world,omitempty"`
	Explorer []string `json:"explorer,omitempty"`
	Chain    []string `json:"chain,omitempty"`
	SubMDP   []string `json:"subMDP,omitempty"`
}

// NotesOn puts the odd results in words.
func NotesOn(a *analysis.Analysis, pace mdp.Pace) (Notes, error) {
	explorer, err := explorerNotes(a, pace)
	return Notes{World: worldNotes(a), Explorer: explorer, Chain: chainNotes(a), SubMDP: subNotes(a)}, err
}

func worldNotes(a *analysis.Analysis) (notes []string) {
	if a.Span() == 0 {
		notes = append(notes, "No reward is within reach, so every policy is optimal and there is nothing to learn.")
	}
	if w := &a.Scenario.World; w.IsMap() {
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
		return []string{"Parallel sampling tries every pair in turn, so the learners do not depend on this policy."}, nil
	}
	if a.Scenario.Explore.Label == explore.BestLabel {
		return nil, nil
	}
	if !slices.ContainsFunc(a.States, func(name string) bool { return a.Scenario.Explore.Overrides[name] == nil }) {
		return []string{"Every state has painted weights of its own, so the explorer's settings do nothing until those are cleared."}, nil
	}
	if !a.ReadsOptimum() {
		return nil, nil
	}
	note := "This explorer acts on the true Q*, so it already knows the answer"
	if !a.Detects() && a.Sub.Kept.Count() < a.K() {
		pruned, prunedErr := blindRegret(a, a.Sub.Kept, pace)
		whole, wholeErr := blindRegret(a, a.KeepAll(), pace)
		if err := errors.Join(prunedErr, wholeErr); err != nil || pruned < 0.8*whole {
			return []string{fmt.Sprintf("%s, and pruning leaks it: regret is %s before any sample, not %s.", note, words.Figure(pruned, 2), words.Figure(whole, 2))}, err
		}
	}
	return []string{note + ", and pruning can leak that to the learners."}, nil
}

// blindRegret is that of a learner with no samples.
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
		notes = append(notes, fmt.Sprintf("The walk gets trapped in one of %s closed classes, so it has no mixing time. The shares weight each class by its chance; any one walk sees only one.", words.Count(classes)))
	} else if c.Period > 1 {
		notes = append(notes, fmt.Sprintf("The walk has period %s, so it never settles and has no mixing time. The time shown is that of the lazy walk, which stays put half the time.", words.Count(c.Period)))
	}
	if c.Period == chain.MaxPeriod {
		notes = append(notes, fmt.Sprintf("Its period is larger than %s.", words.Count(chain.MaxPeriod)))
	}
	transient, untried := 0, 0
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
		notes = append(notes, fmt.Sprintf("This policy never %s, so p_min is 0.", confinement(a, unreached)))
	case transient > 0:
		notes = append(notes, fmt.Sprintf("The walk leaves %s for good, so p_min is 0.", words.Plural(transient, "state")))
	case untried > 0:
		notes = append(notes, fmt.Sprintf("This policy never tries %s, so p_min is 0.", words.Plural(untried, "pair")))
	case c.MinProbability() == 0:
		notes = append(notes, "The rarest shares are above 0, but too small for a floating-point number.")
	}
	if len(a.Faint) > 0 {
		notes = append(notes, fmt.Sprintf("This policy gives %s a chance above 0 but under %s. "+
			"The long-run shares allow for that, but no run is long enough to take such a step.",
			words.Plural(len(a.Faint), "pair"), words.Figure(mdp.MinChance, 1)))
	}
	return notes
}

// learningNotes speaks of the policy that an explorer holds only where that has no mixing time. That it leaves
// some pairs alone is no odd result.
func learningNotes(a *analysis.Analysis) []string {
	switch c := a.Chain; {
	case a.ScriptLearns():
		return scriptNotes(a)
	case a.Counted == 0:
		return []string{"It has taken no step yet, so these are the long-run shares of its first policy, and every pair is kept."}
	case len(c.Entered) > 1:
		return []string{fmt.Sprintf("If it stopped learning now, it would be trapped in one of %s closed classes, so there is no mixing time.", words.Count(len(c.Entered)))}
	case c.Period > 1:
		return []string{fmt.Sprintf("If it stopped learning now, its walk would have period %s, so the mixing time is that of the lazy walk, which stays put half the time.", words.Count(c.Period))}
	}
	return nil
}

// scriptNotes is learningNotes for a script, which holds no policy that can be read.
func scriptNotes(a *analysis.Analysis) []string {
	const walk = "A walk by its counts so far, n(s,a)/n(s), would"
	switch c := a.Chain; {
	case a.Counted == 0:
		return []string{"It has taken no step yet, and a script holds no policy that can be read, " +
			"so these are the long-run shares of the uniform walk, and every pair is kept."}
	case len(c.Entered) > 1:
		return []string{fmt.Sprintf("%s be trapped in one of %s closed classes, so there is no mixing time.",
			walk, words.Count(len(c.Entered)))}
	case c.Period > 1:
		return []string{fmt.Sprintf("%s have period %s, so the mixing time is that of the lazy walk, which stays put half the time.",
			walk, words.Count(c.Period))}
	}
	return nil
}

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
		return []string{"Nothing is pruned under parallel sampling. The curve shows what α would cost under the walk."}
	case a.Scenario.Detect == scenario.DetectAnytime:
		notes = append(notes, "The learners ignore this α: they keep what they have seen t^(1/3) times in t steps.")
	case a.Scenario.Detect == scenario.DetectCounts:
		notes = append(notes, "The learners estimate this set from the first tenth of the steps, and learn from the rest.")
	}
	if a.Sub.Kept.Count() == 0 {
		return append(notes, fmt.Sprintf("The sub-MDP is empty: α is above the commonest pair's share, %s. There is nothing to learn until you lower it.", words.AtLeast(slices.Max(a.Shares), 3)))
	}
	if slices.ContainsFunc(a.Sub.DeadEnds, func(s int) bool { return a.Start[s] > 0 }) {
		notes = append(notes, "A start has lost all its actions, so the learners act blindly there.")
	}
	return notes
}

// RunNotes explains the first learner that is held up by a phase, in the given run.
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

// delay is empty for a learner that merely waits for the rarest pair in each phase, as it does in every walk.
func delay(a *analysis.Analysis, phases, slowest int) string {
	done, pair := words.Plural(phases, "phase"), a.PairName(slowest)
	switch {
	case !a.Scenario.Walks():
		return fmt.Sprintf("has done %s. With m fixed, its error levels off.", done)
	case !a.Learns() && !a.Chain.Recurs(slowest):
		return fmt.Sprintf("is stuck after %s: it waits for %s, to which the walk never returns. An α above 0 prunes that pair.", done, pair)
	case phases == 0:
		return fmt.Sprintf("has not ended a phase: it is still waiting for %s.", pair)
	}
	return ""
}
