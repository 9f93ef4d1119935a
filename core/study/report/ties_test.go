package report_test

import (
	"fmt"
	"os"
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
)

func TestAFairBetTiesInEveryFigure(t *testing.T) {
	for _, bet := range []string{
		`[0, "bet", "", 0.4, 3, true], [0, "bet", "", 0.6, -2, true]`,
		`[0, "bet", "", 0.9, 1, true], [0, "bet", "", 0.1, -9, true]`,
		`[0, "bet", 0, 0.7, -3e8], [0, "bet", 0, 0.3, 7e8]`,
	} {
		for _, explorer := range []string{
			`"epsilon": 0.1`, `"temperature": 1e-20`,
			`"source": "def policy(s):\n  return [9 if q >= 0 else 1 for q in s.q.values()]"`,
		} {
			a := analyse(`{"world": {"transitions": [`+bet+`, [0, "pass", "", 1, 0, true]]}, "explore": {`+explorer+`}}`,
				"runs=1", "budget=1000")
			mdptest.AllNear(t, bet+explorer+": p", a.Chain.P, []float64{0.5, 0.5}, 1e-15)
			mdptest.AllNear(t, "the sub-MDP's policy", a.Sub.Policy, []float64{0.5, 0.5}, 0)
			mdptest.Near(t, "V*", a.Optimum.V[0], 0, 0)
			for _, point := range runAll(a, 1).Curves[0].Points {
				for _, score := range point.Scores {
					mdptest.Near(t, "regret", score.Of("regret")+score.Of("subRegret"), 0, 0)
				}
			}
		}
	}
}

func TestAStepCostLeavesTheSnakeWithNoTies(t *testing.T) {
	mdptest.Slow(t)
	text := string(mdptest.Must(os.ReadFile("testdata/snake.json")))
	a, free := analyse(text), analyse(text, "stepreward=0")
	mdptest.AllNear(t, "p", a.Chain.P, free.Chain.P, 0)
	mdptest.Near(t, "p_min", a.Chain.MinProbability(), 5.4e-5, 5e-7)
	if mixing := mdptest.Must(a.Mixing(mdp.Unpaced)); mixing.Steps != 68_082 || !mixing.Exact {
		t.Errorf("the mixing time is %d", mixing.Steps)
	}
}

// Right and down tie at the start, and so do up and left. A script that takes the first of equals sees that.
func TestScriptsSeeTiesAsEqualValues(t *testing.T) {
	const source = `def policy(s):\n  best, worst = max(s.q, key=s.q.get), min(s.q, key=s.q.get)\n` +
		`  return {a: 6 if a == best else 2 if a == worst else 1 for a in s.actions}`
	for _, slip := range []float64{0.1, 0.2, 0.3, 0.45} {
		for _, rows := range []string{`"S.", ".G"`, `"S..", "...", "..G"`, `"S...", ".#..", "....", "...G"`} {
			a := analyse(fmt.Sprintf(`{"world": {"map": [%s], "slip": %v}, "explore": {"source": "%s"}}`, rows, slip, source))
			mdptest.AllNear(t, fmt.Sprint(rows, slip, ": the policy"), a.Policy, []float64{0.2, 0.6, 0.1, 0.1}, 1e-15)
			if q := a.Optimum.Q; q[0] != q[3] || q[1] != q[2] {
				t.Errorf("in %s with slip %v, Q* is %v", rows, slip, q[:4])
			}
		}
	}
}
