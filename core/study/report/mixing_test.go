package report_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
)

// The maps' true times are from dense powers of their matrices. A lazy cycle of n states is a lazy path of n/2 seen
// from its end, which takes 2·0.1894·(n/2)² steps.
func TestTheMixingBoundOfLargeWorldsIsWithinATenth(t *testing.T) {
	mdptest.Slow(t)
	var cycle []string
	for s := range 1000 {
		for _, move := range []int{0, 0, 1, 999} {
			cycle = append(cycle, fmt.Sprintf("[%d, 0, %d, 0.25, 0]", s, (s+move)%1000))
		}
	}
	for truth, text := range map[int]string{
		39_921: string(mdptest.Must(os.ReadFile("testdata/slow-27x27.json"))),
		18_140: example("big-maze"),
		94_700: `{"world": {"transitions": [` + strings.Join(cycle, ",") + "]}}",
	} {
		if got := mdptest.Must(analyse(text).Chain.Mixing(mdp.Unpaced)); got.Exact || got.Steps > truth || 10*got.Steps < 9*truth {
			t.Errorf("the bound is %d, for a true %d", got.Steps, truth)
		}
	}
}
