package service_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/report"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/service"
)

// piecesOf runs a job, as the page does in a Worker of its own.
func piecesOf(job []byte) (pieces [][]byte) {
	new(service.Service).Answer(service.Call{
		Method: "script", Message: service.Message{JSON: []byte("{}"), Bytes: job}, Pace: mdp.Unpaced,
		Emit: func(event service.Message) {
			if event.Bytes != nil {
				pieces = append(pieces, event.Bytes)
			}
		},
	})
	return pieces
}

// scriptedPage gives a Worker no more of a script's pieces than it needs.
type scriptedPage struct {
	service.Service
	pieces   map[string][][]byte
	supplied int
	// meanwhile runs while the Worker waits, as other calls do.
	meanwhile func()
}

func (p *scriptedPage) supply(message service.Message) ([]byte, error) {
	var request protocol.Request
	mdptest.Must(0, json.Unmarshal(message.JSON, &request))
	if message.Bytes != nil {
		p.pieces[request.Key] = piecesOf(message.Bytes)
	}
	all := p.pieces[request.Key]
	if all == nil {
		return nil, nil
	}
	if other := p.meanwhile; other != nil {
		p.meanwhile = nil
		other()
	}
	given := all[request.From:min(request.Until, len(all))]
	p.supplied += len(given)
	return bytes.Join(given, nil), nil
}

func (p *scriptedPage) call(method string, params any, data []byte) service.Message {
	open := true
	reply, _ := p.Answer(service.Call{
		Method: method, Message: service.Message{JSON: mdptest.Must(json.Marshal(params)), Bytes: data},
		Pace: mdp.Unpaced, Emit: func(service.Message) {}, Ask: func(message service.Message) ([]byte, error) {
			if !open {
				panic("a call that has ended asks for a script")
			}
			return p.supply(message)
		},
	})
	open = false
	return reply
}

func learnerWith(more string, seed int) string {
	text := string(mdptest.Must(os.ReadFile("../../assets/starters/q-learning.star"))) + more
	return fmt.Sprintf(`{"world": {"map": ["S..G"], "slip": 0.2}, "budget": 1500, "runs": 1, "seed": %d, "explore": {"source": %s}}`,
		seed, mdptest.Must(json.Marshal(text)))
}

func TestSixScriptsWhoseCallsInterleaveGiveTheStudysReports(t *testing.T) {
	page := scriptedPage{pieces: map[string][][]byte{}}
	curves := map[int][]byte{}
	var runFrom func(seed int)
	runFrom = func(seed int) {
		if seed < 5 {
			page.meanwhile = func() { runFrom(seed + 1) }
		}
		curves[seed] = page.call("run", protocol.RunParams{Source: source(learnerWith("", seed)), Replay: true}, nil).Bytes
	}
	runFrom(0)
	made := 0
	for _, pieces := range page.pieces {
		made += len(pieces)
	}
	if len(curves) != 6 || page.supplied != made {
		t.Errorf("%d runs were given %d pieces, of %d", len(curves), page.supplied, made)
	}
	host := func(job *script.Job, _ mdp.Pace) (*script.Result, error) { return interpreter.Run(job), nil }
	for seed, own := range curves {
		text := learnerWith("", seed)
		a := mdptest.Must(new(analysis.Analyser).Analyse(mdptest.Must(scenario.Parse(text, mdp.Unpaced)), host, mdp.Unpaced))
		want := mdptest.Must(report.New(a, mdptest.Must(run.All(a, 1, func(int) error { return nil })), mdp.Unpaced))
		got := page.call("export", protocol.ExportParams{Source: source(text), What: "report"}, own).Bytes
		if !bytes.Equal(bytes.TrimSpace(got), mdptest.Must(json.Marshal(want))) {
			t.Errorf("the reports differ at seed %d", seed)
		}
	}
}

func TestAScriptsRunCanBeReplayedUpToItsMistake(t *testing.T) {
	page := scriptedPage{pieces: map[string][][]byte{}}
	own := source(learnerWith("    if s.step == 700: fail('late')", 1))
	frameAt := func(step int) string {
		view := link.View{View: "learned", Explorer: true, Step: &step}
		return string(page.call("frame", protocol.FrameParams{Source: own, View: view, Inspect: -1}, nil).JSON)
	}
	for text, phrase := range map[string]string{
		string(page.call("run", protocol.RunParams{Source: own}, nil).JSON): `"line":26`,
		frameAt(1):    "at its first choice in this state",
		frameAt(15):   "After this step, values(s) gives",
		frameAt(698):  "when they were last read",
		frameAt(699):  "Step 699",
		frameAt(1000): "at step 700",
	} {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from %s", phrase, text)
		}
	}
}

func TestAStallIsNoMistakeAndRunningOutOfMemoryIsOne(t *testing.T) {
	for reason, want := range map[string]string{"stalled": "had stalled", "memory": "384 MB"} {
		reply, _ := new(service.Service).Answer(service.Call{
			Method: "run", Message: service.Message{JSON: mdptest.Must(json.Marshal(protocol.RunParams{Source: source(learnerWith("", 1))}))},
			Pace: mdp.Unpaced, Ask: func(service.Message) ([]byte, error) { return []byte(reason), nil },
		})
		var problem protocol.Problem
		mdptest.Must(0, json.Unmarshal(reply.JSON, &problem))
		if problem.Path != script.Path || !strings.Contains(problem.Message, want) {
			t.Errorf("%s: got %q", reason, problem.Message)
		}
	}
}
