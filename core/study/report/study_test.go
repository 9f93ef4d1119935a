package report_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/learn"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/report"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
)

func example(name string) string { return mdptest.Must(link.Example(name)) }

func parse(text string, settings ...string) *scenario.Scenario {
	return mdptest.Must(link.Parse("#s="+link.Pack([]byte(text))+"&"+strings.Join(settings, "&"), mdp.Unpaced)).Scenario
}

func inProcess(job *script.Job, _ mdp.Pace) (*script.Result, error) { return interpreter.Run(job), nil }

func analyse(text string, settings ...string) *analysis.Analysis {
	return mdptest.Must(new(analysis.Analyser).Analyse(parse(text, settings...), inProcess, mdp.Unpaced))
}

func runAll(a *analysis.Analysis, goroutines int) *run.Results {
	return mdptest.Must(run.All(a, goroutines, func(int) error { return nil }))
}

func reportJSON(a *analysis.Analysis, goroutines int) []byte {
	return mdptest.Must(json.Marshal(mdptest.Must(report.New(a, runAll(a, goroutines), mdp.Unpaced))))
}

// randomScenario is a small map with every kind of tile, under a random explorer, α and way to detect.
func randomScenario(random *rand.Rand) string {
	rows := make([]string, 4)
	for i := range rows {
		for range 5 {
			rows[i] += string(".........#GXCS"[random.IntN(14)])
		}
	}
	rows[0] = "S" + rows[0][1:]
	return fmt.Sprintf(`{"world": {"map": %s, "slip": %v, "stepReward": -0.01}, "gamma": 0.9, "alpha": %v, "detect": %q, "budget": 9000,
		"runs": 3, "seed": %d, "explore": {"weights": {"up": %v, "right": 1, "down": 1, "left": %v}}}`,
		mdptest.Must(json.Marshal(rows)), 0.2*float64(random.IntN(3)), 0.02*random.Float64(), []string{"exact", "counts", "anytime"}[random.IntN(3)],
		random.IntN(99), random.IntN(3), random.IntN(3))
}

func TestScoresAreExactAndRegretSplits(t *testing.T) {
	mdptest.Seeds(t, 60, func(t *testing.T, random *rand.Rand) {
		a := analyse(randomScenario(random))
		for trial := run.NewScored(a, 0); !trial.Done(); {
			mdptest.Must(0, trial.Next(mdp.Unpaced))
			sub, slack := mdptest.Must(trial.Sub(mdp.Unpaced)), 1e-11*a.Span()
			for i, score := range trial.Curves.Points[len(trial.Curves.Points)-1].Scores {
				v := mdptest.Evaluate(a.MDP, a.Greedy(mdptest.Must(trial.Learners[i].Q(mdp.Unpaced)), trial.Kept))
				mdptest.Near(t, "regret", score.Of("regret"), a.AtStart(a.Optimum.V)-a.AtStart(v), slack)
				if score.Of("regret") > sub.Loss+score.Of("subRegret")+slack || score.Of("regret") > score.Of("worstRegret")+slack {
					t.Fatalf("%+v does not fit a loss of %v", score, sub.Loss)
				}
			}
		}
	})
}

func sameRun(t *testing.T, got, want *run.Run) {
	t.Helper()
	if got.Steps != want.Steps || !slices.Equal(got.Visits, want.Visits) || !slices.Equal(got.Kept, want.Kept) {
		t.Fatalf("the runs differ at step %d", want.Steps)
	}
	for i, l := range want.Learners {
		mdptest.AllNear(t, "Q", mdptest.Must(got.Learners[i].Q(mdp.Unpaced)), mdptest.Must(l.Q(mdp.Unpaced)), 0)
	}
}

func runTo(a *analysis.Analysis, step int) *run.Run {
	walk := run.New(a, 0)
	return mdptest.Must(walk, walk.Advance(step, mdp.Unpaced))
}

func TestSlicingChangesNothing(t *testing.T) {
	mdptest.Seeds(t, 40, func(t *testing.T, random *rand.Rand) {
		a := analyse(randomScenario(random))
		sliced, replay := run.New(a, 0), mdptest.Must(run.NewReplay(func() *run.Run { return run.New(a, 0) }, mdp.Unpaced))
		for sliced.Steps < a.Budget {
			mdptest.Must(0, sliced.Step(mdp.Unpaced))
			mdptest.Must(0, sliced.Advance(min(a.Budget, sliced.Steps+random.IntN(2500)), mdp.Unpaced))
			replay.Record(sliced.Clone())
			sliced = sliced.Clone()
		}
		sameRun(t, sliced, runTo(a, a.Budget))
		for range 5 {
			step := random.IntN(a.Budget)
			sameRun(t, mdptest.Must(replay.Seek(step, mdp.Unpaced)), runTo(a, step))
		}
		if !bytes.Equal(reportJSON(a, 1), reportJSON(a, 3)) {
			t.Error("the number of goroutines changes the report")
		}
	})
}

