package service

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/wasm/protocol"
)

// host is the script.Host of a Worker. It never runs a script itself: it asks the page, which does that in a Worker
// that it can throw away, and keeps the results. An analysis outlives its call, so it asks for whichever call is running.
func (s *Service) host(job *script.Job, pace mdp.Pace) (*script.Result, error) {
	if s.ownHost != nil {
		return s.ownHost(job, pace)
	}
	result, request := &script.Result{}, protocol.Request{Kind: "script", Key: job.Key, Until: 1}
	if walk := job.Walk; walk != nil {
		request.Until = piecesFor(walk, walk.Needs)
		if walk.Held != nil {
			result, request.From = walk.Held, piecesFor(walk, len(walk.Held.Actions))
		}
	}
	pieces, err := s.running.ask(request, nil)
	if err == nil && len(pieces) == 0 { // the page does not know the job, which is too large to send each time
		text, _ := json.Marshal(job) // it holds only finite numbers
		pieces, err = s.running.ask(request, text)
	}
	if err != nil {
		return nil, err
	}
	return extended(result, pieces)
}

// piecesFor is how many pieces hold that many steps. There is one for each checkpoint.
func piecesFor(walk *script.Walk, steps int) int {
	before, _ := slices.BinarySearch(walk.Checkpoints, steps)
	return min(before+1, len(walk.Checkpoints))
}

// extended adds pieces to a result, a line each. If the page had to stop the script, the last line is the reason.
func extended(result *script.Result, pieces []byte) (*script.Result, error) {
	for line := range bytes.Lines(pieces) {
		piece := &script.Result{}
		switch string(line) {
		case "stalled":
			return nil, script.ErrStalled
		case "memory":
			piece = script.Stopped()
		default:
			if err := json.Unmarshal(line, piece); err != nil {
				return nil, fmt.Errorf("the script's result is damaged: %w", err)
			}
		}
		result = result.Extended(piece)
	}
	return result, nil
}

func (c *call) learns(source string) (bool, error) { return script.Learns(source), nil }
