package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/race"
	"example.com/mixwell/core/study/report"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/words"
)

// page lines up tab-separated columns.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) { fmt.Fprintf(&p.Builder, format+"\n", args...) }

func (p *page) print(out io.Writer) error {
	columns := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	_, err := io.WriteString(columns, Printable(p.String()))
	return errors.Join(err, columns.Flush())
}

func writeSummary(out io.Writer, a *analysis.Analysis, results *run.Results, whole *report.Report) (err error) {
	if results.First != nil {
		if a, err = results.First.Analysis(a, mdp.Unpaced); err != nil {
			return err
		}
	}
	notes, err := explain.NotesOn(a, mdp.Unpaced)
	if err != nil {
		return err
	}
	var p page
	s, explore := a.Scenario, &whole.Explore
	if s.Title != "" {
		p.line("%s\n", s.Title)
	}
	p.line("World\t%s, %s, γ = %v", words.Plural(a.N(), "state"), words.Plural(a.K(), "state-action pair"), s.Gamma)
	p.line("V* at the start\t%s", words.Number(whole.Optimal.Start, 4))
	p.line("Exploration policy\t%s", s.Explore.Describe())
	if a.Counted > 0 && a.PolicyIsCounted() {
		p.line("\nFor a fixed policy with the same action frequencies as the first run:")
	} else if a.Counted > 0 {
		p.line("\nIf the agent stopped learning at the end of the first run:")
	}
	if value := a.AtStart(explore.Value); math.IsInf(value, -1) {
		p.line("Policy value V^π\t-∞ at the start: it never ends")
	} else {
		p.line("Policy value V^π\t%s at the start", words.Number(value, 4))
	}
	p.line("Rarest pair\tp_min = %s, at %s", words.Number(explore.MinProbability, 3), a.PairName(a.Chain.Rarest))
	coverage := "infinite: it never tries some pair that the optimal policy uses"
	if explore.Coverage != nil {
		coverage = words.Number(*explore.Coverage, 3)
	}
	p.line("Coverage\t%s", coverage)
	if best := explore.BestMinProbability; best != nil {
		p.line("Best fixed policy\tp_min = %s", words.Number(*best, 3))
	}
	if s.TimeLimit > 0 {
		p.line("Time limit\t%s", words.Plural(s.TimeLimit, "step"))
	} else {
		p.line("Mixing time\t%s", mixingWords(explore))
	}
	if wait := explore.LongestWait; wait != nil {
		p.line("Longest wait\t%s steps", words.Number(*wait, 5))
	}
	remarks := slices.Concat(notes.World, notes.Explorer, notes.Chain)
	if !a.Undiscounted() {
		remarks = append(remarks, notes.SubMDP...)
		p.subMDP(a)
	}
	if results.First != nil {
		summary := run.Summarise(a, results.Curves)
		steps := s.Counted(a.Budget)
		if a.Recorded() && s.Runs > 1 {
			steps = "up to " + steps
		} else if !s.Walks() {
			steps += " of parallel sampling"
		}
		p.line("\nAfter %s, median of %s:", steps, words.Plural(summary.Finished, "run"))
		p.costs(summary)
		p.learners(a, summary)
		p.diagnosis(explain.Diagnose(a, results.Curves, summary.Own))
		remarks = append(remarks, explain.RunNotes(a, results.First)...)
	}
	if len(remarks) > 0 {
		p.line("\n%s", strings.Join(remarks, "\n"))
	}
	return p.print(out)
}

func (p *page) subMDP(a *analysis.Analysis) {
	regret := "learners settle at regret"
	if a.Counted > 0 {
		p.line("\nBy the visit frequencies in that run's %s:", words.Plural(a.Counted, "step"))
		regret = "the best policy that is left has regret"
	}
	p.line("Sub-MDP\tα = %v keeps %s of %s, with %s", a.Scenario.Alpha, words.Count(a.Sub.Kept.Count()), words.Plural(a.K(), "pair"), words.Plural(len(a.Sub.DeadEnds), "dead end"))
	p.line("Pruning\tloses at most %s; %s %s", words.AtMost(a.Sub.Loss, 3), regret, words.Number(a.Sub.Regret, 3))
}

func mixingWords(explore *report.ExploreReport) string {
	atLeast := ""
	if !explore.MixingExact {
		atLeast = "at least "
	}
	switch {
	case explore.MixingTime != nil:
		return atLeast + words.Plural(*explore.MixingTime, "step")
	case explore.LazyMixingTime != nil:
		return "none; the lazy chain, which stays put half the time, takes " + atLeast + words.Plural(*explore.LazyMixingTime, "step")
	}
	return "none"
}

