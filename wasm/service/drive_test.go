package service_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/service"
)

func driven(s *service.Service, own protocol.Source, view string, cell int, moves ...string) protocol.Frame {
	params := protocol.FrameParams{Source: own, View: link.View{View: view, Drive: true, Moves: moves}, Inspect: cell}
	frame, _ := ask[protocol.Frame](s, "frame", params, nil)
	return frame
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q lacks %q", text, part)
		}
	}
}

func TestLearnersLearnFromAPersonsWalkWhateverIsPruned(t *testing.T) {
	for _, rest := range []string{`"alpha": 0.9`, `"runs": 0`, `"sampling": "parallel"`, `"explore": {"kind": "sarsa"}`} {
		s := new(service.Service)
		own := source(`{"world": {"map": ["S.G"]}, "gamma": 0.9, "learners": [{"kind": "q-learning"}], ` + rest + `}`)
		if blank := driven(s, own, "", 0); blank.Step != 0 || *blank.Agent != 0 || blank.Cell.Actions[1].Visits != 0 {
			t.Errorf("%s: the floor is not blank: %+v", rest, blank)
		}
		frame := driven(s, own, "learned", 0, "right", "right", "right", "right", "up")
		right := frame.Cell.Actions[1]
		// At rate 1/n, Q is the mean of the targets 0 and 0.9 × 1.
		mdptest.Near(t, rest, *right.Learned, 0.45, 1e-12)
		if right.Visits != 2 || right.Share != 0.4 || !right.Kept || len(frame.Story.Learners) != 1 {
			t.Errorf("%s: %+v", rest, right)
		}
		contains(t, frame.Caption+frame.Cell.Remark, "5 steps of your driving", "from your own steps")
		contains(t, frame.Drive.Status, "Step 5: up.", "stayed put", "Earned so far: 2.")
		contains(t, driven(s, own, "stationary", 0, "right").Caption, "not your steps")
	}
}

func TestASlipIsToldExactlyWhenTheWalkerWentElsewhere(t *testing.T) {
	const side, steps = 5, 400
	names, ways := []string{"up", "right", "down", "left"}, [][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}
	for _, slip := range []float64{0, 0.3, 1} {
		s, random := new(service.Service), rand.New(rand.NewPCG(1, 2))
		own := source(fmt.Sprintf(`{"world": {"map": [".....", ".....", "..S..", ".....", "....."], "slip": %v}, "runs": 0}`, slip))
		var moves []string
		at, slips := 12, 0
		for range steps {
			way := random.IntN(4)
			moves = append(moves, names[way])
			meant := side*min(side-1, max(0, at/side+ways[way][0])) + min(side-1, max(0, at%side+ways[way][1]))
			frame := driven(s, own, "", -1, moves...)
			told := strings.Contains(frame.Drive.Status, "slipped")
			if told != (*frame.Agent != meant || slip == 1) || told != strings.Contains(frame.Story.Sample, "slipped") {
				t.Fatalf("slip %v: from %d to %d: %s", slip, at, *frame.Agent, frame.Drive.Status)
			}
			if frame.Trail[len(frame.Trail)-2] != at {
				t.Fatalf("one more move changed an earlier step: %v does not pass %d", frame.Trail, at)
			}
			if at = *frame.Agent; told {
				slips++
			}
		}
		mdptest.Near(t, "the share of slips", float64(slips)/steps, slip, 0.08)
	}
}

func TestACliffIsNoSlipAndCutsTheTrail(t *testing.T) {
	own := source(`{"world": {"map": ["....", "SCCG"], "stepReward": -1}}`)
	frame := driven(new(service.Service), own, "", -1, "up", "right", "right", "down")
	want := "Step 4: down. Reward -100. You were sent back to a start. Earned so far: -103."
	if frame.Drive.Status != want || !slices.Equal(frame.Trail, []int{4}) {
		t.Errorf("%s %v", frame.Drive.Status, frame.Trail)
	}
	if want := []protocol.Way{{Cell: 0, Action: "up"}, {Cell: 5, Action: "right"}}; !slices.Equal(frame.Drive.Ways, want) {
		t.Errorf("the ways are %v", frame.Drive.Ways)
	}
}

