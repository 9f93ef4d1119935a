package service_test

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/mixwell/core/lesson/challenge"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/scenario/link"
	"example.com/mixwell/wasm/protocol"
	"example.com/mixwell/wasm/service"
)

func posed() (c challenge.Challenge) {
	mdptest.Must(0, json.Unmarshal([]byte(`{"goal": "Keep some.", "needs": [{"figure": "kept", "above": 1}], "points": 1, "id": "own"}`), &c))
	return c
}

func TestRunsThatAreFreeCanOnlyBeRaised(t *testing.T) {
	const figure = "#example=two-prizes&controls=runs"
	for runs, want := range map[string]string{"7": "this question needs at least 8 runs", "9": ""} {
		own := source(string(mdptest.Must(link.Parse(figure+"&runs="+runs, mdp.Unpaced)).Scenario.JSON()))
		got, _ := ask[struct{ Message string }](new(service.Service), "trials", protocol.QuestionParams{Link: figure, Challenge: posed(), Source: &own}, nil)
		if !strings.EqualFold(strings.TrimSuffix(got.Message, "."), want) {
			t.Errorf("with %s runs, got %q", runs, got.Message)
		}
	}
}

func TestFreeRivalsDoNotFreeTheMainExplorersKind(t *testing.T) {
	question := mdptest.Must(challenge.Pose("#example=two-prizes&controls=weights,rivals", new(posed()), mdp.Unpaced))
	for answer, allowed := range map[string]bool{
		`{"explore": {"kind": "r-max"}}`: false,
		`{"explore": {"kind": "weights", "weights": {"up": 1}}, "rivals": [{"kind": "r-max"}]}`: true,
	} {
		attempt, _, err := question.Adopt(json.RawMessage(answer), mdp.Unpaced)
		if err = (&challenge.Examiner{Pace: mdp.Unpaced}).Allow(question, mdptest.Must(attempt, err)); (err == nil) != allowed {
			t.Errorf("%s gives %v", answer, err)
		}
	}
}
