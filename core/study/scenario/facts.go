package scenario

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"example.com/mixwell/core/util/words"
)

// Fact is one setting of a scenario in a few words. Two scenarios agree in it just when its values are equal.
type Fact struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	Text  string `json:"text"`
}

// Facts lists the settings that results depend on, so that two scenarios can be told apart in words.
func (s *Scenario) Facts() []Fact {
	var facts []Fact
	add := func(key, text string, parts ...any) {
		encoded, _ := json.Marshal(append(parts, text)) // the parts of a checked scenario can't fail
		facts = append(facts, Fact{Key: key, Value: fmt.Sprintf("%.8x", sha256.Sum256(encoded)), Text: text})
	}
	add("explore", s.Explore.Describe(), s.Explore.Light())
	if w := &s.World; w.IsMap() {
		add("world", "another map", w.Map, w.Tiles, w.BumpReward)
		add("slip", fmt.Sprintf("slip %v", *w.Slip))
		add("stepReward", fmt.Sprintf("a plain step pays %v", *w.StepReward))
	} else if w.Family != "" {
		add("world", fmt.Sprintf("%s of size %d", w.Declared().Title, *w.FamilySize), w.Member)
	} else {
		add("world", "another table", w.Transitions.Digest(), w.Start)
	}
	add("gamma", fmt.Sprintf("γ = %v", s.Gamma))
	add("alpha", fmt.Sprintf("α = %v", s.Alpha))
	add("detect", "kept set: "+s.Detect)
	add("sampling", "sampling: "+s.Sampling)
	add("learners", "other learners", s.Learners)
	limit := "no time limit"
	if s.TimeLimit > 0 {
		limit = "a time limit of " + words.Plural(s.TimeLimit, "step")
	}
	add("timeLimit", limit)
	add("budget", s.Counted(s.Budget))
	add("runs", words.Plural(s.Runs, "run"))
	add("seed", fmt.Sprintf("seed %d", s.Seed))
	return facts
}
