package report_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/mixwell/core/format/importer"
	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/explain"
	"example.com/mixwell/core/study/race"
	"example.com/mixwell/core/study/report"
	"example.com/mixwell/core/study/run"
	"example.com/mixwell/core/study/scenario"
)

func analyseScenario(s *scenario.Scenario) *analysis.Analysis {
	return mdptest.Must(new(analysis.Analyser).Analyse(s, inProcess, mdp.Unpaced))
}

func TestATraceImportedAgainGivesTheSameCurvesAndTheSameTrace(t *testing.T) {
	mdptest.Seeds(t, 12, func(t *testing.T, random *rand.Rand) {
		settings := []string{"runs=1", "budget=3000", fmt.Sprint("timeLimit=", 7*random.IntN(3))}
		if kind := []string{"q-learning", "sarsa", "r-max", ""}[random.IntN(4)]; kind != "" {
			settings = append(settings, "explore.kind="+kind)
		} else {
			settings = append(settings, "alpha=0") // a fixed policy's learners are told what α keeps, and a recording's must count
		}
		a := analyse(randomScenario(random), settings...)
		imported := mdptest.Must(importer.ReadSteps(a.Scenario, strings.NewReader(traceOf(a)), mdp.Unpaced)).Scenario
		// A scenario is stored as its JSON, or in a link.
		again := analyseScenario(mdptest.Must(link.Parse("#"+(&link.Link{Scenario: imported}).Fragment(), mdp.Unpaced)).Scenario)
		want, got := runAll(a, 1).Curves[0], runAll(again, 1).Curves[0]
		if !reflect.DeepEqual(got.Points, want.Points) || !slices.Equal(got.Episodes, want.Episodes) {
			t.Error("the curves differ")
		}
		if !slices.Equal(stepsOf(again, 5), stepsOf(a, 1024)) {
			t.Error("the steps differ")
		}
	})
}

func deflated(values any) []byte {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	if err := binary.Write(writer, binary.LittleEndian, values); err != nil || writer.Close() != nil {
		panic(err)
	}
	return packed.Bytes()
}

// A fork. From "top", action a ends the episode with 1, and b leads to "deep", where a pays 0 and b pays 4. At γ = ½,
// V* is 2.
const fork = `"world": {"transitions": [["top", "a", "", 1, 1, true], ["top", "b", "deep", 1, 0], ["deep", "a", "", 1, 0, true],
	["deep", "b", "", 1, 4, true]], "start": {"top": 1}}, "gamma": 0.5`

// The codes of the fork's steps.
const (
	topA, topB, deepA, deepB = 0, 2, 4, 6
	cut                      = 1
)

// forkRun is a recorded run. Its tables, of top's actions and then deep's, are read at its last steps.
func forkRun(codes []uint16, tables ...[4]float64) map[string]any {
	recorded := map[string]any{"length": len(codes), "steps": deflated(codes)}
	var readAt []int
	var xored []uint64
	var before [4]float64
	for i, table := range tables {
		readAt = append(readAt, len(codes)-len(tables)+1+i)
		for cell := range table {
			xored = append(xored, math.Float64bits(table[cell])^math.Float64bits(before[cell]))
		}
		before = table
	}
	if tables != nil {
		recorded["readAt"], recorded["tables"] = readAt, deflated(xored)
	}
	return recorded
}

func forkRecording(runs ...map[string]any) string {
	return fmt.Sprintf(`{"kind": "recorded", "recording": {"format": 1, "states": ["top", "deep"], "actions": ["a", "b"], "runs": %s,
		"outcomes": [["top", "a", 1, null], ["top", "b", 0, "deep"], ["deep", "a", 0, null], ["deep", "b", 4, null]]}}`, mdptest.Must(json.Marshal(runs)))
}

func recordedFork(runs ...map[string]any) string {
	return "{" + fork + `, "explore": ` + forkRecording(runs...) + "}"
}

