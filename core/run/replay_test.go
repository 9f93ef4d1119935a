package run

import (
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/scenario"
	"example.com/mixwell/core/study"
)

func TestAFullReplayDropsItsEarliestCopiesAndStillSeeksEveryStep(t *testing.T) {
	row := strings.Repeat(".", 63)
	text := `{"world": {"map": ["SG` + row[1:] + `"` + strings.Repeat(`, ".`+row+`"`, 63) + `]},
		"learners": [{"kind": "q-learning"}` + strings.Repeat(`, {"kind": "phased"}`, 7) + `]}`
	opened := mdptest.Must(scenario.Parse(text, mdp.Unpaced))
	a := mdptest.Must(new(study.Study).Analyse(opened, nil, mdp.Unpaced))
	const stride = 2000
	walk, replay := New(a, 0), mdptest.Must(NewReplay(New(a, 0), mdp.Unpaced))
	fitting := replayBytes / walk.bytes()
	for range fitting + 2 {
		mdptest.Must(0, walk.Advance(walk.Steps+stride, mdp.Unpaced))
		replay.Record(walk.Clone())
	}
	if held := replay.copies; len(held) != fitting || held[0].Steps != 0 || held[1].Steps != 4*stride {
		t.Fatalf("%d copies fit, but %d are held, from steps %d and %d", fitting, len(held), held[0].Steps, held[1].Steps)
	}
	for _, step := range []int{walk.Steps, stride, 0, 3*stride + 1, 4 * stride, 5*stride - 1} {
		sought, err := replay.Seek(step, mdp.Unpaced)
		fresh := New(a, 0)
		mdptest.Must(0, fresh.Advance(step, mdp.Unpaced))
		if !slices.Equal(mdptest.Must(sought, err).Visits, fresh.Visits) {
			t.Errorf("the visits differ at step %d", step)
		}
		got, want := mdptest.Must(sought.Learners[0].Q(mdp.Unpaced)), mdptest.Must(fresh.Learners[0].Q(mdp.Unpaced))
		mdptest.AllNear(t, "Q", got, want, 0)
	}
}
