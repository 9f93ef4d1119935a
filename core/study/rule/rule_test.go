package rule_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/rule"
	"example.com/mixwell/core/study/scenario"
)

const common = `
Q = defaultdict(float)
held = {}
def values(s): return {a: Q[s, a] for a in s.actions}
def pick(s):
    if random.random() < 0.2: return random.choice(s.actions)
    top = max(values(s).values())
    return random.choice([a for a in s.actions if Q[s, a] == top])
`

// choosesAhead draws the next action as it learns, and keeps it.
const choosesAhead = common + `
def choose(s): return held.pop("a") if held else pick(s)
def learn(s, a, r, next):
    if next != None:
        held["a"] = pick(next)
        r += gamma * Q[next, held["a"]]
    Q[s, a] += 0.5 * (r - Q[s, a])
`

// updatesLate waits for the next choice, breaks ties by order, and writes the update another way.
const updatesLate = common + `
def choose(s):
    b = random.choice(s.actions) if random.random() < 0.2 else max(s.actions, key=lambda a: Q[s, a])
    if held:
        old, a, r = held.pop("step")
        Q[old, a] = 0.5 * Q[old, a] + 0.5 * (r + gamma * Q[s, b])
    return b
def learn(s, a, r, next):
    if next == None: Q[s, a] = 0.5 * Q[s, a] + 0.5 * r
    else: held["step"] = (s, a, r)
`

const qLearning = common + `
def choose(s): return pick(s)
def learn(s, a, r, next):
    if next != None: r += gamma * max(values(next).values())
    Q[s, a] += 0.5 * (r - Q[s, a])
`

func scripted(source string) string {
	return fmt.Sprintf(`{"source": %s}`, mdptest.Must(json.Marshal(source)))
}

func test(kind, explorer, more string) rule.Finding {
	return testIn(`{"map": ["....", "SCCG"], "stepReward": -1, "slip": 0.1}`, kind, explorer, more)
}

func testIn(world, kind, explorer, more string) rule.Finding {
	s := mdptest.Must(scenario.Parse(`{"world": `+world+`, "gamma": 0.9, "budget": 1500,
		"runs": 2, "learners": [], "explore": `+explorer+more+"}", mdp.Unpaced))
	host := func(job *script.Job, _ mdp.Pace) (*script.Result, error) { return interpreter.Run(job), nil }
	wanted := mdptest.Must(rule.Read(map[string]any{"kind": kind, "epsilon": 0.2, "step": 0.5}))
	return mdptest.Must(wanted.Test(mdptest.Must(new(analysis.Analyser).Analyse(s, host, mdp.Unpaced)), mdp.Unpaced))
}

func TestAnHonestScriptFollowsItsRuleOnEverySeed(t *testing.T) {
	expected := strings.Replace(qLearning, "max(values(next).values())\n    Q", "(0.8 * max(values(next).values()) + 0.05 * sum(values(next).values()))\n    Q", 1)
	for seed := range 4 {
		for _, c := range [][2]string{{"sarsa", choosesAhead}, {"sarsa", updatesLate}, {"q-learning", qLearning}, {"expected-sarsa", expected}} {
			if found := test(c[0], scripted(c[1]), fmt.Sprint(`, "seed": `, seed)); !found.Follows {
				t.Errorf("seed %d: %s\n%s", seed, found.Why, c[1])
			}
		}
	}
}

func TestEachUsualMistakeInSarsaIsFound(t *testing.T) {
	const values, choices = "its Q at ", "that were not greedy"
	mistaken := func(right, wrong string) string { return scripted(strings.Replace(choosesAhead, right, wrong, 1)) }
	for name, c := range map[string][2]string{
		"Q-learning":            {scripted(qLearning), values},
		"a forgotten γ":         {mistaken("gamma * ", ""), values},
		"a redrawn next action": {mistaken(`held.pop("a") if held else pick(s)`, "pick(s)"), values},
		"another step size":     {mistaken("0.5 *", "0.501 *"), values},
		"ε = 0":                 {mistaken("< 0.2", "< 0"), "it took 0 actions " + choices},
		"ε = 0.4":               {mistaken("< 0.2", "< 0.4"), choices},
		"no values":             {scripted("def choose(s): return 'up'"), "needs values(s)"},
		"a fixed policy":        {`{"kind": "uniform"}`, "no values"},
	} {
		if found := test("sarsa", c[0], ""); found.Follows || !strings.Contains(found.Why, c[1]) {
			t.Errorf("%s gives %+v", name, found)
		}
	}
}

func TestEachBuiltInAgentFollowsItsOwnRuleAlone(t *testing.T) {
	for _, kind := range rule.Kinds {
		for _, wanted := range rule.Kinds {
			if found := test(wanted, `{"kind": "`+kind+`", "epsilon": 0.2, "step": 0.5}`, ""); found.Follows != (kind == wanted) {
				t.Errorf("%s against %s gives %+v", kind, wanted, found)
			}
		}
	}
}

func TestACutEpisodeHidesSarsaButNotQLearning(t *testing.T) {
	const limited = `, "timeLimit": 6`
	if found := test("sarsa", `{"kind": "sarsa", "epsilon": 0.2, "step": 0.5}`, limited); found.Follows || !found.Undecided {
		t.Errorf("Sarsa gives %+v", found)
	}
	// A recorded run mostly ends in a cut, as the next run's reset makes one.
	if found := testIn(`{"map": ["S.."], "stepReward": -1}`, "sarsa", scripted(choosesAhead), `, "timeLimit": 1500`); !found.Follows {
		t.Errorf("a cut at the very end gives %+v", found)
	}
	if found := test("q-learning", scripted(qLearning), limited); !found.Follows {
		t.Error(found.Why)
	}
}

func TestABadRuleIsRefused(t *testing.T) {
	for phrase, given := range map[string]map[string]any{
		`did you mean "sarsa"`: {"kind": "sarsaa"}, "kind of rule": {"kind": "dyna-q"}, "out of range": {"kind": "sarsa", "epsilon": 2},
	} {
		_, err := rule.Read(given)
		mdptest.Refuses(t, err, phrase)
	}
}