func TestAMoveThatAStateLacksIsLeftOutAndSaidToBe(t *testing.T) {
	s, own := new(service.Service), source(`{"world": {"start": {"a": 1}, "transitions": [
		["a", "go", "b", 1, 0], ["a", "wait", "a", 0.5, 0], ["a", "wait", "b", 0.5, 0], ["b", "back", "a", 1, 2]]}}`)
	frame := driven(s, own, "", -1, "back", "go", "back", "up")
	contains(t, frame.Drive.Status, "Step 2: back.", "Earned so far: 2.", "Left out: 2 actions")
	if d := frame.Drive; d.Back != 2 || len(d.Actions) != 2 || len(d.Ways) != 1 || d.Ways[0].Action != "go" {
		t.Errorf("%+v", d)
	}
	contains(t, driven(s, own, "", -1, "wait").Drive.Status, "a probability of 50%")
}

func frameAt(s *service.Service, own protocol.Source, step *int) protocol.Frame {
	frame, _ := ask[protocol.Frame](s, "frame", protocol.FrameParams{Source: own, View: link.View{Step: step}, Inspect: -1}, nil)
	return frame
}

func TestTheTrailAndTheNextRewardAgreeWithTheStepsTakenSingly(t *testing.T) {
	const budget = 600
	for _, settings := range []string{"", "&explore.kind=sarsa"} {
		fragment := "#s=" + link.Pack([]byte(`{"world": {"map": ["S...", ".#.X", "...G"], "slip": 0.2, "stepReward": -0.04}}`))
		s, own := finished(fmt.Sprint(fragment, "&budget=", budget, settings))
		var episode, rewarded []int
		trails := map[int][]int{}
		for step := 0; step <= budget; step++ {
			frame := frameAt(s, own, &step)
			if step > 0 && strings.Contains(frame.Story.Sample, "the episode ends") {
				episode, rewarded = nil, append(rewarded, step)
			}
			episode = append(episode, *frame.Agent)
			trails[step] = episode[max(0, len(episode)-9):]
		}
		for step := budget; step >= 0; step-- { // backwards, so that each is replayed from a checkpoint
			if got := frameAt(s, own, &step).Trail; !slices.Equal(got, trails[step]) {
				t.Fatalf("step %d has the trail %v, not %v", step, got, trails[step])
			}
		}
		if end := frameAt(s, own, nil); end.Agent == nil || end.Story != nil || !slices.Equal(end.Trail, trails[budget]) {
			t.Errorf("the end of the run is %+v", end)
		}
		var found []int
		next, _ := ask[protocol.NextReward](s, "reward", protocol.StepParams{Source: own}, nil)
		for next.Step > 0 {
			found = append(found, next.Step)
			next, _ = ask[protocol.NextReward](s, "reward", protocol.StepParams{Source: own, Step: &next.Step}, nil)
		}
		if len(found) < 3 || !slices.Equal(found, rewarded) {
			t.Errorf("rewards were found at %v, not %v", found, rewarded)
		}
		contains(t, next.Remark, "no reward after step")
	}
}

func TestTheNextRewardSaysWhyThereIsNone(t *testing.T) {
	for text, want := range map[string]string{
		`{"world": {"map": ["S."], "stepReward": -1}}`:                                   "every step in this world pays -1",
		`{"world": {"transitions": [["a", "go", "b", 1, -2], ["b", "go", "a", 1, -2]]}}`: "every step in this world pays -2",
		`{"world": {"map": ["S....G"]}, "budget": 4}`:                                    "no reward in its 4 steps",
	} {
		next, _ := ask[protocol.NextReward](new(service.Service), "reward", protocol.StepParams{Source: source(text)}, nil)
		contains(t, next.Remark, want)
	}
}

func TestAPassingFrameHasNoStoryAndTheWholeRunsNotes(t *testing.T) {
	s, own := finished("#example=two-prizes&budget=1e6")
	params := protocol.FrameParams{Source: own, View: link.View{Step: new(5)}, Passing: true}
	frame, _ := ask[protocol.Frame](s, "frame", params, nil)
	if want := frameAt(s, own, nil).Notes; frame.Step != 5 || frame.Story != nil || !reflect.DeepEqual(frame.Notes, want) {
		t.Errorf("%+v lacks the notes %v", frame, want)
	}
}
