//go:build js && wasm

package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The garbage that may gather between collections is a share of the heap, in percent. It is less past largeHeap bytes.
const (
	usualSlack = 40
	tightSlack = 7
	largeHeap  = 120 << 20
)

// watchHeap sets that share after each collection. WebAssembly never gives memory back, so a large heap is collected early.
func watchHeap() {
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		slack := usualSlack
		if live[0].Value.Uint64() > largeHeap {
			slack = tightSlack
		}
		debug.SetGCPercent(slack)
		watchHeap()
	}, struct{}{})
}
