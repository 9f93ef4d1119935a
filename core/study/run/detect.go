package run

import (
	"math"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/scenario"
)

const (
	firstDoubling = 1024 // the step of a repeating detector's first detection
	never         = math.MaxInt
)

// detector schedules the learners' estimates of which pairs to keep, made from the visit counts: once, or afresh each
// time that the steps have doubled.
type detector struct {
	next    int // the step of the next detection
	last    int // the step of the latest detection, or 0
	repeats bool
	shrinks bool // α is t^(−2/3), and not the scenario's
	alpha   float64
}

func (r *Run) startDetecting(a *analysis.Analysis) {
	s := a.Scenario
	r.detector = detector{next: firstDoubling, repeats: true, shrinks: s.Detect == scenario.DetectAnytime, alpha: s.Alpha}
	if s.Detect == scenario.DetectCounts {
		steps := a.Budget
		if s.ByEpisode() {
			steps = a.FirstRunSteps()
		}
		r.detector.next, r.detector.repeats = max(1, steps/10), false
		clear(r.passes) // the initial phase only counts
	}
}

// detect keeps the pairs seen at least α·t times.
func (r *Run) detect() {
	d := &r.detector
	least := d.alpha * float64(r.Steps)
	if d.shrinks {
		least = math.Cbrt(float64(r.Steps))
	}
	d.last, d.next = r.Steps, never
	if d.repeats {
		d.next = 2 * r.Steps
	}
	kept := make(mdp.Kept, len(r.Visits))
	for k, visits := range r.Visits {
		kept[k] = float64(visits) >= least*(1-1e-12) // rounding must not decide when they are equal
	}
	r.keep(kept)
}

// Detection gives the step at which the learners last detected their kept set, or 0 if they have not, and its α.
func (r *Run) Detection() (step int, alpha float64) {
	switch d := r.detector; {
	case d.last == 0:
		return 0, 0
	case d.shrinks:
		return d.last, math.Pow(float64(d.last), -2.0/3)
	}
	return r.detector.last, r.detector.alpha
}
