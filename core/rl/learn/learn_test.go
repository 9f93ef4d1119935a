package learn_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/mdp/sample"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/words"
)

// lesson is a random sub-MDP and steps from its kept pairs. Its methods are the learners, as textbooks give them.
type lesson struct {
	*mdp.MDP
	kept  mdp.Kept
	steps []mdp.Step
}

func newLesson(random *rand.Rand) lesson {
	m := mdptest.Random(random, 6)
	l := lesson{m, mdptest.Kept(random, m), make([]mdp.Step, 12_000)}
	sampler := sample.Walk(m, m.Uniform()).Sampler(sample.Random(random.Uint64()))
	sampler.Fill(l.steps)
	l.steps = slices.DeleteFunc(l.steps, func(step mdp.Step) bool { return !l.kept[step.Pair] })
	return l
}

func (l lesson) learner(spec learn.Spec) learn.Learner {
	learner := spec.New(learn.SettingOf(l.MDP))
	learner.Keep(l.kept)
	return learner
}

func (l lesson) target(step mdp.Step, q []float64) float64 {
	if int(step.Next) == l.End() {
		return step.Reward
	}
	best, ok := l.Best(int(step.Next), q, l.kept)
	if !ok {
		best = l.Lo
	}
	return step.Reward + l.Gamma*best
}

func (l lesson) qLearning(rate func(t float64) float64) []float64 {
	q, trials := make([]float64, l.K()), make([]float64, l.K())
	for _, step := range l.steps {
		trials[step.Pair]++
		q[step.Pair] += rate(trials[step.Pair]) * (l.target(step, q) - q[step.Pair])
	}
	return q
}

// sweep averages the targets of each pair's samples.
func (l lesson) sweep(samples [][]mdp.Step, q []float64) []float64 {
	next := make([]float64, l.K())
	for k, ofPair := range samples {
		for _, step := range ofPair {
			next[k] += l.target(step, q) / float64(len(ofPair))
		}
	}
	return next
}

func (l lesson) phased(m, phases int) []float64 {
	q, samples, held := make([]float64, l.K()), make([][]mdp.Step, l.K()), 0
	for _, step := range l.steps {
		if len(samples[step.Pair]) < m && phases > 0 {
			samples[step.Pair] = append(samples[step.Pair], step)
			held++
		}
		if held == m*l.kept.Count() {
			q, samples, held, phases = l.sweep(samples, q), make([][]mdp.Step, l.K()), 0, phases-1
		}
	}
	return q
}

func (l lesson) indirect(m, sweeps int) []float64 {
	q, samples := make([]float64, l.K()), make([][]mdp.Step, l.K())
	for _, step := range l.steps {
		if len(samples[step.Pair]) < m {
			samples[step.Pair] = append(samples[step.Pair], step)
		}
	}
	for range sweeps {
		q = l.sweep(samples, q)
	}
	return q
}

func TestAgainstTheTextbookRules(t *testing.T) {
	mdptest.Seeds(t, 40, func(t *testing.T, random *rand.Rand) {
		l := newLesson(random)
		for _, c := range []struct {
			spec learn.Spec
			want []float64
		}{
			{learn.Of("q-learning", nil), l.qLearning(func(t float64) float64 { return 1 / t })},
			{learn.Of("q-learning", kind.Values{"rate": "polynomial"}), l.qLearning(func(t float64) float64 { return math.Pow(t, -0.7) })},
			{learn.Of("q-learning", kind.Values{"rate": "rescaled"}), l.qLearning(func(t float64) float64 { return 1 / (1 + (1-l.Gamma)*(t-1)) })},
			{learn.Of("q-learning", kind.Values{"rate": "constant"}), l.qLearning(func(float64) float64 { return 0.1 })},
			{learn.Of("phased", nil), l.phased(8, 1e9)},
			{learn.Of("phased", kind.Values{"m": 3, "phases": 4}), l.phased(3, 4)},
			{learn.Of("indirect", kind.Values{"sweeps": 7}), l.indirect(1e9, 7)},
			{learn.Of("indirect", kind.Values{"m": 5}), l.indirect(5, 3500)},
		} {
			learner := l.learner(c.spec)
			learner.Learn(l.steps[:len(l.steps)/3])
			mdptest.Must(learner.Q(mdp.Unpaced))
			clone := learner.Clone()
			learner.Learn(l.steps) // which must not reach the clone
			clone.Learn(l.steps[len(l.steps)/3:])
			mdptest.AllNear(t, c.spec.Names().Label, mdptest.Must(clone.Q(mdp.Unpaced)), c.want, 1e-11*l.Span())
		}
	})
}

func TestQLearningRemembersThroughAChangeOfTheKeptSet(t *testing.T) {
	mdptest.Seeds(t, 10, func(t *testing.T, random *rand.Rand) {
		l := newLesson(random)
		learner := l.learner(learn.Of("q-learning", nil))
		learner.Learn(l.steps[:len(l.steps)/2])
		learner.Keep(make(mdp.Kept, l.K()))
		learner.Keep(l.kept)
		learner.Learn(l.steps[len(l.steps)/2:])
		mdptest.AllNear(t, "Q", mdptest.Must(learner.Q(mdp.Unpaced)), l.qLearning(func(t float64) float64 { return 1 / t }), 1e-11*l.Span())
	})
}

func TestAStoryForetellsTheUpdate(t *testing.T) {
	mdptest.Seeds(t, 10, func(t *testing.T, random *rand.Rand) {
		l := newLesson(random)
		watkins, phased := l.learner(learn.Of("q-learning", kind.Values{"rate": "polynomial"})), l.learner(learn.Of("phased", nil))
		for i, step := range l.steps {
			moved, endsPhase := watkins.Tell(step), strings.Contains(phased.Tell(step), "last sample")
			before, _ := phased.(learn.Waiter).Waiting()
			watkins.Learn(l.steps[i : i+1])
			phased.Learn(l.steps[i : i+1])
			if after := mdptest.Must(watkins.Q(mdp.Unpaced))[step.Pair]; !strings.Contains(moved, " to "+words.Number(after, 3)+",") {
				t.Fatalf("Q became %v, but was said to be %q", after, moved)
			}
			if after, _ := phased.(learn.Waiter).Waiting(); endsPhase != (after > before) {
				t.Fatalf("step %d was said to end a phase: %v", i, endsPhase)
			}
		}
	})
}

func TestEveryPresetIsUnchangedBySlicingCloningAndTelling(t *testing.T) {
	mdptest.Seeds(t, 5, func(t *testing.T, random *rand.Rand) {
		l, labels := newLesson(random), map[string]bool{}
		for _, spec := range learn.Presets() {
			whole, sliced := l.learner(spec), l.learner(spec)
			whole.Learn(l.steps)
			for batch := range slices.Chunk(l.steps, 1+random.IntN(3000)) {
				if told := sliced.Tell(batch[0]); !strings.HasSuffix(told, ".") {
					t.Errorf("%s says %q", spec.Kind, told)
				}
				left := sliced
				sliced = sliced.Clone()
				left.Learn(l.steps[:len(batch)]) // which must not reach the clone
				sliced.Learn(batch)
			}
			label := spec.Names().Label
			mdptest.AllNear(t, label, mdptest.Must(sliced.Q(mdp.Unpaced)), mdptest.Must(whole.Q(mdp.Unpaced)), 1e-11*l.Span())
			if labels[label] {
				t.Errorf("two presets are called %s", label)
			}
			labels[label] = true
		}
	})
}
