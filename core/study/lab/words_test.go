package lab_test

import (
	"regexp"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/lab"
	"example.com/mixwell/core/study/scenario"
)

func TestACountOfOneTakesASingularNoun(t *testing.T) {
	const onePair = `{"world": {"transitions": [[0, 0, 0, 1, 1]]}}`
	const oneRarePair = `{"world": {"transitions": [[0, 0, 0, 1, 1], [0, 1, 0, 1, 0]]},
		"explore": {"weights": {"0": 1, "1": 9e-8}}}`
	oneOfMany := regexp.MustCompile(`(^| )1 (more )?(entrie|pair|step|call|sweep|update|phase|reward)s`)
	for _, c := range []struct{ name, set, world, want string }{
		{"sparse-model", "m=1 states=100", "", "has 1 next state on"},
		{"sparse-model", "m=2 states=100", "", " next states on"},
		{"anytime", "budget=1e4", onePair, "of 1 pair,"},
		{"walk-cost", "many=2 runs=2", onePair, "takes 1 step,"},
		{"walk-cost", "many=2 runs=2", oneRarePair, "over 1 call is"},
		{"value-iteration", "sweeps=1", `{"world": {"map": ["SG"]}}`, "after 1 update,"},
		{"value-iteration", "sweeps=1", onePair, "After 1 sweep the"},
	} {
		request := lab.Request{Set: strings.Fields(c.set), Pace: mdp.Unpaced}
		if c.world != "" {
			request.Scenario = mdptest.Must(scenario.Parse(c.world, mdp.Unpaced))
		}
		e, said := mdptest.Must(lab.Find(c.name)), ""
		for _, chart := range mdptest.Must(e.Run(request)).Charts {
			said += strings.Join(chart.Remarks, " ") + " "
		}
		if !strings.Contains(said, c.want) || oneOfMany.MatchString(said) {
			t.Errorf("%s with %s should say %q, and says: %s", c.name, c.set, c.want, said)
		}
	}
}
