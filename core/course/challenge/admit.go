package challenge

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/words"
)

// Admit refuses an edit of a figure that Judge would ignore or bar, so that a student learns of it at once.
// An explorer that the figure starts with may be looked at, even if it is no answer.
func (e Examiner) Admit(q *Question, answer json.RawMessage) error {
	exam := e.begin(q)
	attempt, ignored, err := q.Adopt(answer, exam.pace)
	switch {
	case err != nil:
		return err
	case slices.Contains(ignored, "runs") && q.IsFree("runs"):
		return errors.New("this question needs at least " + words.Plural(attempt.Scenario.Runs, "run"))
	case len(ignored) > 0:
		return errors.New("this question does not let you change " + strings.Join(ignored, ", "))
	case q.experiment != nil:
		return nil
	}
	if _, err := q.trials(attempt.Scenario); err != nil {
		return err
	}
	return exam.checkExplorers(attempt, onlyChanged)
}

// choices says which of an attempt's explorers count as the student's choice, and so must be of an allowed kind.
type choices bool

const (
	onlyChanged choices = false // those that are not as the figure had them
	allChosen   choices = true  // those, and also the main explorer if the student could have changed its kind
)

// checkExplorers refuses an attempt with an explorer that the question does not allow.
func (e *exam) checkExplorers(attempt Attempt, which choices) error {
	if e.experiment != nil {
		return nil
	}
	for _, chosen := range e.chosen(attempt.Scenario, which) {
		analysis, err := e.analyse(chosen)
		if err != nil {
			return err
		}
		if err := e.checkExplorer(analysis); err != nil {
			return err
		}
	}
	// A question may allow many kinds for its rivals, while the main explorer's only control is its weights.
	live, kind := e.LiveControls(), attempt.Scenario.Explore.Kind
	onlyWeights := slices.Contains(live, "weights") && !slices.Contains(live, "explore") && !e.IsFree("explore")
	if onlyWeights && kind != e.link.Scenario.Explore.Kind && !isSetByWeights(kind) {
		return errors.New("this question lets you change only the action weights of the first exploration policy, and not its kind")
	}
	return nil
}

// chosen lists a scenario for each explorer that counts as the student's choice.
func (q *Question) chosen(s *scenario.Scenario, which choices) (chosen []*scenario.Scenario) {
	start, entrants := q.link.Scenario, s.Entrants()
	if !sameExplorer(s.Explore, start.Explore) || which == allChosen && q.IsFree("explore.kind") {
		chosen = append(chosen, entrants[0])
	}
	for _, rival := range entrants[1:] {
		if !slices.ContainsFunc(start.Rivals, func(given explore.Spec) bool { return sameExplorer(given, rival.Explore) }) {
			chosen = append(chosen, rival)
		}
	}
	return chosen
}

func sameExplorer(a, b explore.Spec) bool {
	first, _ := json.Marshal(a) // a checked one can't fail
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

func (e *exam) checkExplorer(a *analysis.Analysis) error {
	spec := &a.Scenario.Explore
	kind, barred := kindOf(spec), ""
	switch {
	case e.Kinds == nil && (!a.ReadsOptimum() || e.isMeantToReadOptimum()):
	case e.Kinds == nil && kind != explore.Script:
		barred = titleOf(kind) + ", which is told the answer"
	case e.Kinds != nil && !e.allowsKind(kind):
		barred = titleOf(kind) + "; it allows " + e.allowed()
	case a.Script != nil && a.Script.UsesQ && !slices.ContainsFunc(e.Kinds, mayReadOptimum):
		barred = "a script that reads s.q, which is the answer"
	case spec.Label == explore.BestLabel:
		barred = "Best fixed policy"
	case len(spec.Overrides) > 0 && !e.allowsKind(paintKind):
		barred = "painted cells"
	}
	if barred == "" {
		return nil
	}
	return errors.New("this question does not allow " + barred)
}

// isMeantToReadOptimum reports whether the author of a challenge that lists no kinds means Q* to be read. They do if
// the figure or the solution has an explorer that reads it, or if the control of ε would make one.
func (e *exam) isMeantToReadOptimum() bool {
	start := e.Start()
	if e.Told || slices.Contains(e.link.View.Controls, "epsilon") && start.Scenario.Explore.Values["epsilon"] == nil {
		return true
	}
	given := start.Scenario.Entrants()
	if solved, err := e.Changed(start, e.Solution); err == nil {
		given = append(given, solved.Scenario.Entrants()...)
	}
	return slices.ContainsFunc(given, func(s *scenario.Scenario) bool {
		analysis, err := e.analyse(s)
		return err == nil && analysis.ReadsOptimum()
	})
}
