package service_test

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/service"
)

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func largeWorld(tenthsOfSlip, budget int) protocol.Source {
	row := strings.Repeat(".", 71)
	rows := `"S` + row + strings.Repeat(`", ".`+row, 70) + `", "` + row + `G"`
	return source(fmt.Sprintf(`{"world": {"map": [%s], "slip": 0.%d}, "budget": %d, "explore": {"kind": "sarsa"}}`, rows, tenthsOfSlip, budget))
}

func TestALateFrameOfTheLastWorldDoesNotCostTheNextItsReplay(t *testing.T) {
	var lead service.Service
	draw := func(own protocol.Source) int {
		analysis, _ := ask[protocol.Analysis](&lead, "analyse", own, nil)
		frame, _ := ask[protocol.Frame](&lead, "frame", protocol.FrameParams{Source: own, OnShow: analysis.RunKeys}, nil)
		return frame.Step
	}
	next, paces := largeWorld(2, 150_000), 0
	draw(next)
	lead.Answer(service.Call{
		Method: "run", Message: service.Message{JSON: mdptest.Must(json.Marshal(protocol.RunParams{Source: next, Replay: true}))},
		Emit: func(service.Message) {}, Pace: func() error {
			if paces++; paces == 5 {
				draw(largeWorld(1, 100))
			}
			return nil
		},
	})
	if step := draw(next); step != 150_000 {
		t.Errorf("the grid stands at step %d", step)
	}
}

func TestEditsOfALargeWorldLeaveNothingBehind(t *testing.T) {
	for _, draws := range []bool{true, false} {
		var worker service.Service
		var held []float64
		before := liveBytes()
		for edit := range 4 {
			own := largeWorld(edit+1, 100)
			if draws {
				analysis, _ := ask[protocol.Analysis](&worker, "analyse", own, nil)
				ask[any](&worker, "frame", protocol.FrameParams{Source: own, OnShow: analysis.RunKeys}, nil)
			}
			if progress, _ := ask[protocol.RunProgress](&worker, "run", protocol.RunParams{Source: own, Replay: draws}, nil); progress.Steps != 100 {
				t.Fatalf("the run took %d steps", progress.Steps)
			}
			held = append(held, liveBytes()-before)
		}
		if runtime.KeepAlive(&worker); held[3] > 1.1*held[0] {
			t.Errorf("with drawing %v, it holds %.3g bytes", draws, held)
		}
	}
}
