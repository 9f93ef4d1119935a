package protocol

import (
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/wasm/scene"
)

// FrameParams asks what the grid shows.
type FrameParams struct {
	Source   Source    `json:"source"`
	View     link.View `json:"view"`
	Dark     bool      `json:"dark"`
	Inspect  int       `json:"inspect"`  // a cell, or −1
	OnlyCell bool      `json:"onlyCell"` // the rest has not changed
	// OnShow is the run keys of the scenario and its rivals, whose first runs are worth keeping.
	OnShow []string `json:"onShow,omitempty"`
	// Passing is for a step that nobody asked for. It has no story.
	Passing bool `json:"passing,omitempty"`
}

// Frame is all that goes with a picture.
type Frame struct {
	Step    int          `json:"step"`
	Tried   int          `json:"tried"` // pairs
	Legend  scene.Legend `json:"legend"`
	Caption string       `json:"caption"`
	// SharedCaption takes its place where several pictures stand side by side.
	SharedCaption string          `json:"sharedCaption,omitempty"`
	Learner       string          `json:"learner,omitempty"`   // whose values are drawn
	OwnValues     bool            `json:"ownValues,omitempty"` // they are the explorer's
	Values        []*float64      `json:"values,omitempty"`
	Profiles      []scene.Profile `json:"profiles,omitempty"` // charts that take the place of the cells
	Agent         *int            `json:"agent,omitempty"`    // its cell
	Trail         []int           `json:"trail,omitempty"`    // the cells of its last few steps in this episode, oldest first, up to its own
	Drive         *Drive          `json:"drive,omitempty"`
	Story         *Story          `json:"story,omitempty"`
	Spread        *Spread         `json:"spread,omitempty"`
	Phases        []int           `json:"phases,omitempty"` // by learner; −1 for one that has none
	Notes         []string        `json:"notes,omitempty"`
	Cell          *Cell           `json:"cell,omitempty"`
}

// Story is the last step, in words.
type Story struct {
	Pair     Pair         `json:"pair"`
	Sample   string       `json:"sample"`
	Explorer *agent.Story `json:"explorer,omitempty"`
	Learners []string     `json:"learners,omitempty"`
}

// Drive is the state of a person's drive.
type Drive struct {
	Moves   int      `json:"moves"`   // how many it was made from
	Back    int      `json:"back"`    // how many remain if the last step is taken back
	Actions []string `json:"actions"` // those of the agent's state
	Ways    []Way    `json:"ways,omitempty"`
	Status  string   `json:"status"`
}

// Way is the action that heads for a cell.
type Way struct {
	Cell   int    `json:"cell"`
	Action string `json:"action"`
}

// Spread is the distance from stationarity, by time, of an agent that starts in one cell.
type Spread struct {
	Cell      int       `json:"cell"`
	Times     []float64 `json:"times"`
	Distances []float64 `json:"distances"`
}

// RowsParams asks for some states, for the table that stands in for the picture.
type RowsParams struct {
	Source Source    `json:"source"`
	View   link.View `json:"view"`
	From   int       `json:"from"`
	Count  int       `json:"count"`
}

// Cell is the figures of one cell. One that is no state has only a title and a remark.
type Cell struct {
	Cell    int      `json:"cell"`
	Title   string   `json:"title"`
	Remark  string   `json:"remark"`
	Actions []Action `json:"actions,omitempty"`
}

// Action is the figures of one pair.
type Action struct {
	Name     string        `json:"name"`
	Wedge    int           `json:"wedge"`
	Rank     int           `json:"rank"`
	Policy   float64       `json:"policy"`
	Share    float64       `json:"share"`
	Visits   int           `json:"visits"`
	Kept     bool          `json:"kept"`
	Optimal  float64       `json:"optimal"`
	IsBest   bool          `json:"isBest"`
	Learned  *float64      `json:"learned,omitempty"`
	AgentQ   *run.Extended `json:"agentQ,omitempty"` // a learning agent's own estimate; null if it masks the action
	Outcomes []Outcome     `json:"outcomes"`
	More     int           `json:"more"` // outcomes left out
}

// Outcome is one place that a pair leads to.
type Outcome struct {
	Name     string   `json:"name"`
	Cell     int      `json:"cell"` // −1 for the end of the episode
	Chance   float64  `json:"chance"`
	Reward   float64  `json:"reward"`             // its mean
	Estimate *float64 `json:"estimate,omitempty"` // the indirect learner's
}