func TestTheVerdictOnAFork(t *testing.T) {
	everything, nan := []uint16{topA, topB, deepA, topB, deepB}, math.NaN()
	for _, c := range []struct {
		name         string
		recorded     map[string]any
		own, planner float64
		limit        string
		says, omits  []string
	}{
		{"all is learned", forkRun(everything, [4]float64{1, 2, 0, 4}), 0, 0, "none", []string{"Nothing holds it back", "V* = 2"}, []string{"route", "bug"}},
		{
			"the update lags", forkRun(everything, [4]float64{}, [4]float64{1, 0, 0, 4}), 1, 0, "update",
			[]string{"holds it back. ", "falls 1 short of the best possible value, V* = 2", "steps, has regret 0", "a wrong one first or level with it, in 1 state", "need not be a bug"}, []string{"never"},
		},
		{
			"the prize is never tried", forkRun([]uint16{topA, topB, deepA}, [4]float64{}, [4]float64{1, 0, 0, 0}), 1, 1, "exploration",
			[]string{"Its exploration", "does no better", "never tried in 1 state", "a wrong one first or level with it, in 1 state"}, []string{"bug", "never saw"},
		},
		{
			"both hold it back", forkRun([]uint16{topA, topB, deepA}, [4]float64{0, 1, 1, 0}), 2, 1, "update",
			[]string{"Its update holds it back, and so does its exploration."}, nil,
		},
		// Ties are broken at random, so each policy is worth ½·1 + ½·½·(½·4).
		{"no reward is seen", forkRun([]uint16{topB, deepA}, [4]float64{}), 1, 1, "exploration", []string{"never saw a reward"}, nil},
		{"the table is the wrong one", forkRun(everything, [4]float64{}, [4]float64{}), 1, 0, "update", []string{"never changed"}, nil},
		{"an action is masked", forkRun(everything, [4]float64{1, 2, math.Inf(-1), 4}), 0, 0, "none", nil, []string{"diverged", "never changed"}},
		{"all are masked", forkRun(everything, [4]float64{1, 2, math.Inf(-1), math.Inf(-1)}), math.Inf(1), 0, "update", []string{"diverged"}, nil},
		{
			"it diverges", forkRun(everything, [4]float64{}, [4]float64{0, nan, 0, 0}, [4]float64{1, 2, 0, 4}), math.Inf(1), 0, "update",
			[]string{"from step 4 it holds NaN"}, []string{"route"},
		},
	} {
		a := analyse(recordedFork(c.recorded))
		results := runAll(a, 1)
		curves := mdptest.Must(run.Unpack(results.Curves[0].Pack(), len(a.Scenario.Learners)))
		own := run.Summarise(a, curves).Own
		if float64(own.Regret) != c.own || float64(own.PlannerRegret) != c.planner || own.Limit != c.limit {
			t.Errorf("%s: got %v, a planner's %v, and %s", c.name, own.Regret, own.PlannerRegret, own.Limit)
		}
		words := fmt.Sprint(*explain.Diagnose(a, curves, own))
		has := func(phrase string) bool { return strings.Contains(words, phrase) }
		if slices.ContainsFunc(c.says, func(phrase string) bool { return !has(phrase) }) || slices.ContainsFunc(c.omits, has) {
			t.Errorf("%s: it says %s", c.name, words)
		}
		mdptest.Must(json.Marshal([]any{own, mdptest.Must(report.New(a, results, mdp.Unpaced))}))
	}
}

func TestTheVerdictGoesByMediansAndSaysWhereRunsDiffer(t *testing.T) {
	lagging, unexplored := forkRun([]uint16{topA, topB, deepB}, [4]float64{1, 0, 0, 4}), forkRun([]uint16{topA}, [4]float64{1, 0, 0, 0})
	a := analyse(recordedFork(unexplored, lagging, lagging))
	results := runAll(a, 1)
	own := mdptest.Must(report.New(a, results, mdp.Unpaced)).Own
	if own.Limit != "update" || !slices.Equal(own.PlannerRegret, []float64{1, 0, 0}) || !slices.Equal(own.Steps, []int{3}) || len(own.Regret[0]) != 1 {
		t.Errorf("the report has %+v", own)
	}
	if d := explain.Diagnose(a, results.Curves, run.SummariseOwn(a, results.Curves)); !strings.Contains(d.Evidence, "1 by exploration, 2 by the update") {
		t.Errorf("it says %q", d.Evidence)
	}
}

func TestASmallRegretIsCalledSmall(t *testing.T) {
	a := analyse(strings.Replace(recordedFork(forkRun([]uint16{topA}, [4]float64{1, 0, 0, 0})), `"gamma": 0.5`, `"gamma": 0.26`, 1))
	runs := runAll(a, 1).Curves
	if got := explain.Diagnose(a, runs, run.SummariseOwn(a, runs)).Headline; got != "Its exploration holds it back, but by only 3.8% of V*." {
		t.Errorf("with 0.04 lost of 1.04, it says %q", got)
	}
}

func TestLosingMostOfATinyValueIsNotNothing(t *testing.T) {
	a := analyse(`{"world": {"map": ["S..............................G"]}, "gamma": 0.4, "explore": {"kind": "q-learning"}, "budget": 20, "runs": 1}`)
	if own := run.SummariseOwn(a, runAll(a, 1).Curves); own.Limit != run.LimitExploration || a.AtStart(a.Optimum.V) > 1e-9 {
		t.Errorf("with V* = %v the verdict is %+v", a.AtStart(a.Optimum.V), own)
	}
}

