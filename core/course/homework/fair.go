package homework

import (
	"errors"
	"fmt"
	"strings"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/mdp"
)

// otherSeeds is the number of seeds, beside its own, on which a solution must pass.
const otherSeeds = 10

// Check is one thing that must hold for a task's marks to be fair.
type Check func(challenge.Examiner) error

// Checks lists a task's checks: its start must fail, and its solution pass on several seeds. They may run side by side.
func (t *Task) Checks() []Check {
	if t.question == nil {
		return nil
	}
	solved, err := t.solved()
	if err != nil {
		return []Check{func(challenge.Examiner) error { return err }}
	}
	checks := []Check{t.checkStart, t.checkPasses(solved, "its solution", "mend the solution, or loosen the limit")}
	for by := 1; by <= otherSeeds; by++ {
		if reseeded, matters := t.question.Reseeded(solved, by); matters {
			checks = append(checks, t.checkPasses(reseeded, fmt.Sprintf("with a seed higher by %d, its solution", by),
				"luck would decide the mark, so raise the runs or the steps, or loosen the limit"))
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
	if err != nil {
		return adopted, fmt.Errorf("its solution is refused: %w", err)
	}
	if len(ignored) > 0 {
		return adopted, fmt.Errorf(`its solution changes %s, which a student can't; add that to "free", or mend the solution`, strings.Join(ignored, ", "))
	}
	if keys := q.OutOfReach(adopted); len(keys) > 0 {
		return adopted, fmt.Errorf(`its solution changes %s, which no control of the figure can; mend the solution, "free", or the link's controls and panels`,
			strings.Join(keys, ", "))
	}
	return adopted, nil
}

func (t *Task) checkStart(examiner challenge.Examiner) error {
	start := t.question.Start()
	verdict, err := examiner.JudgeAttempt(t.question, start)
	switch {
	case err != nil:
		return err
	case verdict.Passed:
		return errors.New("its start already passes, so it would give points for nothing; tighten a limit, or start further from the goal")
	case verdict.Points > 0:
		return errors.New("its start already meets a need that has points of its own; tighten that need, or take its points away")
	case verdict.Problem == "" || verdict.Hidden > 0:
		return nil
	}
	// The problem may only be that its explorer is not allowed, which is fine if the student is to choose another.
	if err := examiner.TryStart(t.question); err != nil {
		return fmt.Errorf("its start does not run: %w", err)
	}
	return nil
}

func (t *Task) checkPasses(attempt challenge.Attempt, subject, cure string) Check {
	return func(examiner challenge.Examiner) error {
		verdict, err := examiner.JudgeAttempt(t.question, attempt)
		if err != nil || verdict.Passed {
			return err
		}
		test := ""
		if verdict.Hidden > 0 {
			test = fmt.Sprintf(" hidden test %d", verdict.Hidden)
		}
		return fmt.Errorf("%s fails%s (%s); %s", subject, test, t.question.Explain(verdict), cure)
	}
}
