package agent_test

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/agent"
	"example.com/mixwell/core/util/kind"
	"example.com/mixwell/core/util/words"
)

// arms has one state, at γ = ½, with an action for each reward. Each leads back to the state, so hi is twice the most.
func arms(rewards ...float64) *mdp.MDP {
	draft := mdp.Draft{States: []string{"here"}, Start: []float64{1}, Choices: make([][]mdp.Choice, 1)}
	for a, reward := range rewards {
		draft.Actions = append(draft.Actions, strconv.Itoa(a))
		draft.Choices[0] = append(draft.Choices[0], mdp.Choice{Action: a, Outcomes: []mdp.Outcome{{Prob: 1, Reward: reward}}})
	}
	m, _ := draft.Build(0.5)
	return m
}

func walkOf(name string, given kind.Values, m *mdp.MDP) *agent.Walk {
	k := mdptest.Must(agent.Kinds.Find("", name))
	walk, _ := newWalk(k, mdptest.Must(agent.Kinds.Check("", k.Declaration, given)), m, 1)
	return walk
}

func narrate(walk *agent.Walk) (agent.Story, mdp.Step) {
	step := make([]mdp.Step, 1)
	why := mdptest.Must(walk.Why(mdp.Unpaced))
	mdptest.Must(walk.Fill(step, mdp.Unpaced))
	return agent.Story{Why: why, Learned: walk.Agent.Learned(step[0])}, step[0]
}

// Every number here was worked out from the kind's rule. Where two actions pay alike, their order changes none.
func TestStoriesOnTinyWorlds(t *testing.T) {
	for _, c := range []struct {
		name         string
		given        kind.Values
		world        *mdp.MDP
		step         int
		why, learned string
	}{
		{
			"q-learning", kind.Values{"epsilon": 0, "step": 0.5}, arms(2), 2, "Greedy: its Q, 1, is the highest here.",
			"It moves Q from 1 to 1.75, with step size 0.5 towards the target 2 + 0.5 × 1 = 2.5, where 1 is the best Q in the next state.",
		},
		{"q-learning", kind.Values{"epsilon": 0}, arms(2, 2, 2), 1, "Greedy: its Q, 0, is the highest here, drawn from 3 that tie.", ""},
		{"q-learning", kind.Values{"epsilon": 1}, arms(2), 1, "Explored: with probability ε = 1 it", ""},
		{
			// The arms have 2 and 0, so the better one has probability e/(1 + e). This seed takes it.
			"q-learning", kind.Values{"choice": "softmax", "temperature": 4, "decay": 1, "step": 1}, arms(2, 2), 2,
			"the best is 2, so at temperature 2 this action had probability 0.731.", "",
		},
		{"q-learning", kind.Values{"choice": "ucb"}, arms(2, 2), 2, "Untried: it has never taken this action here.", ""},
		{
			// The first arm has Q = 2, and the second 2 + ½·2. The bonus is 1.5 times the reward's size.
			"q-learning", kind.Values{"choice": "ucb", "bonus": 1.5, "step": 1}, arms(2, 2), 3,
			"Bonus: Q + bonus = 3 + 3 × √(ln 2 / 1) = 5.5 is the highest here.", "from 3 to 3.5",
		},
		{"sarsa", kind.Values{"step": 0.5}, arms(2), 1, "", "This step's update waits for the next action."},
		{
			"sarsa", kind.Values{"rate": "1/t"}, arms(2), 3, "",
			"previous step's Q from 2 to 2.5, with step size 0.5 towards the target 2 + 0.5 × 2 = 3, where 2 is this action's Q.",
		},
		{
			// After one step the arms have 2 and 0, whose mean is 1.
			"expected-sarsa", kind.Values{"epsilon": 1, "step": 1}, arms(2, 2), 2, "",
			"towards the target 2 + 0.5 × 1 = 2.5, where 1 is the expected Q in the next state",
		},
		{"double-q", kind.Values{"step": 1, "initial": 2}, arms(2), 1, "", "from 2 to 3, with step size 1 towards the target 2 + 0.5 × 2 = 3"},
		{"double-q", kind.Values{"step": 1, "initial": 2}, arms(2), 1, "", "It acts on the mean of the two, now 2.5."},
		{
			// The first step and its two repeats take Q to 2, 3 and 3.5.
			"dyna-q", kind.Values{"epsilon": 0, "step": 1, "planning": 2}, arms(2), 2, "Greedy: its Q, 3.5,",
			"from 3.5 to 3.75, with step size 1 towards the target 2 + 0.5 × 3.5 = 3.75, where 3.5 is the best Q in the next state. Then it learns again from 2",
		},
		{"least-tried", nil, arms(0, 1), 5, "Least tried: it has taken this action here only 2 times, drawn from 2 that tie.", "3 times."},
		{
			"optimistic-q", kind.Values{"bonus": 0.5}, arms(2), 1, "Untried: it still believes that this action is worth the most possible, 4.",
			"from 4 to 5, with step size 1 towards the target 2 + 0.5 × 4 + a bonus of 1 = 5, where 4 is the most that a state can be worth.",
		},
		{
			"optimistic-q", kind.Values{"bonus": 0.5}, arms(-2), 2, "Greedy: its Q, -1,",
			"from -1 to -1.59, with step size 0.75 towards the target -2 + 0.5 × -1 + a bonus of 0.707 = -1.79, where -1 is the best Q in the next state.",
		},
		{
			"r-max", kind.Values{"m": 2}, arms(-2), 2, "Unknown: with 1 of its 2 trials, this action still counts as worth the most possible, 0.",
			"That was trial 2, so the pair is now known. It plans again, and this action's Q goes from 0 to -4.",
		},
		{"r-max", kind.Values{"m": 2}, arms(-2), 3, "this action's Q, -4, is the highest here.", "it learns nothing"},
		{"e3", kind.Values{"m": 1}, arms(2, 2), 2, "Untried: it has never taken this action here. The state is still unknown.", "from 0 to 4."},
		{"e3", kind.Values{"m": 1}, arms(1, 2), 3, "is worth only 0, so it exploits. Among the known states, this action's Q, 4,", ""},
		{"e3", kind.Values{"m": 1, "threshold": 0}, arms(1, 2), 3, "at threshold 0 it never exploits", ""},
		{
			// β = 1, so an untried pair is worth 4 + 1/(1−γ), and a tried one (2 + 1/√n)/(1−γ).
			"mbie-eb", kind.Values{"bonus": 0.5}, arms(2), 1, "Untried: it counts this action as worth the most possible, with every bonus, 6.", "",
		},
		{
			"mbie-eb", kind.Values{"bonus": 0.5}, arms(2), 4, "with a bonus of 1/√2 = 0.707, this action's Q, 5.41,",
			"That was trial 4, so it plans again. With a bonus of 0.5, this action's Q goes from 5.41 to 5.",
		},
		{"posterior", nil, arms(2), 3, "Greedy: in the model that it last drew", "as trial 3, and keeps to the model that it drew."},
		{"posterior", nil, arms(2), 9, "", "as trial 9, and draws a new model"},
	} {
		walk, story := walkOf(c.name, c.given, c.world), agent.Story{}
		for range c.step {
			story, _ = narrate(walk)
		}
		if !strings.Contains(story.Why, c.why) || !strings.Contains(story.Learned, c.learned) {
			t.Errorf("%s with %v tells step %d as %q", c.name, c.given, c.step, story)
		}
	}
}

