package sweep_test

import (
	"testing"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/explore"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/scenario/link"
	"example.com/mixwell/core/study"
	"example.com/mixwell/core/sweep"
)

func TestEveryKnobTakesTheValuesThatItSuggests(t *testing.T) {
	var links []string
	for _, name := range assets.ExampleNames() {
		links = append(links, "#example="+name)
	}
	for _, k := range explore.Kinds {
		if k.Name != explore.Script && k.Name != explore.Weighted {
			links = append(links, "#example=river-swim&explore.kind="+k.Name)
		}
	}
	for _, fragment := range links {
		s := mdptest.Must(link.Parse(fragment, mdp.Unpaced)).Scenario
		for _, knob := range sweep.Knobs(mdptest.Must(new(study.Study).Entrants(s, nil, mdp.Unpaced))) {
			points, err := mdptest.Must(sweep.Parse(knob.Key + "=" + knob.Values)).Scenarios(s)
			if err != nil || len(points) < 2 || string(points[0].JSON()) == string(points[1].JSON()) {
				t.Errorf("in %s, %+v gives %d points and %v", fragment, knob, len(points), err)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"gamma=0.5,0.9", "learners.1.m=1,2", "explore.weights.up=2", "rivals.0.kind=1", "world=1", "=,"} {
		f.Add(seed)
	}
	base := mdptest.Must(link.Parse("#example=four-by-three", mdp.Unpaced)).Scenario
	before := string(base.JSON())
	f.Fuzz(func(t *testing.T, text string) {
		if varied, err := sweep.Parse(text); err == nil {
			if points, err := varied.Scenarios(base); err == nil && len(points) != len(varied.Values) || string(base.JSON()) != before {
				t.Errorf("%q gives %d points, or changes the scenario", text, len(points))
			}
		}
	})
}
