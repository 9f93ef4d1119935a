package report

import (
	"errors"
	"io"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/sheet"
	"example.com/mixwell/core/util/words"
)

// writeRow adds a row to a sheet.
type writeRow func(cells ...any)

// writeSheet writes the rows of each entrant in turn. In a race, a first column names the entrant.
func (all Entrants) writeSheet(out io.Writer, header []any, rowsOf func(e Entrant, write writeRow) error) error {
	labelled := func(label string, cells []any) []any {
		if len(all) == 1 {
			return cells
		}
		return append([]any{label}, cells...)
	}
	w, names := sheet.NewWriter(out, labelled("explorer", header)...), all[0].Scenario.EntrantNames()
	for i, e := range all {
		if err := rowsOf(e, func(cells ...any) { w.Write(labelled(names[i], cells)...) }); err != nil {
			return scenario.OfEntrant(i, err)
		}
	}
	return w.Close()
}

// WriteCurves writes a CSV row for each learner, run and checkpoint.
func (all Entrants) WriteCurves(out io.Writer) error {
	header := []any{"learner", "label", "run", "steps"}
	predicts := slices.ContainsFunc(all[0].Scenario.Learners, func(l learn.Spec) bool { return l.Declared().Predicts })
	measures := slices.DeleteFunc(slices.Clone(run.Measures), func(m run.Measure) bool { return m.OfPrediction && !predicts })
	for _, measure := range measures {
		header = append(header, measure.Name)
	}
	return all.writeSheet(out, header, func(e Entrant, write writeRow) error {
		for i, spec := range e.Scenario.Learners {
			label := spec.Names().Label
			for index, curves := range e.Curves {
				for _, point := range curves.Points {
					row := []any{i, label, index, point.Step}
					for _, measure := range measures {
						row = append(row, valueIf(measure.OfPrediction == spec.Declared().Predicts, point.Scores[i].Of(measure.Name)))
					}
					write(row...)
				}
			}
		}
		return nil
	})
}

// WriteCosts writes a CSV row for each run and checkpoint, or else for each run and episode.
func (all Entrants) WriteCosts(out io.Writer, byEpisode bool) error {
	if !all[0].Scenario.Walks() {
		return errors.New("under parallel sampling no agent acts in the world, so there is no online performance to export")
	}
	header := []any{"run", "steps"}
	place := func(c run.Curves, i int) int { return c.Points[i].Step }
	if byEpisode {
		header[1], place = "episode", func(_ run.Curves, i int) int { return i + 1 }
	}
	var costs []int
	for i, cost := range run.Costs {
		if cost.ByEpisode == byEpisode {
			header, costs = append(header, cost.Name), append(costs, i)
		}
	}
	return all.writeSheet(out, header, func(e Entrant, write writeRow) error {
		for index, curves := range e.Curves {
			rows := make([][]any, len(curves.Series(costs[0])))
			for _, cost := range costs {
				for i, value := range curves.Series(cost) {
					rows[i] = append(rows[i], value)
				}
			}
			for i, row := range rows {
				write(append([]any{index, place(curves, i)}, row...)...)
			}
		}
		return nil
	})
}

// WritePairs writes a CSV row for each pair, with the visits and all Q values at the end of the first run, if any.
func (all Entrants) WritePairs(out io.Writer, pace mdp.Pace) error {
	ended := make(Entrants, len(all))
	for i, e := range all {
		first, a, err := firstRun(e.Analysis, e.First, pace)
		if err != nil {
			return scenario.OfEntrant(i, err)
		}
		ended[i] = Entrant{a, run.Results{First: first}}
	}
	header := []any{"state", "action", "policy", "stationary", "kept", "qOptimal", "qSubMDP", "visits"}
	for i := range ended[0].First.Learners {
		header = append(header, "qLearner"+words.Count(i))
	}
	withExplorerQ := slices.ContainsFunc(ended, func(e Entrant) bool { return e.First.ExplorerQ() != nil })
	if withExplorerQ {
		header = append(header, "qExplorer")
	}
	return ended.writeSheet(out, header, func(e Entrant, write writeRow) error {
		return pairRows(e.Analysis, e.First, withExplorerQ, write, pace)
	})
}

// valueIf gives a value, or else an empty cell.
func valueIf(exists bool, value float64) any {
	if exists {
		return value
	}
	return nil
}

func pairRows(a *analysis.Analysis, r *run.Run, withExplorerQ bool, write writeRow, pace mdp.Pace) (err error) {
	learned := make([][]float64, len(r.Learners))
	for i, l := range r.Learners {
		if learned[i], err = l.Q(pace); err != nil {
			return err
		}
	}
	explorerQ := r.ExplorerQ()
	for k, s := range a.StateOf {
		kept := a.Sub.Kept[k]
		row := []any{a.States[s], a.Actions[a.ActionOf[k]], a.Policy[k], a.Chain.P[k], kept, a.Optimum.Q[k], valueIf(kept, a.Sub.Q[k]), r.Visits[k]}
		for _, q := range learned {
			if q == nil { // of a learner of V^π
				row = append(row, nil)
			} else {
				row = append(row, valueIf(r.Kept[k], q[k]))
			}
		}
		if explorerQ != nil {
			row = append(row, explorerQ[k])
		} else if withExplorerQ {
			row = append(row, nil)
		}
		write(row...)
	}
	return nil
}
