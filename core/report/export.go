package report

import (
	"cmp"
	"errors"
	"io"

	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/run"
	"example.com/mixwell/core/sheet"
	"example.com/mixwell/core/study"
	"example.com/mixwell/core/words"
)

// MaxTrace is the most steps that a trace may have.
const MaxTrace = 10_000_000

// CheckTrace refuses a run that is too long to write out.
func CheckTrace(a *study.Analysis) error {
	if a.Budget > MaxTrace {
		return fault.At("budget", "a trace is limited to %s steps; lower the budget", words.Count(MaxTrace))
	}
	return nil
}

// WriteTrace writes the steps of the first run as CSV.
func WriteTrace(a *study.Analysis, out io.Writer, pace mdp.Pace) error {
	if err := CheckTrace(a); err != nil {
		return err
	}
	w := sheet.NewWriter(out, "step", "state", "action", "reward", "next", "done")
	first := run.Plain(a.MDP, a.Source(0))
	first.Tap = func(steps []mdp.Step) {
		for i, step := range steps {
			next, ends := "", int(step.Next) == a.End()
			if !ends {
				next = a.States[step.Next]
			}
			w.Write(first.Steps+i+1, a.States[a.StateOf[step.Pair]], a.Actions[a.ActionOf[step.Pair]], step.Reward, next, ends)
		}
	}
	// Writing a step takes far longer than drawing it, so pace is called more often than a run would.
	const stepsPerPace = 1024
	for first.Steps < a.Budget {
		if err := cmp.Or(first.Advance(min(a.Budget, first.Steps+stepsPerPace), pace), pace()); err != nil {
			return err
		}
	}
	return w.Close()
}

// WriteCurves writes a CSV row for each learner, run and checkpoint.
func WriteCurves(a *study.Analysis, out io.Writer, runs []run.Curves) error {
	header := []any{"learner", "label", "run", "steps"}
	for _, measure := range run.Measures {
		header = append(header, measure.Name)
	}
	w, steps := sheet.NewWriter(out, header...), a.Checkpoints()
	for i, spec := range a.Scenario.Learners {
		label := spec.Names().Label
		for index, curves := range runs {
			for c, point := range curves.Points {
				row := []any{i, label, index, steps[c]}
				for _, figure := range point.Scores[i].Figures {
					row = append(row, figure)
				}
				w.Write(row...)
			}
		}
	}
	return w.Close()
}

// WriteCosts writes a CSV row for each run and checkpoint, or else for each run and episode.
func WriteCosts(a *study.Analysis, out io.Writer, runs []run.Curves, byEpisode bool) error {
	if !a.Scenario.Walks() {
		return errors.New("parallel sampling is no walk, so it has no costs to export")
	}
	header, steps := []any{"run", "steps"}, a.Checkpoints()
	place := func(i int) int { return steps[i] }
	if byEpisode {
		header[1], place = "episode", func(i int) int { return i + 1 }
	}
	var costs []int
	for i, cost := range run.Costs {
		if cost.ByEpisode == byEpisode {
			header, costs = append(header, cost.Name), append(costs, i)
		}
	}
	w := sheet.NewWriter(out, header...)
	for index, curves := range runs {
		rows := make([][]any, len(curves.Series(costs[0])))
		for _, cost := range costs {
			for i, figure := range curves.Series(cost) {
				rows[i] = append(rows[i], figure)
			}
		}
		for i, row := range rows {
			w.Write(append([]any{index, place(i)}, row...)...)
		}
	}
	return w.Close()
}

// WritePairs writes a CSV row for each pair, with the visits and all Q values at the end of the first run, if any.
func WritePairs(a *study.Analysis, out io.Writer, first *run.Run, pace mdp.Pace) error {
	r, a, err := firstRun(a, first, pace)
	if err != nil {
		return err
	}
	header := []any{"state", "action", "policy", "stationary", "kept", "qOptimal", "qSubMDP", "visits"}
	learned := make([][]float64, len(r.Learners))
	for i, l := range r.Learners {
		if learned[i], err = l.Q(pace); err != nil {
			return err
		}
		header = append(header, "qLearner"+words.Count(i))
	}
	own := r.ExplorerQ()
	if own != nil {
		header = append(header, "qExplorer")
	}
	ifKept := func(kept bool, value float64) any {
		if kept {
			return value
		}
		return nil
	}
	w := sheet.NewWriter(out, header...)
	for k, s := range a.StateOf {
		kept := a.Sub.Kept[k]
		row := []any{a.States[s], a.Actions[a.ActionOf[k]], a.Policy[k], a.Chain.P[k], kept, a.Optimum.Q[k], ifKept(kept, a.Sub.Q[k]), r.Visits[k]}
		for _, q := range learned {
			row = append(row, ifKept(r.Kept[k], q[k]))
		}
		if own != nil {
			row = append(row, own[k])
		}
		w.Write(row...)
	}
	return w.Close()
}
