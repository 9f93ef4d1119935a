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
	asking  map[int]chan []byte // by call: where the page's answer goes
	urgent  int                 // calls under way that the background must wait for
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
	e := &engine{host: js.Global().Get("mixwellHost"), live: map[int]bool{}, asking: map[int]chan []byte{}}
	e.host.Call("ready", expose(e.start), expose(e.cancel), expose(e.resume), expose(e.supply))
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
	call.JSON, call.Bytes = []byte(args[2].String()), bytesOf(args[3])
	background := service.Background(call.Method)
	call.Pace = func() error { return e.pace(id, background) }
	call.Emit = func(event service.Message) { e.send(id, "event", event) }
	call.Ask = func(request service.Message) ([]byte, error) { return e.ask(id, background, request) }
	e.live[id] = true
	e.enter(background)
	go func() {
		reply, ok := e.service.Answer(call)
		e.send(id, map[bool]string{true: "result", false: "problem"}[ok], reply)
		delete(e.live, id)
		e.leave(background)
	}()
}

func bytesOf(array js.Value) []byte {
	if !array.Truthy() {
		return nil
	}
	bytes := make([]byte, array.Length())
	js.CopyBytesToGo(bytes, array)
	return bytes
}

// enter and leave bracket the time in which a call has work to do.
func (e *engine) enter(background bool) {
	e.began = time.Now()
	if !background {
		e.urgent++
	}
}

func (e *engine) leave(background bool) {
	if !background {
		e.urgent--
	}
	if e.urgent == 0 {
		e.unpark()
	}
}

// ask waits for the page to supply something, or to cancel the call. Other calls go on meanwhile.
func (e *engine) ask(id int, background bool, request service.Message) ([]byte, error) {
	if !e.live[id] {
		return nil, errCancelled
	}
	answer := make(chan []byte, 1)
	e.asking[id] = answer
	e.send(id, "request", request)
	e.leave(background)
	supplied := <-answer
	e.enter(background)
	return supplied, e.pace(id, background)
}

// supply takes a call's id, and the bytes that it asked for.
func (e *engine) supply(args []js.Value) { e.answer(args[0].Int(), bytesOf(args[1])) }

func (e *engine) answer(id int, bytes []byte) {
	if waiting, asks := e.asking[id]; asks {
		delete(e.asking, id)
		waiting <- bytes
	}
}

// cancel ends a call that is parked or asking at once. The others that wake with it park again.
func (e *engine) cancel(args []js.Value) {
	delete(e.live, args[0].Int())
	e.answer(args[0].Int(), nil)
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
