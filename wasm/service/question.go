//go:build !lean

package service

import (
	"encoding/json"
	"errors"
	"strings"

	"example.com/mixwell/core/lesson/challenge"
	"example.com/mixwell/core/words"
	"example.com/mixwell/wasm/protocol"
)

func (c *call) measure(params protocol.MeasureParams) (measured protocol.Measured, err error) {
	a, runs, err := c.withRuns(params.Source)
	if err == nil {
		measured.Spread, err = params.Need.Measure(a, runs, c.Pace)
	}
	measured.Verdict = params.Need.Judge(measured.Spread)
	return measured, err
}

func (c *call) judge(params protocol.JudgeParams) ([]challenge.Verdict, error) {
	return challenge.Judge(params.Needs, params.Findings), nil
}

// trials refuses a scenario that the question does not allow, and otherwise says what is to be measured.
func (c *call) trials(params protocol.QuestionParams) (trials protocol.Trials, err error) {
	question, err := challenge.Pose(params.Link, &params.Challenge, c.Pace)
	if err != nil {
		return trials, err
	}
	s, err := c.scenario(*params.Source)
	if err != nil {
		return trials, err
	}
	if question.Free != nil {
		_, ignored, err := question.Adopt(s.JSON(), c.Pace)
		if least := question.Start().Scenario.Runs; err == nil && question.IsFree("runs") && s.Runs < least {
			err = errors.New("this question needs at least " + words.Plural(least, "run"))
		} else if err == nil && len(ignored) > 0 {
			err = errors.New("this question does not let you change " + strings.Join(ignored, ", "))
		}
		if err != nil {
			return trials, err
		}
	}
	// An explorer that the figure starts with may be looked at, even if it is no answer.
	for _, all := range []bool{false, true} {
		for _, chosen := range question.Chosen(s, all) {
			a, err := c.study.Analyse(chosen, c.host, c.Pace)
			if err != nil {
				return trials, err
			}
			if why := question.Bars(a); why != "" && !all {
				return trials, errors.New(why)
			} else if why != "" {
				trials.Barred = why
			}
		}
	}
	scenarios, err := question.Trials(s)
	for _, trial := range scenarios {
		trials.Scenarios = append(trials.Scenarios, lessTable(trial))
	}
	return trials, err
}

func (c *call) adopt(params protocol.QuestionParams) (adopted protocol.Adopted, err error) {
	question, err := challenge.Pose(params.Link, &params.Challenge, c.Pace)
	if err != nil {
		return adopted, err
	}
	attempt, _, err := question.Adopt(json.RawMessage(params.Answer), c.Pace)
	if adopted.Set = attempt.Set; err == nil && attempt.Scenario != nil {
		adopted.Scenario = attempt.Scenario.JSON()
	}
	return adopted, err
}
