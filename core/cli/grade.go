package cli

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"example.com/mixwell/core/explore"
	"example.com/mixwell/core/fault"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/run"
	"example.com/mixwell/core/scenario"
	"example.com/mixwell/core/sheet"
	"example.com/mixwell/core/study"
)

// Grade is the command that runs a class's links.
type Grade struct {
	Links   string        `arg:"" help:"A CSV file with a row for each student, as a course platform exports it."`
	Base    string        `required:"" placeholder:"SCENARIO" help:"The homework's scenario."`
	Free    []string      `placeholder:"KEYS" help:"The keys that students may change, such as explore,alpha."`
	Column  string        `placeholder:"NAME" help:"The heading or number of the column of links, if more than one has them."`
	Learner int           `help:"The learner whose regret is reported, from 0."`
	Timeout time.Duration `default:"60s" help:"The longest that one link may take."`
}

// mark is one student's row. A figure that does not exist is nil.
type mark struct {
	minProbability, mixingTime, mixingKind, loss, learner, regret, toTarget any
	changed                                                                 []string
	draft                                                                   bool
	err                                                                     error
}

// Run gives every student a row, whatever their link holds.
func (c *Grade) Run(t *Terminal) error {
	opened, err := t.Open(c.Base)
	if err != nil {
		return fmt.Errorf("--base: %w", err)
	}
	base := opened.Scenario
	if err := fault.First(scenario.CheckKeys("--free", c.Free), fault.Within("--learner", c.Learner, 0, max(0, len(base.Learners)-1))); err != nil {
		return err
	}
	data, err := t.read(c.Links)
	if err != nil {
		return err
	}
	class, err := readRoster(data, c.Column)
	if err != nil {
		return err
	}

	marks, bar := make([]mark, len(class.students)), t.progress(len(class.students), "Grading")
	var shared study.Study
	var group sync.WaitGroup
	slots := make(chan struct{}, min(4, runtime.GOMAXPROCS(0)))
	for i, student := range class.students {
		slots <- struct{}{}
		group.Go(func() {
			marks[i].err = c.mark(&marks[i], &shared, base, student.links)
			_ = bar.tick()
			<-slots
		})
	}
	group.Wait()
	bar.finish()

	var out bytes.Buffer
	w := sheet.NewWriter(&out, append(class.header, "p_min", "mixing_time", "mixing_kind", "pruning_loss", "learner", "final_regret", "steps_to_target", "changed", "error")...)
	for i, m := range marks {
		problem := ""
		if m.err != nil {
			problem = m.err.Error()
		} else if m.draft {
			problem = "the script in the editor does not run; the figures are for the last one that did"
		}
		w.Write(append(class.students[i].names, m.minProbability, m.mixingTime, m.mixingKind, m.loss, m.learner, m.regret, m.toTarget, strings.Join(m.changed, " "), problem)...)
	}
	if err := w.Close(); err != nil {
		return err
	}
	_, err = t.Out.Write([]byte(Printable(out.String())))
	return err
}

func (c *Grade) mark(m *mark, shared *study.Study, base *scenario.Scenario, links []string) error {
	started := time.Now()
	pace := func() error {
		if time.Since(started) > c.Timeout {
			return fmt.Errorf("stopped after %v; --timeout allows more", c.Timeout)
		}
		return nil
	}
	parsed, err := answerAmong(links, base, pace)
	if err != nil {
		return err
	}
	m.draft = parsed.Draft != "" && parsed.Scenario.Explore.Kind == explore.Script
	m.changed = parsed.Scenario.Changes(base, append([]string{"title", "note", "explore.label"}, c.Free...))
	a, err := shared.Analyse(parsed.Scenario, inChild, pace)
	if err != nil {
		return err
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
	alone.Learners, alone.Target = alone.Learners[c.Learner:c.Learner+1], base.Target
	if a, err = shared.Analyse(&alone, inChild, pace); err != nil {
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

func (m *mark) addMixing(a *study.Analysis, pace mdp.Pace) error {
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
