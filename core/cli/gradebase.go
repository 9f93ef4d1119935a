package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/course/roster"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
	"example.com/mixwell/core/util/sheet"
)

// measured is one student's row under --base. A metric that has no value is nil.
type measured struct {
	minProbability, mixingTime, mixingKind, loss, learner, regret, toTarget any
	changed, notes                                                          []string
	unfinishedScript                                                        bool
}

func (c *Grade) gradeByBase(t *Terminal) error {
	opened, err := t.Open(c.Base)
	var base *analysis.Analysis
	if err == nil {
		base, err = new(analysis.Analyser).Analyse(opened.Scenario, InChild, mdp.Unpaced)
	}
	if err != nil {
		return fmt.Errorf("--base: %w", err)
	}
	err = fault.First(scenario.CheckKeys("--free", c.Free), fault.Within("--learner", c.Learner, 0, max(0, len(base.Scenario.Learners)-1)))
	if err != nil {
		return err
	}
	class, err := c.readClass(t, func(address string) bool {
		parsed, err := link.Parse(address, mdp.Unpaced)
		return err != nil || parsed.Scenario != nil && !isUnchanged(parsed, base.Scenario)
	})
	if err != nil {
		return err
	}
	rows := make([][]any, len(class.Students))
	t.eachOf(len(rows), "Grading", func(i int) {
		var m measured
		err := class.Students[i].Unreadable
		if err == nil {
			err = c.measure(&m, base, class.Students[i].Submission)
		}
		problem := ""
		if err != nil {
			problem = err.Error()
		} else if m.unfinishedScript {
			problem = "the script in the editor does not run; the metrics are for the last one that did"
		}
		rows[i] = slices.Concat([]any{class.Students[i].Line}, sheet.Cells(class.Students[i].Cells), []any{
			m.minProbability, m.mixingTime, m.mixingKind, m.loss, m.learner, m.regret, m.toTarget,
			strings.Join(m.changed, " "), problem, strings.Join(m.notes, ". "),
		})
	})
	added := []string{
		"line", "p_min", "mixing_time", "mixing_kind", "pruning_loss", "learner", "final_regret", "steps_to_target", "changed", "error", "notes",
	}
	header := sheet.Cells(slices.Concat(added[:1], class.HeaderBeside(added), added[1:]))
	return t.print(sheet.Bytes(append([][]any{header}, rows...)))
}

func isUnchanged(l *link.Link, base *scenario.Scenario) bool {
	return l.Scenario.Changes(base, scenario.CosmeticKeys()) == nil
}

// answerAmong passes over a link to the homework itself, and does not choose between different answers.
func answerAmong(text string, base *scenario.Scenario, pace mdp.Pace) (answer *link.Link, err error) {
	for _, address := range roster.Links(text) {
		switch parsed, err := link.Parse(address, pace); {
		case err != nil:
			return nil, err
		case parsed.Scenario == nil:
		case answer == nil || isUnchanged(answer, base):
			answer = parsed
		case !isUnchanged(parsed, base) && !isUnchanged(parsed, answer.Scenario):
			return nil, errors.New("there are several different links; keep the one to be graded")
		}
	}
	switch {
	case answer == nil:
		return nil, errors.New("no link")
	case isUnchanged(answer, base) && roster.HasOtherAddress(text):
		return nil, errors.New("one link is the homework's own, and the other can't be read; open it, and paste the address that it leads to")
	}
	return answer, nil
}

func (c *Grade) measure(m *measured, base *analysis.Analysis, text string) error {
	var cache analysis.Analyser
	pace := c.timed()
	parsed, err := answerAmong(text, base.Scenario, pace)
	if err != nil {
		return err
	}
	m.unfinishedScript = parsed.HasUnfinishedScript()
	m.changed = parsed.Scenario.Changes(base.Scenario, append(scenario.CosmeticKeys(), c.Free...))
	if err := challenge.CheckSteps(parsed.Scenario, base.Scenario); err != nil {
		return err
	}
	a, err := cache.Analyse(parsed.Scenario, InChild, pace)
	if err != nil {
		return err
	}
	m.notes = explorerNotes(a, base)
	if isUnchanged(parsed, base.Scenario) {
		m.notes = append(m.notes, "the link is the homework's own, unchanged")
	}
	if a, err = run.Final(a, pace); err != nil {
		return err
	}
	m.minProbability, m.loss = a.Chain.MinProbability(), a.Sub.Loss
	if err := m.addMixing(a, pace); err != nil || a.Scenario.Runs == 0 || c.Learner >= len(a.Scenario.Learners) {
		return err
	}

	// A learner's results do not depend on the others, and the target is the homework's.
	alone := *a.Scenario
	alone.Learners, alone.Target = alone.Learners[c.Learner:c.Learner+1], base.Scenario.Target
	if a, err = cache.Analyse(&alone, InChild, pace); err != nil {
		return err
	}
	results, err := run.All(a, 1, func(int) error { return pace() })
	if err != nil {
		return err
	}
	l := run.Summarise(a, results.Curves).Learners[0]
	m.learner, m.regret = l.Label, l.Final(run.Regret)
	if l.ToTarget != nil && l.ToTarget.Median != nil {
		m.toTarget = int(*l.ToTarget.Median)
	}
	return nil
}

// explorerNotes names an advantage that the homework's own explorer does not have.
func explorerNotes(a, base *analysis.Analysis) (notes []string) {
	spec := &a.Scenario.Explore
	if a.ReadsOptimum() && !base.ReadsOptimum() {
		notes = append(notes, fmt.Sprintf("the exploration policy (%s, %q) reads Q*, so it knows the answer", spec.Declared().Title, spec.Kind))
	}
	if a.Recorded() && !base.Recorded() {
		notes = append(notes, "the steps are a recording, which shows only that some program on the student's machine took them")
	} else if a.Learns() && !base.Learns() {
		notes = append(notes, fmt.Sprintf("the exploration policy (%s, %q) learns", spec.Declared().Title, spec.Kind))
	}
	if spec.Label == explore.BestLabel && base.Scenario.Explore.Label != explore.BestLabel {
		notes = append(notes, "the exploration policy comes from Best fixed policy")
	}
	return notes
}

func (m *measured) addMixing(a *analysis.Analysis, pace mdp.Pace) error {
	mixing, err := a.Mixing(pace)
	switch {
	case err != nil:
		return err
	case mixing == nil || mixing.Lazy:
		m.mixingKind = "none"
	case mixing.Exact:
		m.mixingTime, m.mixingKind = mixing.Steps, "exact"
	default:
		m.mixingTime, m.mixingKind = mixing.Steps, "lower bound"
	}
	return nil
}
