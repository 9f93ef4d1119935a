//go:build !lean

package service

import (
	"encoding/json"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/study/rule"
	"example.com/mixwell/wasm/protocol"
)

func (c *call) examiner() challenge.Examiner {
	return challenge.Examiner{Host: c.host, Pace: c.Pace, Cache: &c.judged}
}

func (c *call) judge(params protocol.QuestionParams) (challenge.Verdict, error) {
	question, err := challenge.Pose(params.Link, &params.Challenge, c.Pace)
	if err != nil {
		return challenge.Verdict{}, err
	}
	return c.examiner().Judge(question, json.RawMessage(params.Answer))
}

func (c *call) admit(params protocol.QuestionParams) (none protocol.None, err error) {
	question, err := challenge.Pose(params.Link, &params.Challenge, c.Pace)
	if err != nil {
		return none, err
	}
	return none, c.examiner().Admit(question, json.RawMessage(params.Answer))
}

func (c *call) adopt(params protocol.QuestionParams) (adopted protocol.Adopted, err error) {
	question, err := challenge.Pose(params.Link, &params.Challenge, c.Pace)
	if err != nil {
		return adopted, err
	}
	attempt, _, err := question.Adopt(json.RawMessage(params.Answer), c.Pace)
	adopted.Set = attempt.Set
	if attempt.Scenario != nil {
		adopted.Scenario = attempt.Scenario.JSON()
	}
	return adopted, err
}

func (c *call) follows(params protocol.FollowsParams) (finding rule.Finding, err error) {
	wanted, err := rule.Read(params.Rule)
	if err != nil {
		return finding, err
	}
	s, err := c.scenario(params.Source)
	if err != nil {
		return finding, err
	}
	a, err := c.Analyse(s, c.host, c.Pace)
	if err != nil {
		return finding, err
	}
	return wanted.Test(a, c.Pace)
}

func (c *call) published(address string) (lesson.Lesson, error) { return lesson.Open(address) }
