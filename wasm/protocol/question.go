//go:build !lean

package protocol

import (
	"encoding/json"

	"example.com/mixwell/core/course/challenge"
)

// QuestionParams is a lesson's challenge, and an answer to it.
type QuestionParams struct {
	Link      string              `json:"link"`
	Challenge challenge.Challenge `json:"challenge"`
	Answer    string              `json:"answer,omitempty"` // JSON, as in a hand-in; empty for the figure as it was set
}

// Adopted is a figure with an answer's free keys.
type Adopted struct {
	Scenario json.RawMessage `json:"scenario,omitempty"`
	Set      []string        `json:"set,omitempty"`
}
