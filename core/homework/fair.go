package homework

import (
	"errors"
	"fmt"
	"strings"

	"example.com/mixwell/core/lesson/challenge"
	"example.com/mixwell/core/mdp"
)

// OtherSeeds is the number of seeds, beside its own, on which a solution must pass.
const OtherSeeds = 10

// Checks lists what must hold for a task's marks to be fair. They may be run side by side, each with its own examiner.
func (t *Task) Checks() (checks []func(*challenge.Examiner) error) {
	if t.question == nil {
		return nil
	}
	solved, err := t.solved()
	if err != nil {
		return append(checks, func(*challenge.Examiner) error { return err })
	}
	checks = append(checks, t.checkStart, func(e *challenge.Examiner) error {
		if failure := e.Test(t.question, solved); failure != nil {
			return fmt.Errorf("its solution fails%s; mend the solution, or loosen the limit", describe(failure))
		}
		return nil
	})
	for by := 1; by <= OtherSeeds; by++ {
		if reseeded, matters := t.question.Reseeded(solved, by); matters {
			checks = append(checks, func(e *challenge.Examiner) error { return t.checkLuck(e, reseeded, by) })
		}
	}
	return checks
}

// solved is the solution, as it would count if a student handed it in.
func (t *Task) solved() (challenge.Attempt, error) {
	q := t.question
	if q.Solution == nil {
		return challenge.Attempt{}, errors.New(`it has no "solution", so nothing shows that it can be passed without luck; add one, which the site will not hold`)
	}
	changed, err := q.Changed(q.Start(), q.Solution)
	if err != nil {
		return changed, err
	}
	adopted, ignored, err := q.Adopt(q.Answer(changed), mdp.Unpaced)
	if len(ignored) > 0 {
		err = fmt.Errorf(`its solution changes %s, which a student can't; add that to "free", or mend the solution`, strings.Join(ignored, ", "))
	}
	return adopted, err
}

func (t *Task) checkStart(e *challenge.Examiner) error {
	if e.Test(t.question, t.question.Start()) == nil {
		return errors.New("its start already passes, so it would give points for nothing; tighten a limit, or start further from the goal")
	}
	if _, err := e.Verdicts(t.question, t.question.Start()); err != nil {
		return fmt.Errorf("its start does not run: %w", err)
	}
	return nil
}

func (t *Task) checkLuck(e *challenge.Examiner, reseeded challenge.Attempt, by int) error {
	if failure := e.Test(t.question, reseeded); failure != nil {
		return fmt.Errorf("with a seed higher by %d, its solution fails%s; luck would decide the mark, so raise the runs or the steps, or loosen the limit",
			by, describe(failure))
	}
	return nil
}

func describe(f *challenge.Failure) (text string) {
	if f.Hidden > 0 {
		text = fmt.Sprintf(" hidden test %d", f.Hidden)
	}
	if f.Err != nil {
		return fmt.Sprintf("%s (%v)", text, f.Err)
	}
	return fmt.Sprintf("%s (%s)", text, f.Shortfall)
}
