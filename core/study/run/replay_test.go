package run

import (
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/scenario"
)

func TestReplaysShareTheirRoomAndStillSeekEveryStep(t *testing.T) {
	row := strings.Repeat(".", 63)
	text := `{"world": {"map": ["SG` + row[1:] + `"` + strings.Repeat(`, ".`+row+`"`, 63) + `]},
		"learners": [{"kind": "q-learning"}` + strings.Repeat(`, {"kind": "phased"}`, 7) + `]}`
	opened := mdptest.Must(scenario.Parse(text, mdp.Unpaced))
	a := mdptest.Must(new(analysis.Analyser).Analyse(opened, nil, mdp.Unpaced))
	const stride = 2000
	start := func() *Run { return New(a, 0) }
	walk, replay, short := start(), mdptest.Must(NewReplay(start, mdp.Unpaced)), mdptest.Must(NewReplay(start, mdp.Unpaced))
	for i := range 7 {
		mdptest.Must(0, walk.Advance(walk.Steps+stride, mdp.Unpaced))
		replay.Record(walk.Clone())
		if i < 2 {
			short.Record(walk.Clone())
		}
		Fit([]*Replay{replay, short}, 5*walk.bytes())
	}
	if held := replay.copies; len(held) != 4 || held[0].Steps != 4*stride || len(short.copies) != 1 || short.Furthest(1e9) != 2*stride {
		t.Fatalf("5 copies fit, but %d and %d are held, the first from step %d", len(held), len(short.copies), held[0].Steps)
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
