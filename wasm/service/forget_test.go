package service_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/service"
)

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestEditsOfALargeWorldLeaveNothingBehind(t *testing.T) {
	row := strings.Repeat(".", 71)
	rows := `"S` + row + strings.Repeat(`", ".`+row, 70) + `", "` + row + `G"`
	for _, draws := range []bool{true, false} {
		var worker service.Service
		var held []float64
		before := liveBytes()
		for edit := range 4 {
			own := source(fmt.Sprintf(`{"world": {"map": [%s], "slip": 0.%d}, "budget": 100, "explore": {"kind": "sarsa"}}`, rows, edit+1))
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