// last writes the end of a band: its median, and its 10% and 90% quantiles.
func last(b run.Band) (median, spread string) {
	return words.Number(float64(b.Last.Median), 3), words.Number(float64(b.Last.Low), 3) + " to " + words.Number(float64(b.Last.High), 3)
}

func (p *page) diagnosis(d *explain.Diagnosis) {
	if d == nil {
		return
	}
	p.line("\n%s", d.Headline)
	for _, sentence := range append([]string{d.Evidence, d.Where}, d.Remarks...) {
		if sentence != "" {
			p.line("%s", sentence)
		}
	}
}

func (p *page) costs(summary *run.Summary) {
	if len(summary.Costs) > 0 {
		p.line("\nOnline performance\tMedian\t10–90%%")
	}
	for _, cost := range run.Costs {
		band, title := summary.Costs[cost.Name], cost.Title
		if len(band.Median) == 0 {
			continue
		}
		if cost.ByEpisode {
			title = "Episode " + words.Count(len(band.Median)) + ": " + cost.Quantity
		}
		median, spread := last(band)
		p.line("%s\t%s\t%s", title, median, spread)
	}
	for _, plot := range summary.Plots {
		band, end := plot.Band, len(plot.Steps)-1
		p.line("Plot %s\t%s\t%s to %s", fault.Quote(plot.Name), words.Number(band.Median[end], 3), words.Number(band.Low[end], 3), words.Number(band.High[end], 3))
	}
}

// learners has a table for the learners of Q, and one for those of V^π.
func (p *page) learners(a *analysis.Analysis, summary *run.Summary) {
	for _, predicts := range []bool{false, true} {
		headed := false
		for i, spec := range a.Scenario.Learners {
			if spec.Declared().Predicts != predicts {
				continue
			}
			header, row := learnerRow(a.Scenario, &summary.Learners[i], run.MeasuresOf(spec))
			if !headed {
				p.line("\n%s", strings.Join(header, "\t"))
			}
			headed = true
			p.line("%s", strings.Join(row, "\t"))
		}
	}
}

func learnerRow(s *scenario.Scenario, l *run.LearnerSummary, measures []run.Measure) (header, row []string) {
	header, row = []string{"Learner"}, []string{l.Label}
	for i, measure := range measures {
		header, row = append(header, measure.Title), append(row, explain.Regret(l.Final(measure.Name)))
		if i == 0 {
			_, spread := last(l.Bands[measure.Name])
			header, row = append(header, "10–90%"), append(row, spread)
		}
	}
	if l.ToTarget == nil {
		return header, row
	}
	unit, needed := "Steps", "not reached"
	if s.ByEpisode() {
		unit = "Episodes"
	}
	if l.ToTarget.Median != nil {
		needed = words.Count(int(*l.ToTarget.Median))
	}
	return append(header, fmt.Sprintf("%s to regret %v", unit, *s.Target)), append(row, needed)
}

// writeRace ranks the entrants by the cost with that name, or by their reward if the name is empty.
func writeRace(out io.Writer, all report.Entrants, cost string) error {
	s := all[0].Scenario
	if len(s.Rivals) == 0 || s.Runs == 0 || !s.Walks() {
		return nil
	}
	var runs [][]run.Curves
	for _, e := range all {
		runs = append(runs, e.Curves)
	}
	var p page
	ranking := race.Rank(s.EntrantNames(), runs, max(0, slices.Index(run.CostNames(), cost)))
	text := func(x run.Extended) string {
		if math.IsInf(float64(x), 0) {
			return "none"
		}
		return words.Number(float64(x), 3)
	}
	p.line("\nThe race, by %s. %s", ranking.Heading, ranking.Verdict)
	for i, place := range ranking.Places {
		if i == 0 {
			p.line("\nRank\tExploration policy\tMedian\t10–90%%")
		}
		rank := fmt.Sprint(place.Rank)
		if slices.ContainsFunc(ranking.Places, func(other race.Place) bool { return other.Rank == place.Rank && other.Entrant != place.Entrant }) {
			rank = "=" + rank
		}
		p.line("%s\t%s\t%s\t%s to %s", rank, place.Name, text(place.Median), text(place.Low), text(place.High))
	}
	return p.print(out)
}
