package agent

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/portable"
	"example.com/mixwell/core/util/words"
)

// The ways in which an explorer with a table of values chooses.
const (
	epsilonGreedy = "epsilon-greedy"
	softmax       = "softmax"
	ucb           = "ucb"
)

func choiceParams() []kind.Param {
	return []kind.Param{
		{
			Key: "choice", Label: "Action selection", Default: epsilonGreedy,
			Help: "How the agent turns Q into an action. ε-greedy sometimes acts at random. Softmax favours the higher values. " +
				"UCB (upper confidence bound) adds a bonus to actions that it has seldom tried.",
			Choices: []kind.Choice{
				{Name: epsilonGreedy, Label: "ε-greedy"}, {Name: softmax, Label: "softmax"}, {Name: ucb, Label: "UCB"},
			},
		},
		{
			Key: "epsilon", Label: "Exploration rate ε", Symbol: "ε", Default: 0.1, When: kind.When("choice", epsilonGreedy),
			Help: "The probability of a uniformly random action. Otherwise the agent takes the greedy action, the one with the highest Q.",
			Most: 1, Slider: kind.Slider{High: 1},
		},
		{
			Key: "temperature", Label: "Temperature", Symbol: "temperature", Default: 0.1, When: kind.When("choice", softmax),
			Help: "An action's probability is proportional to exp(Q/temperature). " +
				"A low temperature is nearly greedy, and a high one nearly uniform.",
			Positive: true, Most: math.MaxFloat64, Slider: kind.Slider{Low: 0.001, High: 10, Log: true, InValues: true},
		},
		{
			Key: "c", Label: "Constant c", Symbol: "c", None: "by the bonus", Offered: 2, When: kind.When("choice", ucb),
			Help: "UCB takes the action with the highest Q + c × √(ln n(s) / n(s,a)), where n counts visits.",
			Most: 1e12, Slider: kind.Slider{Low: 0.01, High: 100, Log: true, Zero: true},
		},
		bonusParam("UCB's constant c is this times max |r|, the size of the largest reward.",
			&kind.Condition{Key: "choice", Choices: []string{ucb}, Unless: "c"}),
		{
			Key: "epsilonFactor", Label: "ε decay per episode", Symbol: "ε decay", None: "none", More: true, When: kind.When("choice", epsilonGreedy),
			Help:     "ε is multiplied by this, such as 0.995, after each episode.",
			Positive: true, Most: 1, Slider: kind.Slider{Low: 0.9, High: 1},
		},
		{
			Key: "epsilonMin", Label: "Least ε", Symbol: "least ε", None: "0", More: true, When: kind.When("choice", epsilonGreedy),
			Help: "ε never decays below this.",
			Most: 1, Slider: kind.Slider{High: 1},
		},
		{
			Key: "decay", Label: "Half-life of ε", Symbol: "half-life", None: "none", More: true,
			When: kind.When("choice", epsilonGreedy, softmax),
			Help: "The number of steps after which ε, or softmax's temperature, " +
				"has halved. With half-life h, it is multiplied by h/(h + t) at step t.",
			Positive: true, Most: 1e12, Slider: kind.Slider{Low: 10, High: 1e7, Log: true},
		},
	}
}

// countBonus ends the help of a bonus that shrinks with a pair's trials.
const countBonus = "bonus × max |r| / √n, " +
	"where n counts the trials of that state-action pair and max |r| is the size of the largest reward."

func bonusParam(help string, when *kind.Condition) kind.Param {
	return kind.Param{
		Key: "bonus", Label: "Bonus", Symbol: "bonus", Help: help, Default: 0.1, When: when,
		Most: 1e6, Slider: kind.Slider{Low: 0.001, High: 10, Log: true, Zero: true},
	}
}

type choice struct {
	by                                 string
	isEpsilonGreedy                    bool // by == epsilonGreedy, to spare each step a comparison of strings
	epsilon, temperature, bonus, decay float64
	epsilonFactor, epsilonMin          float64 // epsilon is multiplied by the factor as each episode ends
}

func choiceOf(v kind.Values, unit float64) choice {
	return choice{
		by: v.Word("choice"), isEpsilonGreedy: v.Word("choice") == epsilonGreedy,
		epsilon: v.Number("epsilon"), temperature: v.Number("temperature"), decay: v.Number("decay"),
		bonus: cmp.Or(v.Number("c"), v.Number("bonus")*unit), epsilonFactor: cmp.Or(v.Number("epsilonFactor"), 1), epsilonMin: v.Number("epsilonMin"),
	}
}

// endEpisode applies ε's factor.
func (c *choice) endEpisode() {
	c.epsilon *= c.epsilonFactor
	if c.epsilonFactor < 1 && c.epsilon < mdp.MinChance { // subnormal numbers are very slow
		c.epsilon = 0
	}
}

