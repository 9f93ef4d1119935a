package report

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/sheet"
	"example.com/mixwell/core/util/words"
)

// MaxTrace is the most steps that a trace may have.
const MaxTrace = 10_000_000

// CheckTrace refuses a run that is too long to write out.
func (all Entrants) CheckTrace() error {
	if slices.ContainsFunc(all, func(e Entrant) bool { return e.FirstRunSteps() > MaxTrace }) {
		return fault.At("budget", "a trace is limited to %s steps; lower the budget", words.Count(MaxTrace))
	}
	return nil
}

// WriteTrace writes the steps of each entrant's first run as CSV.
func (all Entrants) WriteTrace(out io.Writer, pace mdp.Pace) error {
	if err := all.CheckTrace(); err != nil {
		return err
	}
	t := tracer{out: out, truncates: slices.ContainsFunc(all, func(e Entrant) bool { return e.CutsEpisodes() })}
	header := []any{"step", "state", "action", "reward", "next", "done"}
	if t.truncates {
		header = append(header, "truncated")
	}
	if len(all) > 1 {
		header = append([]any{"explorer"}, header...)
	}
	t.text = sheet.Line(header...)
	for i, name := range all[0].Scenario.EntrantNames() {
		var head []byte
		if len(all) > 1 {
			head = sheet.Line(name, nil)
			head = head[:len(head)-1]
		}
		if err := t.writeRun(all[i].Analysis, head, pace); err != nil {
			return scenario.OfEntrant(i, err)
		}
	}
	_, err := out.Write(t.text)
	return err
}

// tracer writes rows. A run has few different steps, so each is put in words only once.
type tracer struct {
	out       io.Writer
	truncates bool   // there is a column for that
	text      []byte // yet to be written
}

// tracedStep is all that a row says, but for the step's number.
type tracedStep struct {
	mdp.Step
	truncated bool
}

// writeRun starts each row with head.
func (t *tracer) writeRun(a *analysis.Analysis, head []byte, pace mdp.Pace) error {
	const stepsPerWrite = 1 << 13
	first, length := run.Plain(a.MDP, a.Source(0)), a.FirstRunSteps()
	rows := map[tracedStep][]byte{}
	first.Tap = func(steps []mdp.Step) {
		for i, step := range steps {
			traced := tracedStep{step, i == len(steps)-1 && first.Truncated()}
			row := rows[traced]
			if row == nil {
				row = t.row(a, traced)
				rows[traced] = row
			}
			t.text = append(strconv.AppendInt(append(t.text, head...), int64(first.Steps+i+1), 10), row...)
		}
	}
	for first.Steps < length {
		if err := cmp.Or(first.Advance(min(length, first.Steps+stepsPerWrite), pace), pace()); err != nil {
			return err
		}
		if _, err := t.out.Write(t.text); err != nil {
			return err
		}
		t.text = t.text[:0]
	}
	return nil
}

// row is a step's line, from the comma after its number.
func (t *tracer) row(a *analysis.Analysis, step tracedStep) []byte {
	next, ends := "", int(step.Next) == a.End()
	if !ends {
		next = a.States[step.Next]
	}
	cells := []any{nil, a.States[a.StateOf[step.Pair]], a.Actions[a.ActionOf[step.Pair]], step.Reward, next, ends}
	if t.truncates {
		cells = append(cells, step.truncated)
	}
	return sheet.Line(cells...)
}
