package claims_test

// This is the only file here that reaches behind the report.

import (
	"encoding/json"

	"example.com/mixwell/core/exact/bound"
	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/explore"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/explain"
	whole "example.com/mixwell/core/study/report"
	runs "example.com/mixwell/core/study/run"
)

func analyse(link string) *analysis.Analysis {
	host := func(job *script.Job, _ mdp.Pace) (*script.Result, error) { return interpreter.Run(job), nil }
	return mdptest.Must(new(analysis.Analyser).Analyse(open(link).Scenario, host, mdp.Unpaced))
}

// reportJSON is what `mixwell run --json` prints.
func reportJSON(link string) []byte {
	a := analyse(link)
	results := mdptest.Must(runs.All(a, 1, func(int) error { return nil }))
	return mdptest.Must(json.Marshal(mdptest.Must(whole.New(a, results, mdp.Unpaced))))
}

// withBestExplorer presses Best fixed policy.
func withBestExplorer(link string) string {
	a := analyse(link)
	return with(link, "explore", explore.Best(a.MDP, mdptest.Must(a.BestExplorer(mdp.Unpaced)).Policy))
}

// arrows gives the actions that the Sub-MDP view marks at a state. With nothing pruned, Optimal marks the same.
func arrows(link, state string) (actions []string) {
	a := analyse(link)
	for k, chance := range a.Greedy(a.Sub.Q, a.Sub.Kept) {
		if chance > 0 && a.States[a.StateOf[k]] == state {
			actions = append(actions, a.Actions[a.ActionOf[k]])
		}
	}
	return actions
}

// spread is what the Mixing view shows: by state, the probability of being there some steps after leaving the first one.
func spread(link string, steps int) []float64 {
	walker := analyse(link).Chain.SpreadFrom(0, false)
	for range steps {
		walker.Step()
	}
	return walker.Shares()
}

// theoremSteps is the steps that the calculator asks of the model-based learner.
func theoremSteps(link string) float64 {
	demand := bound.Goal{Epsilon: 0.1, Delta: 0.05, Rewards: 1}
	return *mdptest.Must(explain.Calculate(analyse(link), demand, nil, mdp.Unpaced)).Costs[0].Steps
}
