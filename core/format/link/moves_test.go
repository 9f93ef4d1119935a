package link_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
)

func TestAWalkSurvivesALinkWhateverItsActionsAreCalled(t *testing.T) {
	for _, moves := range [][]string{nil, {"up"}, {"a,b", "~c", "50% & more", "x=1+2", "007", "é #"}} {
		written := link.Link{View: link.View{Drive: true, Moves: moves, Controls: []string{"drive"}}}
		got := mdptest.Must(link.Parse("#"+written.Fragment(), mdp.Unpaced)).View
		if !got.Drive || !slices.Equal(got.Moves, moves) {
			t.Errorf("%q came back as %+v", moves, got)
		}
	}
}

func TestAWalkIsRefusedOnlyPastItsLimit(t *testing.T) {
	longest := "#moves=up" + strings.Repeat(",up", link.MaxMoves-1)
	if view := mdptest.Must(link.Parse(longest, mdp.Unpaced)).View; !view.Drive || len(view.Moves) != link.MaxMoves {
		t.Errorf("it has %d moves", len(view.Moves))
	}
	if _, err := link.Parse(longest+",up", mdp.Unpaced); err == nil || !strings.Contains(err.Error(), "limit of 5,000") {
		t.Errorf("one more gave %v", err)
	}
}
