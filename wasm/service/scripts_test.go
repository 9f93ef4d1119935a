package service_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/report"
	"example.com/mixwell/core/run"
	"example.com/mixwell/core/scenario"
	"example.com/mixwell/core/scenario/link"
	"example.com/mixwell/core/script"
	"example.com/mixwell/core/script/interpreter"
	"example.com/mixwell/core/study"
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
	pieces map[string][][]byte
}

// try makes a call once. If something was lacking, it supplies that and reports false.
func (p *scriptedPage) try(method string, params any, data []byte) (reply service.Message, answered bool) {
	reply, ok := p.Answer(service.Call{
		Method: method, Message: service.Message{JSON: mdptest.Must(json.Marshal(params)), Bytes: data},
		Pace: mdp.Unpaced, Emit: func(service.Message) {},
	})
	var problem protocol.Problem
	if ok || json.Unmarshal(reply.JSON, &problem) != nil || problem.Lack == nil {
		return reply, true
	}
	lack := problem.Lack
	if p.pieces[lack.Key] == nil {
		p.pieces[lack.Key] = piecesOf(reply.Bytes)
	}
	all := p.pieces[lack.Key]
	ask[any](&p.Service, "supply", lack, bytes.Join(all[lack.From:min(lack.Until, len(all))], nil))
	return reply, false
}

func (p *scriptedPage) call(method string, params any, data []byte) service.Message {
	for {
		if reply, answered := p.try(method, params, data); answered {
			return reply
		}
	}
}

func learnerWith(more string, seed int) string {
	text := string(mdptest.Must(os.ReadFile("../../assets/starters/q-learning.star"))) + more
	return fmt.Sprintf(`{"world": {"map": ["S..G"], "slip": 0.2}, "budget": 1500, "runs": 1, "seed": %d, "explore": {"source": %s}}`,
		seed, mdptest.Must(json.Marshal(text)))
}

func TestSixScriptsRunByTurnsGiveTheStudysReports(t *testing.T) {
	page := scriptedPage{pieces: map[string][][]byte{}}
	curves := map[int][]byte{}
	for turns := 0; len(curves) < 6; turns++ {
		for seed := range 6 {
			params := protocol.RunParams{Source: source(learnerWith("", seed)), Replay: true}
			if reply, answered := page.try("run", params, nil); answered {
				curves[seed] = reply.Bytes
			}
		}
		if turns > 60 {
			t.Fatal("the runs take more turns than they have checkpoints")
		}
	}
	host := func(job *script.Job, _ mdp.Pace) (*script.Result, error) { return interpreter.Run(job), nil }
	for seed, own := range curves {
		text := learnerWith("", seed)
		a := mdptest.Must(new(study.Study).Analyse(mdptest.Must(scenario.Parse(text, mdp.Unpaced)), host, mdp.Unpaced))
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
		frameAt(698):  "when values(s) was last read",
		frameAt(699):  "Step 699",
		frameAt(1000): "at step 700",
	} {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from %s", phrase, text)
		}
	}
}

func TestAStallIsToldOnceAndRunningOutOfMemoryEachTime(t *testing.T) {
	for reason, want := range map[string][2]string{"stalled": {"had stalled", "needs the script"}, "memory": {"384 MB", "384 MB"}} {
		var worker service.Service
		params := mdptest.Must(json.Marshal(protocol.RunParams{Source: source(learnerWith("", 1))}))
		problemOfRun := func() (problem protocol.Problem) {
			reply, _ := worker.Answer(service.Call{Method: "run", Message: service.Message{JSON: params}, Pace: mdp.Unpaced})
			mdptest.Must(0, json.Unmarshal(reply.JSON, &problem))
			return problem
		}
		ask[any](&worker, "supply", problemOfRun().Lack, []byte(reason))
		first, second := problemOfRun(), problemOfRun()
		if first.Path != script.Path || !strings.Contains(first.Message, want[0]) || !strings.Contains(second.Message, want[1]) {
			t.Errorf("%s: got %q, and then %q", reason, first.Message, second.Message)
		}
	}
}
