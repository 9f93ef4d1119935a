package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/mixwell/core/cli"
	"example.com/mixwell/core/mdp/mdptest"
)

func TestMain(m *testing.M) {
	cli.ServeScript()
	os.Exit(m.Run())
}

type command interface{ Run(*cli.Terminal) error }

func run(c command, input string) (out, told string, err error) {
	var stdout, stderr strings.Builder
	err = c.Run(&cli.Terminal{In: strings.NewReader(input), Out: &stdout, Err: &stderr})
	return stdout.String(), stderr.String(), err
}

func scripted(source string) string {
	return `{"world": {"map": ["S.G"]}, "runs": 0, "explore": {"source": ` + string(mdptest.Must(json.Marshal(source))) + "}}"
}

func says(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func TestSummary(t *testing.T) {
	out, _, err := run(&cli.Run{Scenario: "https://example.org/#example=two-prizes&budget=1e4&title=A%1B[2J"}, "")
	says(t, mdptest.Must(out, err), "71 states, 284 state-action pairs", "51,075", "Phased Q-learning (m = 8)", "A\ufffd[2J")
}

func TestTheSummaryOfAnExplorerThatLearnsSaysWhatEachNumberIsOf(t *testing.T) {
	// It tries each of the four actions once in four steps, and only "right" pays and ends the episode.
	out, _, err := run(&cli.Run{Scenario: "-"}, `{"world": {"map": ["SG"]}, "explore": {"kind": "least-tried"}, "budget": 40}`)
	says(t, strings.Join(strings.Fields(mdptest.Must(out, err)), " "),
		"If the agent stopped learning at the end of the first run: Policy value V^π", "By the visit frequencies in that run's 40 steps: Sub-MDP",
		"Reward so far 10 10 to 10", "Cumulative regret 1.5 1.5 to 1.5", "Episodes ended 10", "Pairs tried 4")
}

func TestTrace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.csv")
	_, _, err := run(&cli.Run{Scenario: "-", Trace: path}, `{"world": {"map": ["S.G"], "stepReward": 0.1}, "budget": 3, "explore": {"weights": {"right": 1}}}`)
	const want = "step,state,action,reward,next,done\n1,\"0,0\",right,0.1,\"0,1\",false\n2,\"0,1\",right,1,,true\n3,\"0,0\",right,0.1,\"0,1\",false\n"
	if got := string(mdptest.Must(os.ReadFile(path))); err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestARefusedTraceLosesNothing(t *testing.T) {
	const text = `{"world": {"map": ["SG"]}}`
	path := filepath.Join(t.TempDir(), "mine.json")
	mdptest.Must(0, os.WriteFile(path, []byte(text), 0o644))
	for source, phrase := range map[string]string{path: "own file", "#example=two-prizes&budget=1e8": "limited to 10,000,000"} {
		_, _, err := run(&cli.Run{Scenario: source, Trace: path}, "")
		mdptest.Refuses(t, err, phrase)
		says(t, string(mdptest.Must(os.ReadFile(path))), text)
	}
}

func TestBadInputPrintsNothing(t *testing.T) {
	for phrase, c := range map[string]command{
		"no file or example": &cli.Run{Scenario: "nowhere.json"},
		"cut off":            &cli.Run{Scenario: "#s=q1ZK"},
		"empty":              &cli.Import{File: "-"},
		"unknown experiment": &cli.Lab{Name: "logn"},
		"unknown setting":    &cli.Lab{Name: "log-n", Set: []string{"colour=1"}},
	} {
		out, _, err := run(c, "")
		if mdptest.Refuses(t, err, phrase); out != "" {
			t.Errorf("it printed %q", out)
		}
	}
}

func TestImportSaysWhatItAssumed(t *testing.T) {
	out, told, err := run(&cli.Import{File: "-"}, "state,action,next,probability,reward\na,go,a,1,2\n")
	says(t, mdptest.Must(out, err), `["a","go","a",1,2]`)
	says(t, told, "names no start", "no done column")
}

func TestLab(t *testing.T) {
	out, _, err := run(&cli.Lab{Name: "value-iteration", JSON: true, Scenario: "river-swim", Set: []string{"sweeps=3"}}, "")
	var result struct{ Findings map[string]float64 }
	mdptest.Must(0, json.Unmarshal([]byte(mdptest.Must(out, err)), &result))
	mdptest.Near(t, "the trap's loss", result.Findings["trapStationaryLoss"], 4.235, 0.001)
	out, _, err = run(&cli.Lab{}, "")
	says(t, mdptest.Must(out, err), "learning-rate", "omega=0.8")
}

func TestScriptsRunInAChild(t *testing.T) {
	out, told, err := run(&cli.Run{Scenario: "-", JSON: true}, scripted("print('hello')\ndef policy(s):\n    return [1, 3, 0, 0]"))
	says(t, mdptest.Must(out, err), `"policy":[[0.25,0.75,0,0]`)
	says(t, told, "hello")
}

func TestRunawayScriptsAreStopped(t *testing.T) {
	mdptest.Slow(t)
	for _, source := range []string{
		"while True:\n    pass", "x = [0] * 80000000", "x = 'a'\nwhile True:\n    x += x", "x = max(range(1000000000000))",
		"x = []\nwhile True:\n    x.append([0] * 100000)",
	} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			_, _, err := run(&cli.Run{Scenario: "-"}, scripted(source))
			mdptest.Refuses(t, err, "explore.source")
		})
	}
}
