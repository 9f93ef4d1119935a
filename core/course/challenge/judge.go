package challenge

import (
	"encoding/json"
	"errors"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/util/fault"
)

// Verdict is whether an answer passes, and why. It follows from the question and the answer alone, on any machine.
type Verdict struct {
	Passed bool `json:"passed"`
	// Points is what the answer earns. A need counts only if it is met under every hidden test too.
	Points float64 `json:"points,omitempty"`
	// Readings has the value of each need's metric, unless there is a Problem.
	Readings []Reading `json:"readings,omitempty"`
	// Problem says why the answer has no Readings: it can't be read, is not allowed, or does not run.
	Problem string `json:"problem,omitempty"`
	// Line is where the answer's script stopped, if that is the Problem.
	Line int `json:"line,omitempty"`
	// Hidden is the hidden test that the answer failed, from 1. The three fields above are then about that test.
	Hidden int `json:"-"`
}

// Examiner judges answers. Its Host runs their scripts, and its Pace can cancel the work.
type Examiner struct {
	Host  script.Host
	Pace  mdp.Pace
	Cache *Cache // may be nil
}

// Judge decides whether an answer passes: on the figure, and then under each hidden test. Only its free keys count.
//
// Whatever is wrong with the answer is in the verdict. An error comes from the Host or the Pace, and means that
// there is no verdict yet.
func (e Examiner) Judge(q *Question, answer json.RawMessage) (Verdict, error) {
	exam := e.begin(q)
	attempt, _, err := q.Adopt(answer, exam.pace)
	if err != nil {
		return verdictOf(nil, err), exam.interruption
	}
	return exam.judge(attempt), exam.interruption
}

// JudgeAttempt is Judge for an attempt that has been adopted, or that the question itself has made.
func (e Examiner) JudgeAttempt(q *Question, attempt Attempt) (Verdict, error) {
	exam := e.begin(q)
	return exam.judge(attempt), exam.interruption
}

// TryStart gives the error that keeps the figure from running as it was set, whether or not that is allowed as an answer.
func (e Examiner) TryStart(q *Question) error {
	_, err := e.begin(q).read(q.Start())
	return err
}

// exam is the judging of one answer.
type exam struct {
	*Question
	examiner     Examiner
	cache        *Cache
	interruption error // the first error of the examiner's Host or Pace, which is no fault of the answer
}

func (e Examiner) begin(q *Question) *exam {
	if e.Cache == nil {
		e.Cache = new(Cache)
	}
	return &exam{Question: q, examiner: e, cache: e.Cache}
}

func (e *exam) pace() error { return e.interrupt(e.examiner.Pace()) }

func (e *exam) host(job *script.Job, pace mdp.Pace) (*script.Result, error) {
	result, err := e.examiner.Host(job, pace)
	return result, e.interrupt(err)
}

func (e *exam) interrupt(err error) error {
	if e.interruption == nil {
		e.interruption = err
	}
	return err
}

func (e *exam) judge(attempt Attempt) Verdict {
	if err := e.checkExplorers(attempt, allChosen); err != nil {
		return verdictOf(nil, err)
	}
	verdict := verdictOf(e.read(attempt))
	everywhere := slices.Clone(verdict.Readings) // met so far, on the figure and under each test
	for i, change := range e.Hidden {
		if !verdict.Passed && e.PointsFor(everywhere) == 0 {
			break
		}
		var readings []Reading
		changed, err := e.Changed(attempt, change)
		if err == nil {
			readings, err = e.read(changed)
		}
		for n := range everywhere {
			everywhere[n].Met = everywhere[n].Met && err == nil && readings[n].Met
		}
		if hidden := verdictOf(readings, err); verdict.Passed && !hidden.Passed {
			verdict = hidden
			verdict.Hidden = i + 1
		}
	}
	verdict.Points = e.PointsFor(everywhere)
	return verdict
}

func verdictOf(readings []Reading, problem error) Verdict {
	if problem == nil {
		return Verdict{Passed: !slices.ContainsFunc(readings, Reading.missed), Readings: readings}
	}
	verdict := Verdict{Problem: problem.Error()}
	if mistake, is := errors.AsType[*fault.Error](problem); is {
		verdict.Line = mistake.Line
	}
	return verdict
}

// Explain says why a verdict is no pass: its problem, or the first need that it misses.
func (q *Question) Explain(v Verdict) string {
	missed := slices.IndexFunc(v.Readings, Reading.missed)
	if missed < 0 {
		return v.Problem
	}
	return q.Needs[missed].shortfall(v.Readings[missed])
}
