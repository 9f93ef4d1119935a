// Package run takes steps from a source, counts them, and feeds them to learners. Scored runs, the replay, traces
// and the experiments all use the one Run.
package run

import (
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/study/analysis"
)

const (
	batchSize      = 1024 // steps, which then stay in the fastest cache
	batchesPerPace = 16
)

// Run is one stream of steps and the learners that it feeds. Its memory does not grow with the steps.
type Run struct {
	Steps    int
	Visits   []int    // by pair
	Kept     mdp.Kept // the pairs that the learners keep
	Learners []learn.Learner
	Earnings
	Last *Event // the story of the latest step, if Step took it
	// Tap, if it is set, is shown each batch of steps before they are counted.
	Tap func([]mdp.Step)

	source   sample.Source
	passes   []uint8 // by pair: 1 if the learners get its steps
	detector detector
	batch    []mdp.Step
	recent   recent
}

// Plain is a run at step 0 that needs no scenario. Its learners keep every pair, and it lists no episodes.
func Plain(m *mdp.MDP, source sample.Source, learners ...learn.Spec) *Run {
	r := &Run{source: source, Visits: make([]int, m.K()), Earnings: Earnings{end: int32(m.End())}, detector: detector{next: never}}
	for _, spec := range learners {
		r.Learners = append(r.Learners, spec.New(learn.SettingOf(m)))
	}
	r.keep(m.KeepAll())
	return r
}

// New is the scenario's run with that index, at step 0.
func New(a *analysis.Analysis, index int) *Run {
	r := Plain(a.MDP, a.Source(index), a.Scenario.Learners...)
	// The testbed has thousands of runs, and each of its episodes is only a step.
	r.listing = (a.Scenario.Walks() && a.HasEpisodes() || a.CutsEpisodes()) && !a.Scenario.World.IsTestbed()
	if a.Detects() {
		r.startDetecting(a)
	} else if !a.Learns() {
		r.keep(a.Sub.Kept)
	}
	return r
}

