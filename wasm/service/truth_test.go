package service_test

import (
	"strings"
	"testing"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/scene/picture"
	"example.com/mixwell/wasm/service"
)

// finished is a service whose first run of a link has ended.
func finished(fragment string) (*service.Service, protocol.Source) {
	s, own := new(service.Service), source(string(mdptest.Must(link.Parse(fragment, mdp.Unpaced)).Scenario.JSON()))
	ask[any](s, "run", protocol.RunParams{Source: own, Replay: true}, nil)
	return s, own
}

func TestEveryCheckpointHasItsStory(t *testing.T) {
	s, own := finished("#example=four-by-three&budget=1e5")
	analysis, _ := ask[protocol.Analysis](s, "analyse", own, nil)
	for _, step := range analysis.Checkpoints[1:] {
		if frame, _ := ask[protocol.Frame](s, "frame", protocol.FrameParams{Source: own, View: link.View{Step: &step}}, nil); frame.Story == nil {
			t.Errorf("step %d has no story", step)
		}
	}
}

func TestACellsFiguresAgreeWithItsPicture(t *testing.T) {
	for _, detect := range []string{"exact", "counts", "anytime"} {
		s, own := finished("#example=two-prizes&alpha=0.001&budget=2e5&detect=" + detect)
		for _, view := range []string{"stationary", "submdp", "learned"} {
			for cell := range 88 {
				frame, drawn := ask[protocol.Frame](s, "frame", protocol.FrameParams{Source: own, View: link.View{View: view}, Inspect: cell}, nil)
				kept := 0
				for _, action := range frame.Cell.Actions {
					if _, flags := picture.Picture(drawn).Wedge(cell, action.Wedge); action.Kept == (flags == picture.Hatched) {
						t.Fatalf("under %s, the %s view draws cell %d otherwise", detect, view, cell)
					} else if action.Kept {
						kept++
					}
				}
				if dead := frame.Cell.Actions != nil && kept == 0; dead != strings.Contains(frame.Cell.Remark, "dead end") {
					t.Fatalf("under %s, cell %d keeps %d actions, and is %q", detect, cell, kept, frame.Cell.Remark)
				}
			}
		}
	}
}

func TestLearnersThatDifferHaveDifferentNames(t *testing.T) {
	own := source(`{"world": {"map": ["SG"]}, "learners": [{"kind": "phased"}, {"kind": "phased", "phases": 3}, {"kind": "phased", "m": 3},
		{"kind": "indirect"}, {"kind": "indirect", "m": 3}, {"kind": "indirect", "sweeps": 3}, {"kind": "q-learning", "rate": "constant"},
		{"kind": "q-learning", "rate": "polynomial", "omega": 0.1}]}`)
	analysis, _ := ask[protocol.Analysis](new(service.Service), "analyse", own, nil)
	seen := map[string]bool{}
	for _, names := range analysis.Learners {
		seen[names.Label], seen[names.Short] = true, true
	}
	if len(seen) != 16 {
		t.Errorf("got %v", analysis.Learners)
	}
}

func TestAnExperimentRefusesAChartThatItLacks(t *testing.T) {
	problem, _ := ask[protocol.Problem](new(service.Service), "open", protocol.OpenParams{Fragment: "#lab=sample-rate&show=nope"}, nil)
	if !strings.Contains(problem.Message, `"nope"`) || !strings.Contains(problem.Message, "choose from error") {
		t.Errorf("got %q", problem.Message)
	}
}

func TestAMapAsTextTakesEveryFormAndKeepsTheRest(t *testing.T) {
	base := source(`{"world": {"map": ["XXXX", "XSgX", "XXXX"], "slip": 0.2, "tiles": {"g": {"reward": 0.3}}}, "seed": 5,
		"explore": {"overrides": {"0,1": {"up": 1}, "1,1": {"up": 1}}}}`)
	for text, tiles := range map[string]map[string]string{
		"Sg#X\r\n": nil, "S g # X": nil, "['Sg#X']": nil, "S,g,#,X": nil, "SgWX": {"W": "wall"},
	} {
		opened, _ := ask[protocol.Opened](new(service.Service), "open", protocol.OpenParams{Onto: &base, Tiles: tiles}, []byte(text))
		if s := opened.Scenario; s == nil || strings.Join(s.World.Map, "/") != "Sg#X" || s.Seed != 5 || *s.World.Slip != 0.2 || len(s.Explore.Overrides) != 1 {
			t.Errorf("%q gives %+v", text, opened)
		}
	}
	problem, _ := ask[protocol.Problem](new(service.Service), "open", protocol.OpenParams{Onto: &base}, []byte("SgWX"))
	if q := problem.Question; q == nil || len(q.Letters) != 1 || q.Letters[0].Letter != "W" {
		t.Errorf("got %+v", problem)
	}
}
