package service_test

import (
	"encoding/json"
	"testing"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/wasm/protocol"
)

func TestAHundredRunsOfAScriptAreJudged(t *testing.T) {
	const corridor = `{"world": {"map": ["S.G"]}, "explore": {"source": "def choose(s): return 'left'"}, "budget": 200, "runs": 100, "learners": []}`
	params := protocol.QuestionParams{
		Link:      "#controls=code&s=" + link.Pack([]byte(corridor)),
		Challenge: challenge.Challenge{Goal: "Earn.", Needs: []challenge.Need{{Figure: "reward", Above: new(99.0)}}, Kinds: []string{"agent"}},
		Answer:    `{"explore": {"source": "def choose(s): return 'right'"}}`,
	}
	page := scriptedPage{pieces: map[string][][]byte{}}
	reply := page.call("judge", params, nil)
	var verdict challenge.Verdict
	mdptest.Must(0, json.Unmarshal(reply.JSON, &verdict))
	if !verdict.Passed || *verdict.Readings[0].Value != 100 {
		t.Errorf("got %s", reply.JSON)
	}
}
