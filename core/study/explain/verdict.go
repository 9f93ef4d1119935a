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
	best, planner := words.Number(a.AtStart(a.Optimum.V), 3), words.Number(own.PlannerRegret, 3)
	agent := "The greedy policy on the agent's own Q has regret " + words.Number(float64(own.Regret), 3)
	d := &Diagnosis{Where: FaultsInWords(runs[0].Own.Untried, runs[0].Own.Wrong), Remarks: oddities(a, runs)}
	switch {
	case own.Limit == run.LimitNone:
		d.Headline = "Nothing holds it back."
		d.Evidence = fmt.Sprintf("The greedy policy on the agent's own Q has regret 0, so it is worth all of V* = %s. "+
			"A planner on the same steps has regret %s.", best, planner)
	case math.IsInf(float64(own.Regret), 1):
		d.Headline = "Its update holds it back."
		d.Evidence = fmt.Sprintf("The agent's own Q has diverged. A planner on the same steps has regret %s, where V* is %s.", planner, best)
	case own.Limit == run.LimitUpdate:
		d.Headline = "Its update holds it back, more than its exploration."
		d.Evidence = fmt.Sprintf("%s, but a planner on the same steps has regret %s, where V* is %s.", agent, planner, best)
		d.Remarks = append(d.Remarks, "Its target may be wrong. But it need not be a bug: a right update also lags if its step size is too small or too large.")
	default:
		d.Headline = "Its exploration holds it back."
		d.Evidence = fmt.Sprintf("%s, and even a planner on the same steps has regret %s, where V* is %s.", agent, planner, best)
	}
	if len(runs) > 1 {
		d.Evidence += " These are medians of " + words.Plural(len(runs), "run") + "." + disagreement(a, runs)
		if d.Where != "" {
			d.Where = "In the first run: " + d.Where
		}
	}
	return d
}

// disagreement counts the runs by their own verdicts, unless all have the same.
func disagreement(a *analysis.Analysis, runs []run.Curves) string {
	counts := map[string]int{}
	for _, c := range runs {
		counts[run.LimitOf(a.World, c.Own.Final(), c.Own.PlannerRegret)]++
	}
	var parts []string
	for _, limit := range [][2]string{{run.LimitExploration, "exploration"}, {run.LimitUpdate, "the update"}, {run.LimitNone, "nothing"}} {
		if count := counts[limit[0]]; count > 0 {
			parts = append(parts, fmt.Sprintf("%s in %d", limit[1], count))
		}
	}
	if len(parts) == 1 {
		return ""
	}
	return " The runs differ: the limit is " + strings.Join(parts, ", and ") + "."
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
	} else if a.Recorded() && a.Span() > 0 && !inAny(func(o run.Own) bool { return o.Changed }) {
		remarks = append(remarks, "The tracked table never changed. If the program makes a new table, track that one.")
	}
	for i, c := range runs {
		if at := slices.IndexFunc(c.Own.Readings, func(r run.OwnRegret) bool { return math.IsInf(r.Regret, 1) }); at >= 0 {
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
