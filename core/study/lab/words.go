package lab

import (
	"fmt"

	"example.com/mixwell/core/util/words"
)

// settleLabel names the true regret of the sub-MDP's optimal policy. A learner can have less on its way there.
const settleLabel = "where learners settle"

// remark adds a finding in words to a chart. Each float64 is written as a figure.
func (b *bench) remark(chart int, format string, args ...any) {
	for i, arg := range args {
		if x, isFloat := arg.(float64); isFloat {
			args[i] = figure(x)
		}
	}
	b.Charts[chart].Remarks = append(b.Charts[chart].Remarks, fmt.Sprintf(format, args...))
}

func figure(x float64) string {
	if !finite(x) {
		return "undefined"
	}
	return words.Figure(x, 3)
}

// counted writes a figure with its noun, which agrees with the figure as rounded: "1 entry", "1.5 entries".
func counted(x float64, singular, plural string) string {
	if figure(x) == "1" {
		return "1 " + singular
	}
	return figure(x) + " " + plural
}
