package protocol

import (
	"example.com/mixwell/core/exact/prune"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/study/sweep"
	"example.com/mixwell/wasm/scene"
)

// Analysis is the first answer to an edit.
type Analysis struct {
	RunKey   string `json:"runKey"`   // the runs need not start again while it stays the same
	WorldKey string `json:"worldKey"` // values can be compared while it does

	Board           scene.Board     `json:"board"`
	States          int             `json:"states"`
	Pairs           int             `json:"pairs"`
	Start           int             `json:"start"`     // the cell of a start
	Optimal         float64         `json:"optimal"`   // V* at the start
	ValueSize       float64         `json:"valueSize"` // a power of ten near the size of V*, for sliders of values
	Budget          int             `json:"budget"`
	FirstRun        int             `json:"firstRun"`    // its steps
	Checkpoints     []int           `json:"checkpoints"` // in steps or episodes, as the budget is
	Stops           []int           `json:"stops"`       // the first run's step at each of its checkpoints
	Learners        []learn.Names   `json:"learners"`
	Facts           []scenario.Fact `json:"facts"`
	Entrants        []string        `json:"entrants"` // the names of the explorer and its rivals
	RunKeys         []string        `json:"runKeys"`  // theirs
	Knobs           []sweep.Knob    `json:"knobs"`
	Learns          bool            `json:"learns"`          // the explorer does, so the standing is only that of step 0
	PolicyIsCounted bool            `json:"policyIsCounted"` // its action frequencies stand in for its policy
	HasValues       bool            `json:"hasValues"`       // it holds values of its own

	Sliders []script.Slider `json:"sliders,omitempty"`
	Printed []string        `json:"printed,omitempty"`
	Standing
}

// Standing is what the Stationary and Sub-MDP cards show. A share is a pair's stationary probability, or, under a
// learning agent, its visit frequency.
type Standing struct {
	WalkKey string `json:"walkKey"` // the details need not be found again while it stays the same
	Counted int    `json:"counted"` // the steps whose shares these are, or 0 for long-run shares

	Bars           []Bar   `json:"bars"`
	ZeroLabel      string  `json:"zeroLabel"` // what a share that reads 0 is called
	Zeros          int     `json:"zeros"`     // the pairs that have such a share
	MinProbability float64 `json:"minProbability"`
	Rarest         Pair    `json:"rarest"`
	Commonest      Pair    `json:"commonest"`

	Kept     int     `json:"kept"`
	DeadEnds int     `json:"deadEnds"`
	Loss     float64 `json:"loss"`
	// Settles is where learners settle, by measure, if that is known and is not simply 0.
	Settles map[string]float64 `json:"settles,omitempty"`
	Notes   explain.Notes      `json:"notes"`
}

// Pair is a triangle of the grid.
type Pair struct {
	Name  string `json:"name"`
	Cell  int    `json:"cell"`
	Wedge int    `json:"wedge"`
}

// Bar is the pair at one rank of the stationary distribution, commonest first. In a large world it stands
// for all the ranks up to the next bar's.
type Bar struct {
	Rank   int     `json:"rank"`
	Share  float64 `json:"share"`
	Colour string  `json:"colour"`
	Cell   int     `json:"cell"`
	Wedge  int     `json:"wedge"`
}

// Details is the exact results that are slow to find. They follow the Analysis, as they become known.
type Details struct {
	Curve       []prune.Level `json:"curve"`
	Coverage    *float64      `json:"coverage,omitempty"` // of the shares; nil if it is infinite
	Mixed       bool          `json:"mixed"`              // Mixing is known; it is nil if there is none
	Mixing      *Mixing       `json:"mixing,omitempty"`
	LongestWait *float64      `json:"longestWait,omitempty"`
	OptimalRate *float64      `json:"optimalRate,omitempty"` // the optimal policy's reward at each step, in the long run
	Best        *float64      `json:"best,omitempty"`        // the greatest p_min of any policy
}

// Mixing is the mixing time, and the distance from stationarity by time.
type Mixing struct {
	Steps     int       `json:"steps"`
	Lazy      bool      `json:"lazy"`
	Exact     bool      `json:"exact"`
	Times     []float64 `json:"times"`
	Distances []float64 `json:"distances"`
}
