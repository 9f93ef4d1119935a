package explain

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/util/words"
)

// Diagnosis says in words whether exploration or the update holds back the values that an explorer holds.
type Diagnosis struct {
	Headline string   `json:"headline"`
	Evidence string   `json:"evidence"`        // the two regrets, beside V*
	Where    string   `json:"where,omitempty"` // the states at fault, in the first run
	Remarks  []string `json:"remarks,omitempty"`
}

// Diagnose is nil until every run has ended, and for an explorer that holds no values.
func Diagnose(a *analysis.Analysis, runs []run.Curves, own *run.OwnSummary) *Diagnosis {
	if own == nil || own.Limit == "" {
		return nil
	}
	optimum, regret, planned := a.AtStart(a.Optimum.V), float64(own.Regret), float64(own.PlannerRegret)
	d := &Diagnosis{
		Headline: headline(own.Limit, regret, planned, optimum),
		Where:    FaultsInWords(runs[0].Own.Untried, runs[0].Own.Wrong), Remarks: oddities(a, runs),
	}
	best := "the best possible value, V* = " + words.Number(optimum, 3)
	if a.Scenario.World.Redraw { // each run has a V* of its own
		best, d.Headline = "the best possible value", headline(own.Limit, regret, planned, 0)
	}
	d.Evidence = "Acting greedily on its own Q falls " + words.Number(regret, 3) + " short of " + best + ". That is its regret."
	planner := "has regret " + Regret(planned)
	switch {
	case own.Limit == run.LimitNone:
		d.Evidence = "Acting greedily on its own Q earns " + best + ", so its regret is 0."
	case math.IsInf(regret, 1) && slices.ContainsFunc(runs, hasDiverged):
		d.Evidence = "Its own Q has diverged, so it can't earn " + best + "."
	case math.IsInf(regret, 1):
		d.Evidence = "An agent that acts greedily on its own Q may never end an episode, so its regret is infinite."
	case own.Limit == run.LimitUpdate && a.PolicyIsCounted():
		d.Remarks = append(d.Remarks, "The update's target may be wrong, but it need not be a bug. A right update also lags with a poor step size, "+
			"if it is on-policy and still explores, as Sarsa does, or if it learns for another γ or other rewards than this world's.")
	case own.Limit == run.LimitExploration && planned >= regret:
		planner = "does no better: it " + planner
	case own.Limit == run.LimitExploration:
		planner = "still " + planner
	}
	d.Evidence += " A planner, which solves a model of the same steps, " + planner + "."
	if len(runs) > 1 {
		d.Evidence += " These are medians of " + words.Plural(len(runs), "run") + "." + disagreement(a, runs)
		if d.Where != "" {
			d.Where = "In the first run, o" + strings.TrimPrefix(d.Where, "O")
		}
	}
	return d
}

// headline adds to the verdict that little is lost, or that a planner loses much too.
func headline(limit string, regret, planned, optimum float64) string {
	if limit == run.LimitNone {
		return "Nothing holds it back."
	}
	text := "Its " + limit + " holds it back"
	switch {
	case regret <= 0.05*math.Abs(optimum):
		return text + ", but by only " + words.Number(100*regret/math.Abs(optimum), 2) + "% of V*."
	case limit == run.LimitUpdate && planned > regret/10:
		return text + ", and so does its exploration."
	}
	return text + "."
}

// Regret writes a regret. At γ = 1, that of a policy which may pay for ever is infinite.
func Regret(regret float64) string {
	if math.IsInf(regret, 1) {
		return "∞ (it never ends)"
	}
	return words.Number(regret, 3)
}

func hasDiverged(c run.Curves) bool { return c.Own.Readings[len(c.Own.Readings)-1].Diverged }

// disagreement counts the runs by their own verdicts, unless all have the same.
func disagreement(a *analysis.Analysis, runs []run.Curves) string {
	counts := map[string]int{}
	for _, c := range runs {
		counts[run.LimitOf(a.World, c.Own.Final(), c.Own.PlannerRegret)]++
	}
	var parts []string
	for _, limit := range [][2]string{{run.LimitExploration, "exploration"}, {run.LimitUpdate, "the update"}, {run.LimitNone, "nothing"}} {
		if count := counts[limit[0]]; count > 0 {
			parts = append(parts, fmt.Sprintf("%d by %s", count, limit[1]))
		}
	}
	if len(parts) == 1 {
		return ""
	}
	return " The runs differ in what holds them back: " + strings.Join(parts, ", ") + "."
}

// FaultsInWords counts the states at fault on the optimal route. It is empty if there are none.
func FaultsInWords(untried, wrong int) string {
	var parts []string
	if untried > 0 {
		parts = append(parts, "the best action was never tried in "+words.Plural(untried, "state"))
	}
	if wrong > 0 {
		parts = append(parts, "the best action was tried, but Q puts a wrong one first or level with it, in "+words.Plural(wrong, "state"))
	}
	if parts == nil {
		return ""
	}
	return "On the optimal route, " + strings.Join(parts, "; ") + "."
}

func oddities(a *analysis.Analysis, runs []run.Curves) (remarks []string) {
	inAny := func(holds func(run.Own) bool) bool {
		return slices.ContainsFunc(runs, func(c run.Curves) bool { return holds(c.Own) })
	}
	if a.Span() > 0 && !inAny(func(o run.Own) bool { return o.Rewarded }) {
		remarks = append(remarks, "The agent never saw a reward, so no update had anything to learn from.")
	} else if a.Recorded() && !inAny(func(o run.Own) bool { return o.Changed || o.Final() == 0 }) {
		remarks = append(remarks, "The tracked table never changed. If the program makes a new table, track that one.")
	}
	if first := runs[0]; a.Undiscounted() && first.Own.Untried+first.Own.Wrong == 0 && !hasDiverged(first) &&
		run.LimitOf(a.World, first.Own.Final(), 0) != run.LimitNone {
		remarks = append(remarks, "In the first run each greedy action is optimal by itself, but together they can loop for ever. At γ = 1 a delay costs nothing.")
	}
	for i, c := range runs {
		if at := slices.IndexFunc(c.Own.Readings, func(r run.OwnRegret) bool { return r.Diverged }); at >= 0 {
			table := "The table"
			if len(runs) > 1 {
				table = fmt.Sprintf("The table of run %d", i+1)
			}
			return append(remarks, fmt.Sprintf("%s has diverged: from step %s it holds NaN or an infinite value.",
				table, words.Count(c.Own.Readings[at].Step)))
		}
	}
	return remarks
}
