package sweep_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/core/study/sweep"
)

func TestEveryKnobTakesTheValuesThatItSuggests(t *testing.T) {
	mdptest.Slow(t)
	var links []string
	for _, name := range assets.ExampleNames() {
		links = append(links, "#example="+name)
	}
	for _, k := range explore.Kinds {
		if k.Name != explore.Script && k.Name != explore.Weighted && k.Name != explore.Recorded {
			links = append(links, "#example=river-swim&explore.kind="+k.Name)
		}
	}
	for _, fragment := range links {
		s := mdptest.Must(link.Parse(fragment, mdp.Unpaced)).Scenario
		for _, knob := range sweep.Knobs(mdptest.Must(new(analysis.Analyser).Entrants(s, nil, mdp.Unpaced))) {
			plan, err := mdptest.Must(sweep.Parse(knob.Key + "=" + knob.Values)).Plan(s)
			if err != nil || len(plan.Points) < 2 || slices.Equal(plan.TrialOf[0], plan.TrialOf[1]) {
				t.Errorf("in %s, %+v gives %+v and %v", fragment, knob, plan, err)
			}
		}
	}
}

func open(fragment string) *scenario.Scenario {
	return mdptest.Must(link.Parse(fragment, mdp.Unpaced)).Scenario
}

func TestASettingIsSweptForEveryExplorerThatHasIt(t *testing.T) {
	for _, c := range []struct {
		link, vary, setting string
		values              []float64 // by entrant, at the sweep's value; 0 where it has no such setting
		names               []string
	}{
		{"#example=sarsa-cliff", "epsilon=0.3", "epsilon", []float64{0.3, 0.3}, []string{"Q-learning", "Sarsa"}},
		{"#example=sarsa-cliff&epsilon=0", "epsilon=0.3", "epsilon", []float64{0.3, 0.3}, []string{"Q-learning", "Sarsa"}},
		{"#example=sarsa-cliff", "rivals.0.epsilon=0.3", "epsilon", []float64{0.1, 0.3}, []string{"Q-learning (not swept)", "Sarsa"}},
		{"#example=river-race", "explore.m=2", "m", []float64{0, 2, 0}, []string{"Q-learning (not swept)", "R-max", "MBIE-EB (not swept)"}},
		// Each of these rivals would be a second copy of the first explorer.
		{"#example=bandit", "epsilon=0.3", "epsilon", []float64{0.3, 0, 0}, []string{"Q-learning", "Greedy (not swept)", "UCB (not swept)"}},
		{"#example=dyna-planning", "explore.planning=1", "planning", []float64{1, 5, 20},
			[]string{"Dyna-Q", "Dyna-Q, planning = 5 (not swept)", "Dyna-Q, planning = 20 (not swept)"}},
	} {
		base, varied := open(c.link), mdptest.Must(sweep.Parse(c.vary))
		var values []float64
		for _, entrant := range mdptest.Must(varied.At(base, varied.Values[0])).Entrants() {
			values = append(values, entrant.Explore.Values.Number(c.setting))
		}
		if names := varied.Names(base); !slices.Equal(values, c.values) || !slices.Equal(names, c.names) {
			t.Errorf("%s with %s gives %v, named %q", c.link, c.vary, values, names)
		}
	}
	if _, err := mdptest.Must(sweep.Parse("explore.m=2")).At(open("#example=sarsa-cliff"), 2); err == nil || !strings.Contains(err.Error(), "no exploration policy") {
		t.Errorf("a setting that none has gives %v", err)
	}
}

func TestAnExplorerThatIsLeftAloneIsTriedOnce(t *testing.T) {
	plan := mdptest.Must(mdptest.Must(sweep.Parse("explore.m=2,4")).Plan(open("#example=river-race")))
	if !slices.EqualFunc(plan.TrialOf, [][]int{{0, 1, 2}, {0, 3, 2}}, slices.Equal) || plan.Trials[3].Explore.Values.Whole("m") != 4 {
		t.Errorf("the trials are %v", plan.TrialOf)
	}
}

// The page finds the button that sweeps a control by the control's label.
func TestASettingHasOneLabelInAllKinds(t *testing.T) {
	labels, keys := map[string]string{}, map[string]string{}
	for _, k := range explore.Kinds {
		for _, p := range k.Params {
			if cmp.Or(labels[p.Key], p.Label) != p.Label || cmp.Or(keys[p.Label], p.Key) != p.Key {
				t.Errorf("%s calls %s %q, unlike another kind", k.Name, p.Key, p.Label)
			}
			labels[p.Key], keys[p.Label] = p.Label, p.Key
		}
	}
}

func TestAListIsReadOnceAndAsItWasMeant(t *testing.T) {
	for text, want := range map[string][]float64{
		"1,2,1,2.0,3": {1, 2, 3}, "100,200,500": {100, 200, 500}, "0,0.05, 0.1": {0, 0.05, 0.1}, "0.5, 0.9,0.99": {0.5, 0.9, 0.99},
		"1,500, 2,500": nil, "10,000": nil, "0,5, 0,9": nil, "1, 1,500": nil,
	} {
		varied, err := sweep.Parse("budget=" + text)
		if want == nil && err == nil || want != nil && (err != nil || !slices.Equal(varied.Values, want)) {
			t.Errorf("%q gives %v and %v", text, varied, err)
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
			if plan, err := varied.Plan(base); err == nil && len(plan.Points) != len(varied.Values) || string(base.JSON()) != before {
				t.Errorf("%q gives %+v, or changes the scenario", text, plan)
			}
		}
	})
}