func (r *Run) keep(kept mdp.Kept) {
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

// Advance takes steps until Steps is to. If pace cancels it, the run is left valid at an earlier step.
func (r *Run) Advance(to int, pace mdp.Pace) error {
	if wanted := min(batchSize, to-r.Steps); len(r.batch) < wanted { // thousands of short runs need no full batch
		r.batch = make([]mdp.Step, min(batchSize, 4*wanted))
	}
	for batches := 1; ; batches++ {
		steps := r.batch[:max(0, min(batchSize, min(to, r.detector.next)-r.Steps))]
		taken, err := r.source.Fill(steps, pace)
		r.feed(steps[:taken])
		if err == nil && batches%batchesPerPace == 0 {
			err = pace()
		}
		if err != nil || r.Steps >= to {
			return err
		}
	}
}

// Reach is Advance, but takes the last step with Step, so that Last has its story.
func (r *Run) Reach(step int, pace mdp.Pace) error {
	if err := r.Advance(step-1, pace); err != nil || r.Steps >= step {
		return err
	}
	return r.Step(pace)
}

// feed counts steps that the source has made, and gives the learners those from kept pairs. It reorders the slice.
func (r *Run) feed(steps []mdp.Step) {
	if len(steps) == 0 {
		return
	}
	r.Last = nil
	if r.Tap != nil {
		r.Tap(steps)
	}
	r.recent.add(steps)
	if r.listing {
		r.listEpisodes(steps, r.Truncated())
	}
	for _, l := range r.Learners {
		if predictor, is := l.(learn.Predictor); is {
			predictor.Watch(steps, r.Truncated())
		}
	}
	passed := steps[:r.sift(steps)]
	for _, l := range r.Learners {
		if !predicts(l) {
			l.Learn(passed)
		}
	}
	r.Steps += len(steps)
	if r.Steps == r.detector.next {
		r.detect()
	}
}

// sift counts the steps and sums their rewards, and moves those that the learners get to the front. The loop is
// unrolled eight times, since each turn of a loop is slow in Go's WebAssembly.
func (r *Run) sift(steps []mdp.Step) (passed int) {
	visits, reward := r.Visits, r.Reward
	passes := r.passes[:len(visits)]
	take := func(step *mdp.Step) {
		k := step.Pair
		visits[k]++
		steps[passed] = *step
		passed += int(passes[k])
	}
	rest := steps
	for ; len(rest) >= 8; rest = rest[8:] {
		s := (*[8]mdp.Step)(rest)
		reward = reward + s[0].Reward + s[1].Reward + s[2].Reward + s[3].Reward + s[4].Reward + s[5].Reward + s[6].Reward + s[7].Reward
		take(&s[0])
		take(&s[1])
		take(&s[2])
		take(&s[3])
		take(&s[4])
		take(&s[5])
		take(&s[6])
		take(&s[7])
	}
	for i := range rest {
		reward += rest[i].Reward
		take(&rest[i])
	}
	r.Reward = reward
	return passed
}

// Event is the story of one step: why the explorer chose it, and what each learner did with it.
type Event struct {
	mdp.Step
	Explorer  *agent.Story // nil for a fixed policy
	Truncated bool         // the episode was cut after it
	Counting  bool         // the step fell in the initial phase, when visits are counted and nothing is learned
	Learners  []string     // nil if they did not get the step
}

// Step takes a single step, and keeps its story in Last.
func (r *Run) Step(pace mdp.Pace) (err error) {
	steps, event := make([]mdp.Step, 1), &Event{}
	walk, isAgent := r.chooser().(*agent.Walk)
	if isAgent {
		event.Explorer = new(agent.Story)
		if event.Explorer.Why, err = walk.Why(pace); err != nil {
			return err
		}
	}
	if taken, err := r.source.Fill(steps, pace); err != nil {
		r.feed(steps[:taken])
		return err
	}
	event.Step, event.Truncated = steps[0], r.Truncated()
	if given, is := r.chooser().(*agent.Given); is {
		event.Explorer = given.Tell(event.Step, r.Visits)
	} else if isAgent {
		event.Explorer.Learned = walk.Agent.Learned(event.Step)
	}
	r.tellLearners(event)
	r.feed(steps)
	r.Last = event
	return nil
}

// tellLearners adds what each learner is about to do with the step.
func (r *Run) tellLearners(event *Event) {
	passes := r.passes[event.Pair] == 1
	if !passes && !slices.ContainsFunc(r.Learners, predicts) {
		event.Counting = r.Kept[event.Pair]
		return
	}
	for _, l := range r.Learners {
		text := "skips it."
		if predictor, is := l.(learn.Predictor); is {
			text = predictor.TellWatched(event.Step, event.Truncated)
		} else if passes {
			text = l.Tell(event.Step)
		}
		event.Learners = append(event.Learners, text)
	}
}

func predicts(l learn.Learner) bool {
	_, is := l.(learn.Predictor)
	return is
}

// Truncated reports whether the episode was cut after the source's latest step. A batch ends at such a step.
func (r *Run) Truncated() bool {
	source, cuts := r.source.(sample.Truncating)
	return cuts && source.Truncated()
}

// chooser is the source, inside any time limit.
func (r *Run) chooser() sample.Source {
	if limited, is := r.source.(*sample.Limited); is {
		return limited.Cuttable
	}
	return r.source
}

// Walker is the agent's state, from which the next step is taken. Under parallel sampling there is none, and ok is false.
func (r *Run) Walker() (state int, ok bool) { return r.source.Walker() }

// Explorer is the learning agent as it stands now. It is nil for a fixed policy, and while a person drives.
func (r *Run) Explorer() agent.Chooser {
	switch source := r.chooser().(type) {
	case *agent.Walk:
		return source.Agent
	case *agent.Given:
		return source.Explorer(r.Visits)
	}
	return nil
}

// ExplorerQ is the learning agent's action values, or nil if it has none.
func (r *Run) ExplorerQ() []float64 {
	if valuer, has := r.Explorer().(agent.Valuer); has {
		return valuer.Q()
	}
	return nil
}

// Readings lists the values that a script or a recorded program has shown so far. For any other explorer given is false,
// and ExplorerQ is up to date at every step.
func (r *Run) Readings() (readings []agent.Reading, given bool) {
	if source, is := r.chooser().(*agent.Given); is {
		return source.Readings(), true
	}
	return nil, false
}

// Analysis is a as of this step, which matters only if the explorer learns. The run must be the scenario's first.
func (r *Run) Analysis(a *analysis.Analysis, pace mdp.Pace) (*analysis.Analysis, error) {
	if !a.Learns() || r.Steps == 0 {
		return a, nil
	}
	return a.At(r.Steps, r.Visits, r.Explorer(), pace)
}

// Clone is a copy that can be advanced without changing the original.
func (r *Run) Clone() *Run {
	clone := *r
	clone.source, clone.Visits, clone.Episodes = r.source.Clone(), slices.Clone(r.Visits), slices.Clip(r.Episodes)
	clone.Learners, clone.batch, clone.Tap = nil, nil, nil
	for _, l := range r.Learners {
		clone.Learners = append(clone.Learners, l.Clone())
	}
	return &clone
}

// Bare is the run without its learners. The two share their memory, so only a Clone of either may be advanced.
func (r *Run) Bare() *Run {
	bare := *r
	bare.Learners, bare.Last, bare.detector = nil, nil, detector{next: never}
	return &bare
}

func (r *Run) bytes() int {
	total := 8*len(r.Visits) + 16*len(r.Episodes)
	for _, l := range r.Learners {
		total += l.Bytes()
	}
	if walk, learns := r.chooser().(*agent.Walk); learns {
		total += walk.Agent.Bytes()
	}
	return total
}
