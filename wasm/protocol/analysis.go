package protocol

import (
	"example.com/mixwell/core/prune"
	"example.com/mixwell/core/scenario"
	"example.com/mixwell/core/script"
	"example.com/mixwell/core/study"
	"example.com/mixwell/wasm/scene"
)

// Analysis is the first answer to an edit.
type Analysis struct {
	RunKey   string `json:"runKey"`   // the runs need not start again while it stays the same
	WalkKey  string `json:"walkKey"`  // the details need not be found again while it does
	WorldKey string `json:"worldKey"` // values can be compared while it does

	Board       scene.Board     `json:"board"`
	States      int             `json:"states"`
	Pairs       int             `json:"pairs"`
	Optimal     float64         `json:"optimal"` // V* at the start
	Budget      int             `json:"budget"`
	Checkpoints []int           `json:"checkpoints"`
	Learners    []Names         `json:"learners"`
	Facts       []scenario.Fact `json:"facts"`

	Bars           []Bar   `json:"bars"`
	ZeroLabel      string  `json:"zeroLabel"` // what a share that reads 0 is called
	MinProbability float64 `json:"minProbability"`
	Rarest         Pair    `json:"rarest"`
	Commonest      Pair    `json:"commonest"`
	Start          int     `json:"start"` // the cell of a start

	Kept        int     `json:"kept"`
	DeadEnds    int     `json:"deadEnds"`
	Loss        float64 `json:"loss"`
	Regret      float64 `json:"regret"`
	WorstRegret float64 `json:"worstRegret"`

	Sliders []script.Slider `json:"sliders,omitempty"`
	Printed []string        `json:"printed,omitempty"`
	Notes   study.Notes     `json:"notes"`
}

// Names is what a learner is called: in full, and at the end of its curve.
type Names struct {
	Label string `json:"label"`
	Short string `json:"short"`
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

// Details is the slow figures, which stream in.
type Details struct {
	Curve       []prune.Level `json:"curve"`
	Mixed       bool          `json:"mixed"` // Mixing is known; it is nil if there is none
	Mixing      *Mixing       `json:"mixing,omitempty"`
	LongestWait *float64      `json:"longestWait,omitempty"`
	Best        *float64      `json:"best,omitempty"` // the greatest p_min of any policy
}

// Mixing is chain.Mixing.
type Mixing struct {
	Steps     int       `json:"steps"`
	Lazy      bool      `json:"lazy"`
	Exact     bool      `json:"exact"`
	Times     []float64 `json:"times"`
	Distances []float64 `json:"distances"`
}
