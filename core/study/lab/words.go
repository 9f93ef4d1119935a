package lab

import (
	"fmt"

	"example.com/mixwell/core/util/words"
)

// The names that several experiments give to a series or an axis.
const (
	indirectLabel = "Model-based"
	phasedLabel   = "Phased Q-learning"
	// settleLabel names the regret of the sub-MDP's optimal policy. A learner can have less on its way there.
	settleLabel = "the sub-MDP's optimal policy"
	callsAxis   = "samples of each pair (calls)"
)

// remark adds a finding in words to a chart. Each float64 is written to three significant digits.
func (b *bench) remark(chart int, format string, args ...any) {
	for i, arg := range args {
		if x, isFloat := arg.(float64); isFloat {
			args[i] = rounded(x)
		}
	}
	b.Charts[chart].Remarks = append(b.Charts[chart].Remarks, fmt.Sprintf(format, args...))
}

func rounded(x float64) string {
	if !finite(x) {
		return "undefined"
	}
	return words.Number(x, 3)
}

// counted writes a number with its noun, which agrees with the number as rounded: "1 entry", "1.5 entries".
func counted(x float64, singular, plural string) string {
	if rounded(x) == "1" {
		return "1 " + singular
	}
	return rounded(x) + " " + plural
}
