package protocol

import (
	"encoding/json"
)

// RankParams names a cost to rank a scenario's entrants by.
type RankParams struct {
	Source Source `json:"source"`
	Cost   string `json:"cost"`
	Sizes  []int  `json:"sizes"` // how many of the bytes are each entrant's
}

// SweepParams is a scenario, and what to vary in it, as KEY=V1,V2,….
type SweepParams struct {
	Source Source `json:"source"`
	Vary   string `json:"vary"`
}

// Points is a sweep, laid out.
type Points struct {
	Key       string            `json:"key"`
	Names     []string          `json:"names"` // of the entrants
	Values    []float64         `json:"values"`
	Scenarios []json.RawMessage `json:"scenarios"` // by value, each less its table
	Trials    []Trial           `json:"trials"`
	TrialOf   [][]int           `json:"trialOf"` // the place in Trials, by value and then by explorer
}

// Trial is one explorer's scenario at a point of a sweep, less its table.
type Trial struct {
	Scenario json.RawMessage `json:"scenario"`
	Learns   bool            `json:"learns"` // so even an exact metric takes the steps of a run
}

// MeasureParams names some metrics of a scenario.
type MeasureParams struct {
	Source  Source   `json:"source"`
	Figures []string `json:"figures"`
}
