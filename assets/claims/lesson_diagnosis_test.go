package claims_test

import (
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/mdp/mdptest"
)

// lakeLeft is the action "left" of Gymnasium's FrozenLake.
const lakeLeft = 0

// program is the Python that made one of the lesson's recordings.
func program(name string) string { return read("../lessons/recordings/" + name + ".py") }

// differences lists the lines of a program's code that another lacks.
func differences(name, other string) (lines []string) {
	for _, line := range strings.Split(program(name), "\n")[1:] {
		if !slices.Contains(strings.Split(program(other), "\n"), line) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

func TestTheLessonQuotesEachProgramAsItIs(t *testing.T) {
	quotes := pythonBlock.FindAllStringSubmatch(read("../lessons/15-diagnosis.md"), -1)
	for i, name := range []string{"stops_exploring", "wrong_target", "mended"} {
		rest := program(name)
		for line := range strings.Lines(quotes[i][1]) {
			if line == "...\n" {
				continue
			}
			var found bool
			if _, rest, found = strings.Cut(rest, line); !found {
				t.Errorf("%s.py does not go on with %q", name, line)
			}
		}
	}
}

func TestEachRecordingIsSmallAndHasItsProgram(t *testing.T) {
	recordings := mdptest.Must(filepath.Glob("../lessons/recordings/*.json"))
	for _, path := range recordings {
		if !strings.Contains(program(strings.TrimSuffix(filepath.Base(path), ".json")), "env.save(") || len(read(path)) > 30_000 {
			t.Errorf("%s is too large, or its program saves nothing", path)
		}
	}
	if len(recordings) != 3 {
		t.Errorf("the recordings are %q", recordings)
	}
}

var pythonBlock = regexp.MustCompile("(?s)```python\n(.*?)```")

func diagnosisLesson() account {
	const first, second, third, slippery = 2, 3, 4, 5 // the figures with a verdict
	return account{background: []string{
		"Mixwell recorded", "This is where", "An agent has two", "Its *exploration*", "Here `s` is", "Save [mixwell.py]", "The command `mixwell",
		"The arrows show", "Then add three", "Open `run.json`", "In a notebook", "If you have no", "It downloads a notebook",
	}, claims: []claim{
		{`Three Python programs run Q-learning on Gymnasium's FrozenLake, with no slip, for 1,000 episodes each.`, func(s *student) {
			for figure := 1; figure <= third; figure++ {
				r := run(s.figure(figure))
				s.near("the episodes", r.Earned.Episodes.final(), 1000, 0)
				s.near("V*, for six sure steps", r.Optimal.Start, math.Pow(0.95, 5), 1e-9)
			}
		}},
		{`It never reached the goal, so its table is still all zeros.`, func(s *student) {
			r := run(s.figure(1))
			s.near("its reward", r.Earned.Reward.final(), 0, 0)
			s.holds("its table is all zeros", slices.Equal(slices.Compact(slices.Concat(r.Explore.Q...)), []float64{0}))
		}},
		{`To tell which has failed, give the very same steps to a *planner*, which builds a model from them and solves it.
		If even the planner finds no good policy, blame the exploration.
		If the planner does far better than the agent, blame the update.`, func(s *student) {
			lost, found := run(s.figure(first)), run(s.figure(second))
			s.holds("a planner that fails blames exploration", lost.Own.PlannerRegret[0] > 0.7 && lost.Own.Limit == "exploration")
			s.holds("one that succeeds blames the update", found.Own.PlannerRegret[0] == 0 && found.Own.Limit == "update")
		}},
		{`These lines matter most: The exploration rate ε starts at 1. What holds this agent back? Answer: Its exploration.
		After 44 episodes, ε is under 0.01. On a row of zeros, ` + "`argmax`" + ` picks the first action, which is left.
		So the agent spends nearly all of its steps walking into the wall at the start.`, func(s *student) {
			r := run(s.figure(first))
			s.holds("ε starts at 1", strings.Contains(program("stops_exploring"), "\nepsilon = 1.0\n"))
			s.holds("exploration is blamed", r.Own.Limit == "exploration")
			s.near("the episodes until ε is under 0.01", math.Ceil(math.Log(0.01)/math.Log(0.9)), 44, 0)
			s.atLeast("the fraction of steps into that wall", r.Visits[r.state("0")][lakeLeft]/float64(open(s.figure(first)).Scenario.Budget), 0.9)
		}},
		{`The planner does no better than the agent. No change to the update can help, until the agent has seen a reward.`, func(s *student) {
			r := run(with(s.figure(first), "learners", []object{{"kind": "indirect"}, {"kind": "phased"}, {"kind": "q-learning"}}))
			s.near("the planner's regret", r.Own.PlannerRegret[0], r.Own.Regret.final(), 1e-9)
			for _, l := range r.Learners {
				s.near("another learner's regret", l.Regret.final(), r.Own.Regret.final(), 1e-9)
			}
		}},
		{`This one lets ε fall far more slowly, and it reaches the goal 6 times. One other line differs too.`, func(s *student) {
			s.near("its wins", run(s.figure(second)).Earned.Reward.final(), 6, 0)
			s.holds("only ε and the target differ", slices.Equal(differences("wrong_target", "stops_exploring"),
				[]string{"target = r + 0.95 * Q[s].max()", "epsilon *= 0.999  # after each episode"}))
		}},
		{`Its greedy policy is still little better than random. What holds it back? Answer: Its update.
		The planner finds an optimal policy in these same steps.
		The target looks at ` + "`Q[s]`, where it should look at `Q[s2]`" + `.
		So the reward never spreads back from the state beside the goal.`, func(s *student) {
			r := run(s.figure(second))
			s.between("its regret, over that of a table of zeros", r.Own.Regret.final()/run(s.figure(first)).Own.Regret.final(), 0.95, 1)
			s.holds("the update is blamed", r.Own.Limit == "update")
			s.near("the planner's regret", r.Own.PlannerRegret[0], 0, 0)
			for state, row := range r.Explore.Q {
				s.holds("only the state beside the goal has a value", (slices.Max(row) > 0) == (r.States[state] == "14"))
			}
		}},
		{`The curve named Q-learning has the right target. It only watches these steps, and it reaches regret 0 too.`, func(s *student) {
			s.holds("it is Q-learning", open(s.figure(second)).Scenario.Learners[1].Kind == "q-learning")
			s.near("its regret", run(s.figure(second)).Learners[1].Regret.final(), 0, 0)
		}},
		{`From the outside, the two programs look alike: both earn almost nothing. But they need different cures.`, func(s *student) {
			one, other := run(s.figure(first)), run(s.figure(second))
			s.atMost("the wins in 1,000 episodes", max(one.Earned.Reward.final(), other.Earned.Reward.final()), 10)
			s.holds("their verdicts differ", one.Own.Limit != other.Own.Limit)
		}},
		{`It is the second one, with its target mended.`, func(s *student) {
			s.holds("only the target differs", slices.Equal(differences("mended", "wrong_target"), []string{"target = r + 0.95 * Q[s2].max()"}))
		}},
		{`It wins only about one episode in five. What holds it back? Answer: Nothing. Its greedy policy is optimal.
		It loses episodes because it still explores: ε is 0.37 at the end.
		So the reward during training is a poor guide to what an agent has learned.`, func(s *student) {
			r := run(s.figure(third))
			s.near("its wins", r.Earned.Reward.final(), 200, 0.05)
			s.holds("nothing is blamed", r.Own.Limit == "none")
			s.near("its regret", r.Own.Regret.final(), 0, 0)
			s.reads("the last ε", math.Pow(0.999, 1000), 0.37, 2)
		}},
		{`The built-in agents get the same verdict. This one is on a slippery lake, and it has no bug.
		Read the verdict, and change one setting to bring the regret of the agent's own Q below 0.01.`, func(s *student) {
			s.holds("the update is blamed", run(s.figure(slippery)).Own.Limit == "update")
			s.challenge(3, func(link string) bool { return run(link).Own.Regret.final() < 0.01 })
		}},
		{`The planner does well, so more exploration will not help.
		With a step size of 1, each update forgets all the earlier ones. Even 0.1 is too large here.`, func(s *student) {
			s.atMost("the planner's regret in the worst run", slices.Max(run(s.figure(slippery)).Own.PlannerRegret), 0.03)
			s.atLeast("the regret with a step size of 0.1", run(s.figure(slippery)+"&explore.step=0.1").Own.Regret.final(), 0.01)
			for _, epsilon := range []string{"0.7", "1"} {
				s.atLeast("the regret with more exploration", run(s.figure(slippery)+"&epsilon="+epsilon).Own.Regret.final(), 0.1)
			}
		}},
	}}
}
