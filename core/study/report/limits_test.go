package report_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/report"
)

// twoTraps pays 100 for staying. Leaving a costs 100, and leaving b costs 100 + toll.
func twoTraps(toll, temperature float64) string {
	return fmt.Sprintf(`{"world": {"transitions": [["a", "stay", "a", 1, 100], ["a", "go", "b", 1, 0],
		["b", "stay", "b", 1, 100], ["b", "go", "a", 1, %v]], "start": {"a": 1}},
		"explore": {"temperature": %v}, "runs": 0}`, -toll, temperature)
}

// The flows between the traps balance, so μ(a) = 1/(1 + exp(toll/temperature)).
func TestChancesThatUnderflowStillDecideTheShares(t *testing.T) {
	shared := new(analysis.Analyser) // the policies are the same as floats, but their Markov chains are not
	for _, c := range [][2]float64{{10, 0.1}, {-10, 0.1}, {0, 0.1}, {0.05, 0.1}, {60, 0.1}, {1, 0.136}, {0.002, 0.001}} {
		a := mdptest.Must(shared.Analyse(parse(twoTraps(c[0], c[1])), nil, mdp.Unpaced))
		for s, sign := range []float64{1, -1} {
			want := 1 / (1 + math.Exp(sign*c[0]/c[1]))
			mdptest.Near(t, fmt.Sprint(c, ": μ"), a.Chain.Mu[s], want, 1e-8*want)
		}
		walk := mdptest.Must(report.New(a, runAll(a, 1), mdp.Unpaced)).Explore
		if walk.ClosedClasses != 1 || walk.MixingExact || *walk.MixingTime < 1e12 || walk.LongestWait != nil {
			t.Errorf("%v gives %+v", c, walk)
		}
	}
}

func TestSharesThatRoundingWouldDecideAreRefused(t *testing.T) {
	for _, temperature := range []float64{1e-12, 5e-324} {
		_, err := new(analysis.Analyser).Analyse(parse(twoTraps(10, temperature)), nil, mdp.Unpaced)
		mdptest.Refuses(t, err, "explore.temperature", "rounding would decide", "raise it")
	}
}

func TestProductsThatUnderflowStillDecideTheShares(t *testing.T) {
	// State 0 is left with a probability of 1e-200·1e-200, and state 1 with three times that.
	a := analyse(`{"world": {"transitions": [[0, "stay", 0, 1, 0], [0, "go", 0, 1, 0], [0, "go", 1, 1e-200, 0],
		[1, "stay", 1, 1, 0], [1, "go", 1, 1, 0], [1, "go", 0, 3e-200, 0]]},
		"explore": {"weights": {"stay": 1, "go": 1e-200}}}`)
	mdptest.AllNear(t, "μ", a.Chain.Mu, []float64{0.75, 0.25}, 1e-9)
	a = analyse(`{"world": {"transitions": [[0, "stay", 0, 1, 0], [0, "go", 1, 1, 0], [1, "stay", 1, 1, 0],
		[1, "go", 0, 1, 0]]}, "explore": {"weights": {"stay": 1e300, "go": 1e-310},
		"overrides": {"1": {"stay": 1e305, "go": 3e-305}}}}`)
	mdptest.AllNear(t, "μ", a.Chain.Mu, []float64{0.75, 0.25}, 1e-9)
}

func TestNeverIsNotSaidOfATinyChance(t *testing.T) {
	cliff := `{"world": {"map": ["....", "SCCG"], "stepReward": -1}, "explore": `
	for _, text := range []string{
		twoTraps(10, 0.1), cliff + `{"kind": "softmax"}}`, cliff + `{"temperature": 5e-324}}`,
		cliff + `{"epsilon": 5e-324}}`, cliff + `{"weights": {"up": 1e300, "right": 1e-300, "down": 1, "left": 1}}}`,
	} {
		a := analyse(text)
		calculation := mdptest.Must(explain.Calculate(a, bound.Goal{Epsilon: 0.1, Delta: 0.1, Rewards: 1}, nil, mdp.Unpaced))
		said := fmt.Sprint(mdptest.Must(explain.NotesOn(a, mdp.Unpaced)), explain.RunNotes(a, runTo(a, 5000)), calculation.Remark)
		for _, untrue := range []string{"never", "for good", "p_min is 0", "does not keep returning"} {
			if strings.Contains(said, untrue) || !strings.Contains(said, "above 0") {
				t.Errorf("of %s it says %s", text, said)
			}
		}
	}
}

func TestAPeriodPastTheLargestIntegerIsSaidToBeLarger(t *testing.T) {
	var rows []string
	product := 1
	for _, prime := range []int{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47} {
		for i := range prime {
			rows = append(rows, fmt.Sprintf(`["%d-%d", 0, "%d-%d", 1, 0]`, prime, i, prime, (i+1)%prime))
		}
		product *= prime
		a := analyse(`{"world": {"transitions": [`+strings.Join(rows, ",")+`]}}`, "runs=0")
		walk := mdptest.Must(report.New(a, runAll(a, 1), mdp.Unpaced)).Explore
		said := strings.Contains(fmt.Sprint(mdptest.Must(explain.NotesOn(a, mdp.Unpaced))), "larger than 9,007,199,254,740,992")
		if fits := prime <= 41; walk.Period != min(product, 1<<53) || walk.PeriodExact != fits || said == fits {
			t.Errorf("up to %d the period is %d; exact: %v; said to be larger: %v", prime, walk.Period, walk.PeriodExact, said)
		}
	}
}
