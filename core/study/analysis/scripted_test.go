package analysis_test

import (
	"testing"

	"example.com/mixwell/core/mdp"
	"example.com/mixwell/core/mdp/mdptest"
	"example.com/mixwell/core/rl/script"
	"example.com/mixwell/core/rl/script/interpreter"
	"example.com/mixwell/core/study/analysis"
	"example.com/mixwell/core/study/scenario"
)

func TestARunWithALateMistakeIsMadeOnlyOnce(t *testing.T) {
	s := mdptest.Must(scenario.Parse(`{"world": {"map": ["S.G"]}, "budget": 1000,
		"explore": {"source": "def choose(s): return [1 // (500 - s.step) + 1] * 4"}}`, mdp.Unpaced))
	jobs := 0
	a := mdptest.Must(new(analysis.Analyser).Analyse(s, func(job *script.Job, _ mdp.Pace) (*script.Result, error) {
		jobs++
		return interpreter.Run(job), nil
	}, mdp.Unpaced))
	for index := range 2 {
		source, steps := a.Source(index), make([]mdp.Step, 300)
		mdptest.Must(source.Fill(steps, mdp.Unpaced))
		_, err := source.Fill(steps, mdp.Unpaced)
		mdptest.Refuses(t, err, "at step 501")
	}
	if jobs != 3 {
		t.Errorf("the opening and two runs took %d jobs", jobs)
	}
}