// It knows the first state from one step, which led to the second. So an unknown state is one step away, and worth γ.
func TestE3SaysWhatAnUnknownStateIsWorth(t *testing.T) {
	m := mdptest.Chain(2, 0.5, func(s int) []mdp.Outcome {
		return []mdp.Outcome{{Next: s, Prob: 0.9}, {Next: 1 - s, Prob: 0.1, Reward: 1}}
	})
	walk := walkOf("e3", kind.Values{"m": 1}, m)
	walk.Agent.Observe(mdp.Step{Pair: 0, Next: 1})
	if story, _ := narrate(walk); !strings.Contains(story.Why, "is the best way to an unknown state. Getting there is worth 0.5,") {
		t.Errorf("it says %q", story.Why)
	}
}

func TestItSaysThatItExploredWithChanceEpsilonAndOtherwiseIsGreedy(t *testing.T) {
	const steps, epsilon = 4000, 0.3
	walk, explored := walkOf("q-learning", kind.Values{"epsilon": epsilon}, arms(1, 2, 3)), 0.0
	for range steps {
		q := slices.Clone(walk.Agent.(agent.Valuer).Q())
		if story, step := narrate(walk); strings.HasPrefix(story.Why, "Explored") {
			explored++
		} else if q[step.Pair] != slices.Max(q) {
			t.Fatalf("with Q = %v it takes action %d, and says %q", q, step.Pair, story.Why)
		}
	}
	mdptest.Near(t, "the share that it explored", explored/steps, epsilon, 4*math.Sqrt(epsilon*(1-epsilon)/steps))
}

var movement = regexp.MustCompile(
	`Q from (\S+) to (\S+), with step size (\S+) towards the target (\S+) \+ (\S+) × (\S+)(?: \+ a bonus of (\S+))? = (\S*\d)`)

func TestAStorysArithmeticAddsUpAndIsOfItsOwnValues(t *testing.T) {
	eachKind(t, 10, func(t *testing.T, random *rand.Rand, k *agent.Kind) {
		m := mdptest.Random(random, 5)
		walk, _ := newWalk(k, settings(random, k), m, random.Uint64())
		valuer, has := walk.Agent.(agent.Valuer)
		for i := 0; has && i < 100; i++ {
			before := slices.Clone(valuer.Q())
			story, step := narrate(walk)
			if strings.HasPrefix(story.Why, "Greedy") && !strings.Contains(story.Why, "Q, "+words.Number(before[step.Pair], 3)+",") {
				t.Fatalf("Q was %v, but it says %q", before[step.Pair], story.Why)
			}
			for _, match := range movement.FindAllStringSubmatch(story.Learned, -1) {
				var x [9]float64
				for j, text := range match[1:] {
					x[j+1], _ = strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
				}
				from, to, rate, reward, gamma, next, bonus, target := x[1], x[2], x[3], x[4], x[5], x[6], x[7], x[8]
				// Each number has three digits.
				mdptest.Near(t, story.Learned, target, reward+gamma*next+bonus, 0.011*(math.Abs(reward)+math.Abs(next)+bonus))
				mdptest.Near(t, story.Learned, to, from+rate*(target-from), 0.016*(math.Abs(from)+math.Abs(target)))
			}
		}
	})
}