func TestStepsDependOnNeitherLearnersNorAlpha(t *testing.T) {
	text := example("two-prizes")
	bare := analyse(strings.Replace(text, `"phased"`, `"indirect"`, 1), "alpha=0.003", "detect=counts")
	if !slices.Equal(runTo(analyse(text), 50_000).Visits, runTo(bare, 50_000).Visits) {
		t.Error("the visits differ")
	}
}

func TestCachesNeverChangeAResult(t *testing.T) {
	mdptest.Slow(t)
	random, shared := rand.New(rand.NewPCG(3, 4)), new(analysis.Analyser)
	text, settings := randomScenario(random), []string{"runs=1", "budget=2000"}
	edits := []string{"gamma=0.5", "gamma=0.9", "slip=0", "slip=0.3", "alpha=0", "alpha=0.01", "explore.weights.up=5", "explore.weights.up=0",
		"stepreward=1", "stepreward=0", "sampling=parallel", "sampling=walk", "detect=counts", "detect=exact", "seed=1", "seed=2"}
	curves := map[string]string{}
	for range 150 {
		settings = append(settings, edits[random.IntN(len(edits))])
		if len(settings) > 12 {
			settings = slices.Delete(settings, 2, 3)
		}
		cached := mdptest.Must(shared.Analyse(parse(text, settings...), nil, mdp.Unpaced))
		if !bytes.Equal(reportJSON(cached, 1), reportJSON(analyse(text, settings...), 1)) {
			t.Fatalf("the report differs after %v", settings)
		}
		printed := fmt.Sprint(runAll(cached, 1).Curves)
		if known, seen := curves[cached.RunKey()]; seen && known != printed {
			t.Fatalf("different runs share a key, after %v", settings)
		}
		curves[cached.RunKey()] = printed
	}
}

