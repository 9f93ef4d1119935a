//go:build js && wasm

// Command engine runs the service in a Web Worker. Each call is a goroutine that yields to the browser every
// few milliseconds, so that new calls and cancellations get in.
package main

import (
	"errors"
	"runtime"
	"runtime/debug"
	"syscall/js"
	"time"

	"example.com/mixwell/wasm/service"
)

// slice is the longest that calls run between two looks at the Worker's messages.
const slice = 5 * time.Millisecond

var errCancelled = errors.New("cancelled")

type engine struct {
	service service.Service
	host    js.Value // the Worker's script
	live    map[int]bool
	urgent  int // calls under way that the background must wait for
	began   time.Time
	waking  []chan struct{} // goroutines that have yielded
	parked  []chan struct{} // background calls that wait for urgent ones
}

func main() {
	// The ballast, whose pages are never touched, keeps a small heap from being collected all the time.
	debug.SetGCPercent(usualSlack)
	ballast := make([]byte, 40<<20)
	defer runtime.KeepAlive(ballast)
	watchHeap()
	e := &engine{host: js.Global().Get("mixwellHost"), live: map[int]bool{}}
	e.host.Call("ready", expose(e.start), expose(e.cancel), expose(e.resume))
	select {}
}

func expose(f func(args []js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(args)
		return nil
	})
}

// start takes the call's id, method, JSON and bytes.
func (e *engine) start(args []js.Value) {
	id, call := args[0].Int(), service.Call{Method: args[1].String()}
	call.JSON = []byte(args[2].String())
	if args[3].Truthy() {
		call.Bytes = make([]byte, args[3].Length())
		js.CopyBytesToGo(call.Bytes, args[3])
	}
	background := service.Background(call.Method)
	call.Pace = func() error { return e.pace(id, background) }
	call.Emit = func(event service.Message) { e.send(id, "event", event) }
	e.live[id], e.began = true, time.Now()
	if !background {
		e.urgent++
	}
	go func() {
		reply, ok := e.service.Answer(call)
		e.send(id, map[bool]string{true: "result", false: "problem"}[ok], reply)
		delete(e.live, id)
		if !background {
			e.urgent--
		}
		if e.urgent == 0 {
			e.unpark()
		}
	}()
}

// cancel ends a parked call at once. The others that wake with it park again.
func (e *engine) cancel(args []js.Value) {
	delete(e.live, args[0].Int())
	e.unpark()
}

func (e *engine) unpark() {
	for _, turn := range e.parked {
		close(turn)
	}
	e.parked = nil
}

// resume gives the next slice to the call that has waited longest.
func (e *engine) resume([]js.Value) {
	turn := e.waking[0]
	e.waking, e.began = e.waking[1:], time.Now()
	close(turn)
}

func (e *engine) pace(id int, background bool) error {
	for e.live[id] {
		switch {
		case background && e.urgent > 0:
			await(&e.parked)
		case time.Since(e.began) > slice:
			e.host.Call("yield")
			await(&e.waking)
		default:
			return nil
		}
	}
	return errCancelled
}

func await(queue *[]chan struct{}) {
	turn := make(chan struct{})
	*queue = append(*queue, turn)
	<-turn
}

func (e *engine) send(id int, kind string, message service.Message) {
	bytes := js.Undefined()
	if message.Bytes != nil {
		bytes = js.Global().Get("Uint8Array").New(len(message.Bytes))
		js.CopyBytesToJS(bytes, message.Bytes)
	}
	e.host.Call("send", id, kind, string(message.JSON), bytes)
}
