package importer_test

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"example.com/mixwell/core/format/importer"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/study/scenario"
)

func stepsWorld() *scenario.Scenario {
	return mdptest.Must(scenario.Parse(`{"world": {"transitions": [[0, 0, 1, 1, -0.5], [0, "-b", 0, 1, 0], [1, 0, 2, 1, 1.25, true]], "start": {"0": 1}}}`, mdp.Unpaced))
}

func readSteps(text string) (*importer.Import, error) {
	return importer.ReadSteps(stepsWorld(), strings.NewReader(text), mdp.Unpaced)
}

// codesOf gives each run's steps as the world has them, with a cut as a step of its own.
func codesOf(opened *importer.Import) (runs [][]mdp.Step) {
	m, _ := opened.Scenario.World.Build(0.9)
	for _, log := range mdptest.Must(opened.Scenario.Explore.Recording.Bind(m, mdp.Unpaced)) {
		var steps []mdp.Step
		for _, code := range log.Codes {
			steps = append(steps, log.Outcomes[code>>1])
			if code&1 == 1 {
				steps = append(steps, mdp.Step{Pair: -1})
			}
		}
		runs = append(runs, steps)
	}
	return runs
}

const plainSteps = "step,state,action,reward,next,done,truncated\n1,0,0,-0.5,1,false,true\n2,0,'-b,0,0,false,false\n3,0,0,-0.5,1,false,false\n4,1,0,1.25,,true,false\n"

func TestStepsReadTheSameHoweverTheyWereSaved(t *testing.T) {
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(plainSteps, ",", "\t"))) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want := []mdp.Step{{Pair: 0, Next: 1, Reward: -0.5}, {Pair: -1}, {Pair: 1}, {Pair: 0, Next: 1, Reward: -0.5}, {Pair: 2, Next: 3, Reward: 1.25}}
	for name, text := range map[string]string{
		"a trace": plainSteps,
		"pandas, with its index and a gap in a column of integers": ",state,action,reward,next,done,truncated\n0,0,0,-0.5,1.0,False,True\n" +
			"1,0,-b,0.0,0.0,False,False\n2,0,0,-0.5,1.0,False,False\n3,1,0,1.25,,True,False\n",
		"Gymnasium's names, where done is either": "obs,action,reward,next_obs,done,terminated,truncated\n0,0,-0.5,1,1,0,1\n0,-b,0,0,0,0,0\n0,0,-0.5,1,0,0,0\n1,0,1.25,2,1,1,1",
		"German Excel": "\ufeffState;Action;Reward;Next;Done;Truncated\r\n0;0;-0,5;1;FALSCH;WAHR\r\n0;-b;0;0;FALSCH;FALSCH\r\n" +
			"0;0;-0,5;1;FALSCH;FALSCH\r\n1;0;1,25;;WAHR;FALSCH\r\n;;;;;\r\n",
		"NumPy's savetxt, from a loop that cuts its own episodes": "state,action,reward,next,done,truncated\n0,0,-5.0e-01,1,0.0e+00,0.0e+00\n" +
			"0,-b,0,0,0.0e+00,0.0e+00\n0,0,-5.0e-01,1,0.0e+00,0.0e+00\n1,0,1.25,,1.0e+00,0.0e+00\n",
		"Excel's Unicode text": string(wide),
		"an old Mac":           strings.ReplaceAll(plainSteps, "\n", "\r"),
		"under a title":        "My run\n\n" + plainSteps,
		"with no truncated":    "state,action,reward,next,done\n0,0,-0.5,1,0\n0,-b,0,0,0\n0,0,-0.5,1,0\n1,0,1.25,,1\n",
	} {
		opened, err := readSteps(text)
		if err != nil || !importer.IsSteps([]byte(text)) {
			t.Errorf("%s: %v", name, err)
		} else if got := codesOf(opened); len(got) != 1 || !slices.Equal(got[0], want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestRunsAndExplorersAreToldApartInAnyOrder(t *testing.T) {
	opened := mdptest.Must(readSteps("explorer,run,state,action,reward,next,done\nA,1,0,0,-0.5,1,0\nA,2,0,-b,0,0,0\nB,1,0,-b,0,0,0\nA,1,1,0,1.25,,1\n"))
	s, runs := opened.Scenario, codesOf(opened)
	if s.Explore.Label != "A" || s.Rivals[0].Label != "B" || s.Budget != 2 || s.Runs != 2 || len(runs[0]) != 2 || len(runs[1]) != 1 {
		t.Errorf("got %s", s.Light())
	}
}

// endless repeats a row for ever.
type endless string

func (row endless) Read(into []byte) (int, error) {
	return copy(into, strings.Repeat(string(row), len(into)/len(row))), nil
}

func TestBadStepsAreRefusedWithTheirCause(t *testing.T) {
	const header = "state,action,reward,next,done\n"
	for text, phrases := range map[string][]string{
		header:                                  {"no steps"},
		"S..G":                                  {"not a CSV of steps"},
		"step,state,action,next\n1,0,0,1\n":     {`no "reward" column`},
		header + "0,0,-0.5,1,0\n1,0,1.2":        {"line 3", "cut off"},
		header + "0,0,lots,1,0\n":               {"line 2, reward", "not a number"},
		header + "0,0,-0.5,1,maybe\n":           {"line 2, done"},
		header + "0,0,-0.5,1,1\n":               {"step 1", "truncated"},
		header + "0,0,-0.5,1,0\n1,0,1.25,2,0\n": {"step 2", "mark it as done"},
		header + "0,-b,0,0,0\n1,0,1.25,,1\n":    {"step 2", "out of order"},
		header + "7,0,0,8,0\n":                  {"step 1", `states include "0", "1"`, "another world"},
		header + strings.Repeat(",", 2<<20):     {"past the limit"},
	} {
		_, err := readSteps(text)
		mdptest.Refuses(t, err, phrases...)
	}
	_, err := importer.Read([]byte(plainSteps), nil, mdp.Unpaced)
	mdptest.Refuses(t, err, "--onto")
	if importer.IsSteps([]byte("state,action,next,likelihood,reward\n0,0,0,1,0\n")) {
		t.Error("a table whose probabilities have another name is taken for steps")
	}
}

func TestStepsPastTheLimitAreRefusedWithoutReadingOn(t *testing.T) {
	mdptest.Slow(t)
	_, err := importer.ReadSteps(stepsWorld(), io.MultiReader(strings.NewReader("s,a,r,next\n"), bufio.NewReaderSize(endless("0,-b,0,0\n"), 1<<16)), mdp.Unpaced)
	mdptest.Refuses(t, err, "10,000,000 steps")
}

func FuzzSteps(f *testing.F) {
	f.Add(plainSteps)
	f.Add("explorer;run;s;a;r;s';done\nA;1;0;0;-0,5;1;0\nB;2;1;0;1,25;;1\n")
	f.Fuzz(func(t *testing.T, text string) {
		if opened, err := readSteps(text); err == nil {
			if again := mdptest.Must(importer.Read(opened.Scenario.Pretty(), nil, mdp.Unpaced)); len(codesOf(again)) != opened.Scenario.Runs {
				t.Error("saving it changes its runs")
			}
		}
	})
}
