package link_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/scenario"
)

func parse(text string) *link.Link { return mdptest.Must(link.Parse(text, mdp.Unpaced)) }

func plain(value any) (decoded any) {
	mdptest.Must(0, json.Unmarshal(mdptest.Must(json.Marshal(value)), &decoded))
	return decoded
}

// The fixtures are what version 1 saved. They must never be edited.
func TestVersion1LinksOpenWhole(t *testing.T) {
	var saved []struct {
		Link  string
		Holds json.RawMessage
	}
	mdptest.Must(0, json.Unmarshal(mdptest.Must(os.ReadFile("testdata/version-1.json")), &saved))
	if len(saved) == 0 {
		t.Fatal("there are no fixtures")
	}
	for _, fixture := range saved {
		opened := parse(fixture.Link)
		for _, l := range []*link.Link{opened, parse("#" + opened.Fragment())} {
			if diff := cmp.Diff(plain(fixture.Holds), plain(l)); diff != "" {
				t.Error(diff)
			}
		}
	}
}

func TestSettingsFollowTheScenario(t *testing.T) {
	l := parse("https://example.org/notes/#example=two-prizes&alpha=1e-3&SEED=7&slip=0&explore.weights.left=2&\n learner=phased&view=SubMDP")
	if s := l.Scenario; s.Alpha != 0.001 || s.Seed != 7 || *s.World.Slip != 0 || s.Explore.Weights["left"] != 2 || l.View.Learner != 1 || l.View.View != "submdp" {
		t.Errorf("got %s with %+v", s.JSON(), l.View)
	}
}

func TestColoursPinNamesAndTheGoalTravel(t *testing.T) {
	const extras = "&colours=7,1,2,0&pinNames=C&goal=0.1,0.01,3"
	if l := parse("#pin=four-rooms" + extras); !strings.HasSuffix(l.Fragment(), extras) || l.Goal.Rewards != 3 {
		t.Errorf("got %s", l.Fragment())
	}
	if plain := parse("#pin=four-rooms&pinNames=A&goal=0.05,0.05,1").Fragment(); plain != parse("#pin=four-rooms").Fragment() {
		t.Errorf("defaults are written out in %s", plain)
	}
}

func TestEveryCutOfALinkIsNoticed(t *testing.T) {
	whole := "#" + parse("#example=four-by-three").Fragment()
	for end := len("#s"); end < len(whole); end++ {
		_, err := link.Parse(whole[:end], mdp.Unpaced)
		mdptest.Refuses(t, err, "cut off")
	}
}

func TestRefusals(t *testing.T) {
	for text, phrase := range map[string]string{
		"#example=two-prises":        `did you mean "two-prizes"`,
		"#alpha=2":                   "alpha: 2 is out of range",
		"#learner=9":                 "learner: 9 is out of range",
		"#step=1e9":                  "step",
		"#view=heat":                 `unknown choice "heat"`,
		"#shade=red":                 `unknown key "shade"`,
		"#colours=0,1,2,2":           "a different number",
		"#colours=0":                 "each learner",
		"#pin=four-rooms&pinNames=D": "a different one of A, B, C",
		"#goal=0.1,0.1,1e30":         "goal.rewards: 1e+30 is out of range",
		"#goal=0.1":                  "give ε, δ and L",
		"#example=four-rooms&s=AwA":  "two scenarios",
		"https://example.org/":       "cut off",
		"#" + strings.Repeat("&pin=four-rooms", 4):           "limit of 3 pins",
		"#s=" + link.Pack(make([]byte, scenario.MaxBytes+1)): "inflates past the limit of 32 MB",
	} {
		_, err := link.Parse(text, mdp.Unpaced)
		mdptest.Refuses(t, err, phrase)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("#example=river-swim&alpha=0.1&pin=four-rooms&view=learned&step=5&cell=0&show=grid&controls=alpha")
	f.Add("#lab=log-n&set=gap=0.3&lesson=x&world.tiles.g.reward=2&draft=" + link.Pack([]byte("def")))
	f.Add("#s=" + link.Pack([]byte(`{"world":{"map":["SG"]}}`)))
	f.Fuzz(func(t *testing.T, text string) {
		l, err := link.Parse(text, mdp.Unpaced)
		if err != nil {
			return
		}
		if again := parse("#" + l.Fragment()).Fragment(); again != l.Fragment() {
			t.Errorf("%s came back as %s", l.Fragment(), again)
		}
	})
}