func TestThePlannerGetsEveryStepWhateverTheLearnersAndAlpha(t *testing.T) {
	mdptest.Seeds(t, 8, func(t *testing.T, random *rand.Rand) {
		s := parse(randomScenario(random), "explore.kind=q-learning", "runs=1", "budget=2500", "alpha=0", "detect=exact")
		watched := mdptest.Must(s.WithPart(scenario.Document{"learners": []any{map[string]any{"kind": "pessimistic", "penalty": 0}}}))
		want := runAll(analyseScenario(watched), 1).Curves[0]
		for _, settings := range [][][2]string{nil, {{"alpha", "0.01"}}, {{"learners.0.m", "1"}}} {
			got := runAll(analyseScenario(mdptest.Must(s.With(settings))), 1).Curves[0].Own
			mdptest.Near(t, "the planner's regret", got.PlannerRegret, want.Points[len(want.Points)-1].Scores[0].Of(run.Regret), 1e-9)
			if !reflect.DeepEqual(got, want.Own) {
				t.Errorf("%v changes the agent's own score", settings)
			}
		}
	})
}

func TestAGreedyPolicyHasRegretJustWhenAStateIsAtFault(t *testing.T) {
	mdptest.Seeds(t, 200, func(t *testing.T, random *rand.Rand) {
		a := analyse(randomScenario(random))
		q := slices.Clone(a.Optimum.Q)
		for range random.IntN(4) {
			q[random.IntN(a.K())] += random.NormFloat64()
		}
		value := mdptest.Evaluate(a.MDP, a.Greedy(q, a.KeepAll()))
		regret, faults := a.AtStart(a.Optimum.V)-a.AtStart(value), run.Faults(a.World, q, make([]int, a.K()))
		if faulty := run.Count(faults, run.Untried) > 0; regret > 1e-9 && !faulty || regret < 1e-15 && faulty && a.Optimum.Attains(a.Greedy(q, a.KeepAll())) {
			t.Errorf("the regret is %v, and the faults are %v", regret, faults)
		}
	})
}

func TestRunsOfUnequalLengthCountAsFarAsEachGoes(t *testing.T) {
	earning := func(steps int) map[string]any {
		return forkRun(slices.Repeat([]uint16{topA}, steps), [4]float64{1, 0, 0, 0})
	}
	s := parse("{" + fork + `, "budget": 5, "rivals": [{"kind": "uniform"}], "explore": ` + forkRecording(earning(333), earning(1000), earning(400)) + "}")
	entrants := mdptest.Must(new(analysis.Analyser).Entrants(s, inProcess, mdp.Unpaced))
	if a, rival := entrants[0], entrants[1]; a.Budget != 1000 || a.Scenario.Runs != 3 || rival.Budget != 1000 || rival.Scenario.Runs != 3 {
		t.Fatal("the recording does not set the budget and the runs")
	}
	results := runAll(entrants[0], 2)
	summary := run.Summarise(entrants[0], results.Curves)
	// Each step pays 1, so a band that counted a run past its end, or at the wrong step, would leave the diagonal.
	for c, step := range summary.Steps {
		mdptest.AllNear(t, "the band", []float64{summary.Costs["reward"].Low[c], summary.Costs["reward"].High[c]}, []float64{float64(step), float64(step)}, 0)
	}
	if summary.Finished != 3 || summary.Costs["reward"].Last.Median != 400 {
		t.Errorf("%d ended, with a median of %v", summary.Finished, summary.Costs["reward"].Last.Median)
	}
	ranking := race.Rank([]string{"mine", "uniform"}, [][]run.Curves{results.Curves, runAll(entrants[1], 1).Curves}, 0)
	mine := ranking.Places[slices.IndexFunc(ranking.Places, func(p race.Place) bool { return p.Entrant == 0 })]
	if mine.Median > 333 || mine.Low != mine.High || !strings.HasSuffix(ranking.Heading, fmt.Sprint("at step ", mine.Median)) {
		t.Errorf("the ranking is %+v", ranking)
	}
}

func TestACutEpisodeCountsAndTheNextMayStartAnywhere(t *testing.T) {
	a := analyse(recordedFork(forkRun([]uint16{topB + cut, topB, deepB + cut, topB + cut})))
	curves := runAll(a, 1).Curves[0]
	if want := []run.Episode{{Reward: 0, Steps: 1}, {Reward: 4, Steps: 2}, {Reward: 0, Steps: 1}}; !slices.Equal(curves.Episodes, want) {
		t.Errorf("its episodes are %v", curves.Episodes)
	}
	if notes := mdptest.Must(explain.NotesOn(a, mdp.Unpaced)); a.HasValues || !strings.Contains(notes.Explorer[0], "env.track(Q)") {
		t.Errorf("with no table it says %v", notes.Explorer)
	}
}

