package service_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/report"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/scene/picture"
	"example.com/mixwell/wasm/service"
)

// ask gives the result, or else the problem, as a T.
func ask[T any](s *service.Service, method string, params any, data []byte) (value T, given []byte) {
	reply, _ := s.Answer(service.Call{
		Method: method, Message: service.Message{JSON: mdptest.Must(json.Marshal(params)), Bytes: data},
		Pace: mdp.Unpaced, Emit: func(service.Message) {},
	})
	mdptest.Must(0, json.Unmarshal(reply.JSON, &value))
	return value, reply.Bytes
}

func source(text string) protocol.Source { return protocol.Source{Scenario: json.RawMessage(text)} }

func TestRunsSharedAmongWorkersGiveTheStudysReport(t *testing.T) {
	s := mdptest.Must(link.Parse("#example=frozen-lake&runs=3&budget=1e5&alpha=0.002", mdp.Unpaced)).Scenario
	var lead service.Service
	var runs []byte
	for index, worker := range []*service.Service{&lead, {}, {}} {
		_, curves := ask[any](worker, "run", protocol.RunParams{Source: source(string(s.JSON())), Index: index, Replay: index == 0}, nil)
		runs = append(runs, curves...)
	}
	_, got := ask[any](&lead, "export", protocol.ExportParams{Source: source(string(s.JSON())), What: "report"}, runs)
	a := mdptest.Must(new(analysis.Analyser).Analyse(s, nil, mdp.Unpaced))
	want := mdptest.Must(report.New(a, mdptest.Must(run.All(a, 1, func(int) error { return nil })), mdp.Unpaced))
	if !bytes.Equal(bytes.TrimSpace(got), mdptest.Must(json.Marshal(want))) {
		t.Error("the reports differ")
	}
}

func TestAScriptIsAskedForAndNeverRunByTheLead(t *testing.T) {
	page := scriptedPage{pieces: map[string][][]byte{}}
	scripted := source(`{"world": {"map": ["SG"]}, "explore": {"source": "def policy(s):\n  return [1, 5, 1, 1]"}}`)
	var analysis protocol.Analysis
	mdptest.Must(0, json.Unmarshal(page.call("analyse", scripted, nil).JSON, &analysis))
	if page.supplied != 1 {
		t.Errorf("the page supplied %d pieces", page.supplied)
	}
	mdptest.Near(t, "p_min", analysis.MinProbability, 0.125, 1e-15)
}

func TestAStrokeDoublesOnceAndEraseUndoesIt(t *testing.T) {
	var s service.Service
	stroke := func(text string, touches ...protocol.Touch) string {
		edited, _ := ask[json.RawMessage](&s, "edit", protocol.EditParams{Source: source(text), Stroke: touches}, nil)
		return string(edited)
	}
	plain := string(mdptest.Must(scenario.Parse(`{"world": {"map": ["S#G"]}, "explore": {"weights": {"up": 2, "left": 1}}}`, mdp.Unpaced)).JSON())
	up, down := protocol.Touch{Action: "up"}, protocol.Touch{Action: "down"}
	painted := stroke(stroke(plain, up, up, protocol.Touch{Cell: 1, Action: "up"}), up, down)
	if want := `"overrides":{"0,0":{"down":1,"left":0.5,"right":0,"up":4}}`; !strings.Contains(painted, want) {
		t.Errorf("got %s", painted)
	}
	if erased := stroke(painted, protocol.Touch{}); erased != plain {
		t.Errorf("got %s", erased)
	}
}

func TestViewsMarkTheRightWedges(t *testing.T) {
	// α prunes all but the moves to the right.
	own := source(`{"world": {"map": ["S.G"]}, "alpha": 0.1, "explore": {"weights": {"up": 1, "right": 6, "down": 0, "left": 1}}}`)
	for view, want := range map[string][4]uint8{
		"optimal":    {0, picture.Arrow, 0, 0},
		"submdp":     {picture.Hatched, picture.Arrow, picture.Hatched, picture.Hatched},
		"stationary": {picture.Hatched, 0, picture.Hatched, picture.Hatched},
		"sweeps":     {}, // all tie before the first
	} {
		frame, drawn := ask[protocol.Frame](new(service.Service), "frame", protocol.FrameParams{Source: own, View: link.View{View: view}}, nil)
		for wedge := range want {
			if _, flags := picture.Picture(drawn).Wedge(0, wedge); flags != want[wedge] {
				t.Errorf("in %s, wedge %d has flags %b", view, wedge, flags)
			}
		}
		if len(frame.Legend.Keys) == 0 || frame.Cell.Actions[1].Optimal != 0.95 {
			t.Errorf("in %s, got %+v", view, frame)
		}
	}
}

func TestASingleStepIsTold(t *testing.T) {
	own := source(`{"world": {"map": ["SG"]}, "explore": {"weights": {"right": 1}}, "learners": [{"kind": "q-learning", "rate": "constant", "step": 0.5}]}`)
	frame, _ := ask[protocol.Frame](new(service.Service), "frame", protocol.FrameParams{Source: own, View: link.View{Step: new(2)}}, nil)
	if s := frame.Story; s.Sample != "Step 2: row 0, column 0, right; reward 1, and the episode ends." || !strings.HasPrefix(s.Learners[0], "moves Q from 0.5 to 0.75") {
		t.Errorf("got %+v", s)
	}
}

func TestAWrongGreedyActionIsMarked(t *testing.T) {
	// After one sweep only the small prize on the left is in sight.
	own := source(`{"world": {"map": ["gS.G"], "tiles": {"g": {"reward": 0.1, "terminal": true}}}}`)
	_, drawn := ask[any](new(service.Service), "frame", protocol.FrameParams{Source: own, View: link.View{View: "sweeps", Time: new(1)}}, nil)
	if _, flags := picture.Picture(drawn).Wedge(1, 3); flags != picture.Arrow|picture.Wrong {
		t.Errorf("got flags %b", flags)
	}
}

func TestViewsUseTheOptimumsTies(t *testing.T) {
	// The prize is so far off that every action's Q* rounds to the cost of walking for ever.
	own := source(`{"world": {"map": ["S` + strings.Repeat(".", 70) + `G"], "stepReward": -1}, "gamma": 0.5, "runs": 0}`)
	for _, view := range []string{"optimal", "submdp"} {
		params := protocol.FrameParams{Source: own, View: link.View{View: view}}
		frame, drawn := ask[protocol.Frame](new(service.Service), "frame", params, nil)
		for wedge, action := range frame.Cell.Actions {
			_, flags := picture.Picture(drawn).Wedge(0, wedge)
			if best := action.Name == "right"; action.IsBest != best || (flags == picture.Arrow) != best {
				t.Errorf("in %s, %s has flags %b, and is best: %v", view, action.Name, flags, action.IsBest)
			}
		}
	}
}

func TestATinyChanceIsNotDrawnAsNever(t *testing.T) {
	own := source(`{"world": {"map": ["...", "SCG"]}, "explore": {"kind": "softmax"}, "runs": 0}`)
	for _, view := range []string{"policy", "stationary"} {
		params := protocol.FrameParams{Source: own, View: link.View{View: view}}
		frame, _ := ask[json.RawMessage](new(service.Service), "frame", params, nil)
		if !bytes.Contains(frame, []byte("under 1e-300")) || bytes.Contains(frame, []byte("never")) {
			t.Errorf("in %s, got %s", view, frame)
		}
	}
}
