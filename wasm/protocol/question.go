//go:build !lean

package protocol

import (
	"encoding/json"

	"example.com/mixwell/core/lesson/challenge"
	"example.com/mixwell/core/run"
)

// MeasureParams names a figure of a scenario. A sweep's has no limits.
type MeasureParams struct {
	Source Source         `json:"source"`
	Need   challenge.Need `json:"need"`
}

// Measured has no spread if the figure does not exist.
type Measured struct {
	Spread  *run.Spread       `json:"spread,omitempty"`
	Verdict challenge.Verdict `json:"verdict"`
}

// JudgeParams holds needs against an experiment's findings.
type JudgeParams struct {
	Needs    []challenge.Need   `json:"needs"`
	Findings map[string]float64 `json:"findings,omitempty"`
}

// QuestionParams is a lesson's challenge, with a scenario to try or an answer to adopt.
type QuestionParams struct {
	Link      string              `json:"link"`
	Challenge challenge.Challenge `json:"challenge"`
	Source    *Source             `json:"source,omitempty"`
	Answer    string              `json:"answer,omitempty"` // JSON
}

// Trials is the scenario that each need is about, less its table.
type Trials struct {
	Scenarios []json.RawMessage `json:"scenarios"`
	Barred    string            `json:"barred,omitempty"` // why it can't pass, whatever its figures
}

// Adopted is a figure with an answer's free keys.
type Adopted struct {
	Scenario json.RawMessage `json:"scenario,omitempty"`
	Set      []string        `json:"set,omitempty"`
}
