package scenario_test

import (
	"errors"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/util/fault"
)

func TestAValueOfTheWrongKindIsPlacedByItsPath(t *testing.T) {
	for text, want := range map[string]string{
		with(`"Gamma": "x"`): "gamma",
		with(`"learners": [{"kind": "phased"}, {"kind": "phased", "M": 0.5}]`): "learners[1].m",
		with(`"explore": {"overrides": {"0,1": {"up": []}}}`):                  "explore.overrides.0,1.up",
		with(`"explore": {"sliders": {"a[0]': b": "x"}}`):                      "explore.sliders.a[0]': b",
		world(`"map": ["S", true]`):                                            "world.map[1]",
		world(`"map": ["S"], "tiles": {"]": {"terminal": "maybe"}}`):           "world.tiles.].terminal",
	} {
		_, err := scenario.Parse(text, mdp.Unpaced)
		if mistake, placed := errors.AsType[*fault.Error](err); !placed || mistake.Path != want {
			t.Errorf("%s gave %v", text, err)
		}
	}
}
