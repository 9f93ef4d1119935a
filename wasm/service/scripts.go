package service

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/script"
	"example.com/mixwell/wasm/protocol"
)

// A Worker keeps this many scripts' results, which is enough for every run that can be under way at once, and fewer
// of those that are idle if they take more than these bytes.
const (
	mostScripts   = 64
	fewestScripts = 16
	scriptBytes   = 64 << 20
)

// heldScript is a job, and as much of its result as the page has supplied.
type heldScript struct {
	key    string
	job    []byte
	result *script.Result
	pieces int
	size   int
	// stalled is set until a call has been told. A later call tries the script again.
	stalled bool
}

// heldScripts has the most recently used last.
type heldScripts []*heldScript

func (h *heldScripts) use(key string) *heldScript {
	held := &heldScript{key: key, result: &script.Result{}}
	if at := slices.IndexFunc(*h, func(own *heldScript) bool { return own.key == key }); at >= 0 {
		held = (*h)[at]
		*h = slices.Delete(*h, at, at+1)
	}
	*h = append(*h, held)
	total := 0
	for _, own := range *h {
		total += own.size + len(own.job)
	}
	for len(*h) > mostScripts || len(*h) > fewestScripts && total > scriptBytes {
		total -= (*h)[0].size + len((*h)[0].job)
		*h = slices.Delete(*h, 0, 1)
	}
	return held
}

// host never runs a script itself: the page does that, in a Worker that it can throw away.
func (s *Service) host(job *script.Job, pace mdp.Pace) (_ *script.Result, err error) {
	if s.ownHost != nil {
		return s.ownHost(job, pace)
	}
	held := s.scripts.use(job.Key)
	if held.pieces > 0 && (job.Walk == nil || held.answers(job.Walk)) {
		return held.result, nil
	}
	if held.stalled {
		held.stalled = false
		return nil, script.ErrStalled
	}
	if held.job == nil {
		if held.job, err = json.Marshal(job); err != nil {
			return nil, err
		}
	}
	lack := protocol.Lack{Kind: "script", Key: job.Key, From: held.pieces, Until: 1}
	if job.Walk != nil {
		lack.Until = piecesFor(job.Walk)
	}
	return nil, &missing{lack: lack, job: held.job}
}

// piecesFor is how many pieces hold the steps that are needed. There is one for each checkpoint.
func piecesFor(walk *script.Walk) int {
	before, _ := slices.BinarySearch(walk.Checkpoints, walk.Needs)
	return min(before+1, len(walk.Checkpoints))
}

func (h *heldScript) answers(walk *script.Walk) bool {
	return h.pieces >= piecesFor(walk) || h.result.Mistake != nil
}

// supplyScript takes the pieces from lack.From on, a line each. Another call may have brought some of them meanwhile.
// If the page had to stop the script, the last line is the reason.
func (c *call) supplyScript(lack protocol.Lack) error {
	held, place := c.scripts.use(lack.Key), lack.From
	for line := range bytes.Lines(c.Bytes) {
		if place == held.pieces && held.result.Mistake == nil {
			if err := held.take(line); err != nil {
				return err
			}
		}
		place++
	}
	return nil
}

func (h *heldScript) take(line []byte) error {
	piece := &script.Result{}
	switch string(line) {
	case "stalled":
		h.stalled = true
		return nil
	case "memory":
		piece = script.Stopped()
	default:
		if err := json.Unmarshal(line, piece); err != nil {
			return fmt.Errorf("the script's result is damaged: %w", err)
		}
	}
	h.result, h.pieces, h.size = h.result.Extended(piece), h.pieces+1, h.size+len(line)
	return nil
}