// epsilonNow is ε after its decays, and no less than its floor.
func (a *tabular) epsilonNow() float64 {
	if epsilon := a.faded(a.epsilon); epsilon > a.epsilonMin {
		return epsilon
	}
	return a.epsilonMin
}

// faded applies the half-life, if there is one, to ε or the temperature.
func (a *tabular) faded(x float64) float64 {
	if a.decay == 0 {
		return x
	}
	return float64(x * (a.decay / (a.decay + float64(a.steps))))
}

// explores reports whether ε-greedy acts at random. It decides by the high 32 bits of a draw, which leaves the low ones
// for the action.
func (a *tabular) explores(draw uint64) bool {
	return float64(int64(draw>>32)) < a.epsilonNow()*(1<<32)
}

func (a *tabular) Act(state int32, draw uint64) int32 {
	if a.isEpsilonGreedy && !a.explores(draw) {
		return a.pickGreedy(state, draw)
	}
	first, actions := a.First[state], a.First[state+1]-a.First[state]
	if a.isEpsilonGreedy {
		return int32(first) + int32(uint64(uint32(draw))*uint64(actions)>>32)
	}
	return int32(first + a.pickByPolicy(state, actions, draw))
}

func (a *tabular) pickByPolicy(state int32, actions int, draw uint64) int {
	var chances [mdp.MaxActions]float64
	a.Policy(state, chances[:actions])
	return Pick(chances[:actions], draw)
}

func (a *tabular) Policy(state int32, into []float64) {
	switch trials := a.trials[a.First[state]:a.First[state+1]]; {
	case a.isEpsilonGreedy:
		epsilon := a.epsilonNow()
		a.greedy(state, into)
		for i, greedy := range into {
			into[i] = epsilon/float64(len(into)) + float64((1-epsilon)*greedy)
		}
	case a.by == softmax:
		for i, q := range a.at(state) {
			into[i] = portable.Exp(a.logWeight(state, q))
		}
		mdp.Normalise(into)
	case slices.Contains(trials, 0):
		fewestTrials(trials, into)
	default:
		logVisits := portable.Log(float64(a.visits(state)))
		for i, q := range a.at(state) {
			into[i] = q + float64(a.bonus*math.Sqrt(logVisits/float64(trials[i])))
		}
		Greedy(into)
	}
}

// logWeight is the logarithm of an action's softmax weight, where the best action's weight is 1.
func (a *tabular) logWeight(state int32, q float64) float64 {
	return (q - a.best(state)) / max(a.faded(a.temperature), math.SmallestNonzeroFloat64)
}

// visits is n(s).
func (a *tabular) visits(state int32) (total int) {
	for _, n := range a.trials[a.First[state]:a.First[state+1]] {
		total += n
	}
	return total
}

func (a *tabular) Faint() mdp.Faint {
	faint := mdp.Faint{}
	for s := 0; a.by == softmax && s < a.N(); s++ {
		chances := make([]float64, len(a.at(int32(s))))
		a.Policy(int32(s), chances)
		for i, q := range a.at(int32(s)) {
			if chances[i] < mdp.MinChance {
				faint[a.First[s]+i] = max(a.logWeight(int32(s), q), -math.MaxFloat64) + math.Log(slices.Max(chances))
			}
		}
	}
	return faint
}

func (a *tabular) Why(pair int32, draw uint64) string {
	state, q, chance := int32(a.StateOf[pair]), a.q[pair], chanceOf(a, a.Layout, pair)
	switch {
	case a.isEpsilonGreedy && a.explores(draw):
		return fmt.Sprintf("Explored: with probability ε = %s it takes an action at random, and this time it did.",
			threeDigits(a.epsilonNow()))
	case a.isEpsilonGreedy:
		return a.whyGreedy(pair)
	case a.by == softmax:
		return fmt.Sprintf("Softmax: its Q is %s and the best is %s, so at temperature %s this action had probability %s.",
			threeDigits(q), threeDigits(a.best(state)), threeDigits(a.faded(a.temperature)), threeDigits(chance))
	case a.trials[pair] == 0:
		return whyFewest(0, chance)
	}
	visits, trials := a.visits(state), a.trials[pair]
	bonus := a.bonus * math.Sqrt(math.Log(float64(visits))/float64(trials))
	return fmt.Sprintf("Bonus: Q + bonus = %s + %s × √(ln %s / %s) = %s is the highest here%s.",
		threeDigits(q), threeDigits(a.bonus), words.Count(visits), words.Count(trials), threeDigits(q+bonus), amongTies(chance))
}

func (t *table) whyGreedy(pair int32) string {
	state := t.layout.StateOf[pair]
	chances := slices.Clone(t.at(int32(state)))
	Greedy(chances)
	return fmt.Sprintf("Greedy: its Q, %s, is the highest here%s.",
		threeDigits(t.q[pair]), amongTies(chances[int(pair)-t.layout.First[state]]))
}
