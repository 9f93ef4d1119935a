package agent

import (
	"fmt"
	"math"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/words"
)

// Pick draws an index with the given probabilities, from the low 32 bits of draw.
func Pick(chances []float64, draw uint64) (index int) {
	left := float64((float64(uint32(draw)) + 0.5) / (1 << 32))
	for i, chance := range chances {
		if chance > 0 {
			index, left = i, left-chance
			if left < 0 {
				break
			}
		}
	}
	return index
}

// Greedy turns scores into probabilities: uniform over the best, and those that tie with it.
func Greedy(scores []float64) {
	best := math.Inf(-1)
	for _, score := range scores {
		if score > best {
			best = score
		}
	}
	least, tied := mdp.LeastTied(best), 0.0
	for _, score := range scores {
		if score >= least {
			tied++
		}
	}
	for i, score := range scores {
		scores[i] = 0
		if score >= least {
			scores[i] = 1 / tied
		}
	}
}

// fewestTrials is uniform over the actions that have been tried least.
func fewestTrials(trials []int, into []float64) {
	for i, n := range trials {
		into[i] = -float64(n)
	}
	Greedy(into)
}

// amongTies gives the clause ", drawn from 3 that tie" for an action of probability 1/3, and "" if it had no tie.
func amongTies(chance float64) string {
	if chance == 1 {
		return ""
	}
	return fmt.Sprintf(", drawn from %d that tie", int(math.Round(1/chance)))
}

// chanceOf is the probability with which an agent takes a pair now.
func chanceOf(a interface{ Policy(int32, []float64) }, layout *mdp.Layout, pair int32) float64 {
	s := layout.StateOf[pair]
	chances := make([]float64, layout.First[s+1]-layout.First[s])
	a.Policy(int32(s), chances)
	return chances[int(pair)-layout.First[s]]
}

// whyFewest is the sentence that explains a choice made by fewestTrials.
func whyFewest(trials int, chance float64) string {
	if trials == 0 {
		return "Untried: it has never taken this action here" + amongTies(chance) + "."
	}
	return fmt.Sprintf("Least tried: it has taken this action here only %s%s.", words.Plural(trials, "time"), amongTies(chance))
}

// threeDigits writes a number for a story.
func threeDigits(x float64) string { return words.Number(x, 3) }