func TestABadRecordingIsRefusedWithItsCause(t *testing.T) {
	good := recordedFork(forkRun([]uint16{topA, topB, deepB}, [4]float64{}))
	altered := func(from, to string) string {
		if !strings.Contains(good, from) {
			panic(from)
		}
		return strings.Replace(good, from, to, 1)
	}
	for text, phrases := range map[string][]string{
		altered(`"format": 1`, `"format": 2, "runs": 7`): {"format 2", "newer Mixwell"},
		good[:len(good)-60]:                                                                {"cut off"},
		altered(`"length":3`, `"length":10000001`):                                         {"damaged"},
		recordedFork(map[string]any{"length": 10_000_001, "steps": ""}):                    {"10,000,000 steps"},
		recordedFork(map[string]any{"length": 4, "steps": deflated([]uint16{topA})}):       {"cut off or altered"},
		recordedFork(map[string]any{"length": 1, "steps": deflated([]uint16{topA, topA})}): {"cut off or altered"},
		recordedFork(forkRun([]uint16{40})):                                                {"damaged"},
		recordedFork(forkRun([]uint16{topA}), forkRun([]uint16{topB, topB})):               {"step 2 of run 2", `led to state "deep"`, "missing or out of order"},
		altered(`["deep", "b", 4, null]`, `["deep", "b", 3, null]`):                        {"step 3", "reward 3", "here that pays 4", "wrapper"},
		altered(`["deep", "b", 4, null]`, `["deep", "b", null, null]`):                     {"step 3", "reward NaN"},
		altered(`["top", "b", 0, "deep"]`, `["top", "b", 0, "top"]`):                       {"step 2", "never leads there", "another world"},
		altered(`["top", "b", 0, "deep"]`, `["top", "b", 0, null]`):                        {"step 2", "truncated"},
		altered(`["top", "a", 1, null]`, `["top", "c", 1, null]`):                          {"step 1", "no such action"},
		altered(`["top", "a", 1, null]`, `["goal", "a", 1, null]`):                         {"step 1", "did not call reset"},
		"{" + fork + `, "explore": {"kind": "recorded"}}`:                                  {"no steps"},
		"{" + fork + `, "explore": {"recording": {"id": "0a"}}}`:                           {"no steps"},
	} {
		_, err := importer.Read([]byte(text), nil, mdp.Unpaced)
		mdptest.Refuses(t, err, phrases...)
	}
	// A reward may have been through a 32-bit float.
	mdptest.Must(importer.Read([]byte(altered(`["deep", "b", 4, null]`, `["deep", "b", 4.0000002, null]`)), nil, mdp.Unpaced))
	_, err := parse(good).With([][2]string{{"budget", "2"}})
	mdptest.Refuses(t, err, "its own steps")
}

func FuzzRecording(f *testing.F) {
	f.Add(recordedFork(forkRun([]uint16{topA, topB + cut, topB, deepB}, [4]float64{}, [4]float64{1, 2, 3, math.Inf(1)}), forkRun([]uint16{topA}, [4]float64{})))
	f.Add(recordedFork(forkRun([]uint16{topB})))
	f.Fuzz(func(t *testing.T, text string) {
		s, err := scenario.Parse(text, mdp.Unpaced)
		if err != nil || s.Explore.Recording == nil || s.Budget > 1e4 || s.Gamma > 0.99 {
			return
		}
		if again := mdptest.Must(scenario.Parse(string(s.JSON()), mdp.Unpaced)); again.Explore.Recording.ID != s.Explore.Recording.ID {
			t.Error("saving it changes it")
		}
		if a, err := new(analysis.Analyser).Analyse(s, inProcess, mdp.Unpaced); err == nil {
			results := runAll(a, 1)
			summary := run.Summarise(a, results.Curves)
			mdptest.Must(json.Marshal([]any{summary, explain.Diagnose(a, results.Curves, summary.Own), mdptest.Must(report.New(a, results, mdp.Unpaced))}))
		}
	})
}

func TestCoverageOfACorridor(t *testing.T) {
	// The optimal policy takes two steps, whose occupancies are 1 and γ. The uniform policy's μ is (2/3, 1/3).
	a := analyse(`{"world": {"map": ["S.G"]}, "gamma": 0.8}`)
	mdptest.Near(t, "coverage", *mdptest.Must(a.Coverage(a.Chain.P, mdp.Unpaced)), (0.8/1.8)/(1.0/12), 1e-12)
	expert := analyse(`{"world": {"map": ["S.G"]}, "gamma": 0.8, "explore": {"epsilon": 0}}`)
	mdptest.Near(t, "an expert's", *mdptest.Must(expert.Coverage(expert.Chain.P, mdp.Unpaced)), (1/1.8)/0.5, 1e-12)
	if blind := analyse(`{"world": {"map": ["S.G"]}, "explore": {"weights": {"left": 1}}}`); mdptest.Must(blind.Coverage(blind.Chain.P, mdp.Unpaced)) != nil {
		t.Error("a policy that never goes right has a coverage")
	}
}