func TestStepsAllocateNothing(t *testing.T) {
	walk := runTo(analyse(example("four-by-three")), 500_000)
	if allocations := testing.AllocsPerRun(5, func() { _ = walk.Advance(walk.Steps+100_000, mdp.Unpaced) }); allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func unfed(l learn.Learner) bool { return l.(*learn.Indirect).NonZeros() == 0 }

func TestDetection(t *testing.T) {
	text := example("two-prizes")
	for _, c := range []struct {
		detect      string
		step, least int
	}{{"counts", 10_000, 10}, {"anytime", 4096, 16}} {
		a := analyse(text, "budget=1e5", "alpha=0.001", "detect="+c.detect)
		walk := runTo(a, c.step)
		for k, visits := range walk.Visits {
			if walk.Kept[k] != (visits >= c.least) {
				t.Fatalf("under %s, a pair with %d visits is kept: %v", c.detect, visits, walk.Kept[k])
			}
		}
		if before := runTo(a, 1023); before.Kept.Count() != a.K() || (c.detect == "counts") != unfed(before.Learners[0]) {
			t.Errorf("under %s the learners start wrongly", c.detect)
		}
	}
}

func TestStepsToTargetMeansStayingUnder(t *testing.T) {
	a := analyse(`{"world": {"map": ["SG"]}, "budget": 3, "runs": 3, "target": 0.5, "learners": [{"kind": "indirect"}]}`)
	var runs []run.Curves
	for _, regrets := range [][]float64{{1, 0, 1, 0}, {1, 0, 0, 0}, {0, 0, 0, 1}} {
		curves := run.Curves{Ended: true}
		for step, regret := range regrets {
			score := run.Score{Values: slices.Repeat([]float64{regret}, len(run.Measures))}
			curves.Points = append(curves.Points, run.Point{Step: step, Scores: []run.Score{score}, Costs: make([]float64, len(run.Costs))})
		}
		runs = append(runs, curves)
	}
	l := run.Summarise(a, runs).Learners[0]
	if *l.ToTarget.Median != 3 || l.ToTarget.Reached != 2 {
		t.Errorf("got a median of %v, from %d runs", *l.ToTarget.Median, l.ToTarget.Reached)
	}
	mdptest.AllNear(t, "the band", []float64{l.Bands["regret"].Low[0], l.Bands["regret"].Median[2], l.Bands["regret"].High[3]}, []float64{0.2, 0, 0.8}, 1e-15)
}

func TestOddResultsExplainThemselves(t *testing.T) {
	prizes := example("two-prizes")
	for phrase, a := range map[string]*analysis.Analysis{
		"period 2":                                   analyse(`{"world": {"transitions": [[0, 0, 1, 1, 0], [1, 0, 0, 1, 1]]}}`),
		"one of 2 closed classes":                    analyse(`{"world": {"transitions": [[0, 0, 0, 1, 0], [1, 0, 1, 1, 1]]}}`),
		"never leaves row 0":                         analyse(`{"world": {"map": ["S..", "..G"]}, "explore": {"weights": {"left": 1, "right": 1}}}`),
		"stuck after 0 phases":                       analyse(`{"world": {"map": ["S.G"]}, "explore": {"weights": {"left": 1, "right": 1}}}`),
		"No path leads to the prize":                 analyse(`{"world": {"map": ["S#G"]}}`),
		"still waiting for samples of the pair (row": analyse(prizes),
		"settings do nothing":                        analyse(`{"world": {"map": ["SG"]}, "explore": {"overrides": {"0,0": {"up": 1}}}}`),
		"can leak that":                              analyse(`{"world": {"map": ["S..G"], "slip": 0.2}, "explore": {"epsilon": 0.5}, "alpha": 0.9}`),
		"sub-MDP is empty":                           analyse(prizes, "alpha=0.5"),
		"before any sample their regret is 0.011":    analyse(`{"world": `+string(mdptest.Must(json.Marshal(parse(prizes).World)))+`}`, "epsilon=0.1", "alpha=0.003"),
	} {
		notes := fmt.Sprint(mdptest.Must(explain.NotesOn(a, mdp.Unpaced)), explain.RunNotes(a, runTo(a, 5000)))
		if !strings.Contains(notes, phrase) {
			t.Errorf("%s should say %q", notes, phrase)
		}
	}
}

// JSON refuses NaN and infinities, so a report that can be written has neither.
func TestExtremesGiveRightAnswers(t *testing.T) {
	for text, want := range map[string]float64{
		`{"world": {"map": ["S"], "stepReward": 1}}`:                                         20,
		`{"world": {"map": ["S#G"]}, "budget": 1}`:                                           0,
		`{"world": {"map": ["S.G"]}, "explore": {"temperature": 1e-12}}`:                     0.95,
		`{"world": {"map": ["S.G"]}, "explore": {"temperature": 5e-324}}`:                    0.95,
		`{"world": {"map": ["S.G"], "slip": 1e-320}, "gamma": 0, "alpha": 1}`:                0,
		`{"world": {"map": ["S."], "stepReward": -1e12}, "gamma": 0.9999}`:                   -1e16,
		`{"world": {"map": ["SG"]}, "explore": {"weights": {"up": 1e308, "right": 1e-308}}}`: 1,
	} {
		a := analyse(text, "budget=5000", "target=0.1")
		reportJSON(a, 1)
		mdptest.Must(json.Marshal(mdptest.Must(explain.Calculate(a, bound.Goal{Epsilon: 0.1, Delta: 0.1, Rewards: 1}, nil, mdp.Unpaced))))
		bounds, _ := explain.ErrorBounds(a, runAll(a, 1).Curves, 0.05)
		mdptest.Must(json.Marshal([]any{bounds, mdptest.Must(a.LossCurve(mdp.Unpaced))}))
		mdptest.Near(t, text, a.AtStart(a.Optimum.V), want, 1e-11*math.Abs(want))
	}
}

func TestParallelBudgetIsWholeCalls(t *testing.T) {
	const text = `{"world": {"map": ["S.G"]}, "sampling": "parallel", "alpha": 0.9}`
	if a := analyse(text, "budget=30"); a.Budget != 24 || a.Sub.Kept.Count() != 8 {
		t.Errorf("got a budget of %d, and %d pairs", a.Budget, a.Sub.Kept.Count())
	}
	_, err := new(analysis.Analyser).Analyse(parse(text, "budget=7"), nil, mdp.Unpaced)
	mdptest.Refuses(t, err, "one call of the parallel sampler takes 8 steps")
}

func TestDrawnBoundsLieAboveEveryRun(t *testing.T) {
	for _, sampling := range []string{"walk", "parallel"} {
		a := analyse(example("four-by-three"), "budget=2e5", "sampling="+sampling)
		runs := runAll(a, 2).Curves
		bounds, _ := explain.ErrorBounds(a, runs, 0.05)
		if len(bounds) != 3 {
			t.Errorf("got %d bounds", len(bounds))
		}
		for _, b := range bounds {
			for c, limit := range b.Values {
				for _, curves := range runs {
					mdptest.Near(t, b.Name, curves.Scores(b.Learner, "qError")[b.First+c], 0, limit)
				}
			}
		}
	}
}

func TestPruningShortensTheLongestWait(t *testing.T) {
	a := analyse(example("two-prizes"))
	mdptest.Near(t, "h", *mdptest.Must(a.LongestWait(a.KeepAll(), mdp.Unpaced)), 51_075, 0.5)
	mdptest.Near(t, "h on M(α)", *mdptest.Must(a.LongestWait(a.Sub.Kept, mdp.Unpaced)), 13_573, 0.5)
}

func TestEachExampleOfOneExplorerOpensOnSomethingBeingLearned(t *testing.T) {
	for _, name := range assets.ExampleGroups()[0].Names { // the others open on a race or on a book's figure
		a := analyse(example(name), "runs=1")
		curves := runAll(a, 1).Curves[0].Scores(0, "regret")
		if first, last := curves[0], curves[len(curves)-1]; !(last < first/2) || a.Scenario.Note == "" {
			t.Errorf("in %s, regret goes from %v to %v", name, first, last)
		}
	}
}
