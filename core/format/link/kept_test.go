package link_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
)

func TestWhatExplorersKeepTravels(t *testing.T) {
	const kept = `{"explorers": [{"colour": 3, "unfinished": "", "earlier": [{"kind": "agent", "source": "x"}, {"kind": "sarsa", "epsilon": 0.3}]},
		{"colour": 1, "name": "B", "paint": {"0,0": {"up": 2}}}], "spares": [{"kind": "script", "source": "y", "sliders": {"a": 1}}]}`
	opened := parse("#example=casino&selected=1&kept=" + link.Pack([]byte(kept)))
	again := parse("#" + opened.Fragment())
	if diff := cmp.Diff(plain(opened), plain(again)); diff != "" || !again.HasUnfinishedScript() || !cmp.Equal(plain(again.Kept), plain(json.RawMessage(kept))) {
		t.Errorf("%+v: %s", again.Kept, diff)
	}
	for _, bad := range []string{`{"explorers": [{"colour": 1}]}`, `{"explorers": [{"colour": 1}, {"colour": 1}]}`, `{"explorers": 3}`} {
		if _, err := link.Parse("#example=casino&kept="+link.Pack([]byte(bad)), mdp.Unpaced); err == nil || !strings.HasPrefix(err.Error(), "kept") {
			t.Errorf("%s gives %v", bad, err)
		}
	}
}

func TestAnExamplesNoteGoesWithItsMap(t *testing.T) {
	for _, c := range []struct {
		name, settings string
		edit           *strings.Replacer
		stays          bool
	}{
		{"walls that are cleared", "", strings.NewReplacer("#", "."), true},
		{"a prize that is taken away", "", strings.NewReplacer("G", "."), false},
		{"a wider map", "", strings.NewReplacer(".", ".."), false},
		{"a person's own note", "&note=Mine", strings.NewReplacer("G", "."), true},
	} {
		s := parse("#example=four-rooms" + c.settings).Scenario
		for i, row := range s.World.Map {
			s.World.Map[i] = c.edit.Replace(row)
		}
		link.DropOutdatedNote(s)
		if (s.Note != "") != c.stays || (s.Title != "") != c.stays {
			t.Errorf("after %s, the title is %q and the note %q", c.name, s.Title, s.Note)
		}
	}
}
