package study

import (
	"math"
	"slices"

	"example.com/mixwell/core/learn"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/prune"
	"example.com/mixwell/core/sample"
	"example.com/mixwell/core/scenario"
)

const (
	batchSize      = 1024 // steps, which then stay in the fastest cache
	batchesPerPace = 16
	firstAnytime   = 1024
	never          = math.MaxInt
)

// Run is one stream of steps and the learners that it feeds. Its memory does not grow with the steps.
type Run struct {
	Steps    int
	Visits   []int    // by pair
	Kept     mdp.Kept // the sub-MDP that the learners hold
	Learners []learn.Learner
	Last     *Event // the latest step, if it was taken singly

	analysis      *Analysis
	sampler       sample.Sampler
	passes        []uint8 // by pair: 1 if the learners get its steps
	nextDetection int
	sub           *prune.SubMDP // of Kept, once solved
	batch         []mdp.Step
}

// Sampler is the source of the steps of the run with that index.
func (a *Analysis) Sampler(index int) sample.Sampler {
	tables := a.parallel
	if a.Scenario.Walks() {
		tables = a.walk.tables
	}
	return tables().Sampler(sample.ForRun(uint64(a.Scenario.Seed), index))
}

// Detects reports whether the learners must find the kept set for themselves.
func (a *Analysis) Detects() bool {
	return a.Scenario.Walks() && a.Scenario.Detect != scenario.DetectExact
}

// NewRun stands at step 0.
func (a *Analysis) NewRun(index int) *Run {
	r := &Run{analysis: a, sampler: a.Sampler(index), Visits: make([]int, a.K()), nextDetection: never}
	for _, spec := range a.Scenario.Learners {
		r.Learners = append(r.Learners, spec.New(learn.SettingOf(a.MDP)))
	}
	if !a.Detects() {
		r.keep(a.Sub.Kept)
		r.sub = a.Sub
		return r
	}
	r.keep(a.KeepAll())
	r.nextDetection = firstAnytime
	if a.Scenario.Detect == scenario.DetectCounts {
		r.nextDetection = max(1, a.Budget/10)
		clear(r.passes) // the initial phase only counts
	}
	return r
}

func (r *Run) keep(kept mdp.Kept) {
	if !slices.Equal(kept, r.Kept) {
		r.sub = nil
	}
	r.Kept, r.passes = kept, make([]uint8, len(kept))
	for k, is := range kept {
		if is {
			r.passes[k] = 1
		}
	}
	for _, l := range r.Learners {
		l.Keep(kept)
	}
}

// detect keeps the pairs seen at least α·t times, where anytime has α = t^(−2/3).
func (r *Run) detect() {
	least := r.analysis.Scenario.Alpha * float64(r.Steps)
	r.nextDetection = never
	if r.analysis.Scenario.Detect == scenario.DetectAnytime {
		least, r.nextDetection = math.Cbrt(float64(r.Steps)), 2*r.Steps
	}
	kept := make(mdp.Kept, len(r.Visits))
	for k, visits := range r.Visits {
		kept[k] = float64(visits) >= least*(1-1e-12) // rounding must not decide when they are equal
	}
	r.keep(kept)
}

// Threshold is the α at which the learners last detected their kept set, if they have.
func (r *Run) Threshold() (alpha float64, detected bool) {
	switch s := r.analysis.Scenario; {
	case s.Detect == scenario.DetectCounts && r.nextDetection == never:
		return s.Alpha, true
	case s.Detect == scenario.DetectAnytime && r.nextDetection > firstAnytime:
		return math.Pow(float64(r.nextDetection/2), -2.0/3), true
	}
	return 0, false
}

// Advance takes steps until there are that many. If pace cancels it, the run is whole at an earlier step.
func (r *Run) Advance(to int, pace mdp.Pace) error {
	if r.batch == nil {
		r.batch = make([]mdp.Step, batchSize)
	}
	for batches := 1; r.Steps < to; batches++ {
		steps := r.batch[:min(batchSize, min(to, r.nextDetection)-r.Steps)]
		r.sampler.Fill(steps)
		r.feed(steps)
		if batches%batchesPerPace == 0 {
			if err := pace(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Reach is Advance, but takes the last step singly, so that it can be told.
func (r *Run) Reach(step int, pace mdp.Pace) error {
	if err := r.Advance(step-1, pace); err != nil {
		return err
	}
	if r.Steps < step {
		r.Step()
	}
	return nil
}

func (r *Run) feed(steps []mdp.Step) {
	r.Last = nil
	passed := steps[:sift(steps, r.Visits, r.passes)]
	for _, l := range r.Learners {
		l.Learn(passed)
	}
	if r.Steps += len(steps); r.Steps == r.nextDetection {
		r.detect()
	}
}

// sift counts the steps, and moves those that pass to the front. It takes four steps a turn, since each turn
// of a loop is slow in Go's WebAssembly.
func sift(steps []mdp.Step, visits []int, passes []uint8) (passed int) {
	passes = passes[:len(visits)]
	take := func(step *mdp.Step) {
		k := step.Pair
		visits[k]++
		steps[passed] = *step
		passed += int(passes[k])
	}
	i := 0
	for ; i+4 <= len(steps); i += 4 {
		four := (*[4]mdp.Step)(steps[i : i+4])
		take(&four[0])
		take(&four[1])
		take(&four[2])
		take(&four[3])
	}
	for ; i < len(steps); i++ {
		take(&steps[i])
	}
	return passed
}

// Event is one step, and what each learner did with it.
type Event struct {
	mdp.Step
	Counting bool           // it fell in the initial phase, which only counts
	Updates  []learn.Update // nil if the learners did not get the step
}

// Step takes a single step.
func (r *Run) Step() {
	steps := make([]mdp.Step, 1)
	r.sampler.Fill(steps)
	event := &Event{Step: steps[0]}
	if r.passes[event.Pair] == 1 {
		for _, l := range r.Learners {
			event.Updates = append(event.Updates, l.Explain(event.Step))
		}
	} else {
		event.Counting = r.Kept[event.Pair]
	}
	r.feed(steps)
	r.Last = event
}

// Walker is the state from which the next step is taken. It is not ok under parallel sampling.
func (r *Run) Walker() (state int, ok bool) { return r.sampler.Walker() }

// Sub is the solved sub-MDP that the learners hold.
func (r *Run) Sub(pace mdp.Pace) (*prune.SubMDP, error) {
	if r.sub != nil {
		return r.sub, nil
	}
	var err error
	r.sub, err = r.analysis.solveSub(r.Kept, pace)
	return r.sub, err
}

// Clone is a copy that goes its own way.
func (r *Run) Clone() *Run {
	clone := *r
	clone.Visits, clone.Learners, clone.batch = slices.Clone(r.Visits), nil, nil
	for _, l := range r.Learners {
		clone.Learners = append(clone.Learners, l.Clone())
	}
	return &clone
}

func (r *Run) bytes() int {
	total := 8 * len(r.Visits)
	for _, l := range r.Learners {
		total += l.Bytes()
	}
	return total
}
